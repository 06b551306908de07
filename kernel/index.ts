// The contact kernel of the spheres scene, in AssemblyScript. src/scenes/spheres/kernel.ts loads it.
import { press, pressApart } from './contacts';
import { factors, setFactors } from './factors';
import { resetFlights } from './flights';
import { detour, impactsLeftOut, resetImpacts, resolveImpacts } from './impacts';
import { add, column3, inner, lastLane, mul, squaredLengths, sub } from './lanes';
import { reserveLetters } from './letters';
import { applyPushes, kineticEnergy, moveSpheres } from './motion';
import { neighbours, noteMotion, resetNeighbours, tendNeighbours } from './neighbours';
import { bodies, bodyAt, count, law, MAX_PUSHES, pushes, resetBodies, slots } from './state';

export { pack } from './letters';
export { forgetNeighbours } from './neighbours';

/** The parts of a step, in order. A slice can end anywhere in any of them. */
const enum Phase {
  Neighbours,
  Touching,
  Apart,
  Walls,
  Impacts,
  Motion,
}

const found = memory.data(4 * MAX_PUSHES, 16);
const gaps = memory.data(4 * MAX_PUSHES, 16);

let phase = Phase.Neighbours;
/** How far the phase has come. */
let done = 0;
let stepsLeft = 0;
let pushCount = 0;
/** After the last step. */
let topSpeedSquared: f32 = 0;

/** Starts a world of `spheres` bodies, all zero, for the caller to fill. */
export function reset(
  spheres: i32,
  boxSize: f32,
  minRadius: f32,
  meanRadius: f32,
  maxRadius: f32,
  maxMass: f32,
): void {
  resetBodies(spheres, boxSize);
  resetNeighbours(meanRadius, maxRadius);
  resetFlights(minRadius, maxRadius, maxMass);
  resetImpacts();
  reserveLetters();
  topSpeedSquared = Infinity;
  phase = Phase.Neighbours;
  done = stepsLeft = pushCount = 0;
}

export function bodiesAddress(): usize {
  return bodies;
}

export function slotsAddress(): usize {
  return changetype<usize>(slots);
}

export function lawAddress(): usize {
  return changetype<usize>(law);
}

export function pushesAddress(): usize {
  return pushes;
}

export function foundAddress(): usize {
  return found;
}

export function setPushCount(pushed: i32): void {
  pushCount = pushed;
}

/** Whether there were more pairs than the list has room for, or more impacts than a step has. */
export function crowded(): bool {
  return neighbours.touching.full || neighbours.apart.full || impactsLeftOut;
}

/** Call it between steps, after writing to the law. */
export function followLaw(): void {
  setFactors();
  neighbours.touching.tuned = neighbours.walls.tuned = false;
}

export function addSteps(steps: i32): void {
  stepsLeft += steps;
}

/** Works on the steps that are due, and says whether any is left. A unit is about one batch. */
export function run(budget: i32): bool {
  while (stepsLeft > 0 && budget > 0) {
    if (phase === Phase.Neighbours) {
      budget = tendNeighbours(budget);
      if (budget > 0) phase = Phase.Touching;
      continue;
    }
    if (phase === Phase.Impacts) {
      budget = resolveImpacts(topSpeedSquared, budget);
      if (budget > 0) endPhase();
      continue;
    }
    const list = neighbours.listAt(phase - Phase.Touching);
    const size = phase === Phase.Motion ? count : list.batchCount;
    const end = min(size, done + budget);
    if (phase === Phase.Motion) {
      topSpeedSquared = max(topSpeedSquared, moveSpheres(done, end, stepsLeft === 1));
    } else if (phase === Phase.Apart) pressApart(list, done, end);
    else press(list, done, end, phase === Phase.Walls);
    budget -= end - done + 1;
    done = end;
    if (done === size) endPhase();
  }
  return stepsLeft > 0;
}

function endPhase(): void {
  done = 0;
  if (phase === Phase.Walls) applyPushes(pushCount);
  else if (phase === Phase.Impacts) topSpeedSquared = 0;
  else if (phase === Phase.Motion) {
    noteMotion(sqrt(topSpeedSquared) * law.step + detour);
    if (--stepsLeft === 0) slots.kineticEnergy = kineticEnergy();
  }
  phase = phase === Phase.Motion ? Phase.Neighbours : phase + 1;
}

/** Finds the spheres whose surface is within reach of a point, nearest first. Returns how many. */
export function findNear(): i32 {
  const point = f32x4.replace_lane(slots.search, 3, 0);
  const reaches = lastLane(slots.search);
  let length = 0;
  for (let first = 0; first < count; first += 4) {
    const a = sub(bodyAt(first).place, point);
    const b = sub(bodyAt(first + 1).place, point);
    const c = sub(bodyAt(first + 2).place, point);
    const d = sub(bodyAt(first + 3).place, point);
    const within = add(column3(a, b, c, d), reaches);
    const near = f32x4.lt(squaredLengths(a, b, c, d), mul(within, within));
    for (let lanes = i32x4.bitmask(near); lanes; lanes &= lanes - 1) {
      const sphere = first + ctz(lanes);
      if (sphere < count) length = insertFound(sphere, point, length);
    }
  }
  return length;
}

/** Keeps `found` in order of gap, and returns its new length. */
function insertFound(sphere: i32, point: v128, length: i32): i32 {
  const offset = sub(bodyAt(sphere).place, point);
  const gap = sqrt(inner(offset, v128.and(offset, factors.xyz))) - f32x4.extract_lane(offset, 3);
  let at = length;
  for (; at > 0 && load<f32>(gaps + 4 * (at - 1)) > gap; at--) {
    if (at === MAX_PUSHES) continue;
    store<f32>(gaps + 4 * at, load<f32>(gaps + 4 * (at - 1)));
    store<i32>(found + 4 * at, load<i32>(found + 4 * (at - 1)));
  }
  if (at < MAX_PUSHES) {
    store<f32>(gaps + 4 * at, gap);
    store<i32>(found + 4 * at, sphere);
  }
  return min(length + 1, MAX_PUSHES);
}
