import { describe, expect, test } from 'vitest';
import { TIMERS, VirtualLoop } from '../../analysis/conformance/virtual-loop.ts';
import { linearAxis } from '../../index.ts';
import { createChannel, READING } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import { FADE_TICKS, FRESH_FEEL_TICKS } from '../../haptics/ramp.ts';
import { loadScene, SCENE_NAMES } from '../../scenes/index.ts';
import { serveScene } from '../../engine/scene/scene-thread.ts';
import { openSimulation } from '../simulation.ts';

/** A real handle that moves at 0.1 m/s, under a scene that pushes with the count of its steps. */
async function play({ timer = TIMERS.exact, ownThread = false, catchesUp = false } = {}) {
  const loop = new VirtualLoop([timer]);
  if (timer === TIMERS.exact) loop.timers[0] = (now) => Math.floor(now) + 1;
  const channel = createChannel({ name: 'handle', kind: 'motion', maxForce: 1e6 });
  const [seen, sent, messages] = [[], [], []];
  const device = {
    name: 'mock',
    channels: [channel],
    read: () => (channel.reading[READING.position] = Math.floor(loop.now) / 1e4),
    write: () => sent.push(channel.command[FEEL.bias]),
  };
  const step = ({ handle }) => handle.push({ force: seen.push(handle.position) });
  const scene = { controls: { handle: linearAxis({ travel: 1 }) }, start: () => ({ step }) };
  // Its messages are copies, and are handled between wake-ups.
  const thread = {
    catchesUp,
    isBusy: false,
    stepMs: 0,
    listen: (receive) => (thread.receive = receive),
    end() {},
  };
  const serve = serveScene(
    async () => scene,
    (answer) => thread.receive(structuredClone(answer)),
  );
  thread.send = (message) =>
    message.type === 'load' ? serve(message) : messages.push(structuredClone(message));
  let passedMs = 0;
  loop.onMillisecond = (blocked) => {
    if (blocked || thread.isBusy) return;
    const steps = thread.stepMs === 0 ? Infinity : Number(++passedMs % thread.stepMs === 0);
    messages.splice(0, steps).forEach(serve);
  };
  const plan = { devices: [device], bindings: { handle: [channel] }, real: true };
  const threadFor = () => (ownThread ? thread : undefined);
  const simulation = await openSimulation({ scene, device: () => plan, threadFor });
  const { engine } = simulation;
  simulation.arm();
  simulation.start({ clock: loop });
  return { loop, engine, channel, seen, sent, thread };
}

test('missed steps get readings on a straight line, and only the newest force is sent', async () => {
  const { loop, seen, sent } = await play();
  await loop.run(10);
  const [steps, writes] = [seen.length, sent.length];
  await loop.stall(5);
  await loop.run(0);
  expect(seen.slice(steps)).toEqual([11, 12, 13, 14, 15].map((mm) => expect.closeTo(mm / 1e4, 12)));
  expect(sent.slice(writes)).toEqual([seen.length]);
});

test.each([
  [false, 'stopped sending its position'],
  [true, undefined],
])('a reading that is 0.2 s old, after a stall of the host: %s', async (stalled, fault) => {
  const { loop, engine, channel } = await play();
  await loop.run(300);
  if (stalled) await loop.stall(200);
  channel.reading[READING.age] = 0.2;
  await loop.run(20);
  expect(channel.command[FEEL.gain]).toBe(0);
  expect(engine.fault).toEqual(fault && expect.stringContaining(fault));
  await loop.run(100);
  expect(engine.fault).toContain('stopped sending its position');
});

test("a scene on a program's thread loses no step while that thread draws", async () => {
  const { loop, channel, seen, thread } = await play({ ownThread: true, catchesUp: true });
  for (let frame = 0; frame < 30; frame++) {
    thread.isBusy = true;
    await loop.run(30);
    thread.isBusy = false;
    await loop.run(3);
  }
  expect(seen.length).toBeGreaterThan(30 * 33 - 3);
  expect(channel.command[FEEL.gain]).toBe(1);
});

test('a quick scene on its own thread makes up the steps that a busy computer held back', async () => {
  const { loop, channel, seen, thread } = await play({ ownThread: true });
  await loop.run(300);
  for (let frame = 0; frame < 30; frame++) {
    thread.isBusy = true;
    await loop.run(12);
    thread.isBusy = false;
    await loop.run(4);
  }
  expect(seen.length).toBeGreaterThan(300 + 30 * 16 - 3);
  expect(channel.command[FEEL.gain]).toBe(1);
});

test('a scene that turns slow gives no force from its backlog, and then gets no more', async () => {
  const { loop, channel, seen, thread } = await play({ ownThread: true });
  await loop.run(300);
  thread.stepMs = 10;
  const lagMs = () => Math.floor(loop.now) - 1e4 * seen.at(-1);
  let [longestMs, longestFeltMs] = [0, 0];
  for (let ms = 0; ms < 1500; ms++) {
    await loop.run(1);
    longestMs = Math.max(longestMs, lagMs());
    if (channel.command[FEEL.gain] > 0) longestFeltMs = Math.max(longestFeltMs, lagMs());
  }
  expect(longestMs).toBeGreaterThan(300);
  expect(longestFeltMs).toBeLessThanOrEqual(FRESH_FEEL_TICKS + FADE_TICKS + 1);
  expect([lagMs() <= 50, channel.command[FEEL.gain]]).toEqual([true, 1]);
});

describe.each([8, 15.6])('on a clock that wakes every %d ms', (periodMs) => {
  const timer = TIMERS.every(periodMs);

  test('a scene on its own thread keeps real time, and its force stays whole', async () => {
    const { loop, channel, seen } = await play({ timer, ownThread: true });
    await loop.run(5000);
    expect(seen.length).toBeGreaterThan(0.99 * 5000);
    expect(channel.command[FEEL.gain]).toBe(1);
  });

  test.each(SCENE_NAMES)('%s, simulated, does just what it does in virtual time', async (name) => {
    const scene = await loadScene(name);
    const open = async () => {
      const simulation = await openSimulation({ scene });
      simulation.arm();
      return simulation;
    };
    const [live, loop] = [await open(), new VirtualLoop([timer])];
    const [paced, plain] = [live.engine, (await open()).engine];
    live.start({ clock: loop });
    await loop.run(39 * periodMs + 0.01);
    while (plain.ticks < paced.ticks) plain.tick();
    const [pacedRow, plainRow] = [paced, plain].map((engine) => {
      const row = new Float64Array(engine.columns.length);
      engine.fillRow(row);
      return row;
    });
    expect(paced.ticks).toBeGreaterThan(0.99 * loop.now);
    expect(pacedRow).toEqual(plainRow);
    await Promise.all([paced.close(), plain.close()]);
  });
});
