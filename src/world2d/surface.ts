import type { Vector } from '../core/live-controls.ts';
import { polygon } from '../touch/shapes/polygon.ts';
import type { Shape } from '../touch/shapes/shape.ts';
import { box, sphere } from '../touch/shapes/solids.ts';
import type { RigidBody } from './body.ts';
import { Coupling } from './coupling.ts';

const placing = { x: NaN, y: NaN, angle: NaN };

/** A body as a handle's proxy meets it. */
export class Surface<Data> {
  readonly shape: Shape;
  readonly coupling: Coupling;
  readonly material = { stiffness: 0.5, damping: 0.5, friction: 0.5 };
  /** The body's count of them when the shape was last placed. */
  jumps = -1;
  /** What `measure` found: from the outline, and negative inside, m. */
  distance = NaN;

  constructor(
    readonly body: RigidBody<Data>,
    hardness: number,
  ) {
    const { kind, radius, width, height, offset, points } = body.figure;
    const { material } = this;
    if (kind === 'disc') this.shape = sphere({ radius, material });
    else if (kind === 'polygon' || offset.x || offset.y) this.shape = polygon({ points, material });
    else this.shape = box({ width, height, material });
    this.coupling = new Coupling(hardness);
    // A push at a distance r from the centre meets 1/(1/m + r²/I), at the least.
    this.coupling.mass = 1 / (1 / body.mass + body.reach ** 2 / body.inertia);
  }

  /** Puts the shape where the body is. */
  follow(): void {
    const { body } = this;
    placing.x = body.x;
    placing.y = body.y;
    placing.angle = body.angle;
    this.shape.place(placing);
  }

  measure(point: Readonly<Vector>): void {
    const { body } = this;
    const { points, radius } = body.figure;
    const x = body.cos * (point.x - body.x) + body.sin * (point.y - body.y);
    const y = body.cos * (point.y - body.y) - body.sin * (point.x - body.x);
    if (radius > 0) {
      this.distance = Math.sqrt(x * x + y * y) - radius;
      return;
    }
    let least = Infinity;
    let isInside = false;
    for (let to = 0, from = points.length - 1; to < points.length; from = to++) {
      const a = points[from];
      const dx = points[to].x - a.x;
      const dy = points[to].y - a.y;
      const along = ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy);
      const share = Math.min(Math.max(along, 0), 1);
      least = Math.min(least, (a.x + share * dx - x) ** 2 + (a.y + share * dy - y) ** 2);
      if (a.y > y !== points[to].y > y && x < a.x + ((y - a.y) * dx) / dy) isInside = !isInside;
    }
    this.distance = isInside ? -Math.sqrt(least) : Math.sqrt(least);
  }
}
