/** A program's way to say where the simulated hand wants to be: by control, in its units. */
import { isMotion, spanOf, startsOf, type ControlSpecs } from '../../core/controls.ts';
import type { HandTargets } from '../../engine/hand/steered-hand.ts';
import { controlNamed, readObject, readValue } from './forces.ts';

/** The hand crosses a whole travel in 0.2 s at best: t = 2·√(travel/a). In travels per s². */
const ACCELERATION = 100;

/** Fills three slots for each control. One that is left out is at its start, and `true` presses a button. */
export function readAims(
  where: string,
  controls: ControlSpecs,
  given: unknown,
  aims: number[] | Float64Array,
): void {
  const names = Object.keys(controls);
  startsOf(controls).forEach((start, slot) => (aims[slot] = start));
  for (const [name, value] of Object.entries(readObject(where, given))) {
    const spec = controlNamed(controls, name);
    if (value === undefined) continue;
    const isPress = spec.kind === 'button' && typeof value === 'boolean';
    const aim = isPress ? Number(value) : readValue(`${where}.${name}`, spec, value);
    const at = 3 * names.indexOf(name);
    if (typeof aim === 'number') aims[at] = aim;
    else [aims[at], aims[at + 1], aims[at + 2]] = [aim.x, aim.y, aim.z ?? 0];
  }
}

/** For a hand that is moved at a frame rate, and so must glide from one aim to the next. */
export function readHandTargets(controls: ControlSpecs, given: unknown): HandTargets {
  const accelerations = Object.values(controls).flatMap((spec) =>
    Array<number>(3).fill(isMotion(spec) ? ACCELERATION * spanOf(spec) : 0),
  );
  const targets = accelerations.map(() => 0);
  readAims('hand', controls, given, targets);
  return { targets, accelerations };
}
