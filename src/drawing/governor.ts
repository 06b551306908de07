/** Makes the drawing give way when frames are slow or the force loop loses ticks. */

/** Shares of the full resolution, along each side. Each has about two thirds of the pixels of the last. */
const DETAILS = [1, 0.8, 0.64, 0.5];

/** At least this many frames are judged together, over at least this long, ms. */
const WINDOW = { frames: 4, ms: 750 };

/** Frames a second. Between the two, nothing changes. */
const SLOW = 40;
const SMOOTH = 48;

/** The least detail must be this much faster than the most, or the pixels are not what is slow. */
const LEAST_GAIN = 1.15;

/** Windows without trouble before a step back up. A step that fails makes the next wait longer. */
const PATIENCE = { first: 4, growth: 4, most: 256 };

/** While the force loop is spared, pictures are at least two frames and this far apart, ms. */
const SPARING_MS = 30;

function isAbout(rate: number, other: number): boolean {
  return rate < LEAST_GAIN * other && other < LEAST_GAIN * rate;
}

export class Governor {
  private level = 0;
  private isSparing = false;
  private gapsMs: number[] = [];
  private lastMs: number | undefined;
  private lateTicks = Infinity;
  private isLate = false;
  private wasLate = false;
  /** The frame rate at full detail when that was too slow, and one that less detail did not better. */
  private rateAtFull = 0;
  private hopelessRate = 0;
  private calmWindows = 0;
  private patience = PATIENCE.first;
  private isOnTrial = false;
  private pictureMs = -Infinity;

  /** The share of the full resolution to draw at. */
  get detail(): number {
    return DETAILS[this.level];
  }

  /**
   * Call it for each frame of the display, with the force loop's count of lost ticks if that is
   * known. It says whether this frame is to have a picture.
   */
  admit(nowMs: number, lateTicks = Infinity): boolean {
    const { gapsMs, lastMs = nowMs } = this;
    gapsMs.push(nowMs - lastMs);
    this.isLate ||= lateTicks > this.lateTicks && lateTicks < Infinity;
    [this.lastMs, this.lateTicks] = [nowMs, lateTicks];
    // Without the longest, which may be a scene that loads or a tab that was hidden.
    const windowMs = gapsMs.reduce((sum, gap) => sum + gap) - Math.max(...gapsMs);
    if (gapsMs.length >= WINDOW.frames && windowMs >= WINDOW.ms) {
      this.judge((1000 * (gapsMs.length - 1)) / windowMs, this.isLate);
      [this.gapsMs, this.isLate] = [[], false];
    }
    const isSoon = lastMs === this.pictureMs || nowMs - this.pictureMs < SPARING_MS;
    if (this.isSparing && isSoon) return false;
    this.pictureMs = nowMs;
    return true;
  }

  private judge(rate: number, isLate: boolean): void {
    // One stall says nothing about the drawing.
    const keepsLosing = isLate && this.wasLate;
    const isHopeless = isAbout(rate, this.hopelessRate);
    this.wasLate = isLate;
    if (keepsLosing || (rate < SLOW && !isHopeless)) this.giveWay(rate, keepsLosing);
    else if (isLate || (rate < SMOOTH && !isHopeless)) this.calmWindows = 0;
    else if (++this.calmWindows >= this.patience) this.recover();
  }

  private giveWay(rate: number, keepsLosing: boolean): void {
    if (this.isOnTrial) this.patience = Math.min(PATIENCE.growth * this.patience, PATIENCE.most);
    [this.isOnTrial, this.calmWindows] = [false, 0];
    this.isSparing ||= keepsLosing;
    if (this.level === 0) this.rateAtFull = rate;
    if (this.level < DETAILS.length - 1) this.level++;
    else if (!keepsLosing && isAbout(rate, this.rateAtFull)) {
      // So it is with a display of 30 Hz, or a browser that saves its battery.
      [this.level, this.hopelessRate] = [0, rate];
    }
  }

  private recover(): void {
    // The last step up has held.
    if (this.isOnTrial) this.patience = PATIENCE.first;
    this.isOnTrial = this.isSparing || this.level > 0;
    this.calmWindows = 0;
    if (this.isSparing) this.isSparing = false;
    else this.level = Math.max(0, this.level - 1);
  }
}
