import { afterEach, expect, it } from 'vitest';
import { openEngine } from '../../../test/support/simulate.ts';
import { createChannel, READING } from '../../core/device.ts';
import { button, linearAxis, rotaryAxis } from '../../index.ts';
import { DeviceManager } from './device-manager.ts';
import { DeviceRequestHandler } from './request-handler.ts';

let manager: DeviceManager;
afterEach(() => manager.close());

/** A board with a stored role, which says nothing about its buttons and sensors. */
async function connect() {
  const channels = {
    handle: createChannel({ name: 'handle', kind: 'motion', travel: 0.1, maxForce: 1 }),
    load: createChannel({ name: 'Load cell', kind: 'sensor', unit: 'N', travel: 50 }),
    spare: createChannel({ name: 'spare', kind: 'button' }),
    fire: createChannel({ name: 'fire', kind: 'button' }),
  };
  const device = {
    name: 'board',
    role: 'handle',
    readiness: 'ready',
    hasWatchdog: true,
    channels: Object.values(channels),
    read() {},
    write() {},
    close: async () => {},
  };
  const opener = { driver: {}, open: async () => device };
  manager = new DeviceManager(async () => [{ id: 1, name: 'board', opener }]);
  await manager.scan();
  return channels;
}

async function watch(controls) {
  let seen;
  const scene = { controls, start: () => ({ step: (given) => void (seen = given) }) };
  const engine = await openEngine(scene, { plan: manager.plan(controls) });
  return { engine, tick: () => (engine.tick(), seen) };
}

it.each([linearAxis, rotaryAxis])(
  'a sensor serves the axis of its name, unscaled',
  async (axis) => {
    const { load } = await connect();
    const { tick } = await watch({ loadCell: axis({ travel: 2, inputOnly: true }) });
    load.reading[READING.position] = 12.5;
    expect(tick().loadCell.position).toBe(12.5);
  },
);

it('a sensor serves no axis of another name, and none that pushes', async () => {
  await connect();
  const { bindings } = manager.plan({
    handle: linearAxis({ travel: 1 }),
    other: linearAxis({ travel: 1, inputOnly: true }),
    loadCell: linearAxis({ travel: 1 }),
  });
  expect(Object.keys(bindings)).toEqual(['handle']);
});

it("a device's buttons go by name, then in order, and the keys still work", async () => {
  const { spare, fire } = await connect();
  const controls = { fire: button(), jump: button(), handle: linearAxis({ travel: 0.1 }) };
  const { engine, tick } = await watch(controls);
  const pressed = () => [tick().fire.pressed, tick().jump.pressed];
  fire.reading[READING.position] = 1;
  expect(pressed()).toEqual([true, false]);
  [fire.reading[READING.position], spare.reading[READING.position]] = [0, 1];
  expect(pressed()).toEqual([false, true]);
  engine.rig.hand = { update: (aims) => aims.fill(1, 0, 1) };
  expect(pressed()).toEqual([true, true]);
});

it('the page hears of its sensors and buttons when one changes', async () => {
  const { load, fire } = await connect();
  fire.reading[READING.position] = 1;
  const shown = [];
  new DeviceRequestHandler(manager, ({ slots }) => shown.push(slots[0]?.sensors));
  load.reading[READING.position] = 1.23456;
  manager.poll();
  manager.poll();
  const texts = shown.map((all) => all.map(({ name, text }) => `${name} ${text}`).sort());
  expect(texts).toEqual([['Load cell 1.235 N', 'fire pressed', 'spare up']]);
});
