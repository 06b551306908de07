export interface Handle {
  /** m */
  readonly position: number;
}

/** Tells how long a handle has been at rest. It uses positions, since a sensor's speed is noisy. */
export class Rest {
  /** For how many ticks the positions have fitted in one band, up to `dwellTicks`. */
  ticks = 0;

  private readonly positions: Float64Array;
  private count = 0;

  /** @param band Its width, m. */
  constructor(
    readonly dwellTicks: number,
    private readonly band: number,
  ) {
    this.positions = new Float64Array(dwellTicks + 1);
  }

  get isComplete(): boolean {
    return this.ticks === this.dwellTicks;
  }

  add({ position }: Handle): void {
    const { positions } = this;
    const newest = this.count++;
    positions[newest % positions.length] = position;
    const most = Math.min(newest, this.dwellTicks);
    let lowest = position;
    let highest = position;
    for (this.ticks = 0; this.ticks < most; this.ticks++) {
      const earlier = positions[(newest - this.ticks - 1) % positions.length];
      lowest = Math.min(lowest, earlier);
      highest = Math.max(highest, earlier);
      if (highest - lowest > this.band) break;
    }
  }

  forget(): void {
    this.ticks = this.count = 0;
  }
}
