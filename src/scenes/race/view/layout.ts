/** Where the panels and the controls go, in a picture of any size. Lengths are in CSS pixels. */
import { clamp } from '../maths.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Size {
  readonly x: number;
  readonly y: number;
}

/** The sizes at which the panels draw themselves. */
export const DASHBOARD = { width: 220, height: 164 };
export const SMALL_DASHBOARD = { width: 126, height: 98 };
export const MINIMAP = { width: 220, height: 156 };
/** It leaves out the sectors, and is shrunk to this. */
const SMALL_MINIMAP = { width: 126, height: 72 };
export const LIGHTS = { width: 180, height: 64 };

/** The page prints its readouts at the very top, and at times a note under them. */
const READOUTS_HEIGHT = 64;
const PAGE_TOP = 100;

/** In a narrow picture those wrap, and get this share of its height if that is more. */
const WRAPPED_TOP = 0.24;

export const GAP = 6;

/** No panel comes into this lane up the middle, where the car drives. */
const LANE = 88;

/** The car sits this far down the picture, as a share of its height, or this far above a pad. */
const CAR_ROW = 0.72;
const CAR_CLEARANCE = 36;

export interface Needs extends Size {
  /** Whether fingers steer and work the pedals, and how many buttons there are. */
  readonly pads: boolean;
  readonly buttons: number;
  readonly map: boolean;
}

export interface Layout {
  /** How much a large picture enlarges the panels. It is never under 1. */
  readonly zoom: number;
  /** The panels are the small ones. */
  readonly small: boolean;
  readonly steering?: Box;
  readonly pedals?: Box;
  /** These three are left out where there is no room. */
  readonly buttons?: Box;
  readonly dashboard?: Box;
  readonly minimap?: Box;
  /** The start lights. */
  readonly lights: Box;
  /** How far down the car is drawn. */
  readonly carRow: number;
  /** The rectangles that nothing covers. */
  readonly clear: readonly Box[];
}

/** The left or the right of the picture, which fills from its top and from its bottom. */
class Side {
  readonly taken: Box[] = [];

  constructor(
    private readonly xOf: (width: number) => number,
    private readonly widest: number,
    private top: number,
    private bottom: number,
  ) {}

  fits = ({ width, height }: Size): boolean =>
    width <= this.widest && height <= this.bottom - this.top;

  take(end: 'top' | 'bottom', { width, height }: Size): Box {
    const y = end === 'top' ? this.top : this.bottom - height;
    if (end === 'top') this.top = y + height + GAP;
    else this.bottom = y - GAP;
    const box = { x: this.xOf(width), y, width, height };
    this.taken.push(box);
    return box;
  }

  offer(end: 'top' | 'bottom', size: Size): Box | undefined {
    return this.fits(size) ? this.take(end, size) : undefined;
  }
}

/** Ways to arrange the buttons, best first: two rows, a column and a block. */
function buttonGrids(count: number, zoom: number): Size[] {
  const grid = (columns: number, width: number): Size => ({
    width: columns * (zoom * width + GAP) - GAP,
    height: Math.ceil(count / columns) * (zoom * 44 + GAP) - GAP,
  });
  return [grid(count, 104), grid(count, 60), grid(1, 60), grid(2, 60)];
}

export function layOut({ width, height, pads, buttons: count, map }: Needs): Layout {
  const zoom = clamp(Math.min(width / 900, height / 560), 1, 1.7);
  const small = width < 640 || height < (pads ? 640 : 450) * zoom;
  const margin = small ? 10 : 16;
  const top = Math.max(zoom * PAGE_TOP, width < 640 ? WRAPPED_TOP * height : 0);
  const room = [(width - LANE) / 2 - margin, top, height - margin] as const;
  const left = new Side(() => margin, ...room);
  const right = new Side((own) => width - margin - own, ...room);

  let steering, pedals;
  if (pads) {
    const tall = clamp(0.29 * Math.min(width, height) - 6, 72, 132);
    const shared = width - 2 * (margin + GAP);
    const wide = (most: number): number => Math.min(shared / 2, Math.max(168, most));
    steering = left.take('bottom', { width: wide(Math.min(0.34 * width, 340)), height: tall });
    pedals = right.take('bottom', { width: wide(Math.min(0.27 * width, 260)), height: tall });
  }
  // Fingers find the buttons at the top, where a thumb that misses a pedal cannot restart a race.
  const [side, end] = pads ? ([right, 'top'] as const) : ([left, 'bottom'] as const);
  // The widest would hide a bend from a player whose picture is small.
  const grid = buttonGrids(count, zoom)
    .slice(small && pads ? 1 : 0)
    .find(side.fits);
  const buttons = count > 0 && grid ? side.take(end, grid) : undefined;

  const zoomed = (size: Size): Size => ({ width: zoom * size.width, height: zoom * size.height });
  const dashboard = (pads ? left : right).offer(
    'bottom',
    zoomed(small ? SMALL_DASHBOARD : DASHBOARD),
  );
  const mapSize = zoomed(small ? SMALL_MINIMAP : MINIMAP);
  const minimap = map
    ? (right.offer(pads ? 'bottom' : 'top', mapSize) ?? left.offer('top', mapSize))
    : undefined;

  const lowest = steering && steering.x + steering.width > (width - LANE) / 2 ? steering.y : height;
  const carRow = Math.min(CAR_ROW * height, lowest - CAR_CLEARANCE);
  const area = { x: 0, y: zoom * READOUTS_HEIGHT, width, height: height - zoom * READOUTS_HEIGHT };
  const clear = clearBoxes(area, left.taken, right.taken);
  const lights = lightsAmong([...left.taken, ...right.taken], { width, height }, top, zoom);
  return { zoom, small, steering, pedals, buttons, dashboard, minimap, lights, carRow, clear };
}

/** In the middle, and shrunk to pass between the boxes. */
function lightsAmong(boxes: readonly Box[], picture: Size, y: number, zoom: number): Box {
  const middle = picture.width / 2;
  const gaps = boxes
    .filter((box) => box.y < y + zoom * LIGHTS.height)
    .map((box) => 2 * (Math.max(box.x - middle, middle - box.x - box.width) - GAP / 2));
  const width = clamp(Math.min(...gaps, 0.4 * picture.height), LANE - GAP, zoom * LIGHTS.width);
  return { x: middle - width / 2, y, width, height: (width * LIGHTS.height) / LIGHTS.width };
}

/** For each band between two of the boxes' edges, the part between the left and the right ones. */
function clearBoxes(area: Box, left: readonly Box[], right: readonly Box[]): Box[] {
  const edges = [area, ...left, ...right].flatMap(({ y, height }) => [y, y + height]);
  const between = (y: number, bottom: number): Box => {
    const isInBand = (box: Box): boolean => box.y < bottom && box.y + box.height > y;
    const x = Math.max(0, ...left.filter(isInBand).map((box) => box.x + box.width));
    const end = Math.min(area.width, ...right.filter(isInBand).map((box) => box.x));
    return { x, y, width: end - x, height: bottom - y };
  };
  return edges.flatMap((y) => edges.filter((other) => other > y).map((end) => between(y, end)));
}
