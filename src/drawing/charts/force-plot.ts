/** Force against position, in newtons. */
import { COLOURS, drawDisc, drawLabel, drawLine, formatFixed } from '../canvas.ts';

/** One line of a force plot, which fades with age. */
export interface ForceCurve {
  readonly label: string;
  readonly colour: string;
  /** Oldest first, one for each position, N. */
  readonly forces: ArrayLike<number>;
}

export interface ForcePlot {
  readonly area: DOMRectReadOnly;
  /** The position at the right edge. The left edge is its opposite. */
  readonly reach: number;
  /** The force at the top edge, N. */
  readonly range: number;
  /** The most that the motor gives, N. */
  readonly limit?: number;
  readonly positions: ArrayLike<number>;
  /** The two edges are the same place, as on a knob, so no line joins them. */
  readonly wraps?: boolean;
  /** The last is on top, and has a dot at its newest point. */
  readonly curves: readonly ForceCurve[];
}

/** How many ticks a plot should show. */
export const TRACE_TICKS = 4000;

/** A curve fades with age in this many steps. */
const FADES = 8;

/** A point this close to the last one, px, would cost time and show nothing. */
const FINEST_PX = 1;

/** The legend takes this much above a plot's area, and the scale this much to its left, px. */
export const PLOT_MARGIN = { top: 24, left: 50 };

/** A lower plot than this, px, has room for only three figures on its scale. */
const LOW_PLOT = 110;

const CLIP_COLOUR = COLOURS.series[1];
const FAINT = { colour: COLOURS.faint, size: 12 };

/** Plots force against position. Leave 24 px above its area for the legend, and 50 px to its left. */
export function drawForcePlot(context: CanvasRenderingContext2D, plot: ForcePlot): void {
  const { area, range, limit = Infinity, curves } = plot;
  for (const share of area.height < LOW_PLOT ? [-1, 0, 1] : [-1, -0.5, 0, 0.5, 1]) {
    const y = yOf(plot, share * range);
    drawLine(context, { x: area.left, y }, { x: area.right, y }, COLOURS.grid, share === 0 ? 2 : 1);
    const text = `${formatFixed(share * range, range % 2 === 0 || area.height < LOW_PLOT ? 0 : 1)} N`;
    drawLabel(context, text, { x: area.left - 8, y }, { ...FAINT, align: 'right' });
  }
  if (limit < range) {
    const depth = yOf(plot, limit) - area.top;
    context.fillStyle = `${CLIP_COLOUR}1c`;
    context.fillRect(area.left, area.top, area.width, depth);
    context.fillRect(area.left, area.bottom - depth, area.width, depth);
    const text = `past the motor's ${formatFixed(limit, 1)} N`;
    const at = { x: area.right - 8, y: area.top + Math.max(9, depth / 2) };
    drawLabel(context, text, at, { colour: CLIP_COLOUR, size: 12, align: 'right' });
  }
  context.save();
  context.beginPath();
  context.rect(area.x - 6, area.y - 6, area.width + 12, area.height + 12);
  context.clip();
  for (const curve of curves) drawCurve(context, plot, curve);
  const { forces, colour } = curves[curves.length - 1];
  const newest = forces.length - 1;
  drawDisc(
    context,
    { x: xOf(plot, plot.positions[newest]), y: yOf(plot, forces[newest]) },
    6,
    colour,
  );
  context.restore();

  let x = area.right;
  for (const { label, colour } of curves) {
    drawLabel(context, label, { x, y: area.top - 15 }, { colour, size: 12, align: 'right' });
    x -= context.measureText(label).width + 12;
  }
}

function xOf({ area, reach }: ForcePlot, position: number): number {
  return area.left + (area.width * (1 + position / reach)) / 2;
}

function yOf({ area, range }: ForcePlot, force: number): number {
  return area.top + (area.height * (1 - force / range)) / 2;
}

function drawCurve(
  context: CanvasRenderingContext2D,
  plot: ForcePlot,
  { forces, colour }: ForceCurve,
): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: 2, lineJoin: 'bevel' });
  const endOf = (fade: number): number => Math.floor(((forces.length - 1) * fade) / FADES);
  for (let fade = 1; fade <= FADES; fade++) {
    let [lastX, lastY] = [Infinity, Infinity];
    context.globalAlpha = 0.15 + (0.85 * fade) / FADES;
    context.beginPath();
    for (let at = endOf(fade - 1), end = endOf(fade); at <= end; at++) {
      const x = xOf(plot, plot.positions[at]);
      const y = yOf(plot, forces[at]);
      if (at < end && Math.abs(x - lastX) + Math.abs(y - lastY) < FINEST_PX) continue;
      if (plot.wraps && Math.abs(x - lastX) > plot.area.width / 2) context.moveTo(x, y);
      context.lineTo((lastX = x), (lastY = y));
    }
    context.stroke();
  }
}
