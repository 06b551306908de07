import { FEEL, KICK, MAX_KICKS, type Feel } from '../core/feel.ts';
import { maths } from '../core/maths/index.ts';
import { scalar } from '../core/scalar.ts';

/** Plays the kicks of a stream of Feels, each one once however often it is sent. */
export class KickPlayer {
  /** Each slot's waveform now, from −1 to 1. Times the slot's force, it is the kick. */
  readonly wave = new Float64Array(MAX_KICKS);
  /** Periods since each slot's kick began. */
  readonly age = new Float64Array(MAX_KICKS);
  private readonly ids = new Float64Array(MAX_KICKS);

  /** @param period The usual time between calls to `advance`, s. */
  constructor(private readonly period: number) {}

  advance(feel: Feel, { value: periods } = scalar(1)): void {
    for (let slot = 0; slot < MAX_KICKS; slot++) {
      const at = FEEL.kicks + slot * KICK.size;
      const id = feel[at + KICK.id];
      this.age[slot] = id !== 0 && id === this.ids[slot] ? this.age[slot] + periods : 0;
      this.ids[slot] = id;
      this.wave[slot] = 0;
      if (id !== 0) this.play(feel, slot);
    }
  }

  /** A method of its own, since V8 inlines no call in a branch that is seldom taken. */
  private play(feel: Feel, slot: number): void {
    const at = FEEL.kicks + slot * KICK.size;
    const time = this.age[slot] * this.period;
    const frequency = feel[at + KICK.frequency];
    const carrier = maths.sin(2 * Math.PI * frequency * time);
    this.wave[slot] = maths.exp(-time / feel[at + KICK.decayTime]) * (frequency > 0 ? carrier : 1);
  }
}
