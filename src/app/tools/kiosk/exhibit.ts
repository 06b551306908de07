import { TICK_S } from '../../../core/time.ts';
import type { KioskSettings } from './settings.ts';
import type { VisitLog } from './visit-log.ts';
import type { Given, VisitRef } from './visits.ts';

export type Phase =
  | 'attract'
  | 'howTo'
  | 'zeroing'
  | 'countdown'
  | 'starting'
  | 'turn'
  | 'name'
  | 'survey'
  | 'board';

export interface GameState {
  readonly ticks: number;
  readonly results: Readonly<Record<string, unknown>>;
  readonly over: boolean;
  readonly armed: boolean;
  readonly fault?: string;
}

/** The scene and its devices, as an exhibit needs them. */
export interface ExhibitHardware {
  /** Undefined while there is none. */
  readonly game: GameState | undefined;
  /** Ends the force and any prompt, and has the autopilot play on a simulated device. */
  demonstrate(): void;
  /** Opens the scene and its view afresh, so that nothing of the last visitor's is left in them. */
  renew(): void;
  /** Has the visitor set the zero of each real device. Resolves to whether that worked. */
  setZeros(): Promise<boolean>;
  /** Starts a new game for the visitor, armed. It does nothing more once `signal` has aborted. */
  begin(signal: AbortSignal): Promise<void>;
  stop(): void;
}

/** How long each phase lasts when nobody does anything, s. The turn has its own clock. */
const PATIENCE_S: Record<Phase, number> = {
  attract: Infinity,
  howTo: 40,
  zeroing: 90,
  countdown: 3,
  starting: 20,
  turn: Infinity,
  name: 30,
  survey: 60,
  board: 15,
};

/** Takes one visitor after another through a turn. Only a turn ever has force. */
export class Exhibit {
  phase: Phase = 'attract';
  /** Whether this phase came straight after the turn, while the visitor may still be playing. */
  followsTurn = false;
  /** This visitor's entry in the log, once their turn has ended. */
  visit: VisitRef | undefined;
  /** Why this visitor's turn was cut short. */
  fault: string | undefined;

  /** The scene's own words for how this visitor's game ended. */
  headline: string | undefined;

  private waited = 0;
  private startTick = 0;
  private last: GameState | undefined;
  /** Aborts when its phase ends, so that a late promise changes nothing. */
  private current = new AbortController();

  constructor(
    private readonly hardware: ExhibitHardware,
    private readonly log: VisitLog,
    private readonly settings: KioskSettings,
  ) {
    hardware.demonstrate();
  }

  /** Of the turn in simulated time, so that a slow computer costs no score; or else of the phase. */
  get secondsLeft(): number {
    if (this.phase !== 'turn') return PATIENCE_S[this.phase] - this.waited;
    return this.settings.turn - ((this.last?.ticks ?? this.startTick) - this.startTick) * TICK_S;
  }

  /** Someone moved a handle, or pressed a key or the screen. */
  touch(): void {
    if (this.phase === 'attract') this.enter('howTo');
    else if (this.isAsking) this.waited = 0;
  }

  start(): void {
    if (this.phase !== 'howTo') return;
    const { signal } = this.enter('zeroing');
    void this.hardware.setZeros().then((worked) => {
      if (!signal.aborted) this.enter(worked ? 'countdown' : 'howTo');
    });
  }

  /** The visitor ends their turn early. It keeps the score that it has so far. */
  quit(): void {
    if (this.phase === 'turn') this.endTurn();
  }

  /** Call it with each letter and each answer, since the visitor may walk away after any of them. */
  keep(given: Given): void {
    if (!this.isAsking || !this.visit) return;
    this.log.amend(this.visit, given);
    this.waited = 0;
  }

  /** The visitor has finished with this card. */
  finish(card: 'name' | 'survey'): void {
    if (this.phase !== card) return;
    this.enter(card === 'name' && this.settings.survey ? 'survey' : 'board');
  }

  /** The kiosk is being left or reloaded. A turn keeps the score that it has so far. */
  close(): void {
    if (this.phase === 'turn') {
      this.fault = 'The kiosk was closed.';
      this.endTurn();
    }
    this.enter('attract');
    this.visit = this.fault = this.headline = undefined;
    this.hardware.demonstrate();
  }

  /** Makes ready for the next visitor, from any phase. */
  reset(): void {
    this.close();
    this.hardware.renew();
  }

  /** Call it several times a second, with the real time that has passed, s. */
  advance(elapsed: number): void {
    const { game } = this.hardware;
    this.waited += elapsed;
    if (this.phase === 'turn') this.followTurn(game);
    else if (game?.armed && this.phase !== 'starting') this.hardware.stop();
    if (this.waited < PATIENCE_S[this.phase]) return;
    if (this.phase === 'countdown') this.begin();
    else if (this.isAsking) this.enter('board');
    else this.reset();
  }

  /** Whether this visitor gets the card that asks for a nickname. It also tells how the turn ended. */
  get asksName(): boolean {
    return this.settings.names && this.visit !== undefined && !!this.log.find(this.visit)?.score;
  }

  private get isAsking(): boolean {
    return this.phase === 'name' || this.phase === 'survey';
  }

  private begin(): void {
    const { signal } = this.enter('starting');
    void this.hardware.begin(signal).then(() => {
      if (signal.aborted) return;
      this.last = this.hardware.game;
      this.startTick = this.last?.ticks ?? 0;
      this.enter('turn');
    });
  }

  private followTurn(game: GameState | undefined): void {
    // Another game has taken this one's place if a device came or went.
    const isSame = game !== undefined && game.ticks >= (this.last?.ticks ?? 0);
    if (isSame) this.last = game;
    this.fault = isSame ? game.fault : 'The device changed.';
    if (this.fault !== undefined || game?.over || this.secondsLeft <= 0) this.endTurn();
  }

  /** The score is stored now, so that it is kept if the visitor just walks away. */
  private endTurn(): void {
    const score = this.log.scoreOf(this.last?.results ?? {});
    const { gameOver } = this.last?.results ?? {};
    this.headline = typeof gameOver === 'string' ? gameOver : undefined;
    this.hardware.demonstrate();
    this.visit = this.log.add({ score, cutShort: this.fault });
    this.enter(this.asksName ? 'name' : this.settings.survey ? 'survey' : 'board');
  }

  private enter(phase: Phase): AbortController {
    this.current.abort();
    this.followsTurn = this.phase === 'turn';
    this.phase = phase;
    this.waited = 0;
    return (this.current = new AbortController());
  }
}
