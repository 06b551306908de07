/** Rectangles of fluid, and what they do to the bodies in them. */
import { readColour } from '../core/colours.ts';
import type { Vector } from '../core/live-controls.ts';
import { TICK_S } from '../core/time.ts';
import type { RigidBody } from './body.ts';
import { MAX_CORNERS } from './polygons.ts';
import { checkSettings, type Members } from './settings.ts';
import type { Region, RegionSettings } from './types.ts';

const MEMBERS: Members = {
  'x?': 'number',
  'y?': 'number',
  width: 'positive',
  height: 'positive',
  'density?': 'size',
  'damping?': 'size',
  'friction?': 'size',
  'colour?': 'text',
};

/** Drag takes at most this share of a body's speed in a step. More would make it overshoot. */
const MOST_DRAG = 0.5;

/** As x, y, x, y. Each of four cuts can add half as many corners again. */
const outlines = [0, 1].map(() => new Float64Array(2 * 6 * MAX_CORNERS));
/** The left, bottom, right and top of the region, from the body's centre of mass, m. */
const sides = new Float64Array(4);
const push = { force: { x: NaN, y: NaN }, torque: NaN };

export class Rectangle implements Region {
  x = NaN;
  y = NaN;
  width = NaN;
  height = NaN;
  density = NaN;
  damping = NaN;
  friction: number | undefined;
  colour: string;

  constructor(settings: RegionSettings) {
    checkSettings('world.region', settings, MEMBERS);
    ({ x: this.x = 0, y: this.y = 0, width: this.width, height: this.height } = settings);
    ({ density: this.density = 0, damping: this.damping = 0, friction: this.friction } = settings);
    this.colour = readColour(settings.colour ?? '#3f9be0', 'in world.region, colour');
  }

  contains(point: Readonly<Vector>): boolean {
    return (
      Math.abs(point.x - this.x) <= this.width / 2 && Math.abs(point.y - this.y) <= this.height / 2
    );
  }

  /** Lifts a body by the weight of the fluid that it displaces, and drags on its share that is inside. */
  actOn(body: RigidBody, field: { readonly pull: number }): void {
    if (this.density === 0 && this.damping === 0) return;
    sides[0] = this.x - this.width / 2 - body.centreX;
    sides[1] = this.y - this.height / 2 - body.centreY;
    sides[2] = sides[0] + this.width;
    sides[3] = sides[1] + this.height;
    if (Math.max(sides[0], sides[1], -sides[2], -sides[3]) >= body.reach) return;
    let count = placeOutline(body);
    for (let side = 0; side < 4; side++) count = cut(side, count);
    const inside = outlines[0];
    let area = 0;
    let moment = 0;
    for (let to = 0, from = 2 * count - 2; to < 2 * count; from = to, to += 2) {
      const triangle = (inside[from] * inside[to + 1] - inside[to] * inside[from + 1]) / 2;
      area += triangle;
      moment += (triangle * (inside[from] + inside[to])) / 3;
    }
    const damping = Math.min((this.damping * area) / body.area, (MOST_DRAG * body.mass) / TICK_S);
    const lift = this.density * field.pull;
    push.force.x = -damping * body.vx;
    push.force.y = lift * area - damping * body.vy;
    push.torque = lift * moment - (damping * body.spin * body.inertia) / body.mass;
    if (!Number.isFinite(push.torque + sides[2] + sides[3]))
      checkSettings('a region', this, MEMBERS);
    body.push(push);
  }
}

/** Writes the body's corners, from its centre of mass, and returns how many there are. */
function placeOutline(body: RigidBody): number {
  const { points, radius } = body.figure;
  // The polygon that stands for a disc does not turn, or its corners would rock it.
  const sin = radius > 0 ? 0 : body.sin;
  const cos = radius > 0 ? 1 : body.cos;
  for (let at = 0; at < points.length; at++) {
    outlines[0][2 * at] = body.x - body.centreX + cos * points[at].x - sin * points[at].y;
    outlines[0][2 * at + 1] = body.y - body.centreY + sin * points[at].x + cos * points[at].y;
  }
  return points.length;
}

/** Keeps what is within one side (Sutherland and Hodgman), from one outline into the other. */
function cut(side: number, count: number): number {
  const axis = side % 2;
  const given = outlines[axis];
  const kept = outlines[1 - axis];
  const inward = side < 2 ? 1 : -1;
  let length = 0;
  for (let to = 0, from = 2 * count - 2; to < 2 * count; from = to, to += 2) {
    const before = inward * (given[from + axis] - sides[side]);
    const after = inward * (given[to + axis] - sides[side]);
    if (before < 0 !== after < 0) {
      const share = before / (before - after);
      kept[length++] = given[from] + share * (given[to] - given[from]);
      kept[length++] = given[from + 1] + share * (given[to + 1] - given[from + 1]);
    }
    if (after < 0) continue;
    kept[length++] = given[to];
    kept[length++] = given[to + 1];
  }
  return length / 2;
}
