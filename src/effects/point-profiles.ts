/**
 * The laws of position, on a point. The servo's table has one dimension, so it gets the force at the
 * newest position, and a spring there that is as stiff as the law is in its stiffest direction. What
 * is left to act late then only pushes away from rest, and a delay turns that into damping.
 */
import { CALL, type Call } from '../core/calls.ts';
import type { Named, PointControl, Vector } from '../core/live-controls.ts';
import { maths } from '../core/maths/index.ts';
import { checkerOf } from './settings.ts';
import { by, ORIGIN, Vector3 } from './vector.ts';

export interface Directed {
  /** The force acts only along this, and depends only on the distance along it. Any length will do. */
  readonly direction?: Readonly<Vector>;
}

interface Placed extends Named<string>, Directed {
  readonly at?: Readonly<Vector>;
}

interface Centred extends Placed {
  readonly at: Readonly<Vector>;
}

/** What the caller sets: the law's `force`, weakened to suit the device, and the length that it spans. */
export const law = { span: NaN, force: NaN };

// A control copies what it is given, so these arguments are shared and refilled.
const push = { force: new Vector3(), term: undefined as string | undefined };
const spring = { stiffness: NaN, at: new Vector3(), term: undefined as string | undefined };
const offset = new Vector3();
const unit = new Vector3();

/** F = force · sin(2π · x / span), along the direction or along each axis. */
export function addWave(call: Call, control: PointControl, settings: Placed): void {
  findOffset(call, control, settings, call === CALL.texture ? ORIGIN : (settings.at ?? ORIGIN));
  const rate = (2 * Math.PI) / law.span;
  const { force } = push;
  if (settings.direction) {
    const angle = rate * offset.dot(unit).value;
    force.copy(unit).scale(by(law.force * maths.sin(angle)));
    spring.stiffness = -law.force * rate * maths.cos(angle);
  } else {
    const { x, y, z } = offset.scale(by(rate));
    force.x = law.force * maths.sin(x);
    force.y = law.force * maths.sin(y);
    force.z = law.force * maths.sin(z);
    const steepest = -law.force * rate;
    const alongZ = checkerOf(control).dimensions > 2 ? steepest * maths.cos(z) : 0;
    spring.stiffness = Math.max(steepest * maths.cos(x), steepest * maths.cos(y), alongZ);
  }
  render(control, settings);
}

/** F = force · sin(2π · r / span) outward, within half of the span. */
export function addBump(control: PointControl, settings: Centred): void {
  findOffset(CALL.bump, control, settings, settings.at);
  const rate = (2 * Math.PI) / law.span;
  const angle = rate * offset.norm().value;
  if (angle > Math.PI) return;
  const perMetre = law.force * rate * (angle > 0 ? maths.sin(angle) / angle : 1);
  push.force.copy(offset).scale(by(perMetre));
  // A central force F(r) has the stiffness −dF/dr along the radius, and −F/r across it.
  const across = settings.direction ? 0 : -perMetre;
  spring.stiffness = Math.max(-law.force * rate * maths.cos(angle), across);
  render(control, settings);
}

/** F = −16 · force · u / (3 + u²)² outward, with u = r / span. */
export function addMagnet(control: PointControl, settings: Centred): void {
  findOffset(CALL.magnet, control, settings, settings.at);
  const squared = offset.dot(offset).value / law.span ** 2;
  const perMetre = (-16 * law.force) / (law.span * (3 + squared) ** 2);
  push.force.copy(offset).scale(by(perMetre));
  const across = settings.direction ? 0 : -perMetre;
  spring.stiffness = Math.max((-3 * perMetre * (1 - squared)) / (3 + squared), across);
  render(control, settings);
}

/** Sets `offset` to the way from `at` to the control, or to its part along the direction. */
function findOffset(
  call: Call,
  control: PointControl,
  settings: Placed,
  at: Readonly<Vector>,
): void {
  const checker = checkerOf(control);
  const { direction } = settings;
  offset.copy(control.position).subtract(unit.copy(at, checker.dimensions));
  const length =
    direction === undefined ? 1 : unit.copy(direction, checker.dimensions).norm().value;
  if (!Number.isFinite(offset.norm().value + length)) checker.refuse(call, settings);
  if (!direction) return;
  if (length === 0) throw new RangeError(`in ${call.name}, direction cannot be zero`);
  const along = offset.dot(unit.normalise()).value;
  offset.copy(unit).scale(by(along));
}

function render(control: PointControl, { term }: Placed): void {
  push.term = spring.term = term;
  spring.at.copy(control.position);
  spring.stiffness = Math.max(spring.stiffness, 0);
  control.push(push);
  control.spring(spring);
}
