import UPlot from 'uplot';
import { significant } from '../../core/significant.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { COLOURS } from '../canvas.ts';
import { createPlot } from './create-plot.ts';
import { extremes } from './extremes.ts';

export interface Line {
  readonly values: Float32Array;
  /** Without it, the line is against time. */
  readonly across?: Float32Array;
  readonly colour: string;
  /** Of the run that is laid over the other. */
  readonly overlaid: boolean;
}

/** From the first tick up to the last. */
export type Span = readonly [number, number];

type Range = [number, number];

/** A longer span is drawn as this many stretches. */
const STRETCHES = 1500;

function rangeOf(values: number[]): Range {
  const finite = values.filter(Number.isFinite);
  const least = finite.reduce((a, b) => Math.min(a, b), finite.at(0) ?? 0);
  const most = finite.reduce((a, b) => Math.max(a, b), least);
  const margin = 0.06 * (most - least) || 0.1 * Math.abs(most) || 1;
  return [least - margin, most + margin];
}

/** Lines over a span of ticks, with the present marked. uPlot draws the axes and the grid. */
export class Chart {
  private readonly plot: UPlot;
  private readonly now = document.createElement('i');
  private paths: { line: Line; xs: number[]; ys: number[] }[] = [];
  private span: Span = [0, 0];

  constructor(
    area: HTMLElement,
    private readonly lines: readonly Line[],
    private readonly marks: readonly number[],
    seek: (tick: number) => void,
  ) {
    const brief = (_: UPlot, values: number[]): string[] =>
      values.map((value) => String(significant(value, 6)).replace('-', '−'));
    const ends = [0, 1];
    this.plot = createPlot(area, [ends, ends], {
      padding: [8, 14, 0, 0],
      scales: { x: { time: false, auto: false }, y: { auto: false } },
      axes: [
        { values: (plot, at) => brief(plot, at).map((text) => (this.timed ? `${text} s` : text)) },
        { size: 48, values: brief },
      ],
      series: [{}, { paths: () => null, points: { show: false } }],
      hooks: { draw: [(plot) => this.drawLines(plot)] },
    });
    this.now.className = this.timed ? 'now-line' : 'now-dot';
    this.plot.over.append(this.now);
    if (this.timed) {
      this.plot.over.onclick = ({ offsetX }) =>
        seek(this.plot.posToVal(offsetX, 'x') * TICKS_PER_SECOND);
    }
  }

  show(span: Span, tick: number): void {
    const { plot, lines } = this;
    if (span[0] !== this.span[0] || span[1] !== this.span[1]) this.layOut(span);
    const share = (value: number, { min = 0, max = 1 }: UPlot.Scale): string =>
      `${(100 * (value - min)) / (max - min)}%`;
    const [{ values, across }] = lines;
    this.now.style.left = share(across?.[tick] ?? tick / TICKS_PER_SECOND, plot.scales.x);
    if (across) this.now.style.bottom = share(values[tick], plot.scales.y);
  }

  dispose(): void {
    this.plot.destroy();
  }

  private get timed(): boolean {
    return this.lines[0].across === undefined;
  }

  private layOut(span: Span): void {
    this.span = span;
    this.paths = this.lines.map((line) => {
      const ticks = extremes(line.values, STRETCHES, span);
      const xs = ticks.map((tick) => line.across?.[tick] ?? tick / TICKS_PER_SECOND);
      return { line, xs, ys: ticks.map((tick) => line.values[tick]) };
    });
    const [left, right] = this.timed
      ? span.map((tick) => tick / TICKS_PER_SECOND)
      : rangeOf(this.paths.flatMap(({ xs }) => xs));
    const [min, max] = rangeOf(this.paths.flatMap(({ ys }) => ys));
    this.plot.batch(() => {
      this.plot.setScale('x', { min: left, max: right });
      this.plot.setScale('y', { min, max });
    });
  }

  private drawLines(plot: UPlot): void {
    const { ctx: pen, bbox } = plot;
    pen.save();
    pen.lineJoin = 'round';
    pen.fillStyle = COLOURS.series[1];
    const marks = this.timed ? this.marks : [];
    for (const tick of marks) {
      if (tick < this.span[0] || tick > this.span[1]) continue;
      const x = plot.valToPos(tick / TICKS_PER_SECOND, 'x', true);
      pen.fill(new Path2D(`M${x - 5} ${bbox.top}h10l-5 9z`));
    }
    for (const { line, xs, ys } of this.paths) {
      pen.strokeStyle = line.colour;
      pen.lineWidth = (line.overlaid ? 1 : 1.5) * UPlot.pxRatio;
      pen.setLineDash(line.overlaid ? [4 * UPlot.pxRatio, 3 * UPlot.pxRatio] : []);
      pen.beginPath();
      xs.forEach((x, at) => {
        // A damaged recording has NaN where rows are lost, and no line crosses that gap.
        const way = Number.isNaN(ys[at - 1]) ? 'moveTo' : 'lineTo';
        pen[way](plot.valToPos(x, 'x', true), plot.valToPos(ys[at], 'y', true));
      });
      pen.stroke();
    }
    pen.restore();
  }
}
