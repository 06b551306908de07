import { afterEach, describe, expect, it, vi } from 'vitest';
import { twinPort } from '../../../test/support/boards.ts';
import { VirtualClock } from '../../../test/support/links.ts';
import { SimulatedPerson } from '../../../test/support/person.ts';
import { openEngine } from '../../../test/support/simulate.ts';
import { PedalSketch, SteeringSketch } from '../../../test/support/sketches.ts';
import { button, linearAxis, point, rotaryAxis, rumble } from '../../index.ts';
import { DeviceRequestHandler } from './request-handler.ts';
import { DeviceManager } from './device-manager.ts';
import { textLine } from '../text-line/index.ts';
import { serialOpener } from './source.ts';
import { runTask } from './tasks.ts';

const controls = {
  steer: rotaryAxis({ travel: 1, fullScale: 1 }),
  pedal: linearAxis({ travel: 2, fullScale: 1 }),
  rumble: rumble(),
  rescue: button(),
};
const scene = {
  controls,
  start: () => ({
    step({ steer, pedal, rumble }) {
      steer.push({ force: 0.1 });
      pedal.push({ force: -0.1 });
      rumble.play(1);
    },
  }),
};

const boardFor = (role, id) =>
  twinPort({
    name: `port ${id}`,
    settings: { id: `0000000${id}`, name: role, role, vibration: 'm2' },
  });
const sourceOf = (port) => ({ id: port, name: 'USB port', port });

let manager, sources, engine;

afterEach(async () => {
  await engine?.close();
  await manager.close();
  engine = undefined;
});

async function connect(given) {
  sources = given;
  manager = new DeviceManager(async () => sources);
  await manager.scan();
}

async function setZeros() {
  for (const connection of manager.connections.filter(({ state }) => state === 'unzeroed')) {
    const person = new SimulatedPerson(connection.source.port);
    await runTask('zero', connection, person);
    await person.move('handle', 0);
  }
}

async function play(ports, ticks = 300) {
  engine ??= await openEngine(scene, { plan: manager.plan(controls) });
  for (let tick = 0; tick < ticks; tick++) {
    engine.tick();
    for (const port of ports) port.advance(1);
  }
}

const states = () => manager.connections.map(({ state }) => state);
const outputs = (ports) => ports.map(({ kit }) => [Math.sign(kit.drive), kit.vibration.m2]);
const ALL_ON = [
  [1, 0],
  [-1, 0],
  [0, 1],
];
const ALL_OFF = [
  [0, 0],
  [0, 0],
  [0, 0],
];

describe('a rig of three boards', () => {
  const threeBoards = () => [boardFor('wheel', 3), boardFor('pedal', 1), boardFor('vibration', 2)];

  it.each([
    [0, 1, 2],
    [2, 1, 0],
    [1, 2, 0],
  ])('is matched by role in the plug order %i %i %i', async (...order) => {
    const ports = threeBoards();
    await connect(order.map((index) => sourceOf(ports[index])));
    expect(manager.plan(controls)).toBeUndefined();
    await setZeros();
    await play(ports);
    expect(outputs(ports)).toEqual(ALL_ON);
  });

  it.each(['unplug', 'reset'])(
    'is disarmed whole by one %s, and comes back without force',
    async (event) => {
      const ports = threeBoards();
      await connect(ports.map(sourceOf));
      await setZeros();
      await play(ports);
      const { lineUp } = manager;
      ports[1][event]();
      await play(ports, 120);
      expect(outputs(ports)).toEqual(ALL_OFF);
      expect(engine.fault).toMatch(/pedal|handle/);

      ports[1].plug();
      await play(ports, 1500);
      await vi.waitUntil(() => states().join() === 'ready,unzeroed,ready', 20_000);
      expect(manager.lineUp).toBe(lineUp);
      const row = new Float64Array(engine.columns.length);
      engine.fillRow(row);
      expect(row.filter((_, at) => engine.columns[at].role === 'device').map(Math.abs)).toEqual(
        new Float64Array(3),
      );
      engine.rig.safety.arm();
      await play(ports, 20);
      expect(outputs(ports)).toEqual(ALL_OFF);

      await setZeros();
      expect(manager.lineUp).not.toBe(lineUp);
      await engine.close();
      engine = undefined;
      await play(ports);
      expect(outputs(ports)).toEqual(ALL_ON);
    },
  );

  it('knows its boards again when they come back on other ports', async () => {
    const ports = threeBoards();
    await connect(ports.map(sourceOf));
    await setZeros();
    for (const port of ports.slice(0, 2)) port.unplug();
    sources = sources.slice(2);
    await vi.waitUntil(() => states().join() === 'lost,lost,ready', 20_000);
    const [wheel, pedal] = threeBoards();
    sources = [sourceOf(pedal), sourceOf(wheel), ...sources];
    await vi.waitUntil(() => states().join() === 'ready,unzeroed,unzeroed', 20_000);
    await setZeros();
    await play([wheel, pedal, ports[2]]);
    expect(outputs([wheel, pedal, ports[2]])).toEqual(ALL_ON);
  });
});

it('gives boards of one role the same controls in any plug order', async () => {
  const seen = [];
  for (const order of [
    [1, 2],
    [2, 1],
  ]) {
    const ports = { 1: boardFor('handle', 1), 2: boardFor('handle', 2) };
    await connect(order.map((id) => sourceOf(ports[id])));
    await setZeros();
    const { steer } = manager.plan(controls).bindings;
    seen.push(manager.connections.find(({ device }) => device.handle === steer[0]).storedId);
    await manager.close();
  }
  expect(seen).toEqual(['00000001', '00000001']);
});

it('leaves what one board cannot serve to the autopilot, the keys or the simulation', async () => {
  await connect([sourceOf(boardFor('wheel', 1))]);
  await setZeros();
  const plan = manager.plan(controls);
  expect(Object.keys(plan.bindings).sort()).toEqual(['rescue', 'rumble', 'steer']);
  expect(plan).toMatchObject({ real: true, lacksWatchdog: false });
  expect(manager.plan({ tip: point({ dimensions: 3, travel: 1 }) })).toBeUndefined();
});

it('takes a pedal with no motor, and gives the scene its own thread for text-line boards', async () => {
  const sketches = { 'racing-pedal': PedalSketch, 'racing-steering': SteeringSketch };
  const described = Object.entries(sketches).map(async ([preset, Sketch]) => {
    return {
      ...sourceOf(new Sketch(new VirtualClock())),
      opener: await serialOpener(textLine, { text: preset }),
    };
  });
  await connect(await Promise.all(described));
  const { bindings, lacksWatchdog } = manager.plan(controls);
  expect([bindings.steer[0].spec.name, bindings.pedal[0].spec.name]).toEqual(['wheel', 'pedal']);
  expect(lacksWatchdog).toBe(true);
});

it('takes a board back from its scene for a task, which the stop key ends', async () => {
  const port = boardFor('wheel', 1);
  await connect([sourceOf(port)]);
  await setZeros();
  await play([port]);
  let view;
  const handler = new DeviceRequestHandler(manager, (newest) => (view = newest));
  const task = handler.receive({
    type: 'dock',
    action: 'calibrate',
    key: manager.connections[0].key,
  });
  await vi.waitUntil(() => view?.task?.prompt, 20_000);
  await play([port], 5);
  expect([port.kit.drive, engine.fault]).toEqual([0, 'wheel failed: it is being set up']);

  const { serial, id } = view.task.prompt;
  await handler.receive({ type: 'dock', action: 'answer', serial: serial - 1, answer: 'pedal' });
  await handler.receive({ type: 'dock', action: 'answer', serial, answer: 'no such choice' });
  expect(view.task.prompt.id).toBe(id);
  handler.stop();
  await task;
  expect(view.task.findings).toMatchObject([{ id: 'cancelled' }]);
  expect(view.slots).toMatchObject([{ state: 'ready', role: 'wheel' }]);
});

it('frees the port of a board that is removed, and takes it again only when asked', async () => {
  const port = boardFor('wheel', 1);
  await connect([sourceOf(port)]);
  await manager.remove(manager.connections[0]);
  await manager.scan();
  expect([port.isOpen, states()]).toEqual([false, []]);
  await manager.scan(true);
  expect(states()).toEqual(['unzeroed']);
});

it('keeps a board that is still connecting when two others finish together', async () => {
  let finish;
  const slow = new Promise((resolve) => (finish = resolve));
  const opened = (id) => ({ id, readiness: 'ready', channels: [], read() {}, async close() {} });
  const scanning = connect(
    [opened('a'), opened('b'), slow].map((device, id) => {
      return { id, name: `port ${id}`, opener: { open: async () => device } };
    }),
  );
  await vi.waitUntil(() => states()[1] === 'ready', 20_000);
  expect(states()).toEqual(['ready', 'ready', 'connecting']);
  finish(opened('c'));
  await scanning;
  expect(states()).toEqual(['ready', 'ready', 'ready']);
});
