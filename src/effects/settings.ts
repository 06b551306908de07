/** Checks what an effect is given. */
import { CallChecker } from '../core/call-checker.ts';
import type { Call } from '../core/calls.ts';
import type { AxisControl, PointControl, Vector } from '../core/live-controls.ts';
import type { Scalar } from '../core/scalar.ts';

export type MotionControl = AxisControl | PointControl;

/** For controls that the engine did not make, such as a test's stand-ins. */
const OTHER_AXES = new CallChecker('', 1);
const OTHER_POINTS = new CallChecker('', 3);

export function isPoint(control: MotionControl): control is PointControl {
  return checkerOf(control).dimensions > 1;
}

export function checkerOf(control: MotionControl): CallChecker {
  const { checker } = control as { checker?: CallChecker };
  return checker ?? (typeof control.position === 'number' ? OTHER_AXES : OTHER_POINTS);
}

/** Each effect starts here. It then tests its numbers for NaN, and has the checker `refuse` them. */
export function admit(call: Call, control: MotionControl, settings: object): CallChecker {
  if (control?.limits === undefined) {
    throw new TypeError(`in ${call.name}, the first argument must be an axis or a point`);
  }
  const checker = checkerOf(control);
  checker.admit(call, settings);
  return checker;
}

/** Has the run report that an effect gives less force than it was asked for. */
export function noteWeakened(control: MotionControl): void {
  (control as { noteWeakened?(): void }).noteWeakened?.();
}

/**
 * A servo beyond a link hears late of an anchor that moves, which drags by k · delay · v. This force
 * makes up for that. It is in no signal, and the rig leaves it out where the servo is on the host.
 */
export function pushLead(control: PointControl, force: Readonly<Vector>): void {
  (control as { lead?(force: Readonly<Vector>): void }).lead?.(force);
}

/** Stops a scene whose effect would otherwise divide by zero, or push the wrong way. */
export function needPositive(name: string, { value }: Scalar): void {
  if (!(value > 0)) throw new RangeError(`an effect's ${name} is ${value}, but must be above 0`);
}
