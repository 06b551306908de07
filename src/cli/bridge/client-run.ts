import { ALTERATION } from '../../core/alterations.ts';
import { isMotion, type ControlSpecs } from '../../core/controls.ts';
import { InputError, quote } from '../../core/errors.ts';
import type { ControlLimits } from '../../core/live-controls.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { SENSED } from '../../engine/frames.ts';
import { travelWarnings } from '../../engine/rig/rig-warnings.ts';
import { FRESH_FEEL_TICKS, STALL_TICKS } from '../../haptics/ramp.ts';
import type { LoopClock } from '../../runtime/loop/waiting.ts';
import { readObject } from '../../runtime/program/forces.ts';
import { readHandTargets } from '../../runtime/program/hand.ts';
import { ProgramScene } from '../../runtime/program/program-scene.ts';
import { changeRig } from '../../runtime/library/options.ts';
import { readRig } from '../../runtime/setup.ts';
import { openSimulation, type OpenDevices, type Simulation } from '../../runtime/simulation.ts';
import { readControls } from './controls.ts';
import { BRIDGE_VERSION, BridgeError, type Fields } from './protocol.ts';

export interface RunOptions {
  readonly device: string | OpenDevices;
  /** From `--rig`. A client's own settings win. */
  readonly rig: ParamOverrides;
  /** For a run in virtual time. */
  readonly clock?: LoopClock;
}

const REPORTED = { ...ALTERATION, faded: 2 * Math.max(...Object.values(ALTERATION)) };
const REPORTED_NAMES = Object.keys(REPORTED) as (keyof typeof REPORTED)[];

const LIMITS: readonly (keyof ControlLimits)[] = [
  'maxForce',
  'maxStiffness',
  'maxNegativeStiffness',
  'maxDamping',
  'resolution',
  'delay',
  'handleTravel',
];

/** The simulation that one client drives, and what the client is told about it. */
export class ClientRun {
  private readonly controls: ControlSpecs;
  private readonly names: string[];
  /** The readings as they were when the limits were last told. */
  private toldReadings: Float64Array | undefined;
  /** The bits of `REPORTED` since the last update. */
  private alterations = 0;
  private hasForces = false;
  private lateTicks = 0;
  private updatedAtTick = 0;

  private constructor(
    readonly simulation: Simulation,
    private readonly program: ProgramScene,
    private rig: ParamOverrides,
  ) {
    this.controls = program.scene.controls;
    this.names = Object.keys(this.controls);
    simulation.listen(this.afterTick);
  }

  /** It starts disarmed, with its loop running. */
  static async open(message: Fields, options: RunOptions): Promise<ClientRun> {
    const program = new ProgramScene(readControls(message.controls));
    const rig = { ...options.rig, ...readRig(readObject('rig', message.rig ?? {})) };
    const { scene, answerAge } = program;
    const simulation = await openSimulation({ scene, answerAge, rig, device: options.device });
    // The first answer holds positions and limits, which the first tick reads.
    simulation.step();
    simulation.start({ clock: options.clock });
    return new ClientRun(simulation, program, rig);
  }

  opened(): Fields {
    const { plan } = this.simulation;
    const unserved = this.names.filter((name) => !plan.bindings[name]?.length);
    this.updatedAtTick = this.simulation.engine.ticks;
    return {
      ...this.state(),
      type: 'opened',
      version: BRIDGE_VERSION,
      real: plan.real ?? false,
      devices: plan.devices.map(({ name }) => name),
      warnings: [
        ...unserved.map((name) => `No device serves the control "${name}", so it does nothing.`),
        ...travelWarnings(this.controls, plan),
      ],
    };
  }

  arm(): void {
    if (!this.simulation.armed) this.hasForces = false;
    this.simulation.arm();
  }

  /**
   * The system buffers minutes of unread answers, so a full socket would show far too late that a
   * client has stopped reading. Each update therefore repeats the tick of the last answer.
   */
  update({ seen, forces }: Fields): Fields {
    const { ticks } = this.simulation.engine;
    if (!Number.isInteger(seen) || (seen as number) > ticks) {
      throw new InputError(`seen is ${quote(seen)}, but must be the tick of the last answer`);
    }
    if ((seen as number) < this.updatedAtTick) {
      const mistake = `seen is ${quote(seen)}, but the last answer had the tick ${this.updatedAtTick}`;
      throw new BridgeError('not-reading', `${mistake}; read each answer before the next update`);
    }
    this.program.set(forces ?? {});
    const state = this.state();
    this.updatedAtTick = ticks;
    this.hasForces = true;
    this.alterations = 0;
    return state;
  }

  moveHand(given: unknown): void {
    this.simulation.steer(readHandTargets(this.controls, given));
  }

  setRig(given: unknown): void {
    this.simulation.setRig((this.rig = changeRig(this.rig, given)));
  }

  state(): Fields {
    const { engine, armed } = this.simulation;
    const controls: Fields = {};
    for (let index = 0; index < this.names.length; index++) {
      const name = this.names[index];
      controls[name] = this.readingOf(name, engine.rig.served[index].sensed);
    }
    return {
      type: 'state',
      tick: engine.ticks,
      time: engine.ticks / TICKS_PER_SECOND,
      armed,
      fault: engine.fault ?? null,
      alterations: REPORTED_NAMES.filter((name) => this.alterations & REPORTED[name]),
      controls,
      limits: this.haveLimitsChanged() ? this.limits() : undefined,
    };
  }

  private readingOf(name: string, sensed: Float64Array): object {
    const spec = this.controls[name];
    const { position, velocity } = SENSED;
    switch (spec.kind) {
      case 'linear':
      case 'rotary':
        return { position: sensed[position], velocity: sensed[velocity] };
      case 'point':
        return { position: vectorAt(sensed, position), velocity: vectorAt(sensed, velocity) };
      case 'button':
        return { pressed: sensed[position] >= 0.5 };
      case 'rumble':
        return {};
    }
  }

  /** A new gain changes them, and so does a `fit`. */
  private haveLimitsChanged(): boolean {
    const { readings } = this.simulation.engine.rig;
    const told = this.toldReadings;
    if (!told) return true;
    for (let at = 0; at < readings.length; at++) {
      if (at % SENSED.size >= SENSED.maxForce && !Object.is(readings[at], told[at])) return true;
    }
    return false;
  }

  /** JSON writes Infinity, which stands for no limit, as null. */
  private limits(): Fields {
    const { readings, served } = this.simulation.engine.rig;
    this.toldReadings = readings.slice();
    const limits: Fields = {};
    this.names.forEach((name, index) => {
      if (!isMotion(this.controls[name])) return;
      const { sensed } = served[index];
      limits[name] = {
        ...Object.fromEntries(LIMITS.map((limit) => [limit, sensed[SENSED[limit]]])),
        handleTravel: sensed[SENSED.handleTravel] || Infinity,
      };
    });
    return limits;
  }

  private readonly afterTick = (): void => {
    const { engine, lateTicks = 0 } = this.simulation;
    const { safety } = engine.rig;
    const age = this.program.answerAge();
    const hasStalled = lateTicks - this.lateTicks > STALL_TICKS;
    this.lateTicks = lateTicks;
    this.alterations |= safety.alterations;
    if (safety.armed && this.hasForces && (age > FRESH_FEEL_TICKS || hasStalled)) {
      this.alterations |= REPORTED.faded;
    }
  };
}

function vectorAt(sensed: Float64Array, at: number): object {
  return { x: sensed[at], y: sensed[at + 1], z: sensed[at + 2] };
}
