/** Draws the stability map. Lengths are in CSS pixels. */
import { COLOURS, drawLabel, drawLine } from '../../../drawing/canvas.ts';
import type { Pen, Point, Surface } from '../../../drawing/canvas.ts';
import { HeatMapLayout, type GridIndex } from '../../../drawing/charts/heat-map.ts';
import { STEPS, stiffestStable, STIFFNESSES, type Outcome } from '../stability-map.ts';

/** They differ in lightness too, for colour-blind people. */
export const OUTCOMES: Record<Outcome, { readonly colour: string; readonly label: string }> = {
  settles: { colour: '#2a62a8', label: 'Settles' },
  bounces: { colour: '#ffd84d', label: 'Bounces forever' },
  diverges: { colour: '#d9543c', label: 'Diverges' },
};

const MARGIN = { left: 44, right: 6, top: 6, bottom: 32 };
const DECADES = ['1', '10', '100', '10³', '10⁴', '10⁵'];
const TEXT = { colour: COLOURS.faint, size: 11 };

export function layoutOf(surface: Surface): HeatMapLayout {
  const width = surface.width - MARGIN.left - MARGIN.right;
  const height = surface.height - MARGIN.top - MARGIN.bottom;
  return new HeatMapLayout({ x: MARGIN.left, y: MARGIN.top, width, height }, STEPS, STIFFNESSES);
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
  const map = layoutOf(surface);
  const box = (index: GridIndex, grown: number): [number, number, number, number] => {
    const { x, y, width, height } = map.boxOf(index, grown);
    return [x, y, width, height];
  };
  pen.clearRect(0, 0, width, height);
  outcomes.forEach((outcome, at) => {
    pen.fillStyle = OUTCOMES[outcome].colour;
    pen.fillRect(...box([Math.floor(at / STIFFNESSES.length), at % STIFFNESSES.length], -0.6));
  });
  drawBound(pen, map, mass);
  const corner = { x: width - MARGIN.right - 4, y: MARGIN.top + 10 };
  drawLabel(pen, 'theory: dt = 2√(m/k)', corner, { size: 12, align: 'right' });
  pen.strokeStyle = COLOURS.text;
  pen.lineWidth = 2;
  for (const place of marked) if (place) pen.strokeRect(...box(place, 3));

  DECADES.forEach((label, decade) => {
    const at = { x: MARGIN.left - 5, y: map.pointOf(0, 10 ** decade).y };
    drawLabel(pen, label, at, { ...TEXT, align: 'right' });
  });
  for (let ms = 10; ms <= 70; ms += 10) {
    const at = { x: map.pointOf(ms / 1000, 1).x, y: height - MARGIN.bottom + 10 };
    drawLabel(pen, String(ms), at, TEXT);
  }
  drawLabel(pen, 'Time step, ms', { x: (width + MARGIN.left) / 2, y: height - 8 }, TEXT);
  pen.rotate(-Math.PI / 2);
  drawLabel(pen, 'Stiffness, N/m', { x: (MARGIN.bottom - height) / 2, y: 9 }, TEXT);
}

function drawBound(pen: Pen, map: HeatMapLayout, mass: number): void {
  const onBound = (dt: number): Point => map.pointOf(dt, stiffestStable(dt, mass));
  const points = STEPS.map(onBound).filter(({ y }) => y >= MARGIN.top);
  points.slice(1).forEach((to, at) => drawLine(pen, points[at], to, COLOURS.text, 2.5));
}
