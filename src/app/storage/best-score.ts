import { formatAddress, type Address } from '../shell/address.ts';
import { BEST_SCORES } from './stored-formats.ts';
import { Stored } from './stored.ts';

/** A scene and its parameters. Each has a best score of its own. */
export type SetUp = Pick<Address, 'scene' | 'overrides'>;

/** A restart shows a few frames after it was asked for, so nothing is said of a game this soon. */
const SETTLING_FRAMES = 5;

/** Keeps the best score of games that a person played alone, and on one set-up. */
export class BestScore {
  /** The set-up on which this game began to score, and that of the newest frame. */
  private playedOn = '';
  private shownOn = '';
  private score = 0;
  private hasBeaten = false;
  private spoiled: { by: 'autopilot' | 'change'; frames: number } | undefined;

  constructor(readonly stored = new Stored(BEST_SCORES)) {}

  /** Whether this game counts, and has beaten the best of the set-up that is now chosen. */
  get beaten(): boolean {
    return this.hasBeaten && !this.spoiled && this.shownOn === this.playedOn;
  }

  /** Tells the player why this game no longer counts. */
  get warning(): string | undefined {
    if (!this.spoiled || this.spoiled.frames < SETTLING_FRAMES) return undefined;
    const why = this.spoiled.by === 'change' ? 'A parameter changed' : 'The autopilot played';
    return `${why}, so this game no longer counts for a best score. Restart for one that does.`;
  }

  of(setUp: SetUp): number {
    return this.stored.value[keyOf(setUp)] ?? 0;
  }

  /**
   * Call it with every frame's score, and the set-up that the frame was made on. A score of 0 is a
   * new game. A game `standsStill` while it is paused or over, and no change can spoil it then.
   */
  follow(setUp: SetUp, score: number, byPerson: boolean, standsStill = false): void {
    const key = (this.shownOn = keyOf(setUp));
    const wasPlayed = !standsStill || score !== this.score;
    this.score = score;
    if (score === 0) {
      [this.playedOn, this.hasBeaten] = [key, false];
      this.spoiled = byPerson ? undefined : { by: 'autopilot', frames: 0 };
    } else if (this.spoiled) this.spoiled.frames++;
    else if (wasPlayed) {
      if (!byPerson) this.spoiled = { by: 'autopilot', frames: 0 };
      else if (key !== this.playedOn) this.spoiled = { by: 'change', frames: 0 };
      else this.keep(key, score);
    }
  }

  private keep(key: string, score: number): void {
    if (!(score > (this.stored.value[key] ?? 0))) return;
    this.hasBeaten = true;
    this.stored.update((best) => ({ ...best, [key]: Math.max(score, best[key] ?? 0) }));
  }
}

function keyOf({ scene, overrides }: SetUp): string {
  return formatAddress({ scene, overrides, rig: {} });
}
