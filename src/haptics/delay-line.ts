/** Holds frames back for a whole number of ticks, as a link does. */
export class DelayLine {
  private readonly frames: Float64Array[];
  private next = 0;

  constructor(ticks: number, frameSize: number) {
    this.frames = Array.from({ length: ticks + 1 }, () => new Float64Array(frameSize));
  }

  /** Makes it as if `frame` had always been sent. */
  fill(frame: Float64Array): void {
    for (const held of this.frames) held.set(frame);
  }

  /** Takes this tick's frame, and returns the one that arrives now. It is valid for one tick. */
  pass(frame: Float64Array): Float64Array {
    this.frames[this.next].set(frame);
    if (++this.next === this.frames.length) this.next = 0;
    return this.frames[this.next];
  }
}
