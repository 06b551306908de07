/** Explains what a hard surface does, beyond its wall's force, just after each impact. */
import { TICK_S } from '../../core/time.ts';
import type { Comparison } from './comparison.ts';
import { explain } from './explain.ts';
import { finding, type Finding } from './findings.ts';
import { factorOf } from './fit.ts';
import { RINGING_LOOKALIKES } from './lookalikes.ts';
import type { Sweep } from './sweep.ts';
import { ringing, wallForce } from './tasks.ts';

export const RESTART_ADVICE =
  'Start it once, in the tick when the handle enters, and remember until it leaves that you did.';

/** The ringing is looked at for this long after each impact, s. */
const HEARD_S = 0.05;

/** An answer may count its time before or after it uses it, s. */
const LEADS = [0, TICK_S, -TICK_S];

/** Empty if it finds no cause. */
export async function misrung(
  law: Comparison,
  forces: readonly number[],
  sweep: Sweep,
): Promise<Finding[]> {
  const { task, values, path } = law;
  const rung = forces.map((force, tick) => force - wallForce(path[tick], values));
  const heard = [...path.keys()].filter((tick) => {
    const { x, v, sinceImpact } = path[tick];
    return x > values.position && v > 0 && sinceImpact > TICK_S && sinceImpact < HEARD_S;
  });
  const worst = law.worst(forces, heard);
  if (worst === undefined) return [];
  const seen = law.describe(worst, forces);

  // Damping is no ringing, and nor is a force that stays as the impact set it.
  const isSilent = (ticks: readonly number[]): boolean =>
    ticks.every((tick) => Math.abs(rung[tick]) < 1e-6) ||
    (['v', 'impactSpeed'] as const).some(
      (speed) => factorOf(law.evidence(rung, ticks), (state) => state[speed], values) !== undefined,
    );
  if (isSilent(heard)) {
    const { sines } = await sweep(path.slice(0, heard[0] + HEARD_S / TICK_S), heard[0]);
    if (sines.length > HEARD_S / TICK_S / 2 && new Set(sines).size === 1) {
      const cause = 'its sine gets the same angle in every tick, so t is set back, or never grows.';
      return [
        finding('transient-restarts', `${cause} ${RESTART_ADVICE} Add dt to t in each tick.`),
      ];
    }
    return [finding('wrong-law', `nothing rings after an impact: ${seen}.`)];
  }
  if (isSilent(heard.filter((tick) => tick > heard[0] + HEARD_S / TICK_S))) {
    return [finding('wrong-law', `it rings at the first impact, and never again: ${seen}.`)];
  }

  // A force of zero may be a ringing that was kept from pulling.
  const unclipped = heard.filter((tick) => forces[tick] !== 0);
  for (const lead of LEADS) {
    const evidence = law.evidence(rung, unclipped).map(({ state, force }) => {
      return { state: { ...state, sinceImpact: state.sinceImpact + lead }, force };
    });
    const shapedBy = ['frequency', 'decayTime'];
    const term = { subject: 'the ringing', shape: ringing, shapedBy, evidence, seen };
    const found = explain({ ...term, lookalikes: RINGING_LOOKALIKES }, task, values);
    if (found) return found;
  }
  return [];
}
