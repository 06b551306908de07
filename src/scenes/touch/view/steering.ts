/** Moves the simulated hand to the surface under the pointer, and presses it in. */
import { Plane, Vector3, type Ray } from 'three';
import type { AxisInput, HowTo, ViewContext } from '../../../view.ts';
import type { TouchFrame } from './frame.ts';
import type { Statue } from './statue.ts';

export const HOW_TO: readonly HowTo[] = [
  {
    action: 'Stroke',
    control: 'cursor',
    keys: ['←', '↑', '↓', '→', 'W', 'S'],
    pointer: 'point, and hold the button to press',
    touch: 'drag one finger',
    gamepad: 'both sticks',
  },
  { action: 'Pass through', keys: ['Space'], gamepad: 'A' },
  {
    action: 'Look round',
    keys: ['A', 'D', 'Q', 'E'],
    pointer: 'drag with Shift or the right button',
    touch: 'drag two fingers',
  },
  { action: 'Look closer', keys: ['+', '−'], pointer: 'scroll', touch: 'pinch' },
];

const move = { control: 'cursor', speed: 0.04, acceleration: 8 };

export const INPUTS: readonly AxisInput[] = [
  { ...move, axis: 0, keys: { less: ['ArrowLeft'], more: ['ArrowRight'] }, gamepad: { stick: 0 } },
  {
    ...move,
    axis: 1,
    keys: { less: ['ArrowDown'], more: ['ArrowUp'] },
    gamepad: { stick: 1, reversed: true },
  },
  { ...move, axis: 2, keys: { less: ['KeyW'], more: ['KeyS'] }, gamepad: { stick: 3 } },
  { control: 'pass', keys: { more: ['Space'] }, gamepad: { more: 0 }, speed: 1 },
];

/** How far the hand aims into the surface with the button up and down, and at the most, m. */
const DEPTH = { light: 0.002, firm: 0.008, most: 0.01 };

/** A proxy that stays this far from the pointer's spot for so long is caught behind something. */
const CAUGHT = { distance: 0.003, seconds: 0.15, moves: 0.0005 };

/** To a spot that is caught or this far away, it hops through the model and lands from above, m. */
const HOP = { distance: 0.02, height: 0.004 };

/** Where the proxy should be, and the surface's normal there, which is zero in the air. */
interface Spot {
  readonly place: Vector3;
  readonly normal: Vector3;
}

export class Steering {
  /** The hand's target as this last left it. */
  private readonly target = new Vector3();
  /** Where the proxy has stayed, and for how long, s. */
  private readonly rest = new Vector3();
  private restedFor = 0;
  private isHopping = false;
  private wasPressed = false;

  constructor(
    private readonly hand: ViewContext['hand'],
    private readonly statue: Statue,
  ) {}

  /** Whether keys or a stick have moved the hand since the last `follow`. */
  get isKeyed(): boolean {
    return !this.read().equals(this.target);
  }

  /** Takes over from the autopilot. */
  take(): void {
    this.moveTo(this.read());
  }

  follow(frame: TouchFrame, ray: Ray | undefined, isPressed: boolean): void {
    const { snapshot, params } = frame;
    const { center, radius } = this.statue.bounds;
    const start = center.clone().setY(this.statue.box.max.y + params.radius + 0.15 * radius);
    start.toArray().forEach((value, axis) => this.hand.startAt('cursor', value || 0, axis));
    if (!frame.byPerson) return void this.target.copy(this.read());
    const proxy = new Vector3(...snapshot.proxy);
    const spot = ray && this.spotOn(ray, proxy, snapshot.inPlane);
    this.decideHop(frame, proxy, spot, isPressed);
    // A finger that lifts leaves the hand where it is, but no longer presses.
    const aim = !spot && this.wasPressed ? proxy.clone() : this.read();
    this.wasPressed = isPressed;
    if (spot) {
      const depth = isPressed ? DEPTH.firm : DEPTH.light;
      // It lands only once the model is solid again.
      const isAloft = this.isHopping || snapshot.ghost !== undefined;
      aim.copy(spot.place).addScaledVector(spot.normal, isAloft ? HOP.height : -depth);
    }
    if (snapshot.ghost === 'enclosed' && !spot?.normal.length()) aim.copy(start);
    if (snapshot.contact && !this.isHopping) aim.sub(proxy).clampLength(0, DEPTH.most).add(proxy);
    this.moveTo(aim);
  }

  private spotOn(ray: Ray, proxy: Vector3, inPlane: boolean): Spot | undefined {
    const { probe, bounds } = this.statue;
    const far = ray.at(ray.origin.distanceTo(bounds.center) + bounds.radius, new Vector3());
    const hit = inPlane ? undefined : probe?.cast(ray.origin, far);
    if (hit) {
      return { place: new Vector3().copy(hit.position), normal: new Vector3().copy(hit.normal) };
    }
    const place = inPlane
      ? ray.intersectPlane(new Plane(new Vector3(0, 0, 1)), far)
      : ray.closestPointToPoint(proxy.clone().add(bounds.center).divideScalar(2), far);
    return place ? { place, normal: new Vector3() } : undefined;
  }

  /** In a cross-section the pointer is the handle, so only a new press may hop. */
  private decideHop(
    frame: TouchFrame,
    proxy: Vector3,
    spot: Spot | undefined,
    isPressed: boolean,
  ): void {
    const { inPlane, ghost } = frame.snapshot;
    const wasHopping = this.isHopping;
    const isResting = (wasHopping || !ghost) && proxy.distanceTo(this.rest) < CAUGHT.moves;
    this.restedFor = isResting ? this.restedFor + frame.elapsed : 0;
    if (!isResting) this.rest.copy(proxy);
    const away = spot ? proxy.distanceTo(spot.place) : 0;
    if (!spot) this.isHopping = false;
    else if (wasHopping) {
      // A hand stops short of its aim, and cannot go past the end of its travel.
      const hasArrived = proxy.distanceTo(this.target) < 0.7 * HOP.height;
      this.isHopping = !hasArrived && this.restedFor < 2 * CAUGHT.seconds;
    } else if (inPlane) this.isHopping = isPressed && !this.wasPressed && away > HOP.distance;
    else {
      // Friction holds it behind by up to as much as it presses.
      const slack = CAUGHT.distance + (isPressed ? DEPTH.firm : 0);
      this.isHopping = away > (this.restedFor > CAUGHT.seconds ? slack : HOP.distance);
    }
    if (this.isHopping !== wasHopping) this.restedFor = 0;
    if (this.isHopping) this.hand.moveTo('pass', 1);
    else if (wasHopping) this.hand.release('pass');
  }

  private read(): Vector3 {
    return new Vector3().fromArray([0, 1, 2].map((axis) => this.hand.target('cursor', axis)));
  }

  private moveTo(aim: Vector3): void {
    aim.toArray().forEach((value, axis) => this.hand.moveTo('cursor', value, axis));
    this.target.copy(this.read());
  }
}
