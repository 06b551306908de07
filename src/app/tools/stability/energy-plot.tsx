import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { COLOURS } from '../../../drawing/canvas.ts';
import type { MotorReport } from '../../../engine/rig/motor-report.ts';
import { HISTORY_TICKS } from '../../client/history.ts';
import { Panel } from '../../components/layout/panel.tsx';
import { Plot } from '../../components/stage/plots.tsx';
import type { Parts } from '../../shell/page.ts';

const SIGNALS = [
  {
    name: 'energy',
    label: 'Energy into the hand',
    unit: 'mJ',
    colour: COLOURS.series[4],
    of: (motors: readonly MotorReport[]) =>
      1000 * motors.reduce((sum, { energy }) => sum + energy, 0),
  },
  {
    name: 'guard',
    label: "The guard's damping",
    unit: 'N·s/m',
    colour: COLOURS.series[3],
    of: (motors: readonly MotorReport[]) =>
      Math.max(0, ...motors.map(({ guardDamping }) => guardDamping)),
  },
];

/** What the passivity observer counts, and what the guard does about it. */
export function EnergyPlots({ run }: Parts<'run'>): JSX.Element {
  const lines = useMemo(() => {
    return SIGNALS.map((signal) => {
      const values = new Float64Array(HISTORY_TICKS);
      return { ...signal, values, now: () => values[HISTORY_TICKS - 1] };
    });
  }, [run.opened]);
  useLayoutEffect(() => {
    let lastTicks = run.frame?.ticks ?? 0;
    return run.frames.add(({ ticks, paused, motors = [] }) => {
      const count = Math.min(ticks - lastTicks, HISTORY_TICKS);
      lastTicks = ticks;
      if (!paused && count > 0)
        for (const { values, of } of lines) extend(values, count, of(motors));
    });
  }, [lines]);
  return (
    <Panel label="Energy" icon="plots" as="section" class="plots" lazy>
      {lines.map((line) => (
        <Plot key={line.name} lines={[line]} digits={1} />
      ))}
    </Panel>
  );
}

/** A frame brings one value for `count` ticks, and a straight line joins it to the one before. */
function extend(values: Float64Array, count: number, to: number): void {
  const from = values[HISTORY_TICKS - 1];
  values.copyWithin(0, count);
  for (let back = 0; back < count; back++) {
    values[HISTORY_TICKS - 1 - back] = to + ((from - to) * back) / count;
  }
}
