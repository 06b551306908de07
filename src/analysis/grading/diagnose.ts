/** Explains forces that miss a lab's law, by trying the usual mistakes on the law itself. */
import { figure, SLACK_N, type Comparison } from './comparison.ts';
import { finding, type Finding } from './findings.ts';
import type { State } from './tasks.ts';

/** What a length is multiplied by when millimetres or centimetres are taken for metres. */
const LENGTH_SLIPS = [1000, 100, 0.001, 0.01];

/** A guess explains an answer when it leaves less than this share of its force, rms. */
const UNEXPLAINED = 0.05;

/** A force that is off by more than this has a wrong unit, and not merely another value. */
const UNIT_FACTOR = 50;

export const SI_UNITS = 'Positions are in m, speeds in m/s, times in s and forces in N.';
export const RESTART_ADVICE =
  'Start it once, in the tick when the handle enters, and remember until it leaves that you did.';

/** Empty when the forces follow the law. */
export function diagnose(law: Comparison, forces: readonly number[]): Finding[] {
  const worst = law.worst(forces);
  if (worst === undefined) return [];
  const found = misscaled(law, forces, worst);
  if (found.some(({ mistake }) => mistake !== 'wrong-law')) return found;
  if (law.task.isWall) found.push(...pulling(law, forces));
  if (law.task.rings) found.push(...misrung(law, forces));
  return found.length > 0 ? found : [finding('wrong-law', `${law.describe(worst, forces)}.`)];
}

/** The factor that turns `shape` into `forces`, if one does. */
function factorOf(shape: readonly number[], forces: readonly number[]): number | undefined {
  const dot = (a: readonly number[], b: readonly number[]): number =>
    a.reduce((sum, value, index) => sum + value * b[index], 0);
  const factor = dot(shape, forces) / dot(shape, shape);
  const left = forces.map((force, index) => force - factor * shape[index]);
  return dot(left, left) < UNEXPLAINED ** 2 * dot(forces, forces) ? factor : undefined;
}

/** The law's shape, with the wrong sign or size, or in the wrong place. */
function misscaled(law: Comparison, forces: readonly number[], worst: number): Finding[] {
  const { task, values, path, expected, judged } = law;
  // A law of position is compared at rest, where damping and ringing do not blur it.
  const resting = judged.filter((tick) => path[tick].v === 0);
  const ticks = resting.some((tick) => expected[tick] !== 0)
    ? resting
    : judged.filter((tick) => path[tick].v !== 0);
  const given = ticks.map((tick) => forces[tick]);
  const fit = (guess: (state: State) => number): number | undefined =>
    factorOf(
      ticks.map((tick) => guess(path[tick])),
      given,
    );
  const seen = law.describe(law.worst(forces, ticks) ?? worst, forces);

  const factor = fit((state) => task.law(state, values));
  if (factor !== undefined) return explainFactor(factor, seen);
  const mirrored = (state: State): number =>
    task.law({ ...state, x: 2 * values.position - state.x }, values);
  if (task.isWall && fit(mirrored) !== undefined) {
    return [finding('wrong-sign', `the wall fills the wrong side: ${seen}.`)];
  }
  const stretched = LENGTH_SLIPS.some((slip) => {
    return fit((state) => task.law({ ...state, x: state.x * slip }, values)) !== undefined;
  });
  const advice = `one length is in mm or cm, and another in m: ${seen}. ${SI_UNITS}`;
  return stretched ? [finding('wrong-units', advice)] : [];
}

function explainFactor(factor: number, seen: string): Finding[] {
  const found: Finding[] = [];
  if (factor < 0) {
    found.push(finding('wrong-sign', `${seen}. A positive force pushes the hand to the right.`));
  }
  const size = Math.abs(factor);
  if (Math.abs(size - 1) < 0.03) return found;
  const times = `${figure(Math.max(size, 1 / size))} times too ${size > 1 ? 'strong' : 'weak'}`;
  const isUnit = Math.max(size, 1 / size) > UNIT_FACTOR;
  const wrongSize = isUnit
    ? finding('wrong-units', `the force is ${times}: ${seen}. ${SI_UNITS}`)
    : finding('wrong-law', `the shape is right, but the force is ${times}: ${seen}.`);
  return [...found, wrongSize];
}

function pulling(law: Comparison, forces: readonly number[]): Finding[] {
  // Ringing swings both ways, so a wall that rings is judged only from outside.
  const counts = (x: number): boolean => !law.task.rings || x < law.values.position;
  const drawn = law.judged.filter((tick) => forces[tick] > SLACK_N && counts(law.path[tick].x));
  const tick = law.worst(forces, drawn);
  if (tick === undefined) return [];
  const advice =
    law.path[tick].x > law.values.position
      ? 'Damping must not hold back a hand that leaves: limit the force to zero or less.'
      : 'Outside the wall there must be no force.';
  return [finding('wall-pulls', `${law.describe(tick, forces)}. ${advice}`)];
}

/** Looks at the first moments after the hardest impact. */
function misrung(law: Comparison, forces: readonly number[]): Finding[] {
  const hardest = law.path.reduce((most, { impactSpeed }) => Math.max(most, impactSpeed), 0);
  const impact = law.path.findIndex(({ impactSpeed }) => impactSpeed === hardest);
  // A wall's force is straight at a steady speed, so second differences leave only the ringing.
  const bends = (series: readonly number[]): number[] =>
    Array.from({ length: 25 }, (_, after) => {
      const tick = impact + 4 + after;
      return series[tick - 1] - 2 * series[tick] + series[tick + 1];
    });
  const [given, expected] = [bends(forces), bends(law.expected)];
  if (Math.hypot(...given) > 1e-6 * Math.hypot(...expected)) {
    const factor = factorOf(expected, given);
    const seen = `in the ringing, ${law.describe(impact + 4, forces)}`;
    return factor === undefined ? [] : explainFactor(factor, seen);
  }
  const cause = 'nothing rings after an impact, so t stays at its start, or the term is missing.';
  return [finding('transient-restarts', `${cause} ${RESTART_ADVICE}`)];
}
