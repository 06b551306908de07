import { bisect } from '../../core/bisect.ts';
import type { Dynamics, StiffnessLimit } from '../../core/device.ts';
import { createFeel, FEEL, WALL } from '../../core/feel.ts';
import { Random } from '../../core/random.ts';
import { Servo } from '../../haptics/servo.ts';
import {
  dynamicsOf,
  forceOfPwm,
  HAPKIT,
  pwmOfForce,
} from '../../devices/hapkit/simulation/hapkit-model.ts';
import { HANDS } from '../../devices/plant/mechanics.ts';
import { Paddle, SUBSTEP_S } from '../../devices/hapkit/simulation/paddle.ts';
import { LONGEST_TRIAL_S, TRIAL, WallJudge, type Impact, type WallFault } from './wall-trial.ts';

/** A loop that renders a wall on the full simulated Hapkit. Times are rounded to 0.1 ms. */
export interface TrialLoop extends Dynamics {
  /** Positions reach the loop only this often, s. */
  readonly burst: number;
  /** The time constant of the sensor's output, s, if it is not the usual one. */
  readonly sensorLag?: number;
}

export interface WallLoop extends TrialLoop {
  /** The virtual dampings to try, N·s/m. */
  readonly dampings: readonly number[];
}

const BOARD = { ...dynamicsOf(HAPKIT.handle), burst: 0 };

export const WALL_LOOPS = {
  board: { ...BOARD, dampings: [0, 1, 2, 3, 4, 5, 6, 8] },
  /** A program that computes the force at 1 kHz, behind a link with a round trip of 2 ms. */
  host: { ...BOARD, period: 0.001, delay: 0.002, dampings: [0, 2, 4, 6, 8, 10, 12, 14] },
  /** A game that computes the force once a frame, behind an FTDI chip's latency timer. */
  frame: {
    ...BOARD,
    period: 1 / 60,
    delay: 0.001,
    burst: 0.016,
    velocityCutoff: Infinity,
    dampings: [0, 0.5, 1, 1.25, 1.5, 1.75, 2, 3],
  },
} as const satisfies Record<string, WallLoop>;

/** N/m. Below the first, the press takes the handle to its hard stop. */
const SOFTEST = 15;
const STIFFEST = 1e6;
const SCAN_RATIO = 1.2;
const PRECISION_RATIO = 1.01;

/** The stiffest stable wall, with the damping that allows it. Its stiffness is 0 if none is. */
export function wallLimit(loop: WallLoop, progress?: (share: number) => void): StiffnessLimit {
  return loop.dampings
    .map((damping, at, { length }) => {
      progress?.(at / length);
      return { stiffness: stiffestWith(loop, damping), damping };
    })
    .reduce((best, wall) => (wall.stiffness > best.stiffness ? wall : best));
}

/** The top of the first run of stiffnesses that pass, in whole N/m. */
function stiffestWith(loop: WallLoop, damping: number): number {
  const holds = (stiffness: number): boolean => isStableWall(loop, { stiffness, damping });
  let stable = 0;
  let unstable = SOFTEST;
  for (; unstable < STIFFEST; unstable = Math.round(unstable * SCAN_RATIO)) {
    if (holds(unstable)) stable = unstable;
    else if (stable > 0) break;
  }
  return bisect(
    [stable, unstable],
    holds,
    (low, high) => low === 0 || high <= Math.max(low * PRECISION_RATIO, low + 1),
    (low, high) => Math.round((low + high) / 2),
  );
}

function isStableWall(loop: WallLoop, wall: StiffnessLimit): boolean {
  return TRIAL.seeds.every((seed) => tryWall(loop, wall, seed) === undefined);
}

/** How a trial ended. The motion, m peak to peak, and the ripple, N rms, are of its last stretch. */
export interface TrialResult {
  readonly fault: WallFault | undefined;
  readonly motion: number;
  readonly ripple: number;
}

/** Returns why a wall is not stable, if it is not. */
export function tryWall(
  loop: TrialLoop,
  wall: StiffnessLimit,
  seed: number,
  impact: Impact = TRIAL,
): WallFault | undefined {
  return pressWall(loop, wall, seed, impact).fault;
}

/**
 * Presses the handle into a wall that fills x > 0, until it is clear whether the wall is stable.
 * `watch` hears every substep: the handle's depth, m, and the motor's force that moved it there, N.
 */
export function pressWall(
  loop: TrialLoop,
  wall: StiffnessLimit,
  seed: number,
  impact: Impact = TRIAL,
  watch?: (depth: number, force: number) => void,
): TrialResult {
  const { mass, damping, friction } = loop;
  const handle = { ...HAPKIT.handle, mass, damping, friction };
  const paddle = new Paddle(handle, HANDS.none, new Random(seed), 0, loop.sensorLag);
  paddle.mechanics.velocity = impact.speed;
  paddle.push = impact.press;

  const feel = createFeel();
  feel[FEEL.gain] = feel[FEEL.wallCount] = 1;
  feel[FEEL.maxForce] = HAPKIT.maxForce;
  feel[FEEL.walls + WALL.normal] = -1;
  feel[FEEL.walls + WALL.stiffness] = wall.stiffness;
  feel[FEEL.walls + WALL.damping] = wall.damping;
  const servo = new Servo({ ...loop, dimensions: 1 });
  servo.accept(feel);

  const substepsOf = (time: number): number => Math.round(time / SUBSTEP_S);
  const burst = Math.max(1, substepsOf(loop.burst));
  const outputs = new Int16Array(substepsOf(loop.delay) + 1);
  let [substep, computations, nextComputation, pwm] = [0, 0, 0, 0];
  const judgeUntil = (time: number): WallJudge => {
    const judge = new WallJudge(wall.stiffness, handle.friction, impact.press);
    for (const end = substepsOf(time); substep < end; substep++) {
      if (substep % burst === 0) servo.position[0] = paddle.counts * HAPKIT.metresPerCount;
      if (substep >= nextComputation) {
        servo.step();
        pwm = pwmOfForce(servo.force[0]);
        nextComputation = substepsOf(++computations * loop.period);
      }
      outputs[substep % outputs.length] = pwm;
      paddle.pwm = outputs[(substep + 1) % outputs.length];
      paddle.advance();
      const force = forceOfPwm(paddle.pwm);
      judge.add(paddle.mechanics.position, force);
      watch?.(paddle.mechanics.position, force);
    }
    return judge;
  };

  const span = impact.to - impact.from;
  // A heavy handle's swing is longer than one stretch, so each is compared with the two before it.
  let earlier = [judgeUntil(impact.from - span), judgeUntil(impact.from)];
  for (let end = impact.to; ; end += span) {
    const judge = judgeUntil(end);
    const { motion, ripple } = judge;
    if (!judge.isSettlingAfter(earlier)) return { fault: judge.verdict(), motion, ripple };
    if (end >= LONGEST_TRIAL_S) {
      return { fault: 'the handle was still coming to rest', motion, ripple };
    }
    earlier = [earlier[1], judge];
  }
}
