import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { TRIAL } from '../../../analysis/stability/wall-trial.ts';
import type { RecordedTrial } from '../../../analysis/stability/z-width.ts';
import type { Dynamics, StiffnessLimit } from '../../../core/device.ts';
import { TICK_S } from '../../../core/time.ts';
import { COLOURS } from '../../../drawing/canvas.ts';
import { useTicker } from '../../components/hooks.ts';
import { Plot } from '../../components/stage/plots.tsx';
import { useTrials } from './use-trials.ts';
import { describeTrial, outcomeOf, OUTCOMES } from './verdicts.ts';

const REDRAW_MS = 33;

/** A fast swing is drawn as a blur over this many ticks, since single frames would hide it. */
const BLUR_TICKS = 60;

interface Props {
  readonly loop: Dynamics;
  readonly wall: StiffnessLimit;
  /** It plays from the start whenever this changes. */
  readonly plays: number;
}

/** Plays back the trial that decides a cell of the map. No device takes part. */
export function TrialPlayer({ loop, wall, plays }: Props): JSX.Element {
  const { replies, problem } = useTrials<RecordedTrial>({ loop, wall });
  const trial = replies.at(0);
  const outcome = outcomeOf(trial?.fault);
  return (
    <>
      <p role="status" class="verdict">
        <span class="wall">
          {wall.stiffness} N/m with {wall.damping} N·s/m, and no hand:
        </span>{' '}
        {trial && <b class={outcome}>{OUTCOMES[outcome]}.</b>}{' '}
        {trial ? describeTrial(trial) : problem || 'Trying…'}
      </p>
      <p class="help">
        The handle meets the wall at {TRIAL.speed} m/s, and {TRIAL.press} N presses it in. A hand
        adds mass and damping, so it can calm a wall that fails here.
      </p>
      {trial && <Playback key={plays} trial={trial} />}
    </>
  );
}

function Playback({ trial }: { trial: RecordedTrial }): JSX.Element {
  useTicker(REDRAW_MS);
  const { startMs, depths, energies, least, most } = useMemo(() => {
    const skips = matchMedia('(prefers-reduced-motion)').matches;
    const depths = trial.depths.map((depth) => 1000 * depth);
    return {
      startMs: skips ? -Infinity : performance.now(),
      depths,
      energies: trial.energies.map((energy) => 1000 * energy),
      least: depths.reduce((a, b) => Math.min(a, b)),
      most: depths.reduce((a, b) => Math.max(a, b)),
    };
  }, [trial]);
  const elapsed = Math.floor((performance.now() - startMs) / (1000 * TICK_S));
  const tick = Math.min(elapsed, depths.length - 1);
  const recent = depths.subarray(Math.max(0, tick - BLUR_TICKS), tick + 1);
  // The surface is a quarter of the way along, unless the handle is thrown further out.
  const from = Math.min(least, -most / 3);
  const percent = (depth: number): number => 4 + (92 * (depth - from)) / (most - from || 1);
  const [low, high] = [percent(Math.min(...recent)), percent(Math.max(...recent))];
  const plot = (
    name: string,
    label: string,
    unit: string,
    colour: string,
    values: Float64Array,
    digits: number,
  ): JSX.Element => (
    <Plot
      lines={[{ name, label, unit, colour, values, now: () => values[tick] }]}
      upTo={tick}
      digits={digits}
    />
  );
  return (
    <>
      <svg class="track" role="img" aria-label="The handle, moving into the wall on the right">
        <rect class="solid" x={`${percent(0)}%`} width="100%" height="100%" />
        <text x={`${percent(0)}%`} dx="5" y="13">
          wall
        </text>
        <rect class="blur" x={`${low}%`} y="20%" width={`${high - low}%`} height="60%" />
        <line x1={`${percent(depths[tick])}%`} x2={`${percent(depths[tick])}%`} y1="24%" y2="76%" />
      </svg>
      <div class="plots">
        {plot('depth', 'Depth', 'mm', COLOURS.series[0], depths, 2)}
        {plot('energy', 'Energy from the wall', 'mJ', COLOURS.series[4], energies, 1)}
      </div>
    </>
  );
}
