import { createFeel } from '../../../core/feel.ts';
import { SafetyStage } from '../../../haptics/safety.ts';
import type { Board } from '../driver/board.ts';
import type { BoardSettings } from '../driver/settings.ts';
import { SetupError } from '../../setup/setup-error.ts';
import { problem } from './errors.ts';
import type { Guide, Prompt } from '../../setup/guide.ts';
import { mean } from '../../../core/statistics.ts';

/** The sensors, with no setting applied, so that it stays true when the settings change. */
export interface Pose {
  readonly wraps: number;
  readonly sensor: number;
  readonly encoder: number;
}

export interface Rest extends Pose {
  /** The magnetic sensor's standard deviation, counts. */
  readonly noise: number;
}

/** How a pose becomes a position. */
export type Scale = Pick<BoardSettings, 'positionSource' | 'countsPerWrap' | 'metresPerCount'>;

export function countsOf(pose: Pose, scale: Scale): number {
  if (scale.positionSource === 'encoder') return pose.encoder;
  return pose.wraps * scale.countsPerWrap + pose.sensor;
}

export function railScale(metresPerCount: number): Scale {
  return { positionSource: 'encoder', countsPerWrap: 0, metresPerCount };
}

/** Still means that the means of windows stay this close, m. A hand trembles less. */
const STILL_M = 0.0003;
const WINDOW_MS = 50;
const WINDOW_SAMPLES = 8;
const SETTLE_MS = 3000;

/** A sound sensor has 1 or 2. From here on, damping turns it into a felt hiss. */
const MAX_NOISE_COUNTS = 6;

/** A board and a person, for the length of one task. Nothing else may drive the board meanwhile. */
export class Probe {
  constructor(
    readonly board: Board,
    readonly guide: Guide,
  ) {
    guide.signal.throwIfAborted();
    const channels = [board.handle, board.vibration, board.testPush];
    new SafetyStage(channels.map((channel) => ({ channel, wanted: createFeel() }))).disarm();
  }

  /** The board is not read while a person takes their time: it counts wraps by itself. */
  async ask(prompt: Prompt): Promise<string> {
    const answer = await this.guide.ask(prompt);
    await this.catchUp();
    return answer;
  }

  /** Setting no zero changes nothing, and its reply comes after every state that had piled up. */
  async catchUp(): Promise<void> {
    await this.board.setZero({});
    this.guide.signal.throwIfAborted();
  }

  /** Reads and writes about once a millisecond, until `isDone`, which comes between the two. */
  async run(isDone: (elapsedMs: number) => boolean): Promise<void> {
    const { board, guide } = this;
    const startMs = board.clock.nowMs();
    for (;;) {
      guide.signal.throwIfAborted();
      board.read();
      if (isDone(board.clock.nowMs() - startMs)) return;
      board.write();
      await board.clock.sleep(1);
    }
  }

  /** The mean pose over a short while. */
  async sample(): Promise<Rest> {
    const { status } = this.board;
    const poses: Pose[] = [];
    let seen = status.samples;
    await this.run((elapsedMs) => {
      const { wraps, sensor, encoder, samples } = status;
      if (samples !== seen) poses.push({ wraps, sensor, encoder });
      seen = samples;
      return elapsedMs >= WINDOW_MS && poses.length >= WINDOW_SAMPLES;
    });
    return {
      wraps: mean(poses.map(({ wraps }) => wraps)),
      sensor: mean(poses.map(({ sensor }) => sensor)),
      encoder: mean(poses.map(({ encoder }) => encoder)),
      noise: noiseOf(poses),
    };
  }

  /** Waits until what `scale` measures has been still for a while. */
  async rest(scale: Scale, forMs = WINDOW_MS): Promise<Rest> {
    const { clock } = this.board;
    const deadlineMs = clock.nowMs() + SETTLE_MS;
    const stillCounts = Math.max(1, STILL_M / scale.metresPerCount);
    let anchor = await this.sample();
    let anchoredAtMs = clock.nowMs();
    for (;;) {
      const next = await this.sample();
      const noisy = noiseProblem(next, scale);
      const moved = Math.abs(countsOf(next, scale) - countsOf(anchor, scale));
      if (moved > stillCounts || noisy) {
        if (clock.nowMs() > deadlineMs) throw noisy ?? problem('not-still');
        [anchor, anchoredAtMs] = [next, clock.nowMs()];
      } else if (clock.nowMs() - anchoredAtMs >= forMs) return next;
    }
  }

  /** Asks for a move, and measures where it ended. */
  async hold(prompt: Prompt, scale: Scale): Promise<Rest> {
    await this.ask(prompt);
    return this.rest(scale);
  }
}

export function noiseProblem({ noise }: Rest, scale: Scale): SetupError | undefined {
  if (scale.positionSource === 'encoder' || noise <= MAX_NOISE_COUNTS) return undefined;
  return new SetupError(
    'noisy-sensor',
    `The magnetic sensor jitters by ${Math.round(noise)} counts, where 1 or 2 is usual. Check ` +
      'that the magnet faces it closely, and keep motor leads and vibration motors away from it.',
  );
}

/**
 * From second differences, which leave out steady motion: for white noise their variance is 6σ².
 * Those across a wrap are left out too.
 */
function noiseOf(poses: readonly Pose[]): number {
  const all = poses.slice(2).map((last, at) => {
    const [first, middle] = [poses[at], poses[at + 1]];
    const square = (first.sensor - 2 * middle.sensor + last.sensor) ** 2;
    return { square, wrapped: first.wraps !== middle.wraps || middle.wraps !== last.wraps };
  });
  const unwrapped = all.filter(({ wrapped }) => !wrapped);
  if (unwrapped.length === 0) return 0;
  return Math.sqrt(mean(unwrapped.map(({ square }) => square)) / 6);
}
