/** Behind a 16 ms USB timer the host sees little of a bounce that the board renders well. */
import { describe, expect, test } from 'vitest';
import { defineScene, linearAxis } from '../src/index.ts';
import { LockStepBoard } from '../src/devices/hapkit/emulator/index.ts';
import { HANDS } from '../src/devices/plant/mechanics.ts';
import { readyBoard, twinPort } from './support/boards.ts';
import { openEngine, record, spread } from './support/simulate.ts';

async function play(usb, step, options = {}) {
  const port = twinPort({ usb, hand: HANDS.none, ...options });
  const board = await readyBoard(port);
  const plan = { devices: [new LockStepBoard(board, port)], bindings: { handle: [board.handle] } };
  const controls = { handle: linearAxis({ travel: 0.1 }) };
  const engine = await openEngine(defineScene({ controls, start: () => ({ step }) }), { plan });
  return { engine, kit: port.kit, safety: engine.rig.safety };
}

describe.each(['prompt', 'linux', 'windows'])('on a %s link the guard', (usb) => {
  test.each([
    [400, 0],
    [880, 0],
    [1000, 2],
    [4000, 3],
  ])('leaves alone a handle that bounces on %d N/m with %d N·s/m', async (stiffness, damping) => {
    const step = ({ handle }) => handle.wall({ at: 0.002, stiffness, damping });
    const guarded = [];
    for (const [seed, speed] of [0.1, 0.2, 0.3, 0.5].entries()) {
      const { engine, kit, safety } = await play(usb, step, { seed: seed + 1 });
      record(engine, 0.3 + seed * 0.003);
      kit.handle.velocity = speed;
      kit.push = 1;
      record(engine, 1.5);
      guarded.push(engine.fault ?? safety.guardedTicks);
    }
    expect(guarded).toEqual([0, 0, 0, 0]);
  });

  test.each([
    ['a spring', ({ position }) => -150 * (position - 0.005)],
    ['a clamped spring', ({ position }) => Math.min(Math.max(-1000 * (position - 0.005), -2), 2)],
  ])('calms or cuts %s that the scene pushes, within 2 s', async (_, law) => {
    const { engine } = await play(usb, ({ handle }) => handle.push({ force: law(handle) }));
    record(engine, 2);
    expect(spread(record(engine, 1).handle_m)).toBeLessThan(0.002);
  });
});
