/** Draws the stability map, and says which cell is under a point. Lengths are in CSS pixels. */
import { COLOURS, drawLabel, drawLine, type Point, type Surface } from '../../../drawing/canvas.ts';
import { STEPS, stiffestStable, STIFFNESSES, type Outcome } from '../stability-map.ts';

/** They differ in lightness too, for colour-blind people. */
export const OUTCOMES: Record<Outcome, { readonly colour: string; readonly label: string }> = {
  settles: { colour: '#2a62a8', label: 'Settles' },
  bounces: { colour: '#ffd84d', label: 'Bounces forever' },
  diverges: { colour: '#d9543c', label: 'Diverges' },
};

/** A column of `STEPS`, and a row of `STIFFNESSES`. */
export type GridIndex = readonly [column: number, row: number];

const MARGIN = { left: 52, right: 8, top: 6, bottom: 36 };
const DECADES = Math.log10(STIFFNESSES[STIFFNESSES.length - 1]);
const TEXT = { colour: COLOURS.faint, size: 11 };

function cellSize({ width, height }: Surface): Point {
  return {
    x: (width - MARGIN.left - MARGIN.right) / STEPS.length,
    y: (height - MARGIN.top - MARGIN.bottom) / STIFFNESSES.length,
  };
}

function pointOf(surface: Surface, dt: number, stiffness: number): Point {
  const size = cellSize(surface);
  const column = (dt - STEPS[0]) / (STEPS[1] - STEPS[0]);
  const row = (Math.log10(stiffness) / DECADES) * (STIFFNESSES.length - 1);
  return {
    x: MARGIN.left + (column + 0.5) * size.x,
    y: surface.height - MARGIN.bottom - (row + 0.5) * size.y,
  };
}

export function gridIndexAt(surface: Surface, { x, y }: Point): GridIndex | undefined {
  const size = cellSize(surface);
  const column = Math.floor((x - MARGIN.left) / size.x);
  const row = Math.floor((surface.height - MARGIN.bottom - y) / size.y);
  return column in STEPS && row in STIFFNESSES ? [column, row] : undefined;
}

/** @param outcomes Column by column, as far as they are known. */
export function drawMap(
  surface: Surface,
  outcomes: readonly Outcome[],
  mass: number,
  marked: readonly (GridIndex | undefined)[],
): void {
  const pen = surface.begin();
  const { width, height } = surface;
  const size = cellSize(surface);
  const box = ([column, row]: GridIndex, grown: number): [number, number, number, number] => {
    const { x, y } = pointOf(surface, STEPS[column], STIFFNESSES[row]);
    return [x - (size.x + grown) / 2, y - (size.y + grown) / 2, size.x + grown, size.y + grown];
  };
  pen.clearRect(0, 0, width, height);
  outcomes.forEach((outcome, at) => {
    pen.fillStyle = OUTCOMES[outcome].colour;
    pen.fillRect(...box([Math.floor(at / STIFFNESSES.length), at % STIFFNESSES.length], -0.6));
  });
  drawBound(surface, mass);
  pen.strokeStyle = COLOURS.text;
  pen.lineWidth = 2;
  for (const place of marked) if (place) pen.strokeRect(...box(place, 3));

  for (let decade = 0; decade <= DECADES; decade++) {
    const at = { x: MARGIN.left - 5, y: pointOf(surface, 0, 10 ** decade).y };
    drawLabel(pen, ['1', '10', '100', '10³', '10⁴', '10⁵'][decade], at, {
      ...TEXT,
      align: 'right',
    });
  }
  for (let ms = 10; ms <= 70; ms += 10) {
    const at = { x: pointOf(surface, ms / 1000, 1).x, y: height - MARGIN.bottom + 10 };
    drawLabel(pen, String(ms), at, TEXT);
  }
  drawLabel(pen, 'Time step, ms', { x: (width + MARGIN.left) / 2, y: height - 8 }, TEXT);
  pen.rotate(-Math.PI / 2);
  drawLabel(pen, 'Stiffness, N/m', { x: (MARGIN.bottom - height) / 2, y: 9 }, TEXT);
}

function drawBound(surface: Surface, mass: number): void {
  const onBound = (dt: number): Point => pointOf(surface, dt, stiffestStable(dt, mass));
  const points = STEPS.map(onBound).filter(({ y }) => y >= MARGIN.top);
  points.slice(1).forEach((to, at) => drawLine(surface.pen, points[at], to, COLOURS.text, 2.5));
  const { x, y } = onBound(0.052);
  drawLabel(surface.pen, 'theory: dt = 2√(m/k)', { x, y: y - 28 }, { size: 12 });
}
