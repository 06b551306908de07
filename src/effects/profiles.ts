/** Effects whose force depends only on position. Call them in `step`, like a control's methods. */
import { CALL } from '../core/calls.ts';
import { MAX_TABLE_POINTS } from '../core/feel.ts';
import type { AxisControl, Named, PointControl, Vector } from '../core/live-controls.ts';
import { maths } from '../core/maths/index.ts';
import { scalar } from '../core/scalar.ts';
import { addBump, addMagnet, addWave, law, type Directed } from './point-profiles.ts';
import { admit, isPoint, needPositive, noteWeakened, type MotionControl } from './settings.ts';

export interface Detents<Term extends string = string, Value = number> extends Named<Term> {
  /** From one click to the next. */
  readonly pitch: number;
  /** The largest force. */
  readonly force: number;
  /** Where one click lies. The default is zero. */
  readonly at?: Value;
}

export interface Texture<Term extends string = string> extends Named<Term> {
  readonly wavelength: number;
  /** The largest force. */
  readonly force: number;
}

export interface Bump<Term extends string = string, Value = number> extends Named<Term> {
  /** The crest. */
  readonly at: Value;
  /** From foot to foot. */
  readonly width: number;
  /** The force on the steepest slope. A negative one makes a valley. */
  readonly force: number;
}

export interface Magnet<Term extends string = string, Value = number> extends Named<Term> {
  readonly at: Value;
  /** The distance at which it pulls hardest. */
  readonly reach: number;
  /** The pull at that distance. A negative one repels. */
  readonly force: number;
}

// A control copies what it is given, so these arguments are shared and refilled.
const NO_TERM = undefined as string | undefined;
const forces = new Float64Array(MAX_TABLE_POINTS);
const table = { term: NO_TERM, from: NaN, spacing: NaN, forces, repeat: false };
const spring = { term: NO_TERM, at: NaN, stiffness: NaN };
const push = { term: NO_TERM, force: NaN };

const sineIn = (steps: number): Float64Array =>
  forces.map((_, index) => maths.sin((2 * Math.PI * index) / steps));
const REPEATING_SINE = sineIn(MAX_TABLE_POINTS);
const SINGLE_SINE = sineIn(MAX_TABLE_POINTS - 1);

/** A square grid of clicks, or with a `direction`, a row of them. */
export function detents<Term extends string>(
  control: PointControl<Term>,
  settings: Detents<NoInfer<Term>, Readonly<Vector>> & Directed,
): void;
/** Clicks that pull toward the nearest one: F = −force · sin(2π · (x − at) / pitch). */
export function detents<Term extends string>(
  control: AxisControl<Term>,
  settings: Detents<NoInfer<Term>>,
): void;
export function detents(control: MotionControl, settings: Detents<string, unknown>): void {
  const checker = admit(CALL.detents, control, settings);
  const at = isPoint(control) ? 0 : ((settings.at as number | undefined) ?? 0);
  if (Number.isNaN(at - settings.pitch - settings.force)) checker.refuse(CALL.detents, settings);
  needPositive('pitch', scalar(settings.pitch));
  law.span = settings.pitch;
  law.force = -settings.force;
  weakenSine(control);
  if (isPoint(control)) return addWave(CALL.detents, control, settings as Detents<string, Vector>);
  table.term = settings.term;
  table.from = at;
  table.spacing = settings.pitch / MAX_TABLE_POINTS;
  table.repeat = true;
  addSine(control);
}

/** A square grid of bumps, or with a `direction`, ridges that lie across it. */
export function texture<Term extends string>(
  control: PointControl<Term>,
  settings: Texture<NoInfer<Term>> & Directed,
): void;
/** A grating with a ridge at zero: F = force · sin(2π · x / wavelength). */
export function texture<Term extends string>(
  control: AxisControl<Term>,
  settings: Texture<NoInfer<Term>>,
): void;
export function texture(control: MotionControl, settings: Texture): void {
  const checker = admit(CALL.texture, control, settings);
  if (Number.isNaN(settings.wavelength - settings.force)) checker.refuse(CALL.texture, settings);
  needPositive('wavelength', scalar(settings.wavelength));
  law.span = settings.wavelength;
  law.force = settings.force;
  weakenSine(control);
  if (isPoint(control)) return addWave(CALL.texture, control, settings);
  table.term = settings.term;
  table.from = 0;
  table.spacing = settings.wavelength / MAX_TABLE_POINTS;
  table.repeat = true;
  addSine(control);
}

/** A round hill or hollow, or with a `direction`, a ridge or a groove that lies across it. */
export function bump<Term extends string>(
  control: PointControl<Term>,
  settings: Bump<NoInfer<Term>, Readonly<Vector>> & Directed,
): void;
/** A hill, or a valley: F = force · sin(2π · (x − at) / width) within it, and none outside. */
export function bump<Term extends string>(
  control: AxisControl<Term>,
  settings: Bump<NoInfer<Term>>,
): void;
export function bump(control: MotionControl, settings: Bump<string, unknown>): void {
  const checker = admit(CALL.bump, control, settings);
  const { width } = settings;
  const at = isPoint(control) ? 0 : (settings.at as number);
  if (Number.isNaN(at - width - settings.force)) checker.refuse(CALL.bump, settings);
  needPositive('width', scalar(width));
  law.span = width;
  law.force = settings.force;
  if (isPoint(control)) {
    weakenSine(control);
    return addBump(control, settings as Bump<string, Vector>);
  }
  // A distant one leaves the servo's table to whichever effect the hand is on.
  if (Math.abs(control.position - at) > 0.6 * width) return;
  table.term = settings.term;
  table.from = at - width / 2;
  table.spacing = width / (MAX_TABLE_POINTS - 1);
  table.repeat = false;
  // The table starts half a period before the crest.
  law.span = table.spacing * (MAX_TABLE_POINTS - 1);
  law.force = -settings.force;
  weakenSine(control);
  addSine(control);
}

/** A pull toward a place, or with a `direction`, toward the line or plane that lies across it. */
export function magnet<Term extends string>(
  control: PointControl<Term>,
  settings: Magnet<NoInfer<Term>, Readonly<Vector>> & Directed,
): void;
/** A pull that fades with distance cubed: F = −16 · force · u / (3 + u²)², u = (x − at) / reach. */
export function magnet<Term extends string>(
  control: AxisControl<Term>,
  settings: Magnet<NoInfer<Term>>,
): void;
export function magnet(control: MotionControl, settings: Magnet<string, unknown>): void {
  const checker = admit(CALL.magnet, control, settings);
  const { reach } = settings;
  const at = isPoint(control) ? 0 : (settings.at as number);
  if (Number.isNaN(at - reach - settings.force)) checker.refuse(CALL.magnet, settings);
  needPositive('reach', scalar(reach));
  const most = (9 / 16) * reach * control.limits.maxStiffness;
  const force = Math.min(Math.max(settings.force, -most), most);
  if (force !== settings.force) noteWeakened(control);
  if (isPoint(control)) {
    law.span = reach;
    law.force = force;
    return addMagnet(control, settings as Magnet<string, Vector>);
  }
  const u = (control.position - at) / reach;
  const spread = 3 + u * u;
  // It has no end, so it cannot be a table. The servo gets its tangent at the newest position.
  push.term = spring.term = settings.term;
  push.force = (-16 * force * u) / spread ** 2;
  spring.at = control.position;
  spring.stiffness = (48 * force * (1 - u * u)) / (reach * maths.pow(spread, 3));
  control.push(push);
  control.spring(spring);
}

/** Weakens the law until its steepest slope, 2π · force / span, suits the device. */
function weakenSine(control: MotionControl): void {
  const most = (control.limits.maxStiffness * law.span) / (2 * Math.PI);
  if (Math.abs(law.force) > most) noteWeakened(control);
  law.force = Math.min(Math.max(law.force, -most), most);
}

/** One period of the law, as a table. */
function addSine(control: AxisControl): void {
  const sine = table.repeat ? REPEATING_SINE : SINGLE_SINE;
  for (let index = 0; index < MAX_TABLE_POINTS; index++) forces[index] = law.force * sine[index];
  control.table(table);
}
