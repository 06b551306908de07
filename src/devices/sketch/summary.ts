/** What the host has understood of a board, in the units of its sketch. */
import { counted } from '../../core/errors.ts';
import { significant } from '../../core/significant.ts';
import type { Finding } from '../setup/guide.ts';
import { isHandle, unitsOf, type HandleDescription } from './description.ts';
import type { Handle } from './handle.ts';
import type { SketchBoard } from './sketch-board.ts';

/** A motor that gives the hand's place less than this, m/s², probably has its mass in grams. */
const LEAST_ACCELERATION = 1;

const NO_HANDLE: Finding = {
  id: 'no-handle',
  level: 'warning',
  text:
    'The board has no axis or point, so it cannot play a scene by itself. If it should have one, ' +
    'call add() for it, before begin().',
};

/** It needs no person, and moves nothing. */
export function summarise(board: SketchBoard): Finding[] {
  const { name, rate, handles, calibration } = board;
  const names = calibration.parts.map((part) => {
    if (isHandle(part)) return part.name;
    const kind = part.kind === 'vibration' ? 'vibration motor' : part.kind;
    return `${part.name} (a ${kind}${part.unit ? `, in ${part.unit}` : ''})`;
  });
  const text = `${name} runs its servo at ${significant(rate)} Hz. Its parts are: ${names.join(', ')}.`;
  return [
    { id: 'described', level: 'good', text },
    ...handles.flatMap((handle) => [
      shapeOf(handle),
      ...(handle.motor ? [limitsOf(handle), ...heavinessOf(handle.description)] : []),
    ]),
    ...(handles.length === 0 ? [NO_HANDLE] : []),
    ...board.warnings,
  ];
}

function shapeOf({ description, channel, motor }: Handle): Finding {
  const { kind, name, travel, radius, joints, mass, damping } = description;
  const units = unitsOf(description);
  const [span, held] = [
    `${significant(travel)} ${units.length}`,
    `and is held at ${significant(radius)} m`,
  ];
  const moves = {
    unshaped: 'moves',
    linear: `slides through ${span}`,
    rotary: `turns through ${span}, ${held}`,
    endless: `turns without end, ${held}`,
    point: `moves through ${span} in each of ${counted(joints.length, 'dimension')}`,
  }[kind];
  const count = `One count is ${significant(channel.spec.resolution / radius)} ${units.length}.`;
  const mechanics = motor
    ? `Its ${units.massName} is ${significant(mass)} ${units.mass}, and its own damping is ` +
      `${significant(damping)} ${units.damping}.`
    : 'It has no motor.';
  return { id: 'part', level: 'good', text: `The ${name} ${moves}. ${count} ${mechanics}` };
}

/** A channel's limits are at the hand, so the radius turns them back into the sketch's units. */
function limitsOf({ description, channel: { spec } }: Handle): Finding {
  const { name, radius, maxForce, continuousForce } = description;
  const units = unitsOf(description);
  const best = spec.dampedLimits.reduce((a, b) => (b.stiffness > a.stiffness ? b : a));
  const [plain, damped, damping] = [spec.maxStiffness, best.stiffness, best.damping].map((atHand) =>
    significant(atHand * radius ** 2),
  );
  const text =
    `The ${name} gives up to ${significant(maxForce)} ${units.force}, and ${significant(continuousForce)} ` +
    `${units.force} for ever. Its walls may have ${plain} ${units.stiffness}, or ${damped} ` +
    `${units.stiffness} with ${damping} ${units.damping} of damping.`;
  return { id: 'limits', level: 'good', text };
}

function heavinessOf(handle: HandleDescription): Finding[] {
  const { name, radius, maxForce, mass } = handle;
  if ((maxForce * radius) / mass >= LEAST_ACCELERATION) return [];
  const units = unitsOf(handle);
  const text =
    `A motor of ${significant(maxForce)} ${units.force} could hardly move the ${name}'s ` +
    `${significant(mass)} ${units.mass}. Check that the ${units.massName} in mechanics() is in ` +
    `${units.mass}: if it is too large, walls may be too stiff to be stable.`;
  return [{ id: 'heavy-handle', level: 'warning', text }];
}
