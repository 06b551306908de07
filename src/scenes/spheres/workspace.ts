import type { PointControl } from '../../index.ts';
import { EARTH_GRAVITY, type Sphere, type SpheresParams } from './declarations.ts';
import { clamp, Vec } from './vec.ts';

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
  readonly radius: number;
  /** Whether there is a device with ends to its travel. */
  readonly bounded: boolean;

  private readonly heaviest: number;
  private zoom: number;

  constructor(
    private readonly params: SpheresParams,
    spheres: readonly Sphere[],
    private readonly cursor: PointControl,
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
  step(hand: Vec, drifts: boolean, dt: number): void {
    const { centre, params } = this;
    const { boxSize } = params;
    // Weaker gravity feels lighter, and stronger gravity does not overload the device.
    this.fullScale = (this.heaviest * Math.max(params.gravity, EARTH_GRAVITY)) / HEAVIEST_SHARE;
    this.zoom += ((params.zoom - this.zoom) * dt) / ZOOM_S;
    const widest = (2 * this.radius * this.cursor.limits.handleTravel) / BALL_AT_HAND;
    const travel = Math.min(widest, boxSize / INNER_SHARE) / this.zoom;
    const reach = travel / 2;
    if (drifts) {
      // It zooms about the hand, which so stays where it is.
      centre.sub(hand).scale(travel / this.travel);
      const speed = DRIFT_RATE * reach * dt;
      centre.x += speed * overreach(-centre.x / reach);
      centre.y += speed * overreach(-centre.y / reach);
      centre.z += speed * overreach(-centre.z / reach);
      centre.add(hand);
    }
    this.travel = travel;
    const room = Math.max(0, boxSize / 2 - WALL_SHARE * reach);
    centre.x = clamp(centre.x, -room, room);
    centre.y = clamp(centre.y, boxSize / 2 - room, boxSize / 2 + room);
    centre.z = clamp(centre.z, -room, room);
    this.cursor.fit(this);
  }
}

/** 0 within the inner part, and rising smoothly to ±1 at the end of the travel. */
function overreach(share: number): number {
  return Math.sign(share) * clamp((Math.abs(share) - INNER_SHARE) / (1 - INNER_SHARE), 0, 1) ** 2;
}
