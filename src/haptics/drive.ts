import { READING, type Channel } from '../core/device.ts';
import { createFeel, FEEL, KICK, MAX_KICKS, TABLE, WALL, type Feel } from '../core/feel.ts';
import { scalar } from '../core/scalar.ts';
import { TICK_S } from '../core/time.ts';
import { tableForce } from './force-table.ts';
import { KickPlayer } from './kick-player.ts';

/** A kick counts for three of its decay times, and this many ticks more. */
const KICK_MEMORY_TICKS = 250;

/**
 * The part of a force that the scene drives: its kicks, and the sum of what each new Feel changes
 * at the place where the handle is. Springs and walls that stay as they are add nothing to it.
 */
export class Drive {
  /** N. Only its changes have a meaning. */
  readonly force = new Float64Array(3);
  /** The most that recent kicks can add to its swing, N. */
  kickSpan = 0;

  private readonly kicks = new KickPlayer(TICK_S);
  private readonly previous = createFeel();
  private readonly changes = new Float64Array(3);

  constructor(private readonly channel: Channel) {}

  /** Call it every tick. */
  follow(model: Feel): void {
    const { force, kicks } = this;
    this.addStaticForce(model, 1);
    this.addStaticForce(this.previous, -1);
    this.previous.set(model);
    kicks.advance(model);
    this.kickSpan = 0;
    for (let axis = 0; axis < this.channel.spec.dimensions; axis++) {
      force[axis] = this.changes[axis];
      for (let slot = 0; slot < MAX_KICKS; slot++) {
        const at = FEEL.kicks + slot * KICK.size;
        const kick = model[at + KICK.force + axis];
        const ringingTicks = (3 * model[at + KICK.decayTime]) / TICK_S + KICK_MEMORY_TICKS;
        force[axis] += kicks.wave[slot] * kick;
        if (kicks.age[slot] < ringingTicks) this.kickSpan += 2 * Math.abs(kick);
      }
    }
  }

  private addTable(feel: Feel, sign: number): void {
    const position = scalar(this.channel.reading[READING.position]);
    this.changes[0] += sign * tableForce(feel, position).value;
  }

  private addStaticForce(feel: Feel, sign: number): void {
    const { changes } = this;
    const { reading, spec } = this.channel;
    for (let axis = 0; axis < spec.dimensions; axis++) {
      const stretch = reading[READING.position + axis] - feel[FEEL.anchor + axis];
      changes[axis] += sign * (feel[FEEL.bias + axis] - feel[FEEL.stiffness] * stretch);
    }
    if (feel[FEEL.table + TABLE.count] > 0) this.addTable(feel, sign);
    for (let wall = 0; wall < feel[FEEL.wallCount]; wall++) {
      const at = FEEL.walls + wall * WALL.size;
      let depth = feel[at + WALL.offset];
      for (let axis = 0; axis < spec.dimensions; axis++) {
        depth -= feel[at + WALL.normal + axis] * reading[READING.position + axis];
      }
      for (let axis = 0; depth > 0 && axis < spec.dimensions; axis++) {
        changes[axis] += sign * feel[at + WALL.stiffness] * depth * feel[at + WALL.normal + axis];
      }
    }
  }
}
