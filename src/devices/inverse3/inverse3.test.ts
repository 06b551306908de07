import fc from 'fast-check';
import { afterEach, expect, it } from 'vitest';
import { mockInverse3 } from '../../../test/support/inverse3.ts';
import { Bench } from '../../analysis/conformance/bench.ts';
import { peak, pushingHard, walls } from '../../analysis/conformance/check.ts';
import { READING } from '../../core/device.ts';
import { HANDS } from '../plant/mechanics.ts';
import { readFrame } from './messages.ts';

let bench: Bench;
afterEach(() => bench?.close());
const benchOf = (timing = {}, change = undefined) =>
  (bench = new Bench((build) => mockInverse3(build, timing, change)));

it("turns the service's z up and y forward into y up and z toward the user", async () => {
  const push = (handle) => handle.push({ force: { x: 0.1, y: 0.2, z: 0.3 } });
  const { mock, channel, run } = await benchOf().play(push);
  expect([...channel.reading.subarray(0, 3)].map(Math.abs)).toEqual([0, 0, 0]);
  Object.assign(mock.service.position, { y: 0.01, z: 0.02 });
  await run(400);
  expect([...channel.reading.subarray(1, 3)]).toEqual([0.02, -0.01]);
  const near = (value) => expect.closeTo(value, 6);
  expect(mock.service.force).toEqual({ x: near(0.1), y: near(-0.3), z: near(0.2) });
});

it.each([
  [{ wireless_verse_grip: [{ state: { buttons: { a: false, b: true, c: false } } }] }, [0, 1, 0]],
  [{ verse_grip: [{ state: { button: true } }] }, [1, 0, 0]],
  [{}, [0, 0, 0]],
])('reads the buttons of a grip that wakes late: %j', async (grips, pressed) => {
  const { mock, connection, run } = await benchOf().play(() => {});
  mock.service.grips = grips;
  await run(10);
  const buttons = connection.device.channels.slice(1);
  expect(buttons.map(({ reading }) => reading[READING.position])).toEqual(pressed);
});

it.each([
  [(service) => (service.isListed = false), 'lists no Inverse3'],
  [(service) => (service.status.calibrated = false), 'is not calibrated'],
  [(service) => (service.config.type = 'minverse'), 'not an Inverse3'],
  [(service) => delete service.config.preset, 'Update it to 3.5'],
  [(service) => (service.greet = () => {}), 'does not answer'],
  [(service) => (service.frame = () => '<html>'), 'sent "<html>"'],
])('says why it cannot connect: %#', async (change, message) => {
  await expect(benchOf({}, change).connect()).rejects.toThrow(message);
});

it.each([
  [(service) => (service.status.power_supply = false), 'has no power'],
  [(service) => (service.status.ready = false), 'is not ready'],
  [(service) => (service.isListed = false), 'no longer lists it'],
  [(service) => (service.isCentred = false), 'jumped by 192 mm'],
  [(service) => (service.position.y = null), 'sent no position'],
])('ends the force when the service changes: %#', async (change, message) => {
  const { mock, engine, run } = await pushingHard(benchOf());
  change(mock.service);
  expect(peak((await run(30)).slice(10))).toBe(0);
  expect(engine.fault).toContain(message);
});

it('notices a service that ignores its forces', async () => {
  benchOf({}, (service) => (service.ignoresForces = true));
  const { engine, run } = await bench.play((handle) =>
    handle.push({ force: { x: 1, y: 0, z: 0 } }),
  );
  await run(1300);
  expect(engine.fault).toContain('does not apply the forces');
});

it.each([{ lagMs: 0 }, { lagMs: 4, idleAfterMs: 5 }, { lagMs: 8 }, { busyMs: 4 }])(
  'holds its stiffest wall still, and stops within 30 ms, on a service with %j',
  async (timing) => {
    const played = await benchOf(timing).play(walls(1), { hand: HANDS.relaxed });
    const { mock, engine, safety, pacer, hooks, positions, run } = played;
    hooks.speed = 0.02;
    await run(1000);
    hooks.speed = 0;
    const force = (await run(1000)).at(-1);
    const depths = positions.slice(-300);
    expect(Math.max(...depths) - Math.min(...depths)).toBeLessThan(1e-4);
    expect(-force / depths[0]).toBeCloseTo(200, -1);
    expect([engine.fault, safety.guardedTicks]).toEqual([undefined, 0]);
    expect(mock.service.longestQueue).toBeLessThanOrEqual(3);
    pacer.stop();
    engine.rig.stop();
    expect((await run(30)).at(-1)).toBe(0);
  },
);

it('reads any JSON object as a frame, and refuses the rest by name', () => {
  const keys = fc.constantFrom('inverse3', 'verse_grip', 'wireless_verse_grip');
  const property = fc.property(fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 })), (frame) => {
    const { arms, grips } = readFrame(JSON.stringify(frame));
    return [...arms, ...grips].every((each) => typeof each === 'object' && each !== null);
  });
  fc.assert(property, { seed: 1 });
  for (const text of ['', 'null', '7']) expect(() => readFrame(text)).toThrow('Inverse service');
});
