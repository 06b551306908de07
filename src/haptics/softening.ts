/** Keeps the sum of a Feel's springs, walls, table, friction and damping within what a loop holds. */
import type { ChannelSpec } from '../core/device.ts';
import { FEEL, MAX_WALLS, TABLE, WALL, type Feel } from '../core/feel.ts';
import { scalar, type Scalar } from '../core/scalar.ts';

export type LoopLimits = Pick<
  ChannelSpec,
  'maxStiffness' | 'dampedLimits' | 'maxNegativeStiffness' | 'maxDamping' | 'frictionStretch'
>;

/** Walls that need it keep this share of the limit, however stiff the rest of the Feel is. */
const WALLS_SHARE = 0.5;

/** A wall begins to count toward another this far before both are touched, m. */
const NEAR_M = 0.002;

/** Two walls whose normals have this cosine, or less, face each other. */
const FACING = -0.999;

/** Keeping this share of a value is rounding, and is not reported. */
const UNCHANGED = 0.99;

type StiffnessLimits = Pick<LoopLimits, 'maxStiffness' | 'dampedLimits'>;

/** The stiffest stable spring or wall with this much damping, N/m. */
export function stiffnessLimit(loop: StiffnessLimits, damping: number): number {
  return limitWith(loop, scalar(damping)).value;
}

function limitWith(
  { maxStiffness, dampedLimits }: StiffnessLimits,
  { value: damping }: Scalar,
): Scalar {
  let lowDamping = 0;
  let lowStiffness = maxStiffness;
  for (let index = 0; index < dampedLimits.length; index++) {
    const high = dampedLimits[index];
    if (damping < high.damping) {
      const part = (damping - lowDamping) / (high.damping - lowDamping);
      return scalar(lowStiffness + part * (high.stiffness - lowStiffness));
    }
    lowDamping = high.damping;
    lowStiffness = high.stiffness;
  }
  return scalar(lowStiffness);
}

/** The least damping that holds this stiffness, or else the one that holds the most, N·s/m. */
function dampingFor(
  { maxStiffness, dampedLimits }: LoopLimits,
  { value: stiffness }: Scalar,
): Scalar {
  let lowDamping = 0;
  let lowStiffness = maxStiffness;
  for (let index = 0; index < dampedLimits.length; index++) {
    const high = dampedLimits[index];
    if (high.stiffness <= lowStiffness) break;
    const part = (stiffness - lowStiffness) / (high.stiffness - lowStiffness);
    if (part <= 1) return scalar(lowDamping + part * (high.damping - lowDamping));
    lowDamping = high.damping;
    lowStiffness = high.stiffness;
  }
  return scalar(lowDamping);
}

/** Softens one channel's Feels in place. */
export class Softener {
  /** The least share of anything that the last call kept. */
  private kept = 1;
  /** Of the handle in each wall, m. */
  private readonly depths = new Float64Array(MAX_WALLS);
  /** How much of wall j acts along wall i where that is touched, at i · MAX_WALLS + j. */
  private readonly overlaps = new Float64Array(MAX_WALLS * MAX_WALLS);
  /** For each wall, a sum over the walls that act along it. */
  private readonly sums = new Float64Array(MAX_WALLS);
  /** For each wall, the limit with its own damping alone, and with that of the others too. */
  private readonly alone = new Float64Array(MAX_WALLS);
  private readonly together = new Float64Array(MAX_WALLS);

  /** @param position Of the handle, m. Returns whether anything was changed. */
  soften(feel: Feel, loop: LoopLimits, position: Float64Array): boolean {
    this.kept = 1;
    feel[FEEL.wallCount] = Math.min(feel[FEEL.wallCount], MAX_WALLS);
    if (isPlainlyWithin(feel, loop)) return false;
    this.raise(feel, FEEL.stiffness, scalar(-loop.maxNegativeStiffness));
    this.raise(feel, FEEL.friction, scalar(0));
    this.steadyFriction(feel, loop);
    this.limitDamping(feel, loop, position);
    this.limitStiffness(feel, loop);
    return this.kept < UNCHANGED;
  }

  /** Call it again after adding damping to a Feel that was softened in this tick. */
  limitDamping(feel: Feel, { maxDamping }: LoopLimits, position: Float64Array): void {
    this.findOverlaps(feel, position);
    this.clamp(feel, FEEL.damping, scalar(maxDamping));
    const room = maxDamping - feel[FEEL.damping];
    for (let wall = 0; wall < feel[FEEL.wallCount]; wall++) {
      this.clamp(feel, slotOf(wall, WALL.damping), scalar(maxDamping));
    }
    this.sumWalls(feel, WALL.damping);
    for (let wall = 0; wall < feel[FEEL.wallCount]; wall++) {
      this.makeRoom(feel, wall, WALL.damping, scalar(room / this.sums[wall]));
    }
  }

  /** Friction sticks as a stiff spring. The damping that holds that changes it less than a cut would. */
  private steadyFriction(feel: Feel, loop: LoopLimits): void {
    const sticking = feel[FEEL.friction] / loop.frictionStretch;
    const damping = Math.max(feel[FEEL.damping], 0);
    const limit = limitWith(loop, scalar(damping)).value;
    let room = limit;
    for (let wall = 0; wall < feel[FEEL.wallCount]; wall++) {
      const inWall = limitWith(loop, scalar(damping + feel[slotOf(wall, WALL.damping)])).value;
      room = Math.min(room, inWall - feel[slotOf(wall, WALL.stiffness)]);
    }
    const missing = sticking - Math.max(room - Math.max(feel[FEEL.stiffness], 0), 0);
    if (!(missing > 0)) return;
    const needed = dampingFor(loop, scalar(limit + missing)).value;
    if (needed <= damping) return;
    feel[FEEL.damping] = needed;
    this.kept = 0;
  }

  /**
   * Walls add up to the matrix Σ k·n·nᵀ. Scaling each by its room over Σ k·|cos| of those that act
   * along it keeps every eigenvalue within the room (Gershgorin), and leaves a square corner alone.
   */
  private limitStiffness(feel: Feel, loop: LoopLimits): void {
    const { sums, alone, together } = this;
    const walls = feel[FEEL.wallCount];
    const damping = feel[FEEL.damping];
    this.sumWalls(feel, WALL.damping);
    for (let wall = 0; wall < walls; wall++) {
      alone[wall] = limitWith(loop, scalar(damping + feel[slotOf(wall, WALL.damping)])).value;
      together[wall] = limitWith(loop, scalar(damping + sums[wall])).value;
      this.clamp(feel, slotOf(wall, WALL.stiffness), scalar(alone[wall]));
    }
    if (loop.maxStiffness === Infinity) return;
    this.sumWalls(feel, WALL.stiffness);

    let most = limitWith(loop, scalar(damping)).value;
    for (let wall = 0; wall < walls; wall++) {
      const own = Math.min(feel[slotOf(wall, WALL.stiffness)], WALLS_SHARE * alone[wall]);
      const all = Math.min(sums[wall], WALLS_SHARE * together[wall]);
      most = Math.min(most, alone[wall] - own, together[wall] - all);
    }
    // Friction sticks as a spring does.
    const free =
      Math.max(feel[FEEL.stiffness], 0) +
      feel[FEEL.friction] / loop.frictionStretch +
      steepestFall(feel).value;
    if (free > most) {
      const share = most / free;
      if (feel[FEEL.stiffness] > 0) this.scale(feel, FEEL.stiffness, scalar(share));
      this.scale(feel, FEEL.friction, scalar(share));
      for (let at = FEEL.table + TABLE.forces; at < FEEL.size; at++)
        this.scale(feel, at, scalar(share));
    }
    const taken = Math.min(free, most);
    for (let wall = 0; wall < walls; wall++) {
      const ownShare = (alone[wall] - taken) / feel[slotOf(wall, WALL.stiffness)];
      const share = Math.min(ownShare, (together[wall] - taken) / sums[wall]);
      this.makeRoom(feel, wall, WALL.stiffness, scalar(share));
    }
  }

  /** A wall that only makes room for the rest is not reported until the handle is near it. */
  private makeRoom(feel: Feel, wall: number, field: number, { value: share }: Scalar): void {
    if (!(share < 1)) return;
    if (this.depths[wall] > -NEAR_M) this.scale(feel, slotOf(wall, field), scalar(share));
    else feel[slotOf(wall, field)] *= share;
  }

  private findOverlaps(feel: Feel, position: Float64Array): void {
    const { depths } = this;
    const walls = feel[FEEL.wallCount];
    for (let wall = 0; wall < walls; wall++) {
      depths[wall] = feel[slotOf(wall, WALL.offset)];
      for (let axis = 0; axis < 3; axis++) {
        depths[wall] -= feel[slotOf(wall, WALL.normal + axis)] * position[axis];
      }
    }
    for (let own = 0; own < walls; own++) {
      for (let other = 0; other < walls; other++) {
        let cosine = 0;
        for (let slot = WALL.normal; slot < WALL.normal + 3; slot++) {
          cosine += feel[slotOf(own, slot)] * feel[slotOf(other, slot)];
        }
        // The depth in the other wall, at the nearest place where this one is touched.
        const depth = depths[other] - cosine * Math.min(depths[own], 0);
        const nearness = Math.min(Math.max(1 + depth / NEAR_M, 0), 1);
        const leaveGap = cosine <= FACING && depths[own] + depths[other] < 1e-9;
        this.overlaps[own * MAX_WALLS + other] = leaveGap ? 0 : nearness * Math.abs(cosine);
      }
    }
  }

  private sumWalls(feel: Feel, field: number): void {
    for (let own = 0; own < feel[FEEL.wallCount]; own++) {
      this.sums[own] = 0;
      for (let other = 0; other < feel[FEEL.wallCount]; other++) {
        this.sums[own] += this.overlaps[own * MAX_WALLS + other] * feel[slotOf(other, field)];
      }
    }
  }

  private raise(feel: Feel, slot: number, { value: least }: Scalar): void {
    const value = feel[slot];
    if (value >= least) return;
    feel[slot] = Math.max(value, least);
    this.kept = Math.min(this.kept, feel[slot] / value);
  }

  private clamp(feel: Feel, slot: number, { value: most }: Scalar): void {
    const value = feel[slot];
    if (value >= 0 && value <= most) return;
    feel[slot] = Math.min(Math.max(value, 0), most);
    this.kept = Math.min(this.kept, feel[slot] / value);
  }

  private scale(feel: Feel, slot: number, { value: share }: Scalar): void {
    if (feel[slot] !== 0) this.kept = Math.min(this.kept, share);
    feel[slot] *= share;
  }
}

/** Most Feels are within the lowest limit even if all of their parts add up, and need no more work. */
function isPlainlyWithin(feel: Feel, loop: LoopLimits): boolean {
  let stiffness = Math.max(feel[FEEL.stiffness], 0) + feel[FEEL.friction] / loop.frictionStretch;
  let damping = feel[FEEL.damping];
  let least = Math.min(damping, feel[FEEL.friction]);
  for (let wall = 0; wall < feel[FEEL.wallCount]; wall++) {
    stiffness += feel[slotOf(wall, WALL.stiffness)];
    damping += feel[slotOf(wall, WALL.damping)];
    least = Math.min(least, feel[slotOf(wall, WALL.stiffness)], feel[slotOf(wall, WALL.damping)]);
  }
  for (let index = 0; index < loop.dampedLimits.length; index++) {
    if (stiffness > loop.dampedLimits[index].stiffness) return false;
  }
  return (
    least >= 0 &&
    feel[FEEL.table + TABLE.count] === 0 &&
    feel[FEEL.stiffness] >= -loop.maxNegativeStiffness &&
    stiffness <= loop.maxStiffness &&
    damping <= loop.maxDamping
  );
}

function slotOf(wall: number, field: number): number {
  return FEEL.walls + wall * WALL.size + field;
}

/** The stiffest stretch of a Feel's table, N/m. */
function steepestFall(feel: Feel): Scalar {
  const count = feel[FEEL.table + TABLE.count];
  const stretches = feel[FEEL.table + TABLE.repeat] !== 0 ? count : count - 1;
  const forces = FEEL.table + TABLE.forces;
  let steepest = 0;
  for (let point = 0; point < stretches; point++) {
    const fall = feel[forces + point] - feel[forces + ((point + 1) % count)];
    steepest = Math.max(steepest, fall / feel[FEEL.table + TABLE.spacing]);
  }
  return scalar(steepest);
}
