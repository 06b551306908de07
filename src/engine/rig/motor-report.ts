import { ALTERATION, type Alteration } from '../../core/alterations.ts';
import { READING, type Dynamics, type StiffnessLimit } from '../../core/device.ts';
import { FEEL, MAX_WALLS, WALL, type Feel } from '../../core/feel.ts';
import { maths } from '../../core/maths/index.ts';
import { significant } from '../../core/significant.ts';
import type { GuardedOutput } from '../../haptics/safety.ts';
import { stiffnessLimit, type LoopLimits } from '../../haptics/softening.ts';

export { hostLoop } from '../../haptics/host-rendering.ts';

export interface Spring {
  /** N/m */
  readonly stiffness: number;
  /** N·s/m */
  readonly damping: number;
}

/** How one motor's loop is doing, as plain JSON data in the device's units. */
export interface MotorReport {
  /** Its channel's. */
  readonly name: string;
  /** Whether it is a real device's. */
  readonly real: boolean;
  /** The bits of `ALTERATION` that held in the last tick. */
  readonly alterations: number;
  /** While it is disarmed: those that would hold, whatever the hand did, if it were armed. */
  readonly foreseen?: number;
  /** An effect of the scene is too steep for the device. */
  readonly isWeakened?: boolean;
  /** The passivity observer's count since arming, J. */
  readonly energy: number;
  /** What the guard adds, N·s/m, and the share of the scene's force that it lets through. */
  readonly guardDamping: number;
  readonly guardStrength: number;
  readonly dynamics?: Dynamics;
  /** What the scene asks for now, in free motion and inside each wall. */
  readonly springs: readonly Spring[];
  /** The friction that the scene asks for, N, and the friction and free damping that it gets. */
  readonly friction: number;
  readonly given: { readonly friction: number; readonly damping: number };
  /** Along the first axis: where the handle is, m, and the force that is not the servo's springs', N. */
  readonly position: number;
  readonly push: number;
  /** No more than these is rendered. They mean what a channel's do. */
  readonly maxForce: number;
  readonly maxStiffness: number;
  readonly dampedLimits: readonly StiffnessLimit[];
  readonly maxNegativeStiffness: number;
  readonly maxDamping: number;
  /** The link's round trip, s. */
  readonly linkDelay: number;
}

export function reportMotor(
  output: GuardedOutput,
  limits: LoopLimits,
  { real, armed }: { readonly real: boolean; readonly armed: boolean },
): MotorReport {
  const { wanted, channel, guard, softener } = output;
  const { name, dynamics, delay, maxForce } = channel.spec;
  const { isWeakened } = output.source;
  const model = armed ? output.model : wanted.slice();
  const foreseen = armed
    ? undefined
    : (softener.soften(model, limits, channel.reading) || isWeakened ? ALTERATION.softened : 0) |
      (isBiasTooStrong(model, maxForce) ? ALTERATION.clipped : 0);
  const free = { stiffness: wanted[FEEL.stiffness], damping: wanted[FEEL.damping] };
  const walls = Array.from({ length: Math.min(wanted[FEEL.wallCount], MAX_WALLS) }, (_, wall) => ({
    stiffness: free.stiffness + wanted[FEEL.walls + wall * WALL.size + WALL.stiffness],
    damping: free.damping + wanted[FEEL.walls + wall * WALL.size + WALL.damping],
  }));
  // JSON has no Infinity.
  const finite = (value: number): number => Math.min(value, Number.MAX_VALUE);
  return {
    name,
    real,
    alterations: output.alterations,
    foreseen,
    isWeakened,
    energy: guard.watch.observer.energy,
    guardDamping: guard.damping,
    guardStrength: guard.strength,
    dynamics,
    springs: [free, ...walls],
    friction: wanted[FEEL.friction],
    given: { friction: model[FEEL.friction], damping: model[FEEL.damping] },
    position: channel.reading[READING.position],
    push: wanted[FEEL.bias] + wanted[FEEL.stiffness] * wanted[FEEL.anchor],
    maxForce: finite(maxForce),
    maxStiffness: finite(limits.maxStiffness),
    dampedLimits: limits.dampedLimits,
    maxNegativeStiffness: finite(limits.maxNegativeStiffness),
    maxDamping: finite(limits.maxDamping),
    linkDelay: delay,
  };
}

function isBiasTooStrong(feel: Feel, maxForce: number): boolean {
  return maths.hypot(...feel.subarray(FEEL.bias, FEEL.bias + 3)) > maxForce;
}

/** One sentence on how the force of one of these motors differs from what its scene asks for. */
export function describeAlteration(alteration: Alteration, motors: readonly MotorReport[]): string {
  const motor =
    motors.find(({ alterations }) => alterations & ALTERATION[alteration]) ?? motors.at(0);
  if (!motor) return `The force is ${alteration}.`;
  const { name, guardDamping, guardStrength } = motor;
  switch (alteration) {
    case 'clipped':
      return `The force clips: the ${name}'s motor gives at most ${significant(motor.maxForce)} N.`;
    case 'softened':
      return `The ${name}'s feel is softened: ${describeLimit(motor)}.`;
    case 'hot':
      return `The ${name}'s motor is hot, so its force is limited until it has cooled.`;
    case 'guarded': {
      if (guardDamping === 0) return `The ${name}'s force dips to check its motor's polarity.`;
      const percent = Math.round(100 * guardStrength);
      const weakened = guardStrength < 1 ? `, and lets ${percent}% of the force through` : '';
      return `The ${name} oscillated, so the guard adds ${significant(guardDamping)} N·s/m of damping${weakened}.`;
    }
  }
}

function describeLimit(motor: MotorReport): string {
  const { springs, friction, given, maxDamping, maxNegativeStiffness } = motor;
  const stiffest = springs.reduce((most, each) => (each.stiffness > most.stiffness ? each : most));
  const damping = Math.min(Math.max(stiffest.damping, 0), maxDamping);
  const limit = stiffnessLimit(motor, damping);
  if (motor.isWeakened) {
    return `an effect is weakened, since it is steeper than the ${significant(motor.maxStiffness)} N/m that its device holds`;
  }
  if (springs.some((each) => each.damping < 0)) return 'a negative damping is left out';
  const holds = `with ${significant(damping)} N·s/m of damping its device holds ${significant(limit)} N/m`;
  if (stiffest.stiffness > limit) {
    const holdsMore = stiffnessLimit(motor, damping + 1) > limit ? '. More damping holds more' : '';
    return `${holds}, not ${significant(stiffest.stiffness)}${holdsMore}`;
  }
  if (springs.some((each) => each.damping > maxDamping)) {
    return `its device gives at most ${significant(maxDamping)} N·s/m of damping`;
  }
  if (springs[0].stiffness < -maxNegativeStiffness) {
    return `a hand holds a negative spring of at most ${significant(maxNegativeStiffness)} N/m`;
  }
  const [free, ...walls] = springs;
  if (given.friction < friction) {
    return `its device holds ${significant(given.friction)} N of friction here, not ${significant(friction)}`;
  }
  if (given.damping > free.damping) {
    return `its friction gets ${significant(given.damping)} N·s/m of damping, so that it holds still`;
  }
  if (walls.reduce((sum, each) => sum + each.damping - free.damping, free.damping) > maxDamping) {
    return `its device gives at most ${significant(maxDamping)} N·s/m of damping, for all walls together`;
  }
  return `${holds}, for its springs, walls, tables and friction together`;
}
