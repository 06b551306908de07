/**
 * What a scene wants from a hand. A rotary axis counts in rad and N·m, anticlockwise; a linear
 * axis and a point count in m and N, with y up. Every force is the one on the hand.
 */

/**
 * A named part of a control's force. It is plotted, and written to the CSV, under its name. If another
 * control has the same column, each gets its control's name in front, as in `left_contact_N`.
 */
export interface TermSpec {
  /** What its signal holds: the force (the default), or the damping coefficient. */
  readonly signal?: 'force' | 'damping';
  /** The least that a push is felt as, as a share of the device's full force. */
  readonly floor?: number;
  /** The share of the device's full force that pushes and kicks approach, and never pass. */
  readonly cap?: number;
}

interface Labelled {
  /** Names it in "How to play" and on the plots. The default is its name, split into words. */
  readonly label?: string;
}

interface MotionOptions<Term extends string> extends Labelled {
  /** From end to end, centred on zero; m or rad. `Infinity` makes a rotary axis an endless knob. */
  readonly travel: number;
  /**
   * The force, N or N·m, that the device's full force stands for. With it, force and travel are
   * fitted to the device, as suits a game. Without it they are 1:1, as suits a lab.
   */
  readonly fullScale?: number;
  /** It is only read, so a sensor without a motor can serve it. */
  readonly inputOnly?: boolean;
  readonly terms?: Readonly<Record<Term, TermSpec>>;
}

export interface AxisSpec<Term extends string = string> extends MotionOptions<Term> {
  readonly kind: 'linear' | 'rotary';
  /** Where a simulated hand holds it when a game starts. The default is zero. A real handle stays where it is. */
  readonly start?: number;
  /** The keys that lower and raise it, such as `['a', 'd']`. The default is the arrow keys. */
  readonly keys?: readonly [less: string, more: string];
  /** Its position is a plain number, such as a pedal's share, so its column has no unit. */
  readonly unitless?: boolean;
}

export interface PointSpec<Term extends string = string> extends MotionOptions<Term> {
  readonly kind: 'point';
  readonly dimensions: 2 | 3;
  /** For a point in space: a device that moves in a plane may serve it too. Its `z` is then 0. */
  readonly orPlane?: boolean;
  /** Where a simulated hand holds it when a game starts. The default is zero. A real handle stays where it is. */
  readonly start?: { readonly x?: number; readonly y?: number; readonly z?: number };
}

export interface ButtonSpec extends Labelled {
  readonly kind: 'button';
  /** The key that presses it: a character, or a name such as `Space` or `Enter`. */
  readonly key?: string;
  /** The gamepad button that presses it, by its number in the standard layout. 0 is A. */
  readonly gamepad?: number;
}

export interface RumbleSpec extends Labelled {
  readonly kind: 'rumble';
  /** The duty, 0 to 1, that the faintest rumble gets: a vibration motor stalls below some. */
  readonly floor?: number;
}

export type MotionSpec = AxisSpec | PointSpec;
export type ControlSpec = MotionSpec | ButtonSpec | RumbleSpec;
export type ControlSpecs = Readonly<Record<string, ControlSpec>>;

/** Declares a handle that slides. */
export function linearAxis<Term extends string = never>(
  options: Omit<AxisSpec<Term>, 'kind'>,
): AxisSpec<Term> {
  return { ...options, kind: 'linear' };
}

/** Declares a handle that turns. */
export function rotaryAxis<Term extends string = never>(
  options: Omit<AxisSpec<Term>, 'kind' | 'unitless'>,
): AxisSpec<Term> {
  return { ...options, kind: 'rotary' };
}

/** Declares a point that moves in a plane or in space. */
export function point<Term extends string = never>(
  options: Omit<PointSpec<Term>, 'kind'>,
): PointSpec<Term> {
  return { ...options, kind: 'point' };
}

/** Declares a push button. */
export function button(options: Omit<ButtonSpec, 'kind'> = {}): ButtonSpec {
  return { ...options, kind: 'button' };
}

/** Declares a vibration output. */
export function rumble(options: Omit<RumbleSpec, 'kind'> = {}): RumbleSpec {
  return { ...options, kind: 'rumble' };
}

export function isMotion(spec: ControlSpec): spec is MotionSpec {
  return spec.kind !== 'button' && spec.kind !== 'rumble';
}

/** rad */
export const TURN = 2 * Math.PI;

/** JSON has no infinity, so there an endless travel is the largest number. */
export function isEndless(spec: ControlSpec): boolean {
  return spec.kind === 'rotary' && spec.travel >= Number.MAX_VALUE;
}

/** The stretch that sizes a picture, a drag or a key's speed: the travel, or one turn of a knob. */
export function spanOf(spec: MotionSpec): number {
  return isEndless(spec) ? TURN : spec.travel;
}

/** What a picture of one span shows of a position: for a knob, its angle within ± half a turn. */
export function withinSpan(spec: ControlSpec, position: number): number {
  return isEndless(spec) ? position - TURN * Math.round(position / TURN) : position;
}

/** Where each control starts, with three slots for each. */
export function startsOf(controls: ControlSpecs): number[] {
  return Object.values(controls).flatMap((spec) => {
    const start = (isMotion(spec) ? spec.start : undefined) ?? 0;
    return typeof start === 'number' ? [start, 0, 0] : [start.x ?? 0, start.y ?? 0, start.z ?? 0];
  });
}

/** Without a start, a restart leaves the hand where it is. */
export function declaresStart(controls: ControlSpecs): boolean {
  return Object.values(controls).some((spec) => isMotion(spec) && spec.start !== undefined);
}

/** Whether a device that moves in a plane can serve it. */
export function fitsPlane(spec: ControlSpec): boolean {
  return spec.kind === 'point' && (spec.dimensions === 2 || spec.orPlane === true);
}

/** How many numbers the hand gives this control. */
export function dimensionsOf(spec: ControlSpec): number {
  if (spec.kind === 'point') return spec.dimensions;
  return spec.kind === 'rumble' ? 0 : 1;
}
