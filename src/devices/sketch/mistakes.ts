/** Finds what cannot be true in a board's description, and names the line of the sketch to mend. */
import { looseName } from '../../core/errors.ts';
import { significant } from '../../core/significant.ts';
import {
  hasMotor,
  isHandle,
  unitsOf,
  type Description,
  type HandleDescription,
} from './description.ts';

/** By their numbers on the wire, from 1. */
const FOUND_BY_BOARD = [
  'it has more than three joints in all',
  'it has more than twelve parts',
  'it has more than four sensors',
  'add() is called twice for one part',
  'add() is called after begin()',
  ...[0, 1, 2].map(
    (at) =>
      `the Jacobian in its kinematics does not match how joint ${at + 1} moves the position, so ` +
      `forces would be wrong. Each jacobian[i][${at}] must be d(position[i]) / d(joints[${at}]): ` +
      'check the signs, the scale and the order of the two indices',
  ),
];

/** Of a servo, Hz. */
export const LOWEST_RATE = 200;

/** What a hand can hold. They are wide, and catch millimetres or grams in place of SI units. */
const RANGES = {
  rate: [LOWEST_RATE, 10_000],
  length: [0.001, 2],
  angle: [0.01, 60],
  radius: [0.001, 1],
  force: [0.01, 100],
  mass: [0.0005, 20],
  damping: [0.0001, 100],
  speed: [0.01, 20],
} as const;

/** A sensor has at least this many counts in the travel, or in a turn. One is at least this long, m. */
const FEWEST_COUNTS = 20;
const SHORTEST_COUNT_M = 1e-8;

/** The first mistake, as part of a sentence, if there is one. */
export function mistakeIn({ rate, mistake, parts }: Description): string | undefined {
  if (mistake !== 0) return FOUND_BY_BOARD.at(mistake - 1) ?? 'the library refuses it';
  if (parts.length === 0) return 'it has no parts: call add() for each, before begin()';
  const names = parts.map(({ name }) => looseName(name));
  if (parts.some(({ name }) => name === '')) return 'one of its parts has no name';
  const twice = parts.find((_, at) => names.indexOf(names[at]) < at);
  if (twice) return `two of its parts are called "${twice.name}"`;
  const inHandles = parts.filter(isHandle).map((handle) => {
    const found = inShape(handle) ?? inJoints(handle) ?? inMotor(handle);
    return found && `for "${handle.name}", ${found}`;
  });
  return outside('its rate', rate, RANGES.rate, 'Hz') ?? inHandles.find(Boolean);
}

function inShape({ kind, travel, radius }: HandleDescription): string | undefined {
  if (kind === 'unshaped') return 'call linear(), rotary() or endless()';
  if (kind === 'point') return outside('the side in workspace()', travel, RANGES.length, 'm');
  if (kind === 'linear') return outside('the travel in linear()', travel, RANGES.length, 'm');
  return (
    outside(`the radius in ${kind}()`, radius, RANGES.radius, 'm') ??
    (kind === 'rotary' ? outside('the travel in rotary()', travel, RANGES.angle, 'rad') : undefined)
  );
}

function inJoints(handle: HandleDescription): string | undefined {
  const { kind, joints, travel, radius } = handle;
  const span = radius * (kind === 'endless' ? 2 * Math.PI : travel);
  const found = joints.map(({ hasSensor, counts, metresPerCount, maxForce, ...joint }, at) => {
    const which = kind === 'point' ? `joint ${at + 1}` : 'it';
    const count = Math.abs(metresPerCount);
    if (!hasSensor) return `${which} has no function that reads its sensor`;
    if (counts === 0 || !Number.isFinite(counts)) {
      const call = kind === 'point' ? 'linear() or rotary()' : `${kind}()`;
      return `${which} needs its number of counts, in ${call}`;
    }
    if (kind === 'point' && !(count > 0 && count < Infinity)) {
      return `the kinematics cannot move ${which} at home: check the lengths and the joints' homes`;
    }
    if (!(count >= SHORTEST_COUNT_M && count <= span / FEWEST_COUNTS)) {
      const size = `${shown(1000 * count)} mm`;
      return `one count moves the hand by ${size}: give the counts in a whole metre or turn`;
    }
    if (kind !== 'point' || !hasMotor(handle)) return undefined;
    if (!joint.hasMotor) return `${which} has no motor, and the others have`;
    return maxForce > 0 && maxForce < Infinity ? undefined : `call motor() on ${which}`;
  });
  return found.find(Boolean);
}

function inMotor(handle: HandleDescription): string | undefined {
  const { radius, maxForce, continuousForce, mass, damping, maxStiffness, maxSpeed } = handle;
  if (!hasMotor(handle)) {
    return maxForce === 0 ? undefined : 'motor() is called, but no function applies the force';
  }
  if (maxForce === 0) return 'call motor(), with the most that it may give';
  if (mass === 0) return 'call mechanics(), with its mass and its damping';
  if (!(maxStiffness >= 0)) return 'maxStiffness() must be above zero';
  const { force, mass: inertia, damping: viscous, speed } = unitsOf(handle);
  const lasting = [maxForce / 100, maxForce];
  return (
    outside('the limit in motor()', maxForce, RANGES.force, force, radius) ??
    outside('the continuous limit in motor()', continuousForce, lasting, force) ??
    outside('the mass in mechanics()', mass, RANGES.mass, inertia, radius ** 2) ??
    outside('the damping in mechanics()', damping, RANGES.damping, viscous, radius ** 2) ??
    (maxSpeed === 0 ? undefined : outside('maxSpeed()', maxSpeed, RANGES.speed, speed, 1 / radius))
  );
}

/** @param scale Turns the range, which is at the hand, into the sketch's unit. */
function outside(
  what: string,
  value: number,
  range: readonly number[],
  unit: string,
  scale = 1,
): string | undefined {
  const [low, high] = range.map((end) => end * scale);
  if (value >= low && value <= high) return undefined;
  return `${what} is ${shown(value)}, and must be from ${shown(low)} to ${shown(high)} ${unit}`;
}

function shown(value: number): number {
  return significant(value, 4);
}
