import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { TICK_S } from '../core/time.ts';
import { COLOURS, FONT } from '../drawing/canvas.ts';
import { HISTORY_TICKS } from './client/history.ts';

/** s before now. */
const TIMES = Float64Array.from(
  { length: HISTORY_TICKS },
  (_, tick) => (tick + 1 - HISTORY_TICKS) * TICK_S,
);

export const AXIS_STYLE: UPlot.Axis = {
  stroke: COLOURS.faint,
  font: `11px ${FONT}`,
  grid: { stroke: COLOURS.grid, width: 1 },
  ticks: { show: false },
  gap: 4,
};

/** A quiet signal gets at least this range, so that noise does not fill the plot. */
const LEAST_RANGE = 0.5;

/** The next of 1, 2, 5, 10, … at or above a size, so that the scale holds still. */
function roundUp(size: number): number {
  if (!(size > 0)) return 0;
  const decade = 10 ** Math.floor(Math.log10(size));
  return decade * ([1, 2, 5].find((step) => step * decade >= size) ?? 10);
}

function rangeOf(_: UPlot, least: number, most: number): [number, number] {
  const top = Math.max(LEAST_RANGE, roundUp(Math.max(-least, most)));
  return [least < 0 ? -top : 0, top];
}

/** A plot of the last few seconds. It reads its arrays in place. */
export class StripChart {
  private readonly plot: UPlot;
  private readonly data: UPlot.AlignedData;
  private readonly resizing: ResizeObserver;

  constructor(area: HTMLElement, lines: readonly { values: Float64Array; colour: string }[]) {
    this.data = [TIMES, ...lines.map(({ values }) => values)];
    const size = (): { width: number; height: number } => {
      return { width: area.clientWidth, height: area.clientHeight };
    };
    const options: UPlot.Options = {
      ...size(),
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: [-HISTORY_TICKS * TICK_S, 0] }, y: { range: rangeOf } },
      axes: [
        {
          ...AXIS_STYLE,
          size: 20,
          values: (_, times) => times.map((t) => (t ? `−${-t} s` : 'now')),
        },
        { ...AXIS_STYLE, size: 38, space: 22 },
      ],
      series: [{}, ...lines.map(({ colour }) => ({ stroke: colour, width: 1.5 }))],
    };
    this.plot = new UPlot(options, this.data, area);
    this.resizing = new ResizeObserver(() => this.plot.setSize(size()));
    this.resizing.observe(area);
  }

  redraw(): void {
    this.plot.setData(this.data);
  }

  dispose(): void {
    this.resizing.disconnect();
    this.plot.destroy();
  }
}
