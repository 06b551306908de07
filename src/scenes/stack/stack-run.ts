import type { SceneContext, SceneRun } from '../../index.ts';
import { Autopilot } from './autopilot.ts';
import { BLOCK_SIZE } from './declarations.ts';
import type { CONTROLS, PARAMS } from './declarations.ts';
import { StackFeel, type StackControls } from './feel.ts';
import { Game } from './game.ts';
import { Pile } from './pile.ts';
import { PlatformDrive } from './platform-drive.ts';
import type { StackSnapshot } from './snapshot.ts';
import { TiltTable } from './tilt-table.ts';

type Context = SceneContext<typeof CONTROLS, typeof PARAMS, 'platform_rad' | 'blocks', void>;

/** A collision is heard from this speed, m/s, and no sooner than this after another, s. */
const AUDIBLE_SPEED = 0.6;
const KNOCK_GAP_S = 0.08;

/** One game, from its start to a restart. */
export class StackRun implements SceneRun<typeof CONTROLS> {
  readonly pile: Pile;

  private readonly drive: PlatformDrive | TiltTable;
  private readonly feel: StackFeel;
  private readonly game: Game;
  private readonly pilot: Autopilot;
  private readonly hit = { count: 0, speed: 0, landing: false, x: 0, y: 0 };
  private hitTime = -Infinity;
  private time = 0;

  constructor(private readonly context: Context) {
    const { params, controls, dt, random } = context;
    const atHand = {
      x: controls.slide.position / params.controlDisplayRatio,
      angle: controls.tilt.position / params.controlDisplayRatio,
    };
    this.pile = new Pile(params, dt, params.tiltTable ? { x: 0, angle: 0 } : atHand);
    this.drive = new (params.tiltTable ? TiltTable : PlatformDrive)(this.pile, params, dt);
    this.feel = new StackFeel(this.pile, params, dt);
    this.game = new Game(this.pile, params, dt, random);
    this.pilot = new Autopilot(this.pile, this.game, params, dt);
  }

  step(controls: StackControls): void {
    const { pile, context } = this;
    this.time += context.dt;
    this.drive.step(controls.tilt, controls.slide);
    pile.step();
    this.game.step();
    this.feel.answer(controls);
    this.noteHit();
    context.signals.platform_rad = pile.platform.angle;
    context.signals.blocks = pile.count;
  }

  autopilot(aims: { tilt: number; slide: number }): void {
    this.pilot.step();
    aims.tilt = this.pilot.tilt;
    aims.slide = this.pilot.slide;
  }

  snapshot(): StackSnapshot {
    const { pile, game } = this;
    const { platform, load, sumAlong, sumUp } = pile;
    const { params } = this.context;
    const centreOfMass = {
      x: platform.x + (sumAlong * platform.cos - sumUp * platform.sin) / load,
      y: (sumAlong * platform.sin + sumUp * platform.cos) / load,
      weight: load * params.blockMass * pile.gravity,
    };
    return {
      time: this.time,
      platform: { x: platform.x, angle: platform.angle },
      blocks: pile.world.bodies
        .slice(1)
        .map(({ x, y, angle, data: { serial, landed } }) => ({ serial, x, y, angle, landed })),
      carried: pile.count,
      height: pile.height,
      centreOfMass: load > 0 ? centreOfMass : undefined,
      next: game.dropping ? { x: game.nextX, y: game.nextY, progress: game.progress } : undefined,
      hit: { ...this.hit },
      score: game.score,
      level: game.level,
      livesLeft: game.livesLeft,
      over: game.over,
      gaveWay: this.drive instanceof TiltTable ? this.drive.gaveWay : undefined,
    };
  }

  results(): Record<string, unknown> {
    const { landings, lost, mostBlocks, score, level, over } = this.game;
    return { blocks: this.pile.count, landings, lost, mostBlocks, score, level, gameOver: over };
  }

  dispose(): void {
    this.pile.world.dispose();
  }

  private noteHit(): void {
    const { pile, hit } = this;
    const landing = pile.landings > 0;
    const knock = pile.collisionSpeed > AUDIBLE_SPEED && this.time - this.hitTime > KNOCK_GAP_S;
    if (!landing && !knock) return;
    this.hitTime = this.time;
    hit.count++;
    hit.speed = pile.collisionSpeed;
    hit.landing = landing;
    const block = landing ? pile.landedPiece : undefined;
    hit.x = block ? block.x : pile.platform.x;
    hit.y = block ? block.y - BLOCK_SIZE / 2 : 0;
  }
}
