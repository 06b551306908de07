/** A lab's force against position, above a picture of its model on the same axis. */
import { COLOURS, drawLabel, drawLine, formatFixed, Surface } from '../../../drawing/canvas.ts';
import type { Pen, Point } from '../../../drawing/canvas.ts';
import { defaultView } from '../../../drawing/default-view.ts';
import { followDrags } from '../../../drawing/drag.ts';
import { drawForcePlot, TRACE_TICKS } from '../../../drawing/charts/force-plot.ts';
import type { View, ViewContext, ViewModule, ViewStatus } from '../../../drawing/view.ts';
import { Bench, REACH } from './bench.ts';
import { bareHandles, PICTURES, type LabFrame, type Picture } from './pictures.ts';

/** px, left free for the page's readouts and notes, and for the axis. */
const MARGIN = { top: 96, narrowTop: 140, bottom: 44, narrowBottom: 78, side: 60, axis: 26 };

/** Below this width, px, the page's buttons take a row of their own, and its notes wrap. */
const NARROW = 600;
const MIN_LABEL_GAP = 58;

/** The plot's range doubles until it holds the force, the motor's limit, or without one this, N. */
const MAX_RANGE = 64;

class LabView implements View {
  private readonly surface: Surface;
  private plotArea = new DOMRectReadOnly();
  private railY = 0;

  constructor(
    { container, controls, hand, signal }: ViewContext,
    private readonly picture: Picture,
  ) {
    this.surface = new Surface(container);
    let dragged = 'handle';
    const move = ([{ x }]: readonly Point[]): void => {
      const { left, width } = this.plotArea;
      hand.moveTo(dragged, ((2 * (x - left)) / width - 1) * REACH);
    };
    followDrags(this.surface.canvas, signal, {
      grab: (points) => {
        dragged = 'follower' in controls && points[0].y > this.railY ? 'follower' : 'handle';
        move(points);
      },
      move,
    });
  }

  draw(given: Parameters<View['draw']>[0]): ViewStatus {
    const frame = given as LabFrame;
    const pen = this.surface.begin();
    const { width, height } = this.surface;
    const top = width < NARROW ? MARGIN.narrowTop : MARGIN.top;
    const bottom = width < NARROW ? MARGIN.narrowBottom : MARGIN.bottom;
    const free = Math.max(120, height - top - bottom - MARGIN.axis);
    const zoom = Math.min((0.44 * free) / Bench.HEIGHT, width / 620);
    const side = Math.max(MARGIN.side, 56 * zoom);
    const plotHeight = free - zoom * Bench.HEIGHT;
    this.plotArea = new DOMRectReadOnly(side, top, width - 2 * side, plotHeight);
    this.railY = this.plotArea.bottom + MARGIN.axis - zoom * Bench.TOP;
    pen.fillStyle = COLOURS.ground;
    pen.fillRect(0, 0, width, height);
    if (!frame.hideForces) this.drawAxis(pen, frame.values.handle_m);
    const range = frame.hideForces ? 1 : this.drawPlot(pen, frame);
    pen.translate(width / 2, this.railY);
    pen.scale(zoom, zoom);
    const draw = frame.hideForces ? bareHandles : this.picture.draw;
    draw(new Bench(pen, this.plotArea.width / 2 / zoom, range), frame);
    return frame.hideForces ? {} : statusOf(frame);
  }

  private drawAxis(pen: Pen, position: number): void {
    const { left, top, bottom, width } = this.plotArea;
    const upright = (at: number, colour: string, thickness: number): number => {
      const x = left + (width * (1 + at / REACH)) / 2;
      drawLine(pen, { x, y: top }, { x, y: bottom }, colour, thickness);
      return x;
    };
    const step = [10, 20].find((mm) => (mm / 100) * width >= MIN_LABEL_GAP) ?? 40;
    for (let mm = -40; mm <= 40; mm += step) {
      const at = { x: upright(mm / 1000, COLOURS.grid, mm === 0 ? 2 : 1), y: bottom + 13 };
      drawLabel(pen, `${formatFixed(mm, 0)} mm`, at, { colour: COLOURS.faint, size: 12 });
    }
    upright(position, `${COLOURS.text}50`, 1);
  }

  /** Returns its range, N. */
  private drawPlot(pen: Pen, { recent, values, snapshot, armed }: LabFrame): number {
    const trace = (name: string): Float64Array =>
      recent?.[name].subarray(-TRACE_TICKS) ?? Float64Array.of(values[name]);
    const law = { label: 'What the law asks', colour: COLOURS.series[0], forces: trace('force_N') };
    const motor = {
      label: 'What the motor gives',
      colour: COLOURS.series[1],
      forces: trace('handle_device_N'),
    };
    const peak = law.forces.reduce((most, force) => Math.max(most, Math.abs(force)), 0);
    const shown = Math.min(peak, snapshot.maxForce ?? MAX_RANGE);
    const range = Math.max(this.picture.range, 2 ** Math.ceil(Math.log2(shown)));
    drawForcePlot(pen, {
      area: this.plotArea,
      reach: REACH,
      range,
      limit: snapshot.maxForce,
      positions: trace('handle_m'),
      curves: armed ? [motor, law] : [law],
    });
    return range;
  }
}

function statusOf(frame: LabFrame): ViewStatus {
  const { handle_m: position, force_N: asked, handle_device_N: given } = frame.values;
  const readouts = [
    { label: 'Position', value: `${formatFixed(1000 * position, 1)} mm` },
    { label: 'Force asked', value: `${formatFixed(asked, 2)} N` },
    { label: 'Force given', value: `${formatFixed(given, 2)} N` },
  ];
  return { readouts, note: frame.armed && !frame.paused ? shortfall(frame) : undefined };
}

/** Why the hand does not get what the law asks for. */
function shortfall({ altered = {} }: LabFrame): string | undefined {
  return altered.hot ?? altered.clipped ?? altered.guarded ?? altered.softened;
}

export function labView(name: string, controls: ViewContext['controls']): ViewModule {
  return { ...defaultView(controls), create: (context) => new LabView(context, PICTURES[name]) };
}
