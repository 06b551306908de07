import {
  FEEL,
  KICK,
  MAX_KICKS,
  MAX_TABLE_POINTS,
  MAX_WALLS,
  TABLE,
  WALL,
} from '../../../core/feel.ts';
import type { Feel } from '../../../core/feel.ts';
import { maths } from '../../../core/maths/index.ts';
import type { FrameWriter } from './frames.ts';
import { FULL_DUTY, FULL_FORCE, SERVO_PERIOD_S } from './protocol.ts';
import type { BoardSettings } from './settings.ts';

/** The layout byte has the number of walls in its low bits, and then these. */
export const LAYOUT = { walls: 7, firstKick: 8, table: 32 } as const;

/** The fixed-point scales of the message: a field holds its quantity times this. */
export const SCALE = { position: 2 ** 16, stiffness: 256, damping: 4, coarseForce: 1 / 8 } as const;

interface Field {
  readonly bytes: number;
  readonly min: number;
  readonly max: number;
}

const unsigned = (bytes: number, max = 256 ** bytes - 1): Field => ({ bytes, min: 0, max });
const signed = (bytes: number, max = 256 ** bytes / 2 - 1): Field => ({ bytes, min: -max, max });
/** A fraction of a turn in 32 bits. Whole turns drop out. */
const PHASE = signed(4, Infinity);

/** The limits keep the board's 32-bit sum of forces from overflowing. */
const MAX_STIFFNESS = 2 ** 20;
const BASE_FIELDS = [
  unsigned(2, FULL_FORCE),
  unsigned(1),
  signed(4, 2 ** 28),
  signed(3, MAX_STIFFNESS),
  unsigned(2),
  unsigned(2),
  unsigned(1),
];
const WALL_FIELDS = [
  signed(1),
  signed(4, 2 ** 30),
  signed(3),
  unsigned(3, MAX_STIFFNESS),
  unsigned(2),
];
const KICK_FIELDS = [unsigned(1), signed(2), unsigned(3), unsigned(3)];
const TABLE_FIELDS = [unsigned(1), signed(2), signed(2), PHASE, PHASE];
const POINT_FIELDS = [signed(2)];

/** Writes the payload of a Feel message: a whole command in one frame, in the board's units. */
export class FeelEncoder {
  /** The next fields' values. Passed as arguments, each would be allocated. */
  private readonly values = new Float64Array(BASE_FIELDS.length);
  /** The board's units for 1 N, 1 N/m and 1 N·s/m, after the gain. */
  private force = NaN;
  private stiffness = NaN;
  private damping = NaN;

  constructor(
    private readonly out: FrameWriter,
    private readonly settings: Pick<BoardSettings, 'metresPerCount' | 'maxForce' | 'maxVibration'>,
  ) {}

  encode(feel: Feel, vibration: Feel): void {
    const { values } = this;
    const { metresPerCount, maxForce, maxVibration } = this.settings;
    const on = feel[FEEL.gain] > 0;
    this.force = on ? (feel[FEEL.gain] * FULL_FORCE) / maxForce : 0;
    this.stiffness = this.force * metresPerCount * SCALE.stiffness;
    this.damping = ((this.force * metresPerCount) / SERVO_PERIOD_S) * SCALE.damping;

    const rounded = Math.round(feel[FEEL.stiffness] * this.stiffness);
    const stiffness = Math.min(Math.max(rounded, -MAX_STIFFNESS), MAX_STIFFNESS);
    // The anchor goes into the bias with the rounded stiffness, so the spring's rest point is exact.
    const anchorForce = ((stiffness / SCALE.stiffness) * feel[FEEL.anchor]) / metresPerCount;
    const layout = on ? layoutOf(feel) : 0;
    values[0] = on ? (feel[FEEL.maxForce] * FULL_FORCE) / maxForce : 0;
    // The board would clip at its cap. Scaling to it keeps strong and weak rumbles apart.
    values[1] = Math.min(vibration[FEEL.rumble], 1) * maxVibration * FULL_DUTY;
    values[2] = feel[FEEL.bias] * this.force + anchorForce;
    values[3] = stiffness;
    values[4] = feel[FEEL.damping] * this.damping;
    values[5] = feel[FEEL.friction] * this.force;
    values[6] = layout;
    this.put(BASE_FIELDS);
    for (let wall = 0; wall < (layout & LAYOUT.walls); wall++) {
      this.putWall(feel, FEEL.walls + wall * WALL.size);
    }
    for (let slot = 0; slot < MAX_KICKS; slot++) {
      if (layout & (LAYOUT.firstKick << slot)) this.putKick(feel, FEEL.kicks + slot * KICK.size);
    }
    if (layout & LAYOUT.table) this.putTable(feel);
  }

  /** A normal that leans out of the one axis makes the wall softer by its square. */
  private putWall(feel: Feel, at: number): void {
    const { values } = this;
    const normal = feel[at + WALL.normal];
    const length = SCALE.position / (this.settings.metresPerCount * Math.abs(normal));
    values[0] = normal < 0 ? -1 : 1;
    values[1] = feel[at + WALL.offset] * length;
    values[2] = feel[at + WALL.speed] * length * SERVO_PERIOD_S;
    values[3] = feel[at + WALL.stiffness] * this.stiffness * normal ** 2;
    values[4] = feel[at + WALL.damping] * this.damping * normal ** 2;
    this.put(WALL_FIELDS);
  }

  private putKick(feel: Feel, at: number): void {
    const { values } = this;
    values[0] = feel[at + KICK.id];
    values[1] = feel[at + KICK.force] * this.force * SCALE.coarseForce;
    values[2] = -maths.expm1(-SERVO_PERIOD_S / feel[at + KICK.decayTime]) * 2 ** 24;
    values[3] = feel[at + KICK.frequency] * SERVO_PERIOD_S * 2 ** 24;
    this.put(KICK_FIELDS);
  }

  /** The board finds its place as a phase, one turn of which is the whole table. */
  private putTable(feel: Feel): void {
    const { values } = this;
    const { metresPerCount } = this.settings;
    const count = Math.min(feel[FEEL.table + TABLE.count], MAX_TABLE_POINTS) | 0;
    const from = feel[FEEL.table + TABLE.from] / metresPerCount;
    const spacing = feel[FEEL.table + TABLE.spacing] / metresPerCount;
    const repeats = feel[FEEL.table + TABLE.repeat] !== 0;
    const to = from + (count - 1) * spacing;
    values[0] = count;
    values[1] = repeats ? -Infinity : Math.ceil(Math.min(from, to));
    values[2] = repeats ? Infinity : Math.floor(Math.max(from, to));
    values[3] = (-from / (spacing * count)) * 2 ** 32;
    values[4] = 2 ** 32 / (spacing * count);
    this.put(TABLE_FIELDS);
    for (let point = 0; point < count; point++) {
      values[0] = feel[FEEL.table + TABLE.forces + point] * this.force * SCALE.coarseForce;
      this.put(POINT_FIELDS);
    }
  }

  /** Each value becomes the nearest whole number in its field's range. NaN becomes zero. */
  private put(fields: readonly Field[]): void {
    for (let index = 0; index < fields.length; index++) {
      const { bytes, min, max } = fields[index];
      this.out.put(Math.round(Math.min(Math.max(this.values[index], min), max)) | 0, bytes);
    }
  }
}

export function layoutOf(feel: Feel): number {
  let layout = Math.min(Math.max(feel[FEEL.wallCount], 0), MAX_WALLS) | 0;
  for (let slot = 0; slot < MAX_KICKS; slot++) {
    if (feel[FEEL.kicks + slot * KICK.size + KICK.id] !== 0) layout |= LAYOUT.firstKick << slot;
  }
  return feel[FEEL.table + TABLE.count] >= 2 ? layout | LAYOUT.table : layout;
}
