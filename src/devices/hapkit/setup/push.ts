import { SetupError } from '../../setup/setup-error.ts';
import type { Polarity } from '../driver/settings.ts';
import { problem } from './errors.ts';
import type { Probe, Scale } from './probe.ts';
import { polarityOf, spanOf, type Stops } from './sweep.ts';
import { mostDuty, reachOf, TestPush, type TracePoint } from './test-push.ts';
import type { HandlePrompts } from './wording.ts';

/** What a nudge each way showed. */
export interface PushTest {
  /** 1 when a positive push raises the raw count. */
  readonly polarity: Polarity;
  /** The duty at which the handle gave way, 0 to 255. */
  readonly breakaway: number;
}

interface Nudge {
  readonly trace: readonly TracePoint[];
  readonly followed: boolean;
  readonly breakaway: number;
}

/** The duty rises by this much a millisecond to the most that a test push may have, and stays. */
const DUTY_PER_MS = 0.12;
const STAY_MS = 300;

/** The second nudge starts from this share of the duty at which the first gave way. */
const HEAD_START = 0.6;

/** The push ends when the handle is here, m, or will be by the time that a slow link can stop it. */
const RELEASE_M = 0.005;
const LOOK_AHEAD_S = 0.1;
const SPEED_SPAN_S = 0.01;

/** A handle that gives this much has a motor behind it, m. */
const TWITCH_M = 0.0004;

/** A hand that plays with the handle is never still for this long, before and after each push. */
const HANDS_OFF_MS = 300;

/** The pushes start at least this share of the travel from each stop. */
const ROOM_SHARE = 0.25;
const TRIES = 3;

/**
 * Has the person let go, nudges the handle each way, and goes on to `next` while it is still free.
 * It throws unless the handle follows.
 */
export async function testMotor<Result>(
  probe: Probe,
  prompts: HandlePrompts,
  scale: Scale,
  stops: Stops,
  next: (test: PushTest) => Result | Promise<Result>,
): Promise<Result> {
  let prompt = prompts.letGo;
  for (let tries = 1; ; tries++) {
    await probe.ask(prompt);
    probe.guide.say('Hands off: the motor nudges it one way…', 0);
    const start = await probe.rest(scale, HANDS_OFF_MS);
    const share = spanOf({ ...stops, positive: start }, scale) / spanOf(stops, scale);
    try {
      if (Math.min(share, 1 - share) < ROOM_SHARE) throw problem('not-centred');
      const result = await next(await nudgeBothWays(probe, prompts, scale));
      probe.guide.say('The motor is off.', 1);
      return result;
    } catch (error) {
      const id = error instanceof SetupError ? error.id : undefined;
      if (tries === TRIES || (id !== 'not-centred' && id !== 'link-stalled')) throw error;
      prompt = id === 'not-centred' ? prompts.letGoAgain : prompts.pushAgain;
    }
  }
}

async function nudgeBothWays(
  probe: Probe,
  prompts: HandlePrompts,
  scale: Scale,
): Promise<PushTest> {
  const first = await nudge(probe, scale, 1, 0);
  probe.guide.say('…and the other.', 0.2);
  await probe.rest(scale, HANDS_OFF_MS);
  const second = await nudge(probe, scale, -1, first.followed ? HEAD_START * first.breakaway : 0);
  await probe.rest(scale, HANDS_OFF_MS);

  const traces = [first.trace, second.trace];
  const reaches = traces.map(reachOf);
  if (Math.max(...reaches.map(Math.abs)) < TWITCH_M) {
    if ((await probe.ask(prompts.isItFree)) !== 'free') throw problem('stuck-handle');
    throw problem(probe.board.hasOlderFirmware ? 'push-too-weak' : 'motor-power-off');
  }
  if (first.followed !== second.followed) {
    throw new SetupError(
      'one-way-only',
      'The handle moved during only one of the two pushes. Keep your hands off it, check that ' +
        'nothing is in its way, and check the motor leads and the 12 V plug for a loose contact.',
    );
  }
  // A hand is a spring: it gives a little, and brings the handle back.
  if (!first.followed) throw problem('handle-held');
  const cameBack = traces.some((trace, at) => trace[trace.length - 1].position / reaches[at] < 0.5);
  if (cameBack || reaches[0] * reaches[1] > 0) throw problem('handle-disturbed');
  const breakaway = Math.min(first.breakaway, second.breakaway);
  return { polarity: polarityOf(reaches[0]), breakaway };
}

/** It rises in duty and not in force, since the law between the two is not known yet. */
async function nudge(
  probe: Probe,
  scale: Scale,
  direction: Polarity,
  firstDuty: number,
): Promise<Nudge> {
  const push = new TestPush(probe, scale);
  const { trace } = push;
  const most = mostDuty(probe.board);
  let followed = false;
  await push.drive((elapsedMs) => {
    const moved = Math.abs(push.position);
    followed = moved >= TWITCH_M && moved + LOOK_AHEAD_S * speedOf(trace) >= RELEASE_M;
    const duty = firstDuty + DUTY_PER_MS * elapsedMs;
    if (followed || duty >= most + DUTY_PER_MS * STAY_MS) return undefined;
    return direction * Math.min(duty, most);
  });
  const lastStill = trace.findLast(({ position }) => Math.abs(position) < TWITCH_M);
  await push.coast();
  return { trace, followed, breakaway: lastStill?.duty ?? 0 };
}

/** At the end of a trace, away from its start, m/s. */
function speedOf(trace: readonly TracePoint[]): number {
  const last = trace.at(-1);
  const earlier = last && trace.findLast(({ time }) => time <= last.time - SPEED_SPAN_S);
  if (!earlier) return 0;
  return (Math.abs(last.position) - Math.abs(earlier.position)) / (last.time - earlier.time);
}
