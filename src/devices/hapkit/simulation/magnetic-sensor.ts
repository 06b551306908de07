import { maths } from '../../../core/maths/index.ts';
import type { Random } from '../../../core/random.ts';

/** The 10-bit reading ramps up from this, and snaps back once per half turn of the motor. */
const LOWEST_READING = 48;
const HIGHEST_READING = 1023;
const MIDDLE_READING = 511;
export const COUNTS_PER_WRAP = 920;

/** One wrap in this many is caught half-way, and gives a reading from the middle of the range. */
const WRAPS_PER_STRAY = 8;

/** The time constant of the sensor's output, s. It is not known, so tests run up to the slowest. */
export const SENSOR_LAG_S = 100e-6;
export const SLOWEST_SENSOR_LAG_S = 200e-6;

/** The ADC samples every 0.1 ms, and the sensor holds each angle for 0.32 ms. Both are in slices. */
const SLICE_S = 20e-6;
const SLICES_PER_SAMPLE = 5;
const SLICES_PER_HOLD = 16;
export const SENSOR_HOLD_S = SLICES_PER_HOLD * SLICE_S;

/** Of ±1 count and of rounding together, rms. */
export const SENSOR_NOISE_COUNTS = Math.sqrt(2 / 3 + 1 / 12);

/**
 * The Hapkit's magnetoresistive sensor: a noisy sawtooth of the motor's angle. It is digital
 * inside, so it holds each angle for a while, and its analogue output follows through one pole.
 */
export class MagneticSensor {
  private readonly phase: number;
  private readonly lowest: number;
  /** What is left of a step in the output after 0 to 5 slices: e^(−t/τ). */
  private readonly decay = new Float64Array(SLICES_PER_SAMPLE + 1);
  private started = false;
  private lastCounts = 0;
  private slicesToUpdate = SLICES_PER_HOLD;
  private held = 0;
  private output = 0.5;

  /** @param lag The time constant of its output, s. */
  constructor(
    private readonly random: Random,
    private readonly countsPerWrap = COUNTS_PER_WRAP,
    lag = SENSOR_LAG_S,
  ) {
    this.phase = random.bits() % countsPerWrap;
    this.lowest = Math.min(LOWEST_READING, (HIGHEST_READING + 1 - countsPerWrap) >> 1);
    for (let slices = 0; slices <= SLICES_PER_SAMPLE; slices++) {
      this.decay[slices] = lag > 0 ? maths.exp((-slices * SLICE_S) / lag) : 0;
    }
  }

  /** What the ADC would read with no noise, with the handle at rest `counts` from its centre. */
  cleanReading(counts: number): number {
    const { countsPerWrap } = this;
    const turned = counts + this.phase;
    return this.lowest + turned - Math.floor(turned / countsPerWrap) * countsPerWrap;
  }

  /** What the ADC reads 0.1 ms after the last call: the output ±1 count, or a stray at a wrap. */
  sample(counts: number): number {
    if (!this.started) {
      this.started = true;
      this.lastCounts = counts;
      this.output = this.held = this.cleanReading(counts);
    }
    const before = this.held;
    let slices = SLICES_PER_SAMPLE;
    if (this.slicesToUpdate <= slices) {
      const moved = ((counts - this.lastCounts) * this.slicesToUpdate) / SLICES_PER_SAMPLE;
      this.settle(this.slicesToUpdate);
      this.held = this.cleanReading(this.lastCounts + (Math.floor(moved + 0.5) | 0));
      slices -= this.slicesToUpdate;
      this.slicesToUpdate = SLICES_PER_HOLD;
    }
    this.settle(slices);
    this.slicesToUpdate -= slices;
    this.lastCounts = counts;

    const wrapped = 2 * Math.abs(this.held - before) > this.countsPerWrap;
    if (wrapped && this.random.bits() % WRAPS_PER_STRAY === 0) {
      return this.lowest + (this.random.bits() % this.countsPerWrap);
    }
    return (Math.floor(this.output + 0.5) | 0) + (this.random.bits() % 3) - 1;
  }

  private settle(slices: number): void {
    this.output = this.held + (this.output - this.held) * this.decay[slices];
  }
}

/** A larger step between samples is the output snapping back: a handle would need over 7 m/s. */
const SNAP_STEP = 128;
/** A larger step may be the start or the tail of a snap. This is 0.12 mm at the handle. */
const CALM_STEP = 6;
/** A snap is over after this many calm steps in a row. */
const CALM_SAMPLES = 3;
/** The speed is in 1/64 counts a sample, through a pole of 8 samples. */
const SPEED_BITS = 6;
const SPEED_POLE_BITS = 3;
/** Coasting ends after this many samples. The slowest snap takes 14. */
const MAX_COAST_SAMPLES = 15;

/**
 * Turns sawtooth readings into a count that never jumps, as the firmware's interrupt does. While
 * the output snaps back its readings mean nothing, so the position coasts at its last speed. When
 * the output has settled, the nearest wrap is taken. Up to 7 m/s, all but `counts` fits in 16 bits.
 */
export class Unwrapper {
  /** Since the start. */
  wraps = 0;

  private lastSample: number;
  private lastStep = 0;
  private calmNeeded = 0;
  private skipped = 0;
  private speed = 0;
  private coasted = 0;

  constructor(
    /** The last reading that was believed. */
    public lastReading: number,
    /** Counts from the centre, at that reading. */
    public counts: number,
    public countsPerWrap = COUNTS_PER_WRAP,
  ) {
    this.lastSample = lastReading;
  }

  /** Counts to add for the coasting since the last reading that was believed. */
  get coast(): number {
    return (this.coasted + (1 << (SPEED_BITS - 1))) >> SPEED_BITS;
  }

  add(sample: number): void {
    const { lastSample, lastStep } = this;
    const step = sample - lastSample;
    this.lastSample = sample;
    this.lastStep = step;
    // A snap's tail heads for the nearer end of the range. The handle is moving away from that end.
    const isTail = this.calmNeeded > 0 && (sample > MIDDLE_READING ? step : -step) > CALM_STEP;
    if (isTail || Math.abs(step) > SNAP_STEP) this.calmNeeded = CALM_SAMPLES;
    else if (this.calmNeeded > 1) this.calmNeeded--;
    else {
      // A step that is not calm is believed one sample late, when it is clear that no snap began.
      const isCalm = Math.abs(step) <= CALM_STEP;
      // The speed is one sample behind, and starts afresh after a snap, so no snap gets into it.
      if (this.calmNeeded > 0) this.speed = this.lastStep = 0;
      else this.speed += ((lastStep << SPEED_BITS) - this.speed) >> SPEED_POLE_BITS;
      this.believe(isCalm ? sample : lastSample);
      this.calmNeeded = 0;
      if (isCalm) return;
    }
    if (this.skipped === MAX_COAST_SAMPLES) return;
    this.skipped++;
    this.coasted += this.speed;
  }

  private believe(sample: number): void {
    const step = sample - this.lastReading;
    const half = this.countsPerWrap >> 1;
    const turn = step < -half ? 1 : step > half ? -1 : 0;
    this.wraps += turn;
    this.counts += step + turn * this.countsPerWrap;
    this.lastReading = sample;
    this.skipped = this.coasted = 0;
  }
}
