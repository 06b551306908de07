import { nearestOnLoop } from '../maths.ts';

export const SECTORS = 3;

export interface TimedLap {
  /** s */
  readonly time: number;
  /** It had a short cut in it, and does not count. */
  readonly cut: boolean;
}

/** A car after a step: its distance along the centre line, m, and its speed, m/s. */
interface Move {
  readonly station: number;
  readonly speed: number;
  readonly onRoad: boolean;
}

/**
 * Times laps and sectors by the distance made good along the track, so that reversing over the
 * line earns nothing. A lap is void if leaving the road got the car further than it drove.
 */
export class LapTimer {
  /** From the start line, over all laps, m. It is negative on the grid. */
  progress = 0;
  /** The times of the laps that count, and of their sectors, s. */
  readonly lapTimes: number[] = [];
  readonly sectorTimes: number[][] = [];
  /** Every lap that has ended, void ones too. */
  readonly laps: TimedLap[] = [];
  /** This lap's sectors so far, s. */
  sectors: number[] = [];
  voidLaps = 0;
  /** Whether this lap has a short cut in it. */
  cut = false;
  /** s */
  offTrack = 0;
  /** Since the start, s. */
  time = 0;
  /** The `progress` at which the car was last on the road. */
  lastOnRoad = 0;

  private lapStart = 0;
  private sectorStart = 0;
  /** How many sector lines have been crossed, the start line included. */
  private lines = 0;
  private drivenOffRoad = 0;

  /** @param slack What a trip off the road may gain before it is a short cut, m. */
  constructor(
    private readonly length: number,
    private readonly slack: number,
    start: number,
    private readonly dt: number,
  ) {
    this.progress = this.lastOnRoad = start;
  }

  /** This lap so far, s. */
  get lapTime(): number {
    return this.lines > 0 ? this.time - this.lapStart : 0;
  }

  step({ station, speed, onRoad }: Move): void {
    const before = this.progress;
    this.time += this.dt;
    this.progress += nearestOnLoop(station - before, this.length);
    if (!onRoad || this.drivenOffRoad > 0) this.drivenOffRoad += speed * this.dt;
    const line = (this.lines * this.length) / SECTORS;
    const crossed = this.progress >= line;
    if (this.drivenOffRoad > 0 && (onRoad || crossed)) {
      this.cut ||= this.progress - this.lastOnRoad > this.drivenOffRoad + this.slack;
    }
    if (onRoad) {
      this.lastOnRoad = this.progress;
      this.drivenOffRoad = 0;
    } else this.offTrack += this.dt;
    if (!crossed) return;
    const since = before < line ? (this.progress - line) / (this.progress - before) : 1;
    this.cross(this.time - since * this.dt);
  }

  /** The car has been put back where it left the road. */
  rejoin(): void {
    this.progress = this.lastOnRoad;
    this.drivenOffRoad = 0;
  }

  private cross(time: number): void {
    if (this.lines > 0) this.sectors.push(time - this.sectorStart);
    this.sectorStart = time;
    if (this.lines++ % SECTORS !== 0) return;
    if (this.lines > 1) this.laps.push({ time: time - this.lapStart, cut: this.cut });
    if (this.cut) this.voidLaps++;
    else if (this.sectors.length > 0) {
      this.lapTimes.push(time - this.lapStart);
      this.sectorTimes.push(this.sectors);
    }
    this.sectors = [];
    this.cut = false;
    this.lapStart = time;
  }
}
