/** Effects whose force depends only on position. Call them in `step`, like a control's methods. */
import { MAX_TABLE_POINTS } from '../core/feel.ts';
import type { AxisControl, Named } from '../core/live-controls.ts';
import { needPositive } from './settings.ts';

export interface Detents<Term extends string = string> extends Named<Term> {
  /** From one click to the next. */
  readonly pitch: number;
  /** The largest force. */
  readonly force: number;
  /** Where one click lies. The default is zero. */
  readonly at?: number;
}

export interface Texture<Term extends string = string> extends Named<Term> {
  readonly wavelength: number;
  /** The largest force. */
  readonly force: number;
}

export interface Bump<Term extends string = string> extends Named<Term> {
  /** The crest. */
  readonly at: number;
  /** From foot to foot. */
  readonly width: number;
  /** The force on the steepest slope. A negative one makes a valley. */
  readonly force: number;
}

export interface Magnet<Term extends string = string> extends Named<Term> {
  readonly at: number;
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
const wave = { force: NaN };
const push = { term: NO_TERM, force: NaN };

const sineIn = (steps: number): Float64Array =>
  forces.map((_, index) => Math.sin((2 * Math.PI * index) / steps));
const REPEATING_SINE = sineIn(MAX_TABLE_POINTS);
const SINGLE_SINE = sineIn(MAX_TABLE_POINTS - 1);

/** Clicks that pull toward the nearest one: F = −force · sin(2π · (x − at) / pitch). */
export function detents<Term extends string>(
  control: AxisControl<Term>,
  settings: Detents<NoInfer<Term>>,
): void {
  needPositive('pitch', settings.pitch);
  table.term = settings.term;
  table.from = settings.at ?? 0;
  table.spacing = settings.pitch / MAX_TABLE_POINTS;
  table.repeat = true;
  wave.force = -settings.force;
  addSine(control);
}

/** A grating with a ridge at zero: F = force · sin(2π · x / wavelength). */
export function texture<Term extends string>(
  control: AxisControl<Term>,
  settings: Texture<NoInfer<Term>>,
): void {
  needPositive('wavelength', settings.wavelength);
  table.term = settings.term;
  table.from = 0;
  table.spacing = settings.wavelength / MAX_TABLE_POINTS;
  table.repeat = true;
  wave.force = settings.force;
  addSine(control);
}

/** A hill, or a valley: F = force · sin(2π · (x − at) / width) within it, and none outside. */
export function bump<Term extends string>(
  control: AxisControl<Term>,
  settings: Bump<NoInfer<Term>>,
): void {
  const { at, width } = settings;
  needPositive('width', width);
  // A distant one leaves the servo's table to whichever effect the hand is on.
  if (Math.abs(control.position - at) > 0.6 * width) return;
  table.term = settings.term;
  table.from = at - width / 2;
  table.spacing = width / (MAX_TABLE_POINTS - 1);
  table.repeat = false;
  wave.force = -settings.force;
  addSine(control);
}

/** A pull that fades with distance cubed: F = −16 · force · u / (3 + u²)², u = (x − at) / reach. */
export function magnet<Term extends string>(
  control: AxisControl<Term>,
  settings: Magnet<NoInfer<Term>>,
): void {
  const { reach } = settings;
  needPositive('reach', reach);
  const most = (9 / 16) * reach * control.limits.maxStiffness;
  const force = Math.min(Math.max(settings.force, -most), most);
  const u = (control.position - settings.at) / reach;
  const spread = 3 + u * u;
  // It has no end, so it cannot be a table. The servo gets its tangent at the newest position.
  push.term = spring.term = settings.term;
  push.force = (-16 * force * u) / spread ** 2;
  spring.at = control.position;
  spring.stiffness = (48 * force * (1 - u * u)) / (reach * spread ** 3);
  (control as AxisControl).push(push);
  (control as AxisControl).spring(spring);
}

/** One period, weakened until its steepest slope, 2π · force / period, suits the device. */
function addSine(control: AxisControl): void {
  const period = table.spacing * (table.repeat ? MAX_TABLE_POINTS : MAX_TABLE_POINTS - 1);
  const most = (control.limits.maxStiffness * period) / (2 * Math.PI);
  const size = Math.min(Math.max(wave.force, -most), most);
  const sine = table.repeat ? REPEATING_SINE : SINGLE_SINE;
  for (let index = 0; index < MAX_TABLE_POINTS; index++) forces[index] = size * sine[index];
  control.table(table);
}
