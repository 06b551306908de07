/**
 * Explains forces that miss a lab's law. It names a cause only when that cause gives the very forces
 * that were seen. Otherwise it says where they differ most.
 */
import { figure, SLACK_N, type Comparison } from './comparison.ts';
import { explain } from './explain.ts';
import { finding, type Finding } from './findings.ts';
import { factorOf, type Evidence } from './fit.ts';
import { LOOKALIKES } from './lookalikes.ts';
import { misrung } from './ringing.ts';
import { REACH, still, stillPath, type Sweep } from './sweep.ts';
import { MAX_WALL_DAMPING, type State } from './tasks.ts';

/** A force under this share of an answer's largest counts as none. */
const NEGLIGIBLE_SHARE = 0.001;

/** Empty when the forces follow the law. `sweep` runs the answer again, along another path. */
export async function diagnose(
  law: Comparison,
  forces: readonly number[],
  sweep: Sweep,
): Promise<Finding[]> {
  const worst = law.worst(forces);
  if (worst === undefined) return [];
  const { task, values, path } = law;
  // A law of position is compared at rest, where damping and ringing do not blur it.
  const isOfSpeed = task.shapedBy.length === 0;
  const ticks = law.judged.filter((tick) => (path[tick].v !== 0) === isOfSpeed);
  const seen = law.describe(law.worst(forces, ticks) ?? worst, forces);
  const evidence = isOfSpeed ? law.evidence(forces, ticks) : await atRest(law, forces, sweep);
  const atMost =
    NEGLIGIBLE_SHARE * forces.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  if (!isOfSpeed && evidence.every(({ force }) => Math.abs(force) < atMost)) {
    return [finding('wrong-law', `there is a force only while the handle moves: ${seen}.`)];
  }
  const { law: shape, shapedBy } = task;
  const lookalikes = LOOKALIKES[task.name];
  const term = { subject: 'the force', shape, shapedBy, lookalikes, evidence, seen };
  const found = explain(term, task, values);
  const isRightAtRest = !isOfSpeed && found?.length === 0;
  let causes = found ?? [];
  if (causes.length === 0 && task.rings) causes = await misrung(law, forces, sweep);
  if (causes.length === 0 && isRightAtRest) causes = misdamped(law, forces, worst);
  return causes.length > 0 ? causes : [finding('wrong-law', `${law.describe(worst, forces)}.`)];
}

/** The forces at the end of each rest, and on a handle that is held still at many more places. */
async function atRest(law: Comparison, forces: readonly number[], sweep: Sweep): Promise<Evidence> {
  const path = stillPath();
  const held = (await sweep(path)).forces;
  const ends = law.judged.filter((tick) => law.path[tick].v === 0 && law.path[tick + 1]?.v !== 0);
  return [
    ...path.flatMap((state, tick) => (state.settled ? { state, force: held[tick] } : [])),
    ...ends.map((tick) => ({ state: still(law.path[tick].x), force: forces[tick] })),
  ];
}

/** For an answer that is right at rest. */
function misdamped(law: Comparison, forces: readonly number[], worst: number): Finding[] {
  const { task, values, path, expected, judged } = law;
  const extras = forces.map((force, tick) => force - expected[tick]);
  /** The damping that it has in these states, N·s/m, or 0. */
  const dampingWhere = (counts: (state: State) => boolean): number => {
    const ticks = judged.filter((tick) => path[tick].v !== 0 && counts(path[tick]));
    return factorOf(law.evidence(extras, ticks), ({ v }) => -v, values) ?? 0;
  };
  const has = (damping: number, fault: string): Finding[] => {
    const seen = law.describe(worst, forces);
    return [finding('wrong-law', `it has ${figure(damping)} N·s/m of damping${fault}: ${seen}.`)];
  };
  if (!task.isWall) {
    const damping = dampingWhere(() => true);
    return damping === 0 ? [] : has(damping, ', which this law does not');
  }
  const outside = dampingWhere(({ x }) => x < values.position);
  if (outside !== 0) return has(outside, ' outside the wall, where there must be no force');
  if (task.rings) return [];
  // Deep inside, a limit on pulling does not hide the damping.
  const inside = dampingWhere(({ x, v }) => v > 0 && x > (values.position + REACH) / 2);
  if (inside < -SLACK_N) {
    return [finding('wrong-sign', `the damping helps the motion: ${law.describe(worst, forces)}.`)];
  }
  const found =
    inside > MAX_WALL_DAMPING ? has(inside, `, over the ${MAX_WALL_DAMPING} allowed`) : [];
  const leaving = judged.filter((tick) => {
    return path[tick].v < 0 && path[tick].x > values.position && forces[tick] > SLACK_N;
  });
  const pull = law.worst(forces, leaving);
  if (pull === undefined) return found;
  const advice = 'It must not hold back a hand that leaves: limit the force to zero or less.';
  return [...found, finding('wall-pulls', `${law.describe(pull, forces)}. ${advice}`)];
}
