/** How force comes and goes. A tick is a millisecond. */

/** Force rises from zero over this many ticks after arming and after any reset. */
export const RAMP_TICKS = 250;

/** At a pause, a restart or a change of scene it fades over this many, so that no hand lurches. */
export const RELEASE_TICKS = 150;

/** A Feel older than this fades, and is gone `FADE_TICKS` later. */
export const FRESH_FEEL_TICKS = 50;
export const FADE_TICKS = 20;

/** A loop that is later than this has stalled. It drops the time, and ramps its force in again. */
export const STALL_TICKS = 50;

/** The limit ramps too. Otherwise a Feel that asks for ten times as much would ramp in a tenth of the time. */
export function rampLimit(maxForce: number, gain: number): number {
  return gain > 0 ? gain * maxForce : maxForce;
}
