import type UPlot from 'uplot';
import { TICK_S } from '../../core/time.ts';
import { roundUp } from './axis.ts';
import { createPlot } from './create-plot.ts';

/** A quiet signal gets at least this range, so that noise does not fill the plot. */
const LEAST_RANGE = 0.5;

/** It is rounded up, so that the scale holds still. */
function rangeOf(_: UPlot, least: number, most: number): [number, number] {
  const top = Math.max(LEAST_RANGE, roundUp(Math.max(-least, most)));
  return [least < 0 ? -top : 0, top];
}

/** A plot of the last few seconds. It reads its arrays, which hold a value for each tick, in place. */
export class StripChart {
  private readonly plot: UPlot;
  private readonly data: UPlot.AlignedData;

  constructor(area: HTMLElement, lines: readonly { values: Float64Array; colour: string }[]) {
    const { length } = lines[0].values;
    const times = Float64Array.from({ length }, (_, tick) => (tick + 1 - length) * TICK_S);
    this.data = [times, ...lines.map(({ values }) => values)];
    this.plot = createPlot(area, this.data, {
      padding: [8, 12, 0, 0],
      scales: { x: { time: false, range: [-length * TICK_S, 0] }, y: { range: rangeOf } },
      axes: [{ values: (_, at) => at.map((t) => (t ? `−${-t} s` : 'now')) }, { size: 38 }],
      series: [{}, ...lines.map(({ colour }) => ({ stroke: colour, width: 1.5 }))],
    });
  }

  redraw(): void {
    this.plot.setData(this.data);
  }

  dispose(): void {
    this.plot.destroy();
  }
}
