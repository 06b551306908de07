import { mean } from '../../../core/statistics.ts';
import type { Connection } from './connection.ts';

/** A link's mean round trip, s, while it is prompt and while it is not. */
export interface LinkDelays {
  readonly prompt: number;
  readonly slow: number;
}

/** What the model of the USB chip gives, for a kind of link that could not be timed. */
const USUAL_DELAYS: LinkDelays = { prompt: 0.002, slow: 0.015 };

/** The time for a link to prove prompt, or else for its buffers to empty. */
const SETTLE_MS = 160;

/** How long each kind of link is timed. A slow one's time spans its longest gaps. */
const TIMING_MS = { prompt: 20, slow: 180 } as const;

/** After a longer sleep, a round trip would time this computer's timer and not the link. */
const MAX_SLEEP_MS = 4;

/** Finds out whether a link is prompt, and times it. The motors are not touched. */
export async function timeLink(connection: Connection): Promise<LinkDelays> {
  const { pace, link } = connection;
  const startMs = link.clock.nowMs();
  const tripsMs: number[] = [];
  const pingUntil = async (isDone: (elapsedMs: number) => boolean): Promise<void> => {
    const fromMs = link.clock.nowMs();
    tripsMs.length = 0;
    do {
      const beforeMs = link.clock.nowMs();
      connection.ping();
      await link.clock.sleep(1);
      connection.receive();
      const { nowMs, echoSentAtMs } = connection;
      const counts = echoSentAtMs >= startMs && nowMs - beforeMs <= MAX_SLEEP_MS;
      if (counts) tripsMs.push(nowMs - echoSentAtMs);
    } while (!isDone(connection.nowMs - fromMs));
  };

  await pingUntil((elapsedMs) => pace.isPrompt || elapsedMs >= SETTLE_MS);
  if (!pace.isPrompt) await pingUntil((elapsedMs) => pace.isPrompt || elapsedMs >= TIMING_MS.slow);
  // A link that was held up only for a moment has proved prompt by now.
  const kind = pace.isPrompt ? 'prompt' : 'slow';
  if (kind === 'prompt') await pingUntil((elapsedMs) => elapsedMs >= TIMING_MS.prompt);
  if (tripsMs.length === 0) return USUAL_DELAYS;
  return { ...USUAL_DELAYS, [kind]: Math.round(mean(tripsMs)) / 1000 };
}
