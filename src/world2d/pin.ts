import type { Vector } from '../core/live-controls.ts';
import type { RigidBody } from './body.ts';

/** A point that moves with a body, or with the background. Units are m and m/s. */
export class Pin {
  x = NaN;
  y = NaN;
  vx = NaN;
  vy = NaN;
  /** In the body's own frame. */
  readonly local = { x: NaN, y: NaN };
  body: RigidBody | undefined;

  attach(body: RigidBody | undefined, at: Readonly<Vector>): this {
    const { x, y, sin, cos } = body ?? BACKGROUND;
    this.body = body;
    this.local.x = cos * (at.x - x) + sin * (at.y - y);
    this.local.y = cos * (at.y - y) - sin * (at.x - x);
    return this.follow();
  }

  /** Catches up with the body. */
  follow(): this {
    const { body, local } = this;
    if (body) {
      this.x = body.x + body.cos * local.x - body.sin * local.y;
      this.y = body.y + body.sin * local.x + body.cos * local.y;
      this.vx = body.vx - body.spin * (this.y - body.centreY);
      this.vy = body.vy + body.spin * (this.x - body.centreX);
    } else {
      this.x = local.x;
      this.y = local.y;
      this.vx = this.vy = 0;
    }
    return this;
  }
}

const BACKGROUND = { x: 0, y: 0, sin: 0, cos: 1 };
