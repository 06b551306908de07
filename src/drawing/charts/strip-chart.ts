import type UPlot from 'uplot';
import { TICK_S } from '../../core/time.ts';
import { linearAxisOver, roundUp, tickText } from './axis.ts';
import { createPlot } from './create-plot.ts';

/** A quiet signal gets at least this range, so that noise does not fill the plot. */
const LEAST_RANGE = 0.5;

/** It is rounded up, so that the scale holds still. */
function rangeOf(least: number, most: number, leastRange: number): [number, number] {
  const top = Math.max(leastRange, roundUp(Math.max(-least, most)));
  return [least < 0 ? -top : 0, top];
}

/** A record is known whole, so its scale fits it from the start. */
function rangeOfRecord(lines: readonly Float64Array[]): [number, number] {
  const extreme = (pick: typeof Math.min): number =>
    pick(...lines.map((values) => values.reduce((most, value) => pick(most, value), 0)));
  const { ticks } = linearAxisOver(extreme(Math.min), extreme(Math.max));
  return [ticks[0], ticks[ticks.length - 1]];
}

function isSame(one: Float64Array, other: Float64Array): boolean {
  for (let tick = 0; tick < one.length; tick++) if (one[tick] !== other[tick]) return false;
  return true;
}

/** A plot over time. It reads its arrays, which hold a value for each tick, in place. */
export class StripChart {
  private readonly plot: UPlot;
  private readonly data: Float64Array[];
  /** A copy of what is on the screen. */
  private readonly drawn: Float64Array[];
  private drawnUpTo = NaN;

  /** A record's time counts from its start. Any other plot ends now. */
  constructor(
    area: HTMLElement,
    lines: readonly { values: Float64Array; colour: string; leastRange?: number }[],
    isRecord = false,
  ) {
    const { length } = lines[0].values;
    const first = isRecord ? 0 : 1 - length;
    const times = Float64Array.from({ length }, (_, tick) => (first + tick) * TICK_S);
    const range: UPlot.Range.MinMax = isRecord ? [0, times[length - 1]] : [-length * TICK_S, 0];
    const labelOf = (time: number): string => (time || isRecord ? `${tickText(time)} s` : 'now');
    const { leastRange = LEAST_RANGE } = lines[0];
    const live: UPlot.Range.Function = (_, least, most) => rangeOf(least, most, leastRange);
    this.data = [times, ...lines.map(({ values }) => values)];
    this.drawn = isRecord ? [] : lines.map(({ values }) => values.slice());
    this.plot = createPlot(area, this.data, {
      padding: [8, 16, 0, 0],
      scales: {
        x: { time: false, range },
        y: { range: isRecord ? rangeOfRecord(this.data.slice(1)) : live },
      },
      axes: [{ values: (_, at) => at.map(labelOf), space: 40 }],
      series: [{}, ...lines.map(({ colour }) => ({ stroke: colour, width: 1.5 }))],
    });
  }

  /** It draws nothing if no value has changed, as in a pause or while a force stays at zero. */
  redraw(upTo = Infinity): void {
    const { data, drawn } = this;
    if (upTo === this.drawnUpTo && drawn.every((line, at) => isSame(line, data[at + 1]))) return;
    drawn.forEach((line, at) => line.set(data[at + 1]));
    this.drawnUpTo = upTo;
    this.plot.setData(this.data.map((values) => values.subarray(0, upTo + 1)));
  }

  dispose(): void {
    this.plot.destroy();
  }
}
