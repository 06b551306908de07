import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { COLOURS, formatFixed } from '../../../drawing/canvas.ts';
import { Chart, type Line, type Span } from '../../../drawing/charts/replay-chart.ts';
import type { Loaded } from './loaded.ts';
import type { TraceGroup } from './traces.ts';

export interface PlotProps {
  readonly label: string;
  readonly groups: readonly TraceGroup[];
  /** Which of them is shown at first. */
  readonly first: number;
  readonly loaded: Loaded;
  readonly overlay: Loaded | undefined;
  readonly span: Span;
  readonly tick: number;
  readonly seek: (tick: number) => void;
}

const colourOf = (index: number): string => COLOURS.series[index % COLOURS.series.length];

function linesOf({ columns, across }: TraceGroup, { series }: Loaded, overlaid: boolean): Line[] {
  return columns.flatMap(({ name }, index) => {
    const values = series.get(name);
    if (!values || (across && !series.has(across.name))) return [];
    const colour = overlaid && columns.length === 1 ? COLOURS.series[2] : colourOf(index);
    return [{ values, across: across && series.get(across.name), colour, overlaid }];
  });
}

export function Plot(props: PlotProps): JSX.Element {
  const { label, groups, first, loaded, overlay, span, tick, seek } = props;
  const [chosen, choose] = useState(Math.max(0, first));
  const group = groups[chosen];
  const area = useRef<HTMLDivElement>(null);
  const chart = useRef<Chart>(undefined);
  const lines = useMemo(
    () => [...linesOf(group, loaded, false), ...(overlay ? linesOf(group, overlay, true) : [])],
    [group, loaded, overlay],
  );
  useLayoutEffect(() => {
    if (!area.current) return undefined;
    const marks = loaded.events.filter(({ type }) => type === 'mark').map((mark) => mark.tick);
    const made = (chart.current = new Chart(area.current, lines, marks, seek));
    return () => made.dispose();
  }, [lines]);
  useLayoutEffect(() => chart.current?.show(span, tick));
  const valueIn = (run: Loaded | undefined, name: string): string => {
    const value = run?.series.get(name)?.[tick];
    if (value === undefined || Number.isNaN(value)) return '–';
    return formatFixed(value, Math.abs(value) < 0.1 ? 4 : 2);
  };
  return (
    <figure>
      <figcaption>
        <select
          aria-label={label}
          onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}
        >
          {groups.map(({ title }, index) => (
            <option key={title} selected={index === chosen}>
              {title}
            </option>
          ))}
        </select>
        {group.columns.map(({ name, label: text, unit }, index) => (
          <span key={name}>
            <i style={{ background: colourOf(index) }} />
            <span>{text}</span>
            <b data-term={name}>{`${valueIn(loaded, name)} ${unit}`}</b>
            {overlay && <em data-overlaid={name}>{valueIn(overlay, name)}</em>}
          </span>
        ))}
      </figcaption>
      <div class="chart" ref={area} aria-hidden="true" />
    </figure>
  );
}
