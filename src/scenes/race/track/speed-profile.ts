import type { Chassis } from '../car/chassis.ts';
import { SteadyTurn } from '../car/steady-turn.ts';
import { wrap } from '../maths.ts';
import type { RacingLine } from './racing-line.ts';

/**
 * The fastest speed at each point of a line, m/s, from which a car can still brake for what comes.
 * @param pace The share of the tyres' grip to use.
 */
export function speedProfile(
  line: Pick<RacingLine, 'curvature' | 'gaps'>,
  chassis: Chassis,
  pace: number,
): Float64Array {
  const { curvature, gaps } = line;
  const turn = new SteadyTurn(chassis);
  const speeds = curvature.map((bend) => cornerSpeed(Math.abs(bend), turn, pace));
  const count = speeds.length;
  // Twice round, so that the last corner knows of the first.
  for (let step = 2 * count - 1; step >= 0; step--) {
    const at = step % count;
    const next = speeds[wrap(at + 1, count)];
    const { cornering, braking } = turn.at(next);
    const turning = (next * next * Math.abs(curvature[at])) / (pace * cornering);
    // A straight line between the two limits leaves more in hand than the friction circle does.
    const brakes = pace * braking * Math.max(0, 1 - turning);
    const slowing = brakes + (chassis.drag * next * next) / chassis.spec.mass;
    speeds[at] = Math.min(speeds[at], Math.sqrt(next * next + 2 * slowing * gaps[at]));
  }
  return speeds;
}

/** Solves v²κ = a(v) by halving, since downforce makes the grip depend on the speed. */
function cornerSpeed(curvature: number, turn: SteadyTurn, pace: number): number {
  let [slow, fast] = [0, 1.2 * turn.chassis.topSpeed];
  for (let round = 0; round < 14; round++) {
    const speed = (slow + fast) / 2;
    if (speed * speed * curvature > pace * turn.at(speed).cornering) fast = speed;
    else slow = speed;
  }
  return fast;
}
