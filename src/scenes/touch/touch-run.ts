import type { PointControl, SceneContext, SceneRun, Vector } from '../../index.ts';
import { HapticProxy } from '../../touch/index.ts';
import { Autopilot } from './autopilot.ts';
import type { CONTROLS, PARAMS, SIGNALS, TouchParams } from './declarations.ts';
import type { TouchSnapshot, Triple } from './declarations.ts';
import { materialOf, modelOf, type Model } from './model.ts';

type Context = SceneContext<typeof CONTROLS, typeof PARAMS, keyof typeof SIGNALS, undefined>;

/** Until this tick, the handle may still jump to where it starts. */
const FIRST_TRUSTED_TICK = 2;

/** For so many ticks, a handle this fast, m/s, is taken to be on its way to a new game's start. */
const SETTLING_TICKS = 300;
const RUSHING = 0.3;

/** So often it looks whether the handle has left the model that it started in. */
const LOOK_TICKS = 20;

const DIRECTIONS = [1, -1].flatMap((way): Triple[] => [
  [0, way, 0],
  [way, 0, 0],
  [0, 0, way],
]);

/** One model and its proxy, from a start to a restart. */
export class TouchRun implements SceneRun<typeof CONTROLS> {
  private readonly model: Model;
  private readonly proxy: HapticProxy;
  private readonly pilot: Autopilot;
  private readonly taps = { count: 0, speed: 0 };
  /** The settings that the material was made from. */
  private felt: TouchParams | undefined;
  private isLoading = true;
  private mayBeEnclosed = true;
  private ticks = 0;
  private touchedTicks = 0;

  constructor(private readonly context: Context) {
    const { params, random, dt } = context;
    this.model = modelOf(params);
    const { radius, section: inPlane } = params;
    this.proxy = new HapticProxy({ radius, inPlane, shapes: [this.model.shape], term: 'force' });
    this.pilot = new Autopilot(this.model, this.proxy, random, dt);
  }

  slice(): boolean {
    return (this.isLoading = this.proxy.slice());
  }

  step({ cursor, pass }: Context['controls']): void {
    const { proxy, taps } = this;
    const { signals } = this.context;
    this.followSettings();
    this.watchStart(cursor);
    const passes = pass.pressed || this.mayBeEnclosed || this.ticks < FIRST_TRUSTED_TICK;
    if (passes) proxy.reset(cursor.position);
    else proxy.apply(cursor);
    this.ticks++;
    if (proxy.contacts.length > 0) {
      this.touchedTicks++;
      const { impact } = proxy.contacts[0];
      if (impact > 0) [taps.count, taps.speed] = [taps.count + 1, impact];
    }
    signals.proxy_x_m = proxy.position.x;
    signals.proxy_y_m = proxy.position.y;
    signals.proxy_z_m = proxy.position.z;
  }

  autopilot(aims: { cursor: Vector; pass: number }): void {
    const { pilot } = this;
    if (!this.isLoading) pilot.step(this.inPlane, this.mayBeEnclosed);
    aims.cursor.x = pilot.aim[0];
    aims.cursor.y = pilot.aim[1];
    aims.cursor.z = pilot.aim[2];
    aims.pass = Number(pilot.passes);
  }

  snapshot(): TouchSnapshot {
    const { proxy, inPlane } = this;
    const { cursor, pass } = this.context.controls;
    const contact = proxy.contacts.at(0);
    const { handleTravel } = cursor.limits;
    const isEnclosed = this.mayBeEnclosed && this.ticks > SETTLING_TICKS;
    const ghost = isEnclosed ? 'enclosed' : pass.pressed ? 'passing' : undefined;
    return {
      proxy: triple(proxy.position),
      handle: triple(cursor.position),
      contact: contact && { point: triple(contact.point), normal: triple(contact.normal) },
      inPlane,
      ghost: this.isLoading ? 'loading' : ghost,
      reach: handleTravel < Infinity ? handleTravel / 2 : undefined,
      taps: { ...this.taps },
    };
  }

  results(): Record<string, unknown> {
    const touched_s = this.touchedTicks / Math.round(1 / this.context.dt);
    return { triangles: this.model.shape.triangleCount, touched_s };
  }

  private get inPlane(): boolean {
    return this.context.params.section || this.context.controls.cursor.inPlane === true;
  }

  private followSettings(): void {
    const { felt } = this;
    const { params } = this.context;
    const isSame =
      felt?.material === params.material &&
      felt.stiffness === params.stiffness &&
      felt.friction === params.friction &&
      felt.smooth === params.smooth;
    if (isSame) return;
    this.felt = { ...params };
    this.model.shape.material = materialOf(params);
  }

  /** A device rests in the middle of its travel, which is inside most models. */
  private watchStart({ limits, velocity: { x, y, z } }: PointControl): void {
    const { ticks } = this;
    if (limits.handleTravel === Infinity) this.mayBeEnclosed = false;
    else if (ticks < SETTLING_TICKS && x * x + y * y + z * z > RUSHING ** 2)
      this.mayBeEnclosed = true;
    else if (this.mayBeEnclosed && !this.isLoading && ticks % LOOK_TICKS === FIRST_TRUSTED_TICK) {
      this.mayBeEnclosed = this.isEnclosed();
    }
  }

  /** A mesh need have no inside, so it asks whether the surface is in the way along every axis. */
  private isEnclosed(): boolean {
    const { proxy, inPlane } = this;
    const { x, y, z } = proxy.position;
    const far = 2 * this.model.side;
    return DIRECTIONS.every(([right, up, front]) => {
      const to = { x: x + far * right, y: y + far * up, z: z + far * front };
      return (inPlane && front !== 0) || proxy.cast(proxy.position, to) !== undefined;
    });
  }
}

function triple({ x, y, z }: Readonly<Required<Vector>>): Triple {
  return [x, y, z];
}
