import type { HapticProxy } from '../../touch/index.ts';
import type { Model } from './model.ts';

/** In sides of the model: its speed each second, and how far from the middle it starts. */
const SPEED = 0.6;
const START = 0.62;

/** It aims this far into the surface, m, and gets there with this time constant, s. */
const PRESS_M = 0.004;
const PRESS_S = 0.1;

/** A stroke lasts this long, and the last part of it lifts off, s. */
const STROKE_S = 2.6;
const LIFT_S = 0.25;

/** After so many strokes it starts afresh from above, in case it has strayed inside or behind. */
const STROKES_A_ROUND = 6;

/** Plays when nobody does. It strokes the model towards one place after another, on the side in view. */
export class Autopilot {
  readonly aim = new Float64Array(3);
  passes = false;

  private readonly start: Float64Array;
  private readonly goal = new Float64Array(3);
  private readonly way = new Float64Array(3);
  /** Of the last touch. */
  private readonly normal = Float64Array.of(0, 1, 0);
  private readonly lag = new Float64Array(3);
  private clock = 0;
  private strokes = 0;
  private hasMissed = false;

  constructor(
    private readonly model: Model,
    private readonly proxy: HapticProxy,
    private readonly random: (min: number, max: number) => number,
    private readonly dt: number,
  ) {
    const { centre, side } = model;
    this.start = Float64Array.of(centre.x, centre.y + START * side + proxy.radius, centre.z);
    this.aim.set(this.start);
    this.chooseGoal();
  }

  step(inPlane: boolean, isEnclosed: boolean): void {
    const { aim, way, normal, lag, dt } = this;
    const { position, contacts } = this.proxy;
    if (isEnclosed) return;
    this.clock += dt;
    if (this.clock > STROKE_S) {
      this.clock = 0;
      this.passes = ++this.strokes % STROKES_A_ROUND === 0;
      this.chooseGoal();
    }
    const goal = this.passes ? this.start : this.goal;
    for (let axis = 0; axis < 3; axis++) way[axis] = goal[axis] - aim[axis];
    if (inPlane) way[2] = aim[2] = 0;
    const stride = SPEED * this.model.side * dt;
    const left = Math.sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    if (left < 2 * stride) {
      this.clock = STROKE_S;
      this.hasMissed = !this.passes;
    }
    const share = ((this.passes ? 2 : 1) * stride) / Math.max(left, 2 * stride);
    const isLifting = this.clock > STROKE_S - LIFT_S && !this.passes;
    if (contacts.length === 0 || isLifting) {
      for (let axis = 0; axis < 3; axis++) {
        aim[axis] += isLifting ? stride * normal[axis] : share * way[axis];
      }
      return;
    }
    normal[0] = contacts[0].normal.x;
    normal[1] = contacts[0].normal.y;
    normal[2] = contacts[0].normal.z;
    lag[0] = position.x - PRESS_M * normal[0] - aim[0];
    lag[1] = position.y - PRESS_M * normal[1] - aim[1];
    lag[2] = position.z - PRESS_M * normal[2] - aim[2];
    // It keeps its speed along the surface, even where that nearly faces the goal.
    const across = way[0] * normal[0] + way[1] * normal[1] + way[2] * normal[2];
    const along = Math.sqrt(Math.max(left * left - across * across, (0.2 * left) ** 2, 1e-18));
    for (let axis = 0; axis < 3; axis++) {
      const slide = (way[axis] - across * normal[axis]) / along;
      aim[axis] += 2 * stride * slide + (lag[axis] * dt) / PRESS_S;
    }
  }

  /** From side to side. After a stroke through the air, it looks lower. */
  private chooseGoal(): void {
    const { goal, random } = this;
    const { centre, side } = this.model;
    goal[0] = centre.x + side * random(0.1, 0.35) * (this.strokes % 2 === 0 ? 1 : -1);
    goal[1] = centre.y + side * (this.hasMissed ? random(-0.5, -0.2) : random(-0.1, 0.25));
    this.hasMissed = false;
    goal[2] = centre.z + side * random(0, 0.3);
  }
}
