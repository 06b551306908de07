/**
 * Decides which control a press on a drawing takes hold of, and how it then follows. A control
 * whose place in the picture is known follows the pointer. Any other moves as far as the drag does.
 */
import { dimensionsOf, isEndless, isMotion, spanOf, withinSpan } from '../../core/controls.ts';
import type { ControlSpecs, MotionSpec } from '../../core/controls.ts';
import type { Drawing } from '../../core/drawing.ts';
import { labelOf } from '../../core/params.ts';
import type { HandSteering } from '../../core/view.ts';
import type { Point } from '../canvas.ts';
import { uprightOf } from '../default-inputs.ts';
import type { Drag } from '../each-drag.ts';
import type { Box, Projection, Triple } from './projection.ts';

/** What shows where to take hold. */
export type Mark =
  | { readonly kind: 'ring'; readonly at: Point; readonly above?: Point }
  | { readonly kind: 'label'; readonly at: Point; readonly text: string }
  | { readonly kind: 'slider'; readonly area: Box; readonly text: string; readonly share: number };

export interface Grip {
  /** The nearest grip takes a press, px. It is infinite for one that cannot. */
  distance(at: Point): number;
  begin(): Drag;
  readonly mark?: Mark;
}

export interface Stage {
  readonly controls: ControlSpecs;
  readonly hand: HandSteering;
  readonly projection: Projection;
  /** The part that the page's readouts and the buttons leave free. */
  readonly area: Box;
  /** Where each control is, and where the hand wants it. */
  readonly positionOf: (control: string) => readonly number[];
  readonly aimOf: (control: string) => readonly number[];
}

interface Moved {
  readonly control: string;
  readonly spec: MotionSpec;
}

/** In 3D a press must come this near to a grip, px, since any other turns the camera. */
const NEAR = 44;
export const SLIDER = { height: 44, inset: 22, leastWidth: 130, mostWidth: 320 };
/** A turn is measured round the origin, except this close to it, px. */
const HUB = 40;

const X: Triple = [1, 0, 0];
const Y: Triple = [0, 1, 0];
const Z: Triple = [0, 0, 1];

const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);
const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;
const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export function gripsOf(stage: Stage, { shapes }: Drawing): Grip[] {
  const { projection, area } = stage;
  const placed: Grip[] = [];
  const loose: Moved[] = [];
  const slid: (Moved & { axis: number })[] = [];
  for (const [control, spec] of Object.entries(stage.controls)) {
    if (!isMotion(spec)) continue;
    const moved = { control, spec };
    const said = shapes.findLast(({ kind, text }) => kind === 'drag' && text === control)?.numbers;
    if (spec.kind === 'point' && projection.space) placed.push(...rings(stage, moved));
    else if (spec.kind === 'point' && isToScale(stage, spec)) placed.push(follower(stage, moved));
    else if (spec.kind !== 'point' && said) {
      const [from, to] = [0, 1].map((end) => {
        return projection.toCanvas(said[2 * end], said[2 * end + 1], said[4 + end]);
      });
      placed.push(rail(stage, { ...moved, axis: 0 }, from, to));
    } else loose.push(moved);
    if (dimensionsOf(spec) === 3 && !projection.space) slid.push({ ...moved, axis: 2 });
  }
  // The picture goes to the controls that have a place in it, or else it is shared out.
  const isTaken = placed.length > 0 || projection.space !== undefined;
  const shared = isTaken ? [] : loose;
  for (const moved of isTaken ? loose : []) {
    const axes = moved.spec.kind === 'point' ? [0, 1] : [0];
    slid.push(...axes.map((axis) => ({ ...moved, axis })));
  }
  const columns = shared.map((moved, index): Grip => {
    if (shared.length === 1) return wholeStage(stage, moved);
    const x = area.x + (area.width * (index + 0.5)) / shared.length;
    const at = { x, y: area.y + area.height - 14 };
    const mark = {
      kind: 'label',
      at,
      text: `Drag here: ${labelOf(moved.control, moved.spec)}`,
    } as const;
    return { distance: (to) => Math.abs(to.x - x), begin: () => pushed(stage, moved), mark };
  });
  return [
    ...slid.map((each, index) => slider(stage, each, index, slid.length)),
    ...placed,
    ...columns,
  ];
}

export function nearestGrip(grips: readonly Grip[], at: Point): Grip | undefined {
  const distances = grips.map((grip) => grip.distance(at));
  const least = Math.min(...distances.filter(Number.isFinite));
  return least < Infinity ? grips[distances.indexOf(least)] : undefined;
}

/** A drag across this many pixels is long enough to aim with. */
function longDrag({ area }: Stage): number {
  return Math.min(area.width, area.height) / 2;
}

/** Whether all of a control's travel is in the picture, and large enough to point at. */
function isToScale(stage: Stage, spec: MotionSpec): boolean {
  const { area, projection } = stage;
  const [middle, length] = [projection.toCanvas(0, 0), spec.travel * projection.scaleAt(0, 0)];
  const fitsAcross =
    Math.abs(middle.x - area.x - area.width / 2) + length / 2 <= area.width / 2 + 1;
  const fitsUp = Math.abs(middle.y - area.y - area.height / 2) + length / 2 <= area.height / 2 + 1;
  return fitsAcross && (fitsUp || spec.kind !== 'point') && length >= longDrag(stage);
}

function wholeStage(stage: Stage, moved: Moved): Grip {
  const { projection } = stage;
  const { spec } = moved;
  if (spec.kind === 'linear' && !uprightOf(spec) && isToScale(stage, spec)) {
    const [from, to] = [-1, 1].map((end) => projection.toCanvas((end * spec.travel) / 2, 0));
    return rail(stage, { ...moved, axis: 0 }, from, to);
  }
  const begin = (): Drag => (spec.kind === 'rotary' ? turned : pushed)(stage, moved);
  return { distance: () => 0, begin };
}

/** The axis goes to the place on a line that is nearest the pointer. A knob turns once along it. */
function rail(stage: Stage, moved: Moved & { axis: number }, from: Point, to: Point): Grip {
  const along = minus(to, from);
  const shareAt = (at: Point): number =>
    clamp(dot(minus(at, from), along) / dot(along, along), 0, 1);
  return {
    distance(at) {
      const share = shareAt(at);
      return reached(
        stage,
        apart(at, { x: from.x + share * along.x, y: from.y + share * along.y }),
      );
    },
    begin() {
      const span = spanOf(moved.spec);
      if (isEndless(moved.spec)) {
        return relative(stage, moved, (step) => [(span * dot(step, along)) / dot(along, along)]);
      }
      return (at) => stage.hand.moveTo(moved.control, (shareAt(at) - 0.5) * span, moved.axis);
    },
  };
}

function reached({ projection }: Stage, distance: number): number {
  return projection.space && distance > NEAR ? Infinity : distance;
}

function slider(stage: Stage, moved: Moved & { axis: number }, index: number, count: number): Grip {
  const { area: free } = stage;
  const { control, spec, axis } = moved;
  const inRow = clamp(Math.floor(free.width / SLIDER.leastWidth), 1, count);
  const [width, height] = [Math.min(free.width / inRow, SLIDER.mostWidth), SLIDER.height];
  const x = free.x + free.width / 2 + ((index % inRow) - inRow / 2) * width;
  const y = free.y + free.height - (Math.floor(index / inRow) + 1) * height;
  const ends = [x + SLIDER.inset, x + width - SLIDER.inset].map((end) => ({ x: end, y }));
  const isOn = (at: Point): boolean =>
    at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;
  const text = labelOf(control, spec) + (spec.kind === 'point' ? ` ${'xyz'[axis]}` : '');
  const share = clamp(withinSpan(spec, stage.positionOf(control)[axis]) / spanOf(spec) + 0.5, 0, 1);
  return {
    ...rail(stage, moved, ends[0], ends[1]),
    distance: (at) => (isOn(at) ? -1 : Infinity),
    mark: { kind: 'slider', area: { x, y, width, height }, text, share },
  };
}

/** A point in a flat picture goes to the pointer. */
function follower({ projection, hand, ...stage }: Stage, { control }: Moved): Grip {
  const [x, y] = stage.positionOf(control);
  const [origin, scale] = [projection.toCanvas(0, 0), projection.scaleAt(0, 0)];
  return {
    distance: (at) => apart(at, projection.toCanvas(x, y)),
    begin: () => (at) => {
      hand.moveTo(control, (at.x - origin.x) / scale);
      hand.moveTo(control, (origin.y - at.y) / scale, 1);
    },
  };
}

/** Moves a control on from where the hand has it, by what `change` makes of each step of a drag. */
function relative(
  stage: Stage,
  { control, spec }: Moved,
  change: (step: Point, from: Point, aim: readonly number[]) => readonly number[],
): Drag {
  const aim = [...stage.aimOf(control)];
  return (to, from) => {
    change(minus(to, from), from, aim).forEach((by, axis) => {
      if (Number.isFinite(by)) aim[axis] = clamp(aim[axis] + by, -spec.travel / 2, spec.travel / 2);
      stage.hand.moveTo(control, aim[axis], axis);
    });
  };
}

/** Nothing says which way the picture shows the axis, so both right and up raise it. */
function pushed(stage: Stage, moved: Moved): Drag {
  const { spec } = moved;
  const drawn = spec.kind === 'rotary' ? 0 : spec.travel * stage.projection.scaleAt(0, 0);
  const gain = spanOf(spec) / clamp(drawn, longDrag(stage), stage.area.width);
  const upright = uprightOf(spec);
  return relative(stage, moved, ({ x, y }) => {
    if (spec.kind === 'point') return [gain * x, -gain * y];
    return [gain * (upright ? -upright * y : x - y)];
  });
}

/** It turns as a wheel on the origin would under the finger. At the hub, right is clockwise. */
function turned(stage: Stage, moved: Moved): Drag {
  const origin = stage.projection.toCanvas(0, 0);
  return relative(stage, moved, (step, from) => {
    const arm = minus(from, origin);
    if (apart(from, origin) < HUB) return [-step.x / HUB];
    return [Math.atan2(arm.y * step.x - arm.x * step.y, dot(arm, arm) + dot(arm, step))];
  });
}

/** In 3D, a ring round a point moves it sideways and up, and one on the floor moves it level. */
function rings(stage: Stage, moved: Moved): Grip[] {
  const { projection, area } = stage;
  const { right = X, floor = 0 } = projection.space ?? {};
  const [x, y, z = 0] = stage.positionOf(moved.control);
  const dimensions = dimensionsOf(moved.spec);
  // A zoom must not take a ring out of reach.
  const inView = (height: number): Point => {
    const at = projection.toCanvas(x, height, z);
    const [left, top] = [area.x + 12, area.y];
    return {
      x: clamp(at.x || 0, left, left + area.width - 24),
      y: clamp(at.y || 0, top, top + area.height),
    };
  };
  const ring = (height: number, plane: readonly Triple[], above?: Point): Grip => {
    const at = inView(height);
    const change = (step: Point, _: Point, aim: readonly number[]): number[] => {
      const place = [aim[0], above ? floor : aim[1], aim[2] ?? 0] as const;
      return moveInPlane(projection, place, plane, step).slice(0, dimensions);
    };
    return {
      distance: (to) => reached(stage, apart(to, at)),
      begin: () => relative(stage, moved, change),
      mark: { kind: 'ring', at, above },
    };
  };
  if (dimensions === 2) return [ring(y, [X, Y])];
  return [ring(y, [right, Y]), ring(floor, [X, Z], inView(y))];
}

/** The move along two directions that shows as `step`. Least squares keep it small when edge-on. */
function moveInPlane(
  projection: Projection,
  [x, y, z]: Triple,
  plane: readonly Triple[],
  step: Point,
): number[] {
  const pixel = 1 / projection.scaleAt(x, y, z);
  const [u, v] = plane.map(([dx, dy, dz]) => {
    const moved = projection.toCanvas(x + pixel * dx, y + pixel * dy, z + pixel * dz);
    return minus(moved, projection.toCanvas(x, y, z));
  });
  const damping = 0.004;
  const [uu, uv, vv] = [dot(u, u) + damping, dot(u, v), dot(v, v) + damping];
  const scale = pixel / (uu * vv - uv * uv);
  const alongU = scale * (vv * dot(u, step) - uv * dot(v, step));
  const alongV = scale * (uu * dot(v, step) - uv * dot(u, step));
  return [0, 1, 2].map((axis) => alongU * plane[0][axis] + alongV * plane[1][axis]);
}
