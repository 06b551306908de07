import type { SceneContext, SceneRun, Vector } from '../../index.ts';
import { Autopilot } from './autopilot.ts';
import { Cursor } from './cursor.ts';
import type { CONTROLS, PARAMS } from './declarations.ts';
import { Feel } from './feel.ts';
import { Game } from './game.ts';
import type { Kernel } from './kernel.ts';
import { deepestOverlap, isOutside, startingSpheres } from './layout.ts';
import { looksOf, packPlaces, packSpins } from './snapshot.ts';
import type { Looks, SpheresSnapshot, Triple } from './snapshot.ts';
import type { Vec } from './vec.ts';
import { Workspace } from './workspace.ts';
import { World } from './world.ts';

type Context = SceneContext<typeof CONTROLS, typeof PARAMS, 'kinetic_J', Kernel>;

/** The cursor's radius, over the smallest ball's. */
const CURSOR_SHARE = 0.5;

/** Ticks before positions are trusted, and before a handle has found its place in the workspace. */
const FIRST_TRUSTED_TICK = 2;
const FIRST_SETTLED_TICK = 150;

/** The engine takes a larger signal for a fault, and a divergence is not one, J. */
const MOST_REPORTED_J = 1e14;

/** One box of spheres, from its start to a restart. */
export class SpheresRun implements SceneRun<typeof CONTROLS> {
  readonly world: World;
  readonly cursor: Cursor;

  private readonly workspace: Workspace;
  private readonly feel: Feel;
  private readonly game: Game | undefined;
  private readonly pilot: Autopilot;
  private readonly looks: Looks;
  private ticks = 0;

  constructor(private readonly context: Context) {
    const { params, controls, random, dt, loaded } = context;
    const spheres = startingSpheres(params, random);
    this.world = new World(loaded, params, spheres, dt);
    this.workspace = new Workspace(params, spheres, controls.cursor, dt);
    this.cursor = new Cursor(this.world, params.boxSize, CURSOR_SHARE * this.workspace.radius);
    this.feel = new Feel(controls.cursor, params, this.world, this.workspace, dt);
    this.game = params.mode === 'goals' ? new Game(this.world, params, random) : undefined;
    this.pilot = new Autopilot(this.world, this.cursor, params, random, dt);
    this.looks = looksOf(spheres);
    this.world.allow();
  }

  slice(): boolean {
    return this.world.slice();
  }

  step({ hold }: Context['controls']): void {
    const { world, cursor, feel, workspace } = this;
    const settled = ++this.ticks > (workspace.bounded ? FIRST_SETTLED_TICK : FIRST_TRUSTED_TICK);

    feel.readHand();
    workspace.step(feel.place, settled && workspace.bounded);
    feel.chooseStiffness();
    if (cursor.ghost || world.diverged) cursor.drift(feel, settled && !world.diverged);
    if (!world.diverged) {
      cursor.step(feel, hold.pressed && !this.game);
      if (settled) feel.answer(cursor);
    }
    this.game?.step();
    world.allow();
    this.context.signals.kinetic_J = Math.min(world.kineticEnergy, MOST_REPORTED_J);
  }

  autopilot(aims: { cursor: Vector; hold: number }): void {
    const { pilot } = this;
    pilot.step(this.game);
    aims.cursor = pilot.aim;
    aims.hold = Number(pilot.holds);
  }

  snapshot(): SpheresSnapshot {
    const { world, cursor, game, looks } = this;
    const { boxSize } = this.context.params;
    const { radius, ghost, held, pressed } = cursor;
    return {
      time: world.time,
      pace: world.pace,
      boxSize,
      places: packPlaces(world, boxSize),
      spins: packSpins(world),
      looks,
      kineticEnergy: world.kineticEnergy,
      diverged: world.diverged,
      crowded: world.kernel.crowded() !== 0,
      cursor: { place: triple(cursor.place), radius, ghost, held, pressed: pressed?.sphere ?? -1 },
      tap: { ...this.feel.tap },
      game: game && {
        rings: game.rings.map(triple),
        ringRadius: game.ringRadius,
        lastGoal: triple(game.lastGoal),
        score: game.score,
        timeLeft: game.timeLeft,
      },
    };
  }

  results(brief: boolean): Record<string, unknown> {
    const { world, game } = this;
    const { boxSize } = this.context.params;
    const summary = {
      ...(game && { score: game.score, gameOver: game.timeLeft === 0 }),
      diverged: world.diverged,
      crowded: world.kernel.crowded() !== 0,
      kinetic_J: world.kineticEnergy,
      step_s: world.law.step,
    };
    if (brief) return summary;
    const spheres = world.state();
    const escaped = spheres.filter((sphere) => isOutside(sphere, boxSize)).length;
    const maxOverlap_m = deepestOverlap(spheres, boxSize);
    // With its box, a result can be the config of another run.
    return { ...summary, escaped, maxOverlap_m, boxSize, spheres };
  }
}

function triple({ x, y, z }: Vec): Triple {
  return [x, y, z];
}
