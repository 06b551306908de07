/** Gives each control its keys and its part of a gamepad, where the scene has not. */
import {
  dimensionsOf,
  isMotion,
  spanOf,
  type ControlSpec,
  type ControlSpecs,
} from '../core/controls.ts';
import { declaredKeys, placeOfKey, readKey } from '../core/keys.ts';
import type { AxisInput } from '../core/view.ts';

// None of these is one of the page's shortcuts: F, P, R, M and X.
const AXIS_KEYS = [
  ['ArrowLeft', 'ArrowRight'],
  ['ArrowDown', 'ArrowUp'],
  ...['ad', 'sw', 'jl', 'ki'].map((pair) => [...pair]),
];
const BUTTON_KEYS = ['Space', 'Enter', ...'zcvbnqeghtyuo1234567890adswjlki'];

/** In the standard layout: the four on the right, the shoulders, the cross, and then the rest. */
const GAMEPAD_BUTTONS = [0, 1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 15, 10, 11, 8, 9];
/** Sideways and upright, on the left stick and then on the right one. */
const STICKS = [0, 1, 2, 3];

const UPRIGHT_KEYS = ['ArrowDown ArrowUp', 's w', 'k i', 'PageDown PageUp'];

/** 1 if an axis's keys raise it upwards, −1 if downwards, and 0 if they lie side by side. */
function uprightness([less, more]: readonly string[]): number {
  const has = (pair: string): number => Number(UPRIGHT_KEYS.includes(pair));
  return has(`${less} ${more}`) - has(`${more} ${less}`);
}

/** The same for the keys that a control declares, which say how its picture shows it. */
export function uprightOf(spec: ControlSpec): number {
  return uprightness(declaredKeys(spec).map(readKey));
}

export function defaultInputs(controls: ControlSpecs): AxisInput[] {
  const specs = Object.values(controls);
  const takenKeys = new Set(specs.flatMap(declaredKeys).map(readKey).map(placeOfKey));
  const takenButtons = new Set(specs.map((spec) => spec.kind === 'button' && spec.gamepad));
  const freeButtons = GAMEPAD_BUTTONS.filter((button) => !takenButtons.has(button));
  const takeKeys = (choices: readonly string[][]): string[] => {
    const keys = choices.find((choice) => !choice.some((key) => takenKeys.has(key))) ?? [];
    for (const key of keys) takenKeys.add(key);
    return keys;
  };
  const freeSticks = new Set(STICKS);
  const takeStick = (...wanted: number[]): number | undefined => {
    return [...wanted, ...STICKS].find((stick) => freeSticks.delete(stick));
  };

  const moving = Object.entries(controls).filter(([, spec]) => isMotion(spec));
  // An axis with keys of its own may be one player's, so each control then gets a whole stick.
  const ownSticks = moving.some(([, spec]) => declaredKeys(spec).length > 0);
  const axes = moving.flatMap(([control, spec], index) => {
    const declared = declaredKeys(spec).map(readKey);
    const reach = isMotion(spec) ? spanOf(spec) / 2 : 1;
    return Array.from({ length: dimensionsOf(spec) }, (_, axis): AxisInput => {
      const pair = declared.length > 0 ? declared : takeKeys(AXIS_KEYS);
      const keys = pair.length > 0 ? { less: [pair[0]], more: [pair[1]] } : undefined;
      const upright = uprightness(pair);
      const stick = ownSticks ? takeStick(2 * index + Math.abs(upright)) : takeStick();
      // A stick counts to the right and downwards.
      const reversed = (stick ?? 0) % 2 === 1 ? upright >= 0 : pair[1] === 'ArrowLeft';
      const gamepad = stick === undefined ? undefined : { stick, reversed };
      return { control, axis, keys, gamepad, speed: reach, acceleration: 100 * reach };
    });
  });
  const buttons = Object.entries(controls).flatMap(([control, spec]): AxisInput[] => {
    if (spec.kind !== 'button') return [];
    const more =
      spec.key === undefined ? takeKeys(BUTTON_KEYS.map((key) => [key])) : [readKey(spec.key)];
    const gamepad = { more: spec.gamepad ?? freeButtons.shift() };
    return [{ control, keys: { more }, gamepad, speed: 1 }];
  });
  return [...axes, ...buttons];
}
