import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Column } from '../../../core/columns.ts';
import { COLOURS, formatFixed } from '../../../drawing/canvas.ts';
import type { History } from '../../client/history.ts';
import { StripChart } from '../../../drawing/charts/strip-chart.ts';
import { useTicker } from '../hooks.ts';
import { Panel } from '../layout/panel.tsx';

const REDRAW_MS = 66;

interface Trace {
  readonly column: Column;
  readonly index: number;
  readonly colour: string;
}

/** The named terms, a plot for each unit, and then the force that the motors were given. */
function groupTraces(columns: readonly Column[]): Trace[][] {
  const groups = new Map<string, Trace[]>();
  let count = 0;
  columns.forEach((column, index) => {
    if (column.role !== 'term' && !(column.role === 'device' && column.unit !== '')) return;
    const key = `${column.role} ${column.unit}`;
    const colour = COLOURS.series[count++ % COLOURS.series.length];
    groups.set(key, [...(groups.get(key) ?? []), { column, index, colour }]);
  });
  return [...groups.values()];
}

export function Plots({ history }: { history: History | undefined }): JSX.Element {
  return (
    <Panel label="Plots" icon="plots" as="section" class="plots" lazy>
      {history &&
        groupTraces(history.columns).map((traces) => (
          <Plot key={traces[0].column.name} history={history} traces={traces} />
        ))}
    </Panel>
  );
}

function Plot({ history, traces }: { history: History; traces: readonly Trace[] }): JSX.Element {
  useTicker(REDRAW_MS);
  const area = useRef<HTMLDivElement>(null);
  const chart = useRef<StripChart>(undefined);
  useLayoutEffect(() => {
    if (!area.current) return undefined;
    const lines = traces.map(({ index, colour }) => ({ values: history.series[index], colour }));
    const made = (chart.current = new StripChart(area.current, lines));
    return () => made.dispose();
  }, [history]);
  useLayoutEffect(() => chart.current?.redraw());
  return (
    <figure>
      <figcaption>
        {traces.map(({ column: { name, label, unit }, colour }) => (
          <span key={name}>
            <i style={{ background: colour }} />
            <span>{label}</span>
            <b data-term={name}>{`${formatFixed(history.values[name], 2)} ${unit}`}</b>
          </span>
        ))}
      </figcaption>
      <div class="chart" ref={area} aria-hidden="true" />
    </figure>
  );
}
