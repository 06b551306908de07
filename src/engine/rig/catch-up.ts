import { READING, type Channel } from '../../core/device.ts';

/** Positions and velocities come first in a reading. */
const MOTION_SLOTS = READING.force;

/** Fills in the readings of the ticks that a late wake-up missed, on a straight line. */
export class ReadingInterpolator {
  private readonly readings: readonly Float64Array[];
  private readonly shown: Float64Array;
  private readonly newest: Float64Array;

  constructor(channels: readonly Channel[]) {
    this.readings = channels
      .filter(({ spec }) => spec.kind === 'motion')
      .map((each) => each.reading);
    this.shown = new Float64Array(this.readings.length * MOTION_SLOTS);
    this.newest = new Float64Array(this.shown.length);
  }

  /** Call these just before and just after the devices are read. */
  keepStart(): void {
    this.copyInto(this.shown);
  }

  keepEnd(): void {
    this.copyInto(this.newest);
  }

  /** Moves each reading on by one of the `ticksDue` that are left. The last is the true one. */
  advance(ticksDue: number): void {
    const { readings, shown, newest } = this;
    for (let at = 0; at < shown.length; at++) {
      shown[at] = newest[at] - ((newest[at] - shown[at]) * (ticksDue - 1)) / ticksDue;
      readings[Math.floor(at / MOTION_SLOTS)][at % MOTION_SLOTS] = shown[at];
    }
  }

  private copyInto(target: Float64Array): void {
    for (let at = 0; at < target.length; at++) {
      target[at] = this.readings[Math.floor(at / MOTION_SLOTS)][at % MOTION_SLOTS];
    }
  }
}
