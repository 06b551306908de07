import { TICK_S } from '../../../core/time.ts';
import type { Frame } from '../../../runtime/server/messages.ts';
import type { StackSnapshot } from '../../../scenes/stack/snapshot.ts';
import type { History } from '../../client/history.ts';
import type { Lesson } from './lessons.ts';
import type { Note } from './notes.ts';

/** A block's weight has faded in by this time, s. A speed is the mean over this long too. */
const WINDOW_S = 0.2;
const WINDOW_TICKS = WINDOW_S / TICK_S;

/** At this tilt, rad, a block's lever is within 3% of its level one. */
const LEVEL = 0.045;

/** A tilt table that is on its way turns by more than this in a frame, rad. */
const LEAST_TURN = 1e-4;

/** A swing is faster than this, rad/s, and has ended after a rest of this long, s. */
const SLOWEST_SWING = 0.05;
const REST_S = 0.5;

/** After a restart the hand comes back to within this of level, rad, in at most this long, s. */
const HOME = { tilt: 0.005, time: 1 };

/** What one try at a lesson reads, and whether that is a reading worth noting. */
export class Meter {
  note: Note = { value: 0 };
  /** What must happen before the reading counts. Undefined once it does. */
  waitsFor: string | undefined = 'Setting up…';

  private lastSwingTime = -Infinity;
  private handIsHome = false;
  /** The platform's, in the frame before. */
  private angle = 0;

  /** @param askedAtTick The newest frame's count when the host was asked to set the try up. */
  constructor(
    private readonly lesson: Lesson,
    private readonly askedAtTick: number,
  ) {}

  follow(frame: Frame, history: History): void {
    const snapshot = frame.snapshot as StackSnapshot | undefined;
    // A frame of the try before may still be on its way.
    if (!snapshot || Math.round(snapshot.time / TICK_S) > frame.ticks - this.askedAtTick) return;
    const { moment, reading } = this.lesson;
    const value = Math.abs(history.values[reading.column]) * reading.scale;
    if (moment === 'swing') return this.followSwing(value, snapshot.time, history.recent.tilt_rad);
    this.note = { value };
    this.waitsFor =
      moment === 'level' ? whyNotLevel(snapshot) : whyNotGivenWay(snapshot, this.angle);
    this.angle = snapshot.platform.angle;
  }

  /** Nobody can swing and press a button at once, so it keeps the peak of the last swing. */
  private followSwing(damping: number, time: number, tilts: Float64Array): void {
    if (this.note.speed === undefined) this.waitsFor = 'Swing the platform.';
    if (time <= WINDOW_S) return;
    const [before, now] = [tilts.at(-1 - WINDOW_TICKS) ?? 0, tilts.at(-1) ?? 0];
    this.handIsHome ||= Math.abs(before) < HOME.tilt || time > HOME.time;
    const speed = Math.abs(now - before) / WINDOW_S;
    if (!this.handIsHome || speed < SLOWEST_SWING) return;
    const isNewSwing = Math.abs(time - this.lastSwingTime) > REST_S;
    this.lastSwingTime = time;
    if (isNewSwing || speed > (this.note.speed ?? 0)) this.note = { value: damping * speed, speed };
    this.waitsFor = undefined;
  }
}

function whyNotLevel({ time, gaveWay, platform }: StackSnapshot): string | undefined {
  if (time <= WINDOW_S) return 'Setting up…';
  if (gaveWay) return 'The block has slid from its place. Press Restart.';
  return Math.abs(platform.angle) > LEVEL ? 'Bring the platform level.' : undefined;
}

function whyNotGivenWay({ gaveWay, platform }: StackSnapshot, before: number): string | undefined {
  if (gaveWay) return undefined;
  const isTurning = Math.abs(platform.angle - before) > LEAST_TURN;
  return isTurning
    ? 'The platform turns gently. Keep holding.'
    : 'Nothing has given way yet. Tilt further.';
}
