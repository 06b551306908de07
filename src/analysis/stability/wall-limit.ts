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
import { TRIAL, WallJudge, type Impact } from './wall-trial.ts';

/** A loop that renders a wall on the full simulated Hapkit. Times are rounded to 0.1 ms. */
export interface WallLoop extends Dynamics {
  /** Positions reach the loop only this often, s. */
  readonly burst: number;
  /** The time constant of the sensor's output, s, if it is not the usual one. */
  readonly sensorLag?: number;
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

export function isStableWall(loop: WallLoop, wall: StiffnessLimit): boolean {
  return TRIAL.seeds.every((seed) => tryWall(loop, wall, seed) === undefined);
}

/** Presses the handle into a wall that fills x > 0. Returns why it is not stable, if it is not. */
export function tryWall(
  loop: WallLoop,
  wall: StiffnessLimit,
  seed: number,
  impact: Impact = TRIAL,
): string | undefined {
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

  const judge = new WallJudge(wall.stiffness, handle.friction, impact.press);
  const substepsOf = (time: number): number => Math.round(time / SUBSTEP_S);
  const burst = Math.max(1, substepsOf(loop.burst));
  const [from, to] = [substepsOf(impact.from), substepsOf(impact.to)];
  const outputs = new Int16Array(substepsOf(loop.delay) + 1);
  let [computations, nextComputation, pwm] = [0, 0, 0];
  for (let substep = 0; substep < to; substep++) {
    if (substep % burst === 0) servo.position[0] = paddle.counts * HAPKIT.metresPerCount;
    if (substep >= nextComputation) {
      servo.step();
      pwm = pwmOfForce(servo.force[0]);
      nextComputation = substepsOf(++computations * loop.period);
    }
    outputs[substep % outputs.length] = pwm;
    paddle.pwm = outputs[(substep + 1) % outputs.length];
    paddle.advance();
    if (substep >= from) judge.add(paddle.mechanics.position, forceOfPwm(paddle.pwm));
  }
  return judge.verdict();
}
