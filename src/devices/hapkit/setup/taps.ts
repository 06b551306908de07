/** Short taps of rising duty. The host times them, so they work however late the readings come. */
import { FEEL } from '../../../core/feel.ts';
import { mean } from '../../../core/statistics.ts';
import { problem } from './errors.ts';
import type { Tap } from './motor-fit.ts';
import { countsOf, type Probe, type Scale } from './probe.ts';
import type { PushTest } from './push.ts';
import { spanOf, type Stops } from './sweep.ts';
import { mostDuty, reachOf, TestPush, type TracePoint } from './test-push.ts';

/** Each tap is timed to send the handle about this far, m, or this share of a short travel. */
const GLIDE_M = 0.015;
const GLIDE_SHARE = 0.12;
const LONG_GLIDE_SHARE = 0.2;

/** After the duty has reached its top, taps go on at these shares of it in turn, until there are enough. */
const MORE_SHARES = [1, 0.5, 1, 0.5, 0.1, 0.5];
const MORE_TAPS = { least: 3, most: 18 };

/** A tap that moves it less says nothing, m. One that ends this near a stop may have hit it. */
const LEAST_GLIDE_M = 0.0008;
const CLEAR_M = 0.002;

/** The duty above the breakaway starts here, and grows by this ratio from tap to tap. */
const FIRST_EXCESS = 3;
const GROWTH = 1.6;
const LEAST_GROWTH = 1.1;
/** The taps end at half duty, or this far above a high breakaway. */
const USUAL_TOP_DUTY = 127;
const TOP_EXCESS = 64;

/** A shorter tap cannot be timed well, and a stronger one is no longer gentle. */
const TAP_MS = { first: 35, least: 15, most: 250 };
/** A tap has at most this many times the impulse of the last. */
const MOST_GROWTH = 2.2;

/**
 * The board ramps up each new push, which would blunt a tap. So the push begins earlier, with a
 * duty that is too small to move anything and that keeps changing direction.
 */
const IDLE_DUTY = 2;
const STILL_S = 0.05;

/** Leaves out the taps that show nothing. The handle is at rest, and nobody holds it. */
export async function tapHandle(
  probe: Probe,
  scale: Scale,
  stops: Stops,
  { polarity, breakaway }: PushTest,
  isEnough: (taps: readonly Tap[]) => boolean,
): Promise<Tap[]> {
  const { board, guide } = probe;
  const span = spanOf(stops, scale);
  const middle = countsOf(stops.negative, scale) + span / 2;
  const room = (Math.abs(span) * scale.metresPerCount) / 2;
  let glide = Math.min(GLIDE_M, 2 * GLIDE_SHARE * room);
  const top = Math.min(mostDuty(board), Math.max(USUAL_TOP_DUTY, breakaway + TOP_EXCESS));
  const taps: Tap[] = [];
  const tried: Tried[] = [];

  /** Taps toward the middle, and returns how often the timer let the push change, ms. */
  const tapOnce = async (excess: number, ms: number): Promise<number> => {
    const offset = (countsOf(board.status, scale) - middle) * scale.metresPerCount;
    const direction = offset > 0 ? -1 : 1;
    const duty = Math.min(breakaway + excess, top);
    const timed = await timedTap(probe, scale, direction * polarity * duty, ms);
    const { seconds, start } = timed;
    const trace = timed.trace.map((point) => ({ ...point, position: point.position - start }));
    const reach = direction * reachOf(trace);
    if (reach < -LEAST_GLIDE_M) throw problem('handle-disturbed');
    if (reach > LEAST_GLIDE_M && Math.abs(offset + start + direction * reach) < room - CLEAR_M) {
      taps.push({ duty, seconds, direction, start: offset + start, trace });
    }
    tried.push({ excess, impulse: excess * 1000 * seconds, reach });
    return timed.passMs;
  };
  const tapAt = (excess: number): Promise<number> =>
    tapOnce(excess, Math.min(impulseFor(tried, excess, glide) / excess, TAP_MS.most));

  guide.say('Hands off: the motor taps it to and fro…', 0.4);
  const shortestMs = Math.max(TAP_MS.least, await tapOnce(FIRST_EXCESS, TAP_MS.first));
  let excess = FIRST_EXCESS;
  for (;;) {
    const strongest = impulseFor(tried, excess, glide) / shortestMs;
    const next = Math.floor(Math.min(GROWTH * excess + 1, top - breakaway, strongest));
    if (next < LEAST_GROWTH * excess) break;
    excess = next;
    await tapAt(excess);
  }
  // The law shows as a bend, which the ends and the middle of the range show best.
  for (let more = 0; more < MORE_TAPS.most; more++) {
    if (more >= MORE_TAPS.least) {
      if (isEnough(taps)) break;
      // A longer tap is timed better, and a slow link shows more of a longer glide.
      glide = Math.min(GROWTH * glide, 2 * LONG_GLIDE_SHARE * room);
    }
    await tapAt(Math.ceil(excess * MORE_SHARES[more % MORE_SHARES.length]));
  }
  return taps;
}

/** A tap's duty above the breakaway, that times its length in ms, and how far it went, m. */
interface Tried {
  readonly excess: number;
  readonly impulse: number;
  readonly reach: number;
}

/** Goes by the latest of the taps that were most alike. A glide grows as the impulse squared. */
function impulseFor(tried: readonly Tried[], excess: number, glide: number): number {
  const unlike = (tap: Tried): number => Math.abs(Math.log(tap.excess / excess));
  const like = tried.reduce((best, tap) => (unlike(tap) <= unlike(best) ? tap : best));
  const growth = Math.min(Math.sqrt(glide / Math.max(like.reach, 0)), MOST_GROWTH);
  // The true breakaway is a little lower, so a weaker tap is stronger than its excess says.
  return like.impulse * growth * Math.min(excess / like.excess, 1);
}

interface Timed {
  /** From the start of the tap. */
  readonly trace: readonly TracePoint[];
  /** How long the tap lasted, s. */
  readonly seconds: number;
  /** Where the handle rested before it, m. */
  readonly start: number;
  /** How often this computer's timer let the push change. */
  readonly passMs: number;
}

async function timedTap(probe: Probe, scale: Scale, duty: number, ms: number): Promise<Timed> {
  const push = new TestPush(probe, scale);
  const { command } = probe.board.testPush;
  let [passes, passMs, startedAt] = [0, 0, 0];
  let [fromMs, toMs] = [Infinity, Infinity];
  await push.drive((elapsedMs) => {
    passMs = elapsedMs / Math.max(passes++, 1);
    if (toMs < Infinity) return undefined;
    if (fromMs === Infinity && command[FEEL.gain] === 1) {
      fromMs = elapsedMs;
      startedAt = push.trace.at(-1)?.time ?? 0;
      return duty;
    }
    if (elapsedMs > fromMs && elapsedMs + passMs / 2 < fromMs + ms) return duty;
    // The frame that ends the tap is as long as the one that began it, so both are as late.
    if (elapsedMs > fromMs) toMs = elapsedMs;
    return passes % 2 === 0 ? IDLE_DUTY : -IDLE_DUTY;
  });
  const still = push.trace.filter(({ time }) => time <= startedAt && time >= startedAt - STILL_S);
  if (still.length === 0) throw problem('link-stalled');
  await push.coast();
  const start = mean(still.map(({ position }) => position));
  const trace = push.trace.filter(({ time }) => time > startedAt);
  return { trace, seconds: (toMs - fromMs) / 1000, start, passMs };
}
