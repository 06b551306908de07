import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Scene } from '../../../core/scene.ts';
import { COLOURS, formatFixed } from '../../../drawing/canvas.ts';
import type { History } from '../../client/history.ts';
import { StripChart } from '../../../drawing/charts/strip-chart.ts';
import { useTicker } from '../hooks.ts';
import { Panel } from '../layout/panel.tsx';

const REDRAW_MS = 66;

/** A knob's torques are a hundredth of a handle's. */
const KNOB_TORQUE = { leastRange: 0.01, digits: 3 };

export interface Line {
  readonly name: string;
  readonly label: string;
  readonly unit: string;
  readonly colour: string;
  /** One for each tick. They are read in place, and a new array starts a new chart. */
  readonly values: Float64Array;
  /** The value that stands beside the label. */
  readonly now: () => number;
  /** For small values: the plot's least range, and the decimals of the value. */
  readonly leastRange?: number;
  readonly digits?: number;
}

/** The named terms and the signals, a plot for each unit, and then the force that the motors were given. */
function groupLines(history: History, signals: Scene['signals']): Line[][] {
  const groups = new Map<string, Line[]>();
  const hasKnob = history.columns.some(({ isEndless }) => isEndless);
  let count = 0;
  history.columns.forEach(({ name, label, unit, role }, index) => {
    const isPlottedSignal = role === 'signal' && signals?.[name]?.plot !== false;
    if (role !== 'term' && !isPlottedSignal && !(role === 'device' && unit !== '')) return;
    const key = `${role} ${unit}`;
    const colour = COLOURS.series[count++ % COLOURS.series.length];
    const now = (): number => history.values[name];
    const fine = hasKnob && unit === 'N·m' && KNOB_TORQUE;
    const line = { name, label, unit, colour, values: history.series[index], now, ...fine };
    groups.set(key, [...(groups.get(key) ?? []), line]);
  });
  return [...groups.values()];
}

export function Plots({
  history,
  signals,
}: {
  history?: History;
  signals?: Scene['signals'];
}): JSX.Element {
  return (
    <Panel label="Plots" icon="plots" as="section" class="plots" lazy>
      {history &&
        groupLines(history, signals).map((lines) => <Plot key={lines[0].name} lines={lines} />)}
    </Panel>
  );
}

interface PlotProps {
  readonly lines: readonly Line[];
  /** How many decimals each value has. */
  readonly digits?: number;
  /** With it, the lines are a record that is drawn up to this tick. Without it, they end now. */
  readonly upTo?: number;
}

export function Plot({ lines, digits = 2, upTo }: PlotProps): JSX.Element {
  useTicker(REDRAW_MS);
  const area = useRef<HTMLDivElement>(null);
  const chart = useRef<StripChart>(undefined);
  useLayoutEffect(() => {
    if (!area.current) return undefined;
    const made = (chart.current = new StripChart(area.current, lines, upTo !== undefined));
    return () => made.dispose();
  }, [lines[0].values]);
  useLayoutEffect(() => chart.current?.redraw(upTo));
  return (
    <figure>
      <figcaption>
        {lines.map(({ name, label, unit, colour, now, digits: own = digits }) => (
          <span key={name}>
            <i style={{ background: colour }} />
            <span>{label}</span>
            <b data-term={name}>{`${formatFixed(now(), own)} ${unit}`}</b>
          </span>
        ))}
      </figcaption>
      <div class="chart" ref={area} aria-hidden="true" />
    </figure>
  );
}
