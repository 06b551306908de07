import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../core/errors.ts';
import { button, linearAxis, point, rumble } from '../../index.ts';
import { openSimulation } from '../simulation.ts';
import { ProgramScene } from './program-scene.ts';

const AXIS = { handle: linearAxis({ travel: 0.08 }) };
const ALL = {
  ...AXIS,
  tip: point({ dimensions: 2, travel: 0.1 }),
  pedal: linearAxis({ travel: 1, inputOnly: true }),
  fire: button(),
  buzz: rumble(),
};
const FRAME_TICKS = 16;

/** `play` returns the first motor's force in each tick. `frame` is asked at about 60 Hz. */
async function open({ scene, answerAge = undefined }, device, path) {
  const simulation = await openSimulation({ scene, answerAge, device });
  const { engine } = simulation;
  const motor = engine.columns.findIndex(({ role }) => role === 'device');
  const row = new Float64Array(engine.columns.length);
  engine.rig.hand = { update: (aims) => (aims[0] = path(engine.ticks / 1000)) };
  simulation.arm();
  const play = (ticks, frame = () => {}) =>
    Array.from({ length: ticks }, (_, tick) => {
      if (tick % FRAME_TICKS === 0) frame(engine.ticks / 1000);
      simulation.step();
      engine.fillRow(row);
      return row[motor];
    });
  return { simulation, play };
}

describe.each(['ideal', 'sim'])('on the device %s', (device) => {
  const path = (time) => 0.02 * Math.sin(5 * time);

  test.each([
    { type: 'wall', at: 0.005, stiffness: 2000, damping: 3 },
    { type: 'wall', at: -0.005, stiffness: 500, fills: 'below' },
    { type: 'spring', at: 0.01, stiffness: 80 },
    { type: 'damper', damping: 4 },
    { type: 'friction', force: 0.5 },
    { type: 'push', force: 1 },
    { type: 'table', from: 0, spacing: 0.005, forces: [0, 1, -1], repeat: true },
  ])('a $type that is set at 60 Hz gives just the force of a scene: %o', async (force) => {
    const program = new ProgramScene(AXIS);
    const step = ({ handle }) => handle[force.type](force);
    const scene = await open({ scene: { controls: AXIS, start: () => ({ step }) } }, device, path);
    const { play } = await open(program, device, path);
    const felt = play(1200, () => program.set({ handle: [force] }));
    expect(felt).toEqual(scene.play(1200));
    expect(Math.max(...felt.map(Math.abs))).toBeGreaterThan(0.2);
    expect(program.lapses).toBe(0);
  });

  test('the force is gone 75 ms after the last frame, and ramps in when frames return', async () => {
    const program = new ProgramScene(AXIS);
    const { play } = await open(program, device, () => 0);
    const push = () => program.set({ handle: [{ type: 'push', force: 2 }] });
    expect(play(300).every((force) => force === 0)).toBe(true);
    expect(play(401, push).at(-1)).toBeCloseTo(2, 1);
    const quiet = play(500);
    expect(quiet[45]).toBeCloseTo(2, 1);
    expect(quiet.slice(75).every((force) => force === 0)).toBe(true);
    expect(program.lapses).toBe(1);
    const again = play(300, push);
    expect(again[125]).toBeCloseTo(1, 1);
    expect(again.at(-1)).toBeCloseTo(2, 1);
  });
});

test('the slow fade after a change of rig does not outlast a program that goes quiet', async () => {
  const program = new ProgramScene(AXIS);
  const { simulation, play } = await open(program, 'ideal', () => 0);
  play(401, () => program.set({ handle: [{ type: 'push', force: 2 }] }));
  simulation.setRig({ gain: 0.5 });
  const quiet = play(100);
  expect(quiet[40]).toBeGreaterThan(1);
  expect(quiet.slice(75).every((force) => force === 0)).toBe(true);
});

test('a wall with a velocity glides between frames', async () => {
  const program = new ProgramScene(AXIS);
  const { play } = await open(program, 'ideal', () => 0);
  const wall = (time) => ({ type: 'wall', at: -0.01 * time, velocity: -0.01, stiffness: 1000 });
  const felt = play(600, (time) => program.set({ handle: [wall(time)] }));
  for (let tick = 300; tick < 600; tick++) expect(felt[tick]).toBeCloseTo(-0.01 * tick, 1);
});

test('a kick plays once, also when another frame follows within its tick', async () => {
  const program = new ProgramScene(AXIS);
  const { play } = await open(program, 'ideal', () => 0);
  const rest = () => program.set({});
  play(300, rest);
  program.set({ handle: [{ type: 'kick', force: 3, decayTime: 0.01 }] });
  const felt = play(40, rest);
  expect(felt[0]).toBeCloseTo(3, 0);
  expect(felt[30] / felt[0]).toBeCloseTo(Math.exp(-3), 3);
});

test.each([
  [[], 'forces is [], but must be an object'],
  [{ handel: [] }, 'did you mean "handle"'],
  [{ handle: {} }, 'handle is {}, but must be a list of forces'],
  [{ handle: [{ type: 'wal' }] }, 'handle[0]: unknown type "wal": did you mean "wall"'],
  [{ handle: [{ type: 'constructor' }] }, 'unknown type'],
  [{ handle: [{ type: 'spring', at: 0, stifness: 1 }] }, 'did you mean "stiffness"'],
  [{ handle: [{ type: 'spring', at: 0 }] }, 'handle[0].stiffness is nothing'],
  [{ handle: [{ type: 'push', force: NaN }] }, 'handle[0].force is NaN'],
  [{ handle: [{ type: 'push', force: '1' }] }, 'force is "1", but must be a number'],
  [{ handle: [{ type: 'push', force: 1, term: 'x' }] }, 'unknown term "x"'],
  [{ handle: [{ type: 'damper', damping: -1 }] }, 'handle: a damper cannot be negative'],
  [{ handle: Array(5).fill({ type: 'wall', at: 0, stiffness: 1 }) }, 'at most 4 walls'],
  [{ handle: Array(33).fill({ type: 'push', force: 0 }) }, 'has 33 forces; the most is 32'],
  [{ handle: [{ type: 'kick', force: 1, decayTime: 100 }] }, 'is 100, but must be at most 1 s'],
  [{ tip: [{ type: 'push', force: 1 }] }, 'must be a vector {x, y}'],
  [{ tip: [{ type: 'wall', at: { x: 0, y: 0 }, stiffness: 1 }] }, 'tip[0].normal is nothing'],
  [{ pedal: [{ type: 'push', force: 1 }] }, 'inputOnly'],
  [{ fire: [{ type: 'push', force: 1 }] }, 'There are none here'],
])('%j is refused', (forces, message) => {
  expect(() => new ProgramScene(ALL).set(forces)).toThrow(message);
});

test('whatever is set is refused with a reason, or runs without a fault in the scene', async () => {
  const number = fc.oneof(fc.double({ min: -1e6, max: 1e6 }), fc.double({ min: 0, max: 1 }));
  const value = fc.oneof(number, fc.record({ x: number, y: number }));
  const shaped = fc.oneof(
    fc.record({ type: fc.constant('spring'), at: value, stiffness: number }),
    fc.record({ type: fc.constant('wall'), at: number, stiffness: number, velocity: number }),
    fc.record({ type: fc.constant('kick'), force: value, decayTime: number, frequency: number }),
    fc.record({ type: fc.constant('play'), level: number }),
  );
  const force = fc.oneof({ weight: 9, arbitrary: shaped }, fc.jsonValue());
  const name = fc.constantFrom(...Object.keys(ALL));
  const program = new ProgramScene(ALL);
  const { simulation, play } = await open(program, 'ideal', () => 0.01);
  let accepted = 0;
  const property = fc.property(name, fc.array(force, { maxLength: 2 }), (control, forces) => {
    try {
      program.set({ [control]: forces });
      accepted += forces.length;
    } catch (thrown) {
      expect(thrown).toBeInstanceOf(InputError);
    }
    play(3);
    expect(simulation.engine.runner.error).toBeUndefined();
  });
  fc.assert(property, { seed: 12, numRuns: 1500 });
  expect(accepted).toBeGreaterThan(100);
});
