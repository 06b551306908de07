import { TICK_S } from '../../core/time.ts';
import { linearAxisOver } from './axis.ts';
import { extremes } from './extremes.ts';
import { html, type Markup } from '../markup.ts';

export interface Plot {
  readonly title: string;
  readonly unit: string;
  /** Each has a name, and a value for every tick. */
  readonly lines: readonly (readonly [string, readonly number[]])[];
}

export function overTime(title: string, unit: string, lines: Plot['lines']): Plot {
  return { title, unit, lines };
}

/** The plot's area within a drawing of 460 by 200. */
const BOX = { left: 48, top: 10, width: 396, height: 164 };

/** Apart also for colour-blind people, and on paper. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];

export function drawPlot({ title, unit, lines }: Plot): Markup {
  const all = lines.flatMap(([, values]) => values);
  const across = linearAxisOver(0, Math.max(...lines.map(([, { length }]) => length - 1)) * TICK_S);
  const up = linearAxisOver(
    all.reduce((least, value) => Math.min(least, value), 0),
    all.reduce((most, value) => Math.max(most, value), 0),
  );
  const x = (time: number): string => (BOX.left + BOX.width * across.share(time)).toFixed(1);
  const y = (value: number): string => (BOX.top + BOX.height * (1 - up.share(value))).toFixed(1);
  const grid = up.ticks.map((tick) => {
    return html`<path d="M${BOX.left} ${y(tick)}h${BOX.width}" />
      <text x="${BOX.left - 6}" y="${y(tick)}" dy="4" text-anchor="end">${tick}</text>`;
  });
  const times = across.ticks.map((tick) => {
    return html`<text x="${x(tick)}" y="${BOX.top + BOX.height + 18}" text-anchor="middle"
      >${tick} s</text
    >`;
  });
  const curves = lines.map(([name, values], at) => {
    const points = extremes(values, BOX.width).map(
      (tick) => `${x(tick * TICK_S)},${y(values[tick])}`,
    );
    return html`<polyline stroke="${COLOURS[at % COLOURS.length]}" points="${points.join(' ')}"
      ><title>${name}</title></polyline
    >`;
  });
  return html`<figure>
    <figcaption>${title} (${unit})</figcaption>
    <svg viewBox="0 0 460 200" role="img" aria-label="${title}">${grid}${times}${curves}</svg>
  </figure>`;
}
