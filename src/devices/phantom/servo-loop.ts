import { messageOf } from '../../core/errors.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { checkErrors } from './hd-errors.ts';
import { HdFrames } from './hd-frames.ts';
import { HD, type Hdapi } from './hdapi.ts';
import type { ServoListener } from './servo-link.ts';

/** Zero is sent this many times, so that it has left for the device before the scheduler stops. */
const LAST_FRAMES = 3;

/** The scheduler is checked this often. Several silences in a row mean that it has died. */
export const WATCH_MS = 50;
const MAX_SILENCES = 4;

/** The first call may take this many checks longer, while the library starts the device. */
const STARTING_SILENCES = 100;

const NO_FORCE = new Float64Array(3);

/**
 * Holds a Phantom, from opening it to letting it go at zero force. While the scheduler runs, the
 * device is called only from the scheduler's callback, as the vendor asks.
 */
export class ServoLoop {
  isEnding = false;

  private frames: HdFrames | undefined;
  private silences = 0;
  private lastFrames = 0;
  private onSilence: (() => void) | undefined;

  constructor(
    private readonly dimensions: 2 | 3,
    private readonly engine: ServoListener,
    private readonly nowMs: () => number,
  ) {}

  /** Resolves once the device is released. @param name Null means the default device. */
  async hold(hd: Hdapi, name: string | null): Promise<void> {
    const handle = hd.initDevice(name);
    checkErrors(hd);
    if (handle === HD.INVALID_HANDLE) throw new Error('no device was found');
    await this.serve(hd, handle).catch((error: unknown) => this.end(error));
    this.onSilence = undefined;
    await hd.stopScheduler();
    hd.disable(HD.FORCE_OUTPUT);
    hd.disableDevice(handle);
  }

  /** @param command Laid out as `COMMAND`. */
  accept(command: Float64Array): void {
    this.frames?.accept(command);
  }

  /** Call it every `WATCH_MS`. */
  watch(): void {
    if (++this.silences >= MAX_SILENCES) this.onSilence?.();
  }

  /** Starts the shutdown. Only the first problem is told. */
  end(problem?: unknown): void {
    if (this.isEnding) return;
    this.isEnding = true;
    if (problem !== undefined) this.engine.onMessage({ problem: messageOf(problem) });
  }

  /** Resolves when the last force is zero. */
  private serve(hd: Hdapi, handle: number): Promise<void> {
    return new Promise((resolve) => {
      this.silences = -STARTING_SILENCES;
      this.onSilence = () => {
        this.end('the OpenHaptics scheduler stopped calling');
        resolve();
        // No callback is left to do this in, and stopping such a scheduler may hang.
        renderNoForce(hd, handle);
      };
      hd.schedule(() => {
        this.silences = 0;
        if (!this.isEnding) this.render(hd, handle);
        else {
          renderNoForce(hd, handle);
          if (++this.lastFrames === LAST_FRAMES) resolve();
        }
        return this.lastFrames < LAST_FRAMES;
      });
      hd.setSchedulerRate(TICKS_PER_SECOND);
      hd.startScheduler();
      checkErrors(hd);
    });
  }

  /** It never throws: that would end the callback, and leave the last force on. */
  private render(hd: Hdapi, handle: number): void {
    try {
      hd.beginFrame(handle);
      try {
        this.frames ??= new HdFrames(hd, this.dimensions, this.engine);
        this.frames.render(this.nowMs());
      } catch (error) {
        hd.setDoublev(HD.CURRENT_FORCE, NO_FORCE);
        throw error;
      } finally {
        hd.endFrame(handle);
      }
      this.frames.report();
    } catch (error) {
      this.end(error);
    }
  }
}

function renderNoForce(hd: Hdapi, handle: number): void {
  hd.beginFrame(handle);
  hd.setDoublev(HD.CURRENT_FORCE, NO_FORCE);
  hd.endFrame(handle);
}
