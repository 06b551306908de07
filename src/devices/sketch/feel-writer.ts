import { FEEL, KICK, MAX_KICKS, MAX_TABLE_POINTS, TABLE, WALL } from '../../core/feel.ts';
import type { Feel } from '../../core/feel.ts';
import type { ChannelSpec } from '../../core/device.ts';
import { LAYOUT, layoutOf } from '../hapkit/driver/feel-encoder.ts';
import type { FrameWriter } from '../hapkit/driver/frames.ts';

/** Bits of the layout byte, and of a table's count. */
const HAS_FRICTION = 64;
const TABLE_REPEATS = 128;

/** A table's strongest point is this many of its units. */
const TABLE_PEAK = 32767;

/**
 * Writes a Feel for the Arduino library, in m and N, with the gain multiplied in. Every position is
 * measured from an origin near the handle, so short floats are exact enough after any number of turns.
 */
export class FeelWriter {
  /** The next fields' values. Passed as arguments, each would be allocated. */
  private readonly values = new Float32Array(7);
  private readonly bits = new Int32Array(this.values.buffer);

  /** @param period The servo's, as its sketch states it, s. */
  constructor(
    private readonly out: FrameWriter,
    private readonly spec: Pick<ChannelSpec, 'dimensions' | 'frictionStretch'>,
    private readonly period: number,
  ) {}

  /**
   * @param origin m. A point's must be a position that the board reported.
   * @param originCounts For an axis, the count that the board reported there.
   */
  write(feel: Feel, origin: Float64Array, originCounts: number): void {
    const { values, out } = this;
    const { dimensions, frictionStretch } = this.spec;
    const gain = feel[FEEL.gain];
    values[0] = gain > 0 && feel[FEEL.maxForce] > 0 ? feel[FEEL.maxForce] : 0;
    this.put(1);
    if (values[0] === 0) return;

    for (let axis = 0; axis < dimensions; axis++) values[axis] = origin[axis];
    if (dimensions === 1) out.put(originCounts, 4);
    else this.put(dimensions);
    const layout = layoutOf(feel) | (feel[FEEL.friction] > 0 ? HAS_FRICTION : 0);
    out.put(layout, 1);
    for (let axis = 0; axis < dimensions; axis++) {
      const stretch = origin[axis] - feel[FEEL.anchor + axis];
      values[axis] = gain * (feel[FEEL.bias + axis] - feel[FEEL.stiffness] * stretch);
    }
    values[dimensions] = gain * feel[FEEL.stiffness];
    values[dimensions + 1] = gain * feel[FEEL.damping];
    values[dimensions + 2] = (gain * feel[FEEL.friction]) / frictionStretch;
    values[dimensions + 3] = frictionStretch;
    this.put(dimensions + (layout & HAS_FRICTION ? 4 : 2));
    for (let wall = 0; wall < (layout & LAYOUT.walls); wall++) {
      this.putWall(feel, FEEL.walls + wall * WALL.size, origin);
    }
    for (let slot = 0; slot < MAX_KICKS; slot++) {
      if (layout & (LAYOUT.firstKick << slot)) this.putKick(feel, FEEL.kicks + slot * KICK.size);
    }
    if (layout & LAYOUT.table) this.putTable(feel, origin);
  }

  private putWall(feel: Feel, at: number, origin: Float64Array): void {
    const { values } = this;
    const { dimensions } = this.spec;
    let offset = feel[at + WALL.offset];
    for (let axis = 0; axis < dimensions; axis++) {
      values[axis] = feel[at + WALL.normal + axis];
      offset -= feel[at + WALL.normal + axis] * origin[axis];
    }
    values[dimensions] = offset;
    values[dimensions + 1] = feel[at + WALL.speed];
    values[dimensions + 2] = feel[FEEL.gain] * feel[at + WALL.stiffness];
    values[dimensions + 3] = feel[FEEL.gain] * feel[at + WALL.damping];
    this.put(dimensions + 4);
  }

  /** Each period multiplies the wave by e^(−T/τ + iωT) = 1 − loss + i · turn. */
  private putKick(feel: Feel, at: number): void {
    const { values, period } = this;
    const { dimensions } = this.spec;
    const kept = Math.exp(-period / feel[at + KICK.decayTime]);
    const angle = 2 * Math.PI * Math.max(feel[at + KICK.frequency], 0) * period;
    this.out.put(feel[at + KICK.id] | 0, 1);
    for (let axis = 0; axis < dimensions; axis++) {
      values[axis] = feel[FEEL.gain] * feel[at + KICK.force + axis];
    }
    values[dimensions] = 1 - kept * Math.cos(angle);
    values[dimensions + 1] = kept * Math.sin(angle);
    this.put(dimensions + 2);
  }

  private putTable(feel: Feel, origin: Float64Array): void {
    const { values, out } = this;
    const count = Math.min(feel[FEEL.table + TABLE.count], MAX_TABLE_POINTS) | 0;
    const spacing = feel[FEEL.table + TABLE.spacing];
    const repeats = feel[FEEL.table + TABLE.repeat] !== 0;
    const forces = FEEL.table + TABLE.forces;
    let peak = 0;
    for (let point = 0; point < count; point++) {
      peak = Math.max(peak, Math.abs(feel[forces + point]));
    }
    let from = feel[FEEL.table + TABLE.from] - origin[0];
    // A table that repeats is moved by whole periods, until the origin is in it.
    if (repeats) from -= Math.ceil(from / (count * spacing)) * count * spacing;
    out.put(count | (repeats ? TABLE_REPEATS : 0), 1);
    values[0] = from;
    values[1] = 1 / spacing;
    values[2] = (feel[FEEL.gain] * peak) / TABLE_PEAK;
    this.put(3);
    for (let point = 0; point < count; point++) {
      out.put(Math.round((TABLE_PEAK * feel[forces + point]) / peak) | 0, 2);
    }
  }

  /** Writes the first values as f24s, rounded to the nearest. */
  private put(count: number): void {
    for (let index = 0; index < count; index++) {
      this.out.put((this.bits[index] >> 8) + ((this.bits[index] >> 7) & 1), 3);
    }
  }
}
