/** How a world looks. Shades are laid over a body's own colour, so any colour will do. */
import type { Vector } from '../core/live-controls.ts';
import type { Pen } from '../core/pen.ts';
import type { RigidBody } from './body.ts';
import { Hinge, Rope, Slider, type Link } from './joints.ts';
import type { Region } from './types.ts';

export interface DrawnHandle {
  readonly position: Readonly<Vector>;
  /** Where the control is. */
  readonly hand: Readonly<Vector>;
  readonly radius: number;
  readonly colour: string;
  readonly held: unknown;
}

interface Parts {
  readonly bodies: readonly RigidBody[];
  readonly joints: readonly Link[];
  readonly regions: readonly Region[];
  readonly handles: readonly DrawnHandle[];
}

const SHADE = '#00000055';
const LIGHT = '#ffffff55';
const STEEL = '#aab6cc';

/** The hand is shown once it is this many radii from its ball. Any nearer would show the force. */
const ASTRAY = 3;

/** On a table the regions lie under the bodies. From the side, bodies are seen through them. */
export function drawWorld(pen: Pen, parts: Parts, isFromAbove: boolean): void {
  const bodies = parts.bodies.filter(({ colour }) => colour !== 'transparent');
  if (isFromAbove) for (const region of parts.regions) drawRegion(pen, region);
  for (const joint of parts.joints) {
    if (joint instanceof Rope) drawRope(pen, joint);
    if (joint instanceof Slider) drawRail(pen, joint);
  }
  for (const body of bodies) if (!body.isFixed) drawBody(pen, body);
  if (!isFromAbove) for (const region of parts.regions) drawRegion(pen, region);
  for (const body of bodies) if (body.isFixed) drawBody(pen, body);
  for (const joint of parts.joints) if (joint instanceof Hinge) drawPin(pen, joint);
  for (const handle of parts.handles) drawHandle(pen, handle);
}

function drawRegion(pen: Pen, { x, y, width, height, colour, density }: Region): void {
  pen.box({ x, y, width, height, colour, opacity: 0.5 });
  const [from, to] = [-1, 1].map((side) => ({ x: x + (side * width) / 2, y: y + height / 2 }));
  if (density > 0) pen.line({ from, to, colour });
}

function drawBody(pen: Pen, { x, y, angle, sin, cos, colour, figure, isFixed }: RigidBody): void {
  const { points, radius, width, height, offset } = figure;
  // Fixed bodies have no edge, so that several of them make one wall.
  const outline = isFixed ? undefined : SHADE;
  if (radius === 0) pen.polygon({ x, y, angle, points, colour, outline });
  else pen.circle({ x, y, radius, colour, outline });
  if (isFixed) return;
  if (radius > 0) {
    const spot = { x: x + 0.55 * radius * cos, y: y + 0.55 * radius * sin };
    pen.circle({ ...spot, radius: 0.2 * radius, colour: LIGHT });
  } else if (Math.min(width, height) > 0.4 * Math.max(width, height)) {
    // A stout box gets the frame and the brace of a crate.
    const board = 0.14 * Math.min(width, height);
    const inner = points.map((corner) => ({
      x: corner.x - board * Math.sign(corner.x - offset.x),
      y: corner.y - board * Math.sign(corner.y - offset.y),
    }));
    pen.polygon({ x, y, angle, points: inner, colour: '#00000030' });
    pen.path({ x, y, angle, points: [inner[0], inner[2]], colour, lineWidth: board });
  }
}

function drawPin(pen: Pen, { onBody }: Hinge): void {
  const { x, y, body } = onBody.follow();
  // Area over length is about a plank's thickness.
  const radius = body ? (0.2 * body.area) / body.reach : 0;
  pen.circle({ x, y, radius, colour: STEEL, outline: SHADE });
}

function drawRail(pen: Pen, { onOther, onBody, ahead, limits }: Slider): void {
  const [start, end] = [onOther.follow(), ahead.follow()];
  const reach = 2 * (onBody.body?.reach ?? 0);
  const [from, to] = (limits ?? [-reach, reach]).map((distance) => ({
    x: start.x + distance * (end.x - start.x),
    y: start.y + distance * (end.y - start.y),
  }));
  pen.line({ from, to, colour: STEEL, opacity: 0.5 });
}

/** A slack rope bows as two straight halves would, to the lower side. */
function drawRope(pen: Pen, rope: Rope): void {
  const { position: apart, length, onBody: from, onOther: to } = rope;
  const bow = Math.sqrt(Math.max(0, length ** 2 - apart ** 2)) / 2;
  const across = (bow * (to.x < from.x ? -1 : 1)) / (apart || 1);
  const middle = {
    x: (from.x + to.x) / 2 + across * (to.y - from.y),
    y: (from.y + to.y) / 2 - across * (to.x - from.x),
  };
  pen.path({ points: [from, middle, to], smooth: true, colour: '#d8c9a3' });
}

function drawHandle(pen: Pen, { position, hand, radius, colour, held }: DrawnHandle): void {
  const { x, y } = position;
  if (Number.isNaN(x)) return;
  if (Math.hypot(hand.x - x, hand.y - y) > ASTRAY * radius) {
    pen.line({ from: position, to: hand, colour, opacity: 0.35, lineWidth: 0.15 * radius });
    pen.circle({ x: hand.x, y: hand.y, radius: 0.45 * radius, colour, opacity: 0.6 });
  }
  pen.circle({ x, y, radius: 1.5 * radius, colour, opacity: held ? 0.45 : 0.14 });
  pen.circle({ x, y, radius, colour });
  pen.circle({
    x: x - 0.3 * radius,
    y: y + 0.3 * radius,
    radius: 0.32 * radius,
    colour: '#ffffffaa',
  });
}
