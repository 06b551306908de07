import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { COLOURS, formatFixed } from '../../../drawing/canvas.ts';
import type { Frame, Opened } from '../../../runtime/server/messages.ts';
import type { MotorReport } from '../../../engine/rig/motor-report.ts';
import { useTicker } from '../../components/hooks.ts';
import { HISTORY_TICKS } from '../../client/history.ts';
import { StripChart } from '../../../drawing/charts/strip-chart.ts';

const REDRAW_MS = 66;

interface Source {
  /** The plots start afresh with each scene that is opened. */
  readonly opened: Opened | undefined;
  /** Hears every frame, until the function that it returns is called. */
  readonly onFrame: (hear: (frame: Frame) => void) => () => void;
}

interface Props extends Source {
  readonly name: string;
  readonly label: string;
  readonly unit: string;
  readonly colour: string;
  readonly valueOf: (motors: readonly MotorReport[]) => number;
}

/** What the passivity observer counts, and what the guard does about it. */
export function EnergyPlots(source: Source): JSX.Element {
  return (
    <>
      <MotorPlot
        {...source}
        name="energy"
        label="Energy into the hand"
        unit="mJ"
        colour={COLOURS.series[4]}
        valueOf={(motors) => 1000 * motors.reduce((sum, { energy }) => sum + energy, 0)}
      />
      <MotorPlot
        {...source}
        name="guard"
        label="The guard's damping"
        unit="N·s/m"
        colour={COLOURS.series[3]}
        valueOf={(motors) => Math.max(0, ...motors.map(({ guardDamping }) => guardDamping))}
      />
    </>
  );
}

/** A frame brings one value, and the plot joins it to the one before. */
function MotorPlot({ opened, onFrame, name, label, unit, colour, valueOf }: Props): JSX.Element {
  useTicker(REDRAW_MS);
  const area = useRef<HTMLDivElement>(null);
  const chart = useRef<StripChart>(undefined);
  const values = useMemo(() => new Float64Array(HISTORY_TICKS), [opened]);
  useLayoutEffect(() => {
    if (!area.current) return undefined;
    const made = (chart.current = new StripChart(area.current, [{ values, colour }]));
    let lastTicks = 0;
    const hear = ({ ticks, paused, motors = [] }: Frame): void => {
      const count = Math.min(ticks - lastTicks, HISTORY_TICKS);
      lastTicks = ticks;
      if (paused || count <= 0) return;
      const [from, to] = [values[HISTORY_TICKS - 1], valueOf(motors)];
      values.copyWithin(0, count);
      for (let back = 0; back < count; back++) {
        values[HISTORY_TICKS - 1 - back] = to + ((from - to) * back) / count;
      }
    };
    const stopHearing = onFrame(hear);
    return () => {
      stopHearing();
      made.dispose();
    };
  }, [values]);
  useLayoutEffect(() => chart.current?.redraw());
  return (
    <figure>
      <figcaption>
        <span>
          <i style={{ background: colour }} />
          {label}
          <b data-term={name}>{`${formatFixed(values[HISTORY_TICKS - 1], 1)} ${unit}`}</b>
        </span>
      </figcaption>
      <div class="chart" ref={area} aria-hidden="true" />
    </figure>
  );
}
