import type { Footing } from './game/footing.ts';
import { clamp } from './maths.ts';

/** From one ridge of a kerb to the next, m. */
const KERB_PITCH = 2;

/** A vibration motor cannot follow pulses faster than this, Hz. */
const FASTEST_PULSE = 11;

/** Nothing slower than this is felt, m/s. */
const FAINTEST = 0.2;

/** A touch between cars is felt fully from this closing speed, m/s, and fades over this time, s. */
const HARD_KNOCK = 4;
const KNOCK_S = 0.25;

/** Grass is a steady shake, a kerb is a pulse for each ridge, and a touch is one burst. */
export class Vibration {
  /** From 0 to 1. */
  level = NaN;

  private ridges = 0;
  private knock = 0;

  constructor(
    private readonly race: { readonly player: Footing; readonly knock: number },
    private readonly dt: number,
  ) {}

  step(): void {
    const { race, dt } = this;
    const { onGrass, onKerb, car } = race.player;
    const { speed } = car;
    this.ridges = (this.ridges + dt * Math.min(speed / KERB_PITCH, FASTEST_PULSE)) % 1;
    const knock = clamp((race.knock - FAINTEST) / (HARD_KNOCK - FAINTEST), 0, 1);
    this.knock = Math.max(this.knock - dt / KNOCK_S, knock);
    const grass = onGrass * (0.35 + 0.65 * Math.min(speed / 25, 1));
    const kerb = Math.min(1, 2 * onKerb) * (this.ridges < 0.5 ? 0.7 : 0.15);
    const moving = clamp((speed - FAINTEST) / (2 - FAINTEST), 0, 1);
    this.level = Math.max(moving * Math.max(grass, kerb), this.knock);
  }
}
