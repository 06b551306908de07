import { READING } from '../../../core/device.ts';
import { createFeel, FEEL } from '../../../core/feel.ts';
import { SafetyStage, STALE_READING_S } from '../../../haptics/safety.ts';
import { SERVO_PERIOD_S } from '../driver/protocol.ts';
import type { Polarity } from '../driver/settings.ts';
import type { TracePoint } from './dead-band.ts';
import { SetupError } from '../../setup/setup-error.ts';
import { problem } from './errors.ts';
import { countsOf, type Probe, type Scale } from './probe.ts';
import { polarityOf, spanOf, type Sweep } from './sweep.ts';
import type { HandlePrompts } from './wording.ts';

/** What a push each way showed. */
export interface PushTest {
  /** 1 when a positive push raises the raw count. */
  readonly polarity: Polarity;
  readonly traces: readonly TracePoint[][];
}

/** The force rises to the most that a test push may have in this long, and stays a little. */
const RISE_MS = 1200;
const LONGEST_PUSH_MS = 1400;

/** Once the handle gives way, the force steps up by this share of that most. */
const GIVES_WAY_M = 0.001;
const STEP_SHARE = 0.2;

/** The push ends here, and the handle coasts until it has not gained for a while. */
const RELEASE_M = 0.005;
const COAST_QUIET_MS = 60;
const LONGEST_COAST_MS = 1000;

/** A handle that gives this much has a motor behind it. */
const TWITCH_M = 0.0004;

/** A hand that plays with the handle is never still for this long, before and after each push. */
const HANDS_OFF_MS = 300;

/** The pushes start at least this share of the travel from each stop. */
const ROOM_SHARE = 0.25;
const TRIES = 3;

/** Long enough for the frame that ends a push to reach the board, even in virtual time. */
const LAST_FRAME_MS = 5;

/** Has the person let go, and nudges the handle each way. It throws unless the handle follows. */
export async function testMotor(
  probe: Probe,
  prompts: HandlePrompts,
  scale: Scale,
  stops: Sweep,
): Promise<PushTest> {
  let prompt = prompts.letGo;
  for (let tries = 1; ; tries++) {
    await probe.ask(prompt);
    probe.guide.say('Hands off: the motor nudges it one way…', 0);
    const start = await probe.rest(scale, HANDS_OFF_MS);
    const share = spanOf({ ...stops, positive: start }, scale) / spanOf(stops, scale);
    try {
      if (Math.min(share, 1 - share) < ROOM_SHARE) throw problem('not-centred');
      return await pushBothWays(probe, prompts, scale);
    } catch (error) {
      const id = error instanceof SetupError ? error.id : undefined;
      if (tries === TRIES || (id !== 'not-centred' && id !== 'link-stalled')) throw error;
      prompt = id === 'not-centred' ? prompts.letGoAgain : prompts.pushAgain;
    }
  }
}

async function pushBothWays(probe: Probe, prompts: HandlePrompts, scale: Scale): Promise<PushTest> {
  const first = await push(probe, scale, 1);
  probe.guide.say('…and the other.', 0.5);
  await probe.rest(scale, HANDS_OFF_MS);
  const second = await push(probe, scale, -1);
  await probe.rest(scale, HANDS_OFF_MS);
  probe.guide.say('The motor is off.', 1);

  const traces = [first, second];
  const reaches = traces.map(reachOf);
  const sizes = reaches.map(Math.abs);
  if (Math.max(...sizes) < TWITCH_M) {
    const isFree = (await probe.ask(prompts.isItFree)) === 'free';
    throw problem(isFree ? 'motor-power-off' : 'stuck-handle');
  }
  const followed = sizes.map((size) => size >= RELEASE_M);
  if (followed[0] !== followed[1]) {
    throw new SetupError(
      'one-way-only',
      'The handle moved during only one of the two pushes. Keep your hands off it, check that ' +
        'nothing is in its way, and check the motor leads and the 12 V plug for a loose contact.',
    );
  }
  // A hand is a spring: it gives a little, and brings the handle back.
  if (!followed[0]) throw problem('handle-held');
  const cameBack = traces.some((trace, at) => trace[trace.length - 1].position / reaches[at] < 0.5);
  if (cameBack || reaches[0] * reaches[1] > 0) throw problem('handle-disturbed');
  return { polarity: polarityOf(reaches[0]), traces };
}

/** The position furthest from the start, m. */
function reachOf(trace: readonly TracePoint[]): number {
  return trace.reduce(
    (far, { position }) => (Math.abs(position) > Math.abs(far) ? position : far),
    0,
  );
}

/** One push and the coast after it, as the board reported them. */
async function push(probe: Probe, scale: Scale, direction: Polarity): Promise<TracePoint[]> {
  const { board } = probe;
  const { status, testPush } = board;
  const origin = countsOf(status, scale);
  const trace: TracePoint[] = [];
  let { tick } = status;
  let time = 0;
  const distance = (): number => {
    const position = (countsOf(status, scale) - origin) * scale.metresPerCount;
    if (status.tick !== tick) {
      time += ((status.tick - tick) & 0xffff) * SERVO_PERIOD_S;
      tick = status.tick;
      trace.push({ time, position, force: Math.abs(testPush.reading[READING.force]) });
    }
    return Math.abs(position);
  };

  const wanted = createFeel();
  const stage = new SafetyStage([{ channel: testPush, wanted }]);
  let passes = 0;
  let step = 0;
  try {
    stage.arm();
    await probe.run((elapsedMs) => {
      // While this program was held up, the board cut the push by itself.
      if (elapsedMs - passes > 1000 * STALE_READING_S) throw problem('link-stalled');
      const moved = distance();
      if (moved >= RELEASE_M || elapsedMs >= LONGEST_PUSH_MS) return true;
      if (moved >= GIVES_WAY_M) step = STEP_SHARE;
      const share = Math.min(elapsedMs / RISE_MS + step, 1);
      wanted[FEEL.bias] = direction * share * testPush.spec.maxForce;
      // The stage counts in milliseconds, and a timer may be slower than that.
      do stage.pass(0);
      while (++passes < elapsedMs);
      if (!stage.armed) throw problem('link-stalled');
      return false;
    });
  } catch (error) {
    stage.disarm();
    await sendZero(probe);
    throw error;
  }
  stage.disarm();
  board.write();

  let gained = { distance: 0, atMs: 0 };
  await probe.run((elapsedMs) => {
    const moved = distance();
    if (moved > gained.distance + TWITCH_M / 4) gained = { distance: moved, atMs: elapsedMs };
    return elapsedMs - gained.atMs >= COAST_QUIET_MS || elapsedMs >= LONGEST_COAST_MS;
  });
  return trace;
}

export async function sendZero({ board }: Probe): Promise<void> {
  try {
    board.write();
    await board.clock.sleep(LAST_FRAME_MS);
  } catch {
    // The link is gone, and the board's own timeout stops the motor.
  }
}
