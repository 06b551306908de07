import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { WallFault } from '../../../analysis/stability/wall-trial.ts';
import * as zWidth from '../../../analysis/stability/z-width.ts';
import type { Dynamics } from '../../../core/device.ts';
import { significant } from '../../../core/significant.ts';
import { HAPKIT } from '../../../devices/hapkit/simulation/hapkit-model.ts';
import { COLOURS } from '../../../drawing/canvas.ts';
import { stableStiffness } from '../../../haptics/bounds.ts';
import { MapChart, type WallChoice } from './map-chart.tsx';
import { useTrials } from './use-trials.ts';
import { outcomeOf, OUTCOMES, type Outcome } from './verdicts.ts';

const CURVE_POINTS = 120;

const BOUNDS = [
  { label: 'Stable with no friction', of: stableStiffness, colour: COLOURS.series[0] },
  { label: '(b + B)/(T/2 + delay)', of: zWidth.ruleStiffness, colour: COLOURS.series[1] },
  { label: 'Passive', of: zWidth.passiveStiffness, colour: COLOURS.series[2] },
  {
    label: 'Sensor steps, 2c/Δ',
    of: (loop: Dynamics) => zWidth.quantisedStiffness(loop, HAPKIT.metresPerCount),
    colour: COLOURS.series[3],
  },
];

/** Which walls a loop holds, by trial and by theory. */
export function ZWidthMap({ loop, ...walls }: WallChoice & { loop: Dynamics }): JSX.Element {
  const { replies, problem } = useTrials<(WallFault | undefined)[]>({ loop });
  const columns = replies.map((column) => column.map(outcomeOf));
  const { grid, curves } = useMemo(() => {
    const grid = zWidth.zWidthGrid(loop);
    const step = (grid.dampings[1] * (grid.dampings.length - 0.5)) / CURVE_POINTS;
    const along = Array.from({ length: CURVE_POINTS + 1 }, (_, at) => at * step);
    const curves = BOUNDS.map(({ of, ...look }) => {
      return {
        ...look,
        walls: along.map((damping) => ({ damping, stiffness: of(loop, damping) })),
      };
    });
    return { grid, curves };
  }, [JSON.stringify(loop)]);
  const { dampings, stiffnesses } = grid;
  const stable = columns.flatMap((column, at) =>
    stiffnesses.filter((_, row) => column[row] === 'holds').map((stiffness) => ({ at, stiffness })),
  );
  const best = stable.reduce((a, b) => (b.stiffness > a.stiffness ? b : a), stable[0]);
  const summary =
    stable.length === 0
      ? 'No wall of this map is stable.'
      : `The stiffest that held is ${best.stiffness} N/m, with ${dampings[best.at]} N·s/m.`;
  const seen = new Set(columns.flat());
  return (
    <figure class="z-width">
      <figcaption>
        <b>Choose a wall to play its trial</b>
        {columns.length === dampings.length || problem ? (
          <span role="status">{problem || summary}</span>
        ) : (
          <progress aria-label="Mapping" max={dampings.length} value={columns.length} />
        )}
      </figcaption>
      <MapChart grid={grid} columns={columns} curves={curves} {...walls} />
      <ul>
        {(Object.keys(OUTCOMES) as Outcome[]).map((outcome) => (
          <li key={outcome} hidden={outcome === 'undecided' && !seen.has(outcome)}>
            <i class={`cell ${outcome}`} /> {OUTCOMES[outcome]}
          </li>
        ))}
        <li class={walls.marks.length === 0 ? 'absent' : undefined}>
          <i class="mark" /> This scene
        </li>
      </ul>
      <ul class="bounds">
        {curves.map(({ label, colour, walls: [{ stiffness }] }) => (
          <li key={label}>
            <i style={{ background: colour }} /> {label}: {significant(stiffness)} N/m at B = 0
          </li>
        ))}
      </ul>
    </figure>
  );
}
