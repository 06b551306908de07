/** Explains forces that miss a solid's law: by a guess at their cause, or else by how they differ. */
import { finding, type Finding } from '../findings.ts';
import { SolidComparison, type Trial } from './comparison.ts';
import { guessMistakes, OUTWARDS, REMEMBER } from './guesses.ts';
import { AXES, lengthOf, minus, plus, type Triple } from './laws.ts';

/** Empty when the forces follow one of the task's laws. */
export function diagnoseSolid(trial: Trial): Finding[] {
  const comparisons: SolidComparison[] = [];
  for (const law of trial.task.laws) {
    const comparison = new SolidComparison(trial, law);
    if (comparison.misses.length === 0) return [];
    comparisons.push(comparison);
  }
  const [nearest] = comparisons.sort((a, b) => a.missesAtRest.length - b.missesAtRest.length);
  // One slip of a proxy leads to others, so the first miss says the most.
  const first = nearest.missesAtRest.at(0);
  if (first === undefined) return [wrongInMotion(nearest)];
  const guessed = guessMistakes(nearest, nearest.describe(first));
  if (guessed.length > 0) return guessed;
  return [missingAxis(nearest) ?? describeMiss(nearest, first)];
}

function wrongInMotion(comparison: SolidComparison): Finding {
  const seen = comparison.describe(comparison.misses[0]);
  const order = comparison.trial.task.hasProxy ? ' Move the proxy before you use it.' : '';
  const advice = `This law has no damping and no friction.${order}`;
  return finding('wrong-law', `it is right at rest, but not while moving: ${seen}. ${advice}`);
}

function missingAxis(comparison: SolidComparison): Finding | undefined {
  const { trial, expected, missesAtRest } = comparison;
  const missing = AXES.filter((axis) => trial.forces.every((force) => force[axis] === 0));
  if (missing.length === 0) return undefined;
  const need = (tick: number): number => Math.abs(expected[tick][missing[0]]);
  const seen = comparison.describe(missesAtRest.reduce((a, b) => (need(b) > need(a) ? b : a)));
  const names = missing.map((axis) => 'xyz'[axis]).join(' or ');
  const advice = 'Treat x, y and z alike, in the position and in the force.';
  return finding('missing-axis', `there is never a force along ${names}: ${seen}. ${advice}`);
}

/** Says what kind of miss this is, which holds whatever its cause. */
function describeMiss(comparison: SolidComparison, tick: number): Finding {
  const { task, solid, route, forces } = comparison.trial;
  const [force, right] = [forces[tick], comparison.expected[tick]];
  const says = (mistake: Finding['mistake'], what: string, advice: string): Finding =>
    finding(mistake, `${what}: ${comparison.describe(tick)}. ${advice}`);
  const slack = comparison.slackAt(lengthOf(right));
  const axesOf = (vector: Triple): number[] =>
    AXES.filter((axis) => Math.abs(vector[axis]) > slack);

  if (lengthOf(right) === 0) {
    const before = route.rests[route.rests.indexOf(tick) - 1];
    if (task.hasProxy && lengthOf(comparison.expected[before] ?? right) > 0) {
      const advice = 'Let go when the handle comes back in front of the face, or passes its edge.';
      return says('proxy-sticks', 'it stays behind when the way to the handle is clear', advice);
    }
    const test = task.solid === 'box' ? 'it is within the box along all three axes' : 's < radius';
    return says('force-outside', 'the handle is free', `It is inside only where ${test}.`);
  }
  if (axesOf(plus(force, right)).length === 0) {
    return says('wrong-sign', 'the force is reversed in some places', OUTWARDS);
  }
  const plain = finding('wrong-law', `${comparison.describe(tick)}.`);
  if (task.solid === 'sphere') return plain;

  const axis = right.findIndex((each) => each !== 0);
  const isPastMiddle = right[axis] * minus(route.places[tick], solid.centre)[axis] < 0;
  const pushesBack = force[axis] * Math.sign(right[axis]) > slack;
  if (task.hasProxy && isPastMiddle && !pushesBack) {
    return says('pops-through', 'past the middle, it no longer pushes back', REMEMBER);
  }
  if (task.hasProxy && !axesOf(minus(force, right)).includes(axis)) {
    const advice = "Hold only the coordinate across the face, and copy the handle's other two.";
    return says('proxy-sticks', 'it does not slide freely over the face', advice);
  }
  if (pushesBack || axesOf(force).length !== 1) return plain;
  const advice = task.hasProxy
    ? 'The proxy stays on the face where the handle went in.'
    : 'The nearest face is the one with the least depth: half the side, less the offset.';
  return says('wrong-face', 'it pushes the handle towards another face', advice);
}
