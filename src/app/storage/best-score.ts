import { formatAddress, type Address } from '../shell/address.ts';
import { BEST_SCORES } from './stored-formats.ts';
import { Stored } from './stored.ts';

/** Keeps the best score of games that a person played alone, for each set of parameters. */
export class BestScore {
  /** Whether the game that is running has beaten the best before it. */
  beaten = false;

  private assisted = true;

  constructor(readonly stored = new Stored(BEST_SCORES)) {}

  of(address: Address): number {
    return this.stored.value[keyOf(address)] ?? 0;
  }

  /** Call it with every frame's score. A score of 0 is a new game. */
  follow(address: Address, score: number, byPerson: boolean): void {
    if (score === 0) this.assisted = this.beaten = false;
    this.assisted ||= !byPerson;
    if (this.assisted || !(score > this.of(address))) return;
    this.beaten = true;
    const key = keyOf(address);
    this.stored.update((best) => ({ ...best, [key]: Math.max(score, best[key] ?? 0) }));
  }
}

function keyOf({ scene, overrides }: Address): string {
  return formatAddress({ scene, overrides, rig: {} });
}
