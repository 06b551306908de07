import type { ControlSpecs } from '../../core/controls.ts';
import { InputError } from '../../core/errors.ts';
import { MAX_KICKS } from '../../core/feel.ts';
import type { LiveControls, Vector } from '../../core/live-controls.ts';
import type { Scene } from '../../core/scene.ts';
import { TICK_S } from '../../core/time.ts';
import { checkScene } from '../../engine/scene/check-scene.ts';
import { FRESH_FEEL_TICKS } from '../../haptics/ramp.ts';
import { applyForce, ForceReader, readObject, type Force } from './forces.ts';

/** The age of forces that were never set. It is far beyond any fade. */
const NEVER_TICKS = 2 ** 29;

/**
 * Stands in for the scene of a program that has a world of its own. In every tick it asks again for
 * the forces that the program set last, so the servo renders them between the program's frames.
 * Give `answerAge` to the simulation as well: the safety stage then fades forces that grow old.
 */
export class ProgramScene {
  readonly scene: Scene;
  /** How often the program was so late that its forces began to fade. */
  lapses = 0;

  private readonly reader: ForceReader;
  private readonly held: { readonly name: string; lasting: Force[]; kicks: Force[] }[];
  private ageTicks = NEVER_TICKS;

  /** Throws an InputError for controls that are declared wrongly. */
  constructor(controls: unknown) {
    const declared = readObject('controls', controls) as ControlSpecs;
    this.scene = checkScene({ controls: declared, start: () => ({ step: this.step }) });
    this.reader = new ForceReader(declared);
    this.held = Object.keys(declared).map((name) => ({ name, lasting: [], kicks: [] }));
    if (this.held.length === 0) throw new InputError('controls is empty; declare at least one');
  }

  readonly answerAge = (): number => this.ageTicks;

  /** Replaces all forces. A kick plays once. After an InputError nothing has changed. */
  set(given: unknown): void {
    const forces = this.reader.read(given);
    for (const control of this.held) {
      const all = (Object.hasOwn(forces, control.name) && forces[control.name]) || [];
      const kicks = all.filter(({ type }) => type === 'kick');
      control.lasting = all.filter(({ type }) => type !== 'kick');
      // Two frames may come within one tick, and the first one's kick must still play.
      control.kicks = [...control.kicks, ...kicks].slice(-MAX_KICKS);
    }
    this.ageTicks = 0;
  }

  private readonly step = (controls: LiveControls): void => {
    if (this.ageTicks < NEVER_TICKS && ++this.ageTicks === FRESH_FEEL_TICKS + 1) this.lapses++;
    for (let index = 0; index < this.held.length; index++) {
      const { name, lasting, kicks } = this.held[index];
      for (let at = 0; at < kicks.length; at++) applyForce(controls[name], kicks[at]);
      if (kicks.length > 0) kicks.length = 0;
      for (let at = 0; at < lasting.length; at++) {
        applyForce(controls[name], lasting[at]);
        if (lasting[at].velocity !== undefined) moveWall(lasting[at], this.ageTicks);
      }
    }
  };
}

/** A wall glides on between frames, so that it does not jump at each. It halts if none comes. */
function moveWall(wall: Force, ageTicks: number): void {
  if (ageTicks > FRESH_FEEL_TICKS) wall.velocity = undefined;
  else if (typeof wall.at === 'number') wall.at += (wall.velocity as number) * TICK_S;
  else {
    const at = wall.at as Required<Vector>;
    const velocity = wall.velocity as Required<Vector>;
    at.x += velocity.x * TICK_S;
    at.y += velocity.y * TICK_S;
    at.z += velocity.z * TICK_S;
  }
}
