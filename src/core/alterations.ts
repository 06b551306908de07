/** The ways in which the force that is rendered can differ from the one that a scene asked for. */

/** Each is a bit, so that a tick can report any mix of them as one number. */
export const ALTERATION = { clipped: 1, softened: 2, guarded: 4, hot: 8 } as const;

export type Alteration = keyof typeof ALTERATION;

export const ALTERATIONS = Object.keys(ALTERATION) as readonly Alteration[];
