import { expect, test } from 'vitest';
import { bindInOrder } from '../src/devices/bind.ts';
import { LockStepBoard } from '../src/devices/hapkit/emulator/index.ts';
import { MAX_RIPPLE } from '../src/haptics/wall-theory.ts';
import { HANDS } from '../src/devices/plant/mechanics.ts';
import { openDevice } from '../src/devices/index.ts';
import wall from '../src/scenes/labs/wall.ts';
import stack from '../src/scenes/stack/scene.ts';
import { releasedPort } from './support/released.ts';
import { readyBoard } from './support/boards.ts';
import { mean, openEngine, peak, record, simulate } from './support/simulate.ts';

test('the game plays on the shipped firmware as it does on the simulated Hapkit', async () => {
  const emulated = await simulate(stack, 12, { device: 'emulated' });
  const simulated = await simulate(stack, 12, { rig: { linkDelay: 0.003 } });
  expect(emulated.fault).toBeUndefined();
  expect(emulated.results.landings).toBeGreaterThanOrEqual(3);
  expect(emulated.results).toMatchObject({ lost: 0, blocks: simulated.results.blocks });
  for (const name of ['tilt_device_N', 'rumble_device']) {
    expect(peak(simulated.signals[name])).toBeGreaterThan(0.3);
    const ratio = peak(emulated.signals[name]) / peak(simulated.signals[name]);
    expect(Math.abs(ratio - 1)).toBeLessThan(0.15);
  }
});

test('a hand in the wall lab meets the force of the two springs in series', async () => {
  const hand = () => [0.019];
  const { signals, fault } = await simulate(wall, 1, { device: 'emulated', hand });
  expect(fault).toBeUndefined();
  // 4 mm across 1000 and 500 N/m. Friction holds up to 0.1 N of it.
  const force = mean(signals.handle_device_N.slice(-200));
  expect(Math.abs(force + 0.004 / (1 / 1000 + 1 / 500))).toBeLessThan(0.1);
});

async function expectToPlay(options, seconds, landings) {
  const engine = await openEngine(stack, options);
  const signals = record(engine, seconds);
  expect(engine.rig.safety).toMatchObject({ armed: true, fault: undefined });
  expect(engine.runner.results().lost).toBe(0);
  expect(engine.runner.results().landings).toBeGreaterThanOrEqual(landings);
  expect(peak(signals.tilt_device_N)).toBeGreaterThan(0.3);
  await engine.close();
}

test.each(['linux', 'windows'])('the game plays, armed, behind a %s link', async (usb) => {
  await expectToPlay({ device: 'emulated', rig: { usb } }, 8, 2);
});

test.each(['prompt', 'windows'])('it plays on firmware 1.0.0 behind a %s link', async (usb) => {
  const port = await releasedPort({ usb, hand: HANDS.firm });
  const plan = bindInOrder(stack.controls, [new LockStepBoard(await readyBoard(port), port)]);
  await expectToPlay({ plan }, 5, 1);
});

test.each(['prompt', 'linux', 'windows'])(
  'the wall lab renders 4,000 N/m with 3 N·s/m behind a %s link, held or not',
  async (usb) => {
    const params = { stiffness: 4000, damping: 3, position: 0.015 };
    const hand = (time) => [Math.min(0.03 * time, 0.019)];
    const engine = await openEngine(wall, { device: 'emulated', params, rig: { usb }, hand });
    const { kit } = engine.rig.devices.find(({ port }) => port).port;
    /** The wall's stiffness, from the kit's own force and position, after it has settled. */
    const measure = () => {
      record(engine, 1);
      const [forces, depths] = [[], []];
      for (let tick = 0; tick < 300; tick++) {
        engine.tick();
        forces.push(-kit.force);
        depths.push(kit.handle.position - params.position);
      }
      expect(Math.min(...depths)).toBeGreaterThan(0);
      expect(Math.max(...depths) - Math.min(...depths)).toBeLessThan(0.00005);
      const force = mean(forces);
      expect(Math.sqrt(mean(forces.map((each) => (each - force) ** 2)))).toBeLessThan(MAX_RIPPLE);
      return force / mean(depths);
    };
    const held = measure();
    // With no hand, it is thrown at the wall and pressed into it.
    kit.grip(HANDS.none);
    kit.handle.velocity = 0.1;
    kit.push = 1.5;
    for (const stiffness of [held, measure()])
      expect(Math.abs(stiffness / 4000 - 1)).toBeLessThan(0.05);
    expect(engine.rig.safety).toMatchObject({ armed: true, softenedTicks: 0, guardedTicks: 0 });
    await engine.close();
  },
);

test('it refuses a control that a Hapkit cannot serve', async () => {
  const opening = openDevice('emulated', { cursor: { kind: 'point' } }, { grip: 'firm' }, 1);
  await expect(opening).rejects.toThrow('cannot serve the point "cursor"');
});
