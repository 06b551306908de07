/** Moves an answer's handle along a path, on a device with no limits, and notes its force. */
import { FEEL, KICK, MAX_KICKS } from '../../core/feel.ts';
import { TICK_S } from '../../core/time.ts';
import { Probe, type Answer } from './probe.ts';
import type { State, Task } from './tasks.ts';

export interface Sample extends State {
  /** The speed has been steady long enough for a filter, or for friction, to catch up. */
  readonly settled: boolean;
}

/** m */
export const REACH = 0.04;
/** m/s */
const SPEEDS = [0.02, 0.1, 0.3];
/** Between the places where the handle rests, m. No round wavelength is a multiple of it. */
const STRIDE = 0.00367;
const SETTLE_TICKS = 80;
const REST_TICKS = 200;

/** To and fro at three speeds, then across in strides with a rest after each. */
export function sweepPath({ rings }: Task, surface = 0): Sample[] {
  const path: Sample[] = [];
  let x = -REACH;
  let impact = { tick: 0, speed: 0 };
  const go = (to: number, ticks: number, isJudgedAtOnce = false): void => {
    const from = x;
    const v = (to - from) / (ticks * TICK_S);
    for (let tick = 1; tick <= ticks; tick++) {
      const before = x;
      x = from + ((to - from) * tick) / ticks;
      if (before <= surface && x > surface) impact = { tick: path.length, speed: v };
      const sinceImpact = (path.length - impact.tick) * TICK_S;
      const settled = tick > (isJudgedAtOnce ? 0 : SETTLE_TICKS);
      path.push({ x, v, sinceImpact, impactSpeed: impact.speed, settled });
    }
  };
  const visit = (to: number, speed: number): void => {
    go(to, Math.ceil(Math.abs(to - x) / (speed * TICK_S)));
    go(x, REST_TICKS);
  };
  go(x, REST_TICKS);
  for (const speed of SPEEDS) {
    // The ends differ a little, so that no tick falls exactly on a round position.
    visit(REACH + 1.37e-5, speed);
    visit(-REACH, speed);
  }
  if (rings) {
    // Only a handle that slows down inside tells the speed of the impact from the present one.
    const inside = surface + 0.00107;
    go(inside, Math.ceil((inside - x) / (SPEEDS[2] * TICK_S)));
    go(inside + REST_TICKS * TICK_S * SPEEDS[0], REST_TICKS, true);
    visit(-REACH, SPEEDS[1]);
  }
  while (x + STRIDE < REACH) visit(x + STRIDE, SPEEDS[0]);
  // A damped wall pulls only in the last fraction of a millimetre of a fast exit.
  visit(REACH, SPEEDS[0]);
  visit(surface + 1e-6, 0.1);
  return path;
}

export function still(x: number, settled = true): Sample {
  return { x, v: 0, sinceImpact: 0, impactSpeed: 0, settled };
}

/** Across in steps of 0.1 mm. Each is held for a second tick, in which the handle is at rest. */
export function stillPath(): Sample[] {
  const places = Array.from({ length: 800 }, (_, at) => -REACH + 1.37e-5 + (2 * REACH * at) / 800);
  return places.flatMap((x) => [still(x, false), still(x)]);
}

/** Out to 100 m on each side, where a length that was typed in millimetres would put things. */
export function farPath(): Sample[] {
  const out = Array.from({ length: 2000 }, (_, tick) => REACH * (100 / REACH) ** (tick / 1999));
  return out.flatMap((x) => [still(x), still(-x)]);
}

export interface Response {
  /** For each sample, N. */
  readonly forces: number[];
  /** The most ticks in a row that each started a kick. */
  readonly kicksInARow: number;
  /** The angles that the answer gave to `Math.sin` while it was watched. */
  readonly sines: number[];
}

/** Runs one answer afresh along a path. Its sines are watched from the tick `watchFrom` on. */
export type Sweep = (path: readonly Sample[], watchFrom?: number) => Promise<Response>;

/** A transient that is stuck at t = 0 gives no force, so only its sine shows that it is there. */
function notingSines(angles: number[], step: () => void): void {
  const { sin } = Math;
  Math.sin = (angle) => (angles.push(angle), sin(angle));
  try {
    step();
  } finally {
    Math.sin = sin;
  }
}

/** Throws what the scene threw. */
export function sweep(
  answer: Answer,
  path: readonly Sample[],
  watchFrom = Infinity,
): Promise<Response> {
  const kickIds = new Float64Array(MAX_KICKS);
  let [streak, kicksInARow] = [0, 0];
  const sines: number[] = [];
  return Probe.run(answer, (probe) => {
    const forces = path.map(({ x, v }, tick) => {
      if (tick < watchFrom) probe.step([x], [v]);
      else notingSines(sines, () => probe.step([x], [v]));
      const servo = probe.render();
      let kicked = false;
      for (let slot = 0; slot < MAX_KICKS; slot++) {
        const id = servo.feel[FEEL.kicks + slot * KICK.size + KICK.id];
        kicked ||= id !== 0 && id !== kickIds[slot];
        kickIds[slot] = id;
      }
      streak = kicked ? streak + 1 : 0;
      kicksInARow = Math.max(kicksInARow, streak);
      return servo.force[0];
    });
    return { forces, kicksInARow, sines };
  });
}
