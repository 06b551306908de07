import type { PointControl } from '../../index.ts';
import { EARTH_GRAVITY, type Sphere, type SpheresParams } from './declarations.ts';
import { by, Vec, type Scalar } from './vec.ts';

/** The least width of a ball at the hand, m. */
const BALL_AT_HAND = 0.02;

/** The heaviest ball weighs this share of the device's full force, which its motors can keep up. */
const HEAVIEST_SHARE = 0.25;

/** Past this share of its reach the hand drags the workspace along, at up to so many reaches a s. */
const INNER_SHARE = 0.7;
const DRIFT_RATE = 3;

/** The centre stays this share of the reach from each wall, so that pressing one drags nothing. */
const WALL_SHARE = 0.5;

/** A new zoom is reached with this time constant, s. */
const ZOOM_S = 0.2;

/** The cube of the world that the device's travel covers. It zooms, and it clutches at its edges. */
export class Workspace {
  readonly centre = new Vec();
  /** Its side, m. */
  travel = 0;
  /** N */
  fullScale = 0;
  /** Of the smallest ball, m. */
  readonly radius: number = NaN;
  /** Whether there is a device with ends to its travel. */
  readonly bounded: boolean;

  private readonly heaviest: number;
  private readonly drift = new Vec();
  /** The corners of the box that the centre stays in. */
  private readonly low = new Vec();
  private readonly high = new Vec();
  private zoom = 1;

  constructor(
    private readonly params: SpheresParams,
    spheres: readonly Sphere[],
    private readonly cursor: PointControl,
    private readonly dt: number,
  ) {
    const { boxSize } = params;
    const radii = spheres.length > 0 ? spheres.map(({ radius }) => radius) : [params.radius];
    this.radius = Math.min(boxSize / 2, ...radii);
    this.heaviest = Math.max(params.maxMass, ...spheres.map(({ mass }) => mass));
    this.zoom = params.zoom;
    this.bounded = cursor.limits.handleTravel < Infinity;
    const { x, y, z } = this.centre.copy(cursor.position);
    const inBox = Math.max(Math.abs(x), Math.abs(y - boxSize / 2), Math.abs(z)) <= boxSize / 2;
    if (!inBox) this.centre.set(0, 0, 0);
  }

  /** @param drifts Whether the hand's position is from a fit that this has asked for. */
  step(hand: Vec, drifts: boolean): void {
    const { centre, params, dt, low, high } = this;
    const { boxSize } = params;
    // Weaker gravity feels lighter, and stronger gravity does not overload the device.
    this.fullScale = (this.heaviest * Math.max(params.gravity, EARTH_GRAVITY)) / HEAVIEST_SHARE;
    this.zoom += ((params.zoom - this.zoom) * dt) / ZOOM_S;
    const widest = (2 * this.radius * this.cursor.limits.handleTravel) / BALL_AT_HAND;
    const travel = Math.min(widest, boxSize / INNER_SHARE) / this.zoom;
    const reach = travel / 2;
    if (drifts) {
      // It zooms about the hand, which so stays where it is.
      centre.sub(hand).scale(by(travel / this.travel));
      const { drift } = this;
      drift.x = overreach(by(-centre.x / reach)).value;
      drift.y = overreach(by(-centre.y / reach)).value;
      drift.z = overreach(by(-centre.z / reach)).value;
      centre.add(drift, by(DRIFT_RATE * reach * dt)).add(hand);
    }
    this.travel = travel;
    const room = Math.max(0, boxSize / 2 - WALL_SHARE * reach);
    centre.confine(
      low.set(-room, boxSize / 2 - room, -room),
      high.set(room, boxSize / 2 + room, room),
    );
    this.cursor.fit(this);
  }
}

/** 0 within the inner part, and rising smoothly to ±1 at the end of the travel. */
function overreach({ value: share }: Scalar): Scalar {
  const past = (Math.abs(share) - INNER_SHARE) / (1 - INNER_SHARE);
  return by(Math.sign(share) * Math.min(Math.max(past, 0), 1) ** 2);
}
