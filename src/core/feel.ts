/**
 * A Feel is the local model that a servo evaluates against fresh positions, as one flat array:
 *
 *   F = gain · (bias − stiffness · (x − anchor) − damping · v + friction + walls + table + kicks)
 *
 * clamped to `maxForce` with its direction kept. A vector takes three slots whatever the number
 * of dimensions. All zeros is no force. Between scene and rig it is in the scene's units; at a
 * channel it is in m and N.
 */
export type Feel = Float64Array;

export const MAX_WALLS = 4;
export const MAX_KICKS = 2;
export const MAX_TABLE_POINTS = 32;

/** Friction is a spring that slips after this stretch, m, unless a channel declares a longer one. */
export const FRICTION_STRETCH_M = 0.0005;

/** A plane, solid where normal · x < offset. `speed` is the rate of change of `offset`. */
export const WALL = { normal: 0, offset: 3, speed: 4, stiffness: 5, damping: 6, size: 7 } as const;

/** A kick starts when its slot's `id` changes, so a resend never restarts it. Id 0 is empty. */
export const KICK = { id: 0, force: 1, decayTime: 4, frequency: 5, size: 6 } as const;
export const MAX_KICK_ID = 255;

/** Along the first dimension only. */
export const TABLE = { count: 0, from: 1, spacing: 2, repeat: 3, forces: 4 } as const;

const WALLS_AT = 13;
const KICKS_AT = WALLS_AT + MAX_WALLS * WALL.size;
const TABLE_AT = KICKS_AT + MAX_KICKS * KICK.size;

export const FEEL = {
  /** 0 to 1. Only the safety stage sets this and `maxForce`, so no other path moves a motor. */
  gain: 0,
  maxForce: 1,
  bias: 2,
  anchor: 5,
  stiffness: 8,
  damping: 9,
  friction: 10,
  /** 0 to 1. */
  rumble: 11,
  wallCount: 12,
  walls: WALLS_AT,
  kicks: KICKS_AT,
  table: TABLE_AT,
  size: TABLE_AT + TABLE.forces + MAX_TABLE_POINTS,
} as const;

export function createFeel(): Feel {
  return new Float64Array(FEEL.size);
}
