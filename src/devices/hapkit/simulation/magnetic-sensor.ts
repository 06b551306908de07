import type { Random } from '../../../core/random.ts';

/** The 10-bit reading ramps up from this, and snaps back once per half turn of the motor. */
const LOWEST_READING = 48;
const HIGHEST_READING = 1023;
export const COUNTS_PER_WRAP = 920;

/** One wrap in this many is caught half-way, and gives a reading from the middle of the range. */
const WRAPS_PER_STRAY = 8;

/** The Hapkit's magnetoresistive sensor: a noisy sawtooth of the motor's angle. */
export class MagneticSensor {
  private readonly phase: number;
  private readonly lowest: number;
  private lastTooth: number | undefined;

  constructor(
    private readonly random: Random,
    private readonly countsPerWrap = COUNTS_PER_WRAP,
  ) {
    this.phase = random.bits() % countsPerWrap;
    this.lowest = Math.min(LOWEST_READING, (HIGHEST_READING + 1 - countsPerWrap) >> 1);
  }

  /** What the ADC would read with no noise, with the handle `counts` from its centre. */
  cleanReading(counts: number): number {
    const { countsPerWrap } = this;
    const turned = counts + this.phase;
    return this.lowest + turned - Math.floor(turned / countsPerWrap) * countsPerWrap;
  }

  /** What the ADC reads: the clean reading ±1 count, or a stray one at a wrap. */
  sample(counts: number): number {
    const tooth = Math.floor((counts + this.phase) / this.countsPerWrap) | 0;
    const wrapped = this.lastTooth !== undefined && tooth !== this.lastTooth;
    this.lastTooth = tooth;
    if (wrapped && this.random.bits() % WRAPS_PER_STRAY === 0) {
      return this.lowest + (this.random.bits() % this.countsPerWrap);
    }
    return this.cleanReading(counts) + (this.random.bits() % 3) - 1;
  }
}

/** At 10,000 samples a second this is over 4 m/s at the handle, so a larger step is a stray. */
const LARGEST_STEP = 24;

/** Each skipped sample allows this much more: a real jump gets in, and a slow snap back does not. */
const STEP_PER_SKIP = 48;

/** Turns sawtooth readings into a count that never jumps, by taking the nearest wrap. */
export class Unwrapper {
  private skipped = 0;

  constructor(
    public lastReading: number,
    /** Counts from the centre. */
    public counts: number,
    public countsPerWrap = COUNTS_PER_WRAP,
  ) {}

  add(reading: number): void {
    let step = reading - this.lastReading;
    if (step > this.countsPerWrap / 2) step -= this.countsPerWrap;
    else if (step < -this.countsPerWrap / 2) step += this.countsPerWrap;
    if (Math.abs(step) > LARGEST_STEP + STEP_PER_SKIP * this.skipped++) return;
    this.skipped = 0;
    this.lastReading = reading;
    this.counts += step;
  }
}
