import type { Channel } from '../../../core/device.ts';
import { createFeel } from '../../../core/feel.ts';
import { SafetyStage, STALE_READING_S } from '../../../haptics/safety.ts';
import { problem } from './errors.ts';

/** An armed safety stage for one channel, in a loop whose timer may be slower than a tick. */
export class TimedStage {
  readonly wanted = createFeel();
  readonly stage: SafetyStage;

  private passes = 0;

  constructor(channel: Channel) {
    this.stage = new SafetyStage([{ channel, wanted: this.wanted }]);
    this.stage.arm();
  }

  /** Throws if this program was held up for so long that the board cut the force by itself. */
  checkTime(elapsedMs: number): void {
    if (elapsedMs - this.passes > 1000 * STALE_READING_S) throw problem('link-stalled');
  }

  /** Passes `wanted` once for each millisecond that has gone by. The stage may disarm itself. */
  pass(elapsedMs: number): void {
    this.checkTime(elapsedMs);
    do this.stage.pass(0);
    while (++this.passes < elapsedMs);
  }
}
