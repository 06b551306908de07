import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FAILURES } from '../../../test/support/failing-programs.ts';
import { peak } from '../../../test/support/simulate.ts';
import { FRAME_MS, HANDLE, TOKEN, virtualBridge } from '../../../test/support/virtual-bridge.ts';
import { VirtualLoop } from '../../analysis/conformance/virtual-loop.ts';
import { READING } from '../../core/device.ts';
import { openDevice } from '../../devices/index.ts';

const PUSH = { handle: [{ type: 'push', force: 2 }] };

/** A client that pushes with 2 N. `forces` holds what the motor gave in each millisecond. */
async function pushing({ name = 'ideal', rig = {} } = {}) {
  const [loop, forces] = [new VirtualLoop(), []];
  let channel;
  const device = async (...given) => {
    const plan = await openDevice(name, ...given);
    [channel] = plan.bindings.handle;
    return plan;
  };
  loop.onMillisecond = () => forces.push(channel.reading[READING.force]);
  const bridge = virtualBridge({ device, loop, rig });
  const client = bridge.connect();
  await client.open();
  client.send({ type: 'arm' });
  await client.play(PUSH, 300);
  /** A run that has ended reads its device no more. */
  const force = () => (client.ended ? peak(channel.command) : forces.at(-1));
  return { ...bridge, client, forces, force };
}

test('the transcript of version 1 still plays', async () => {
  const { connect, loop } = virtualBridge();
  const client = connect();
  const file = new URL('../../../test/fixtures/bridge-v1.jsonl', import.meta.url);
  // Answers may gain fields, and their sentences may be reworded.
  const loosely = (key, value) => {
    if (typeof value === 'string' && ['message', 'fault'].includes(key)) return expect.any(String);
    return typeof value === 'number' ? expect.closeTo(value, 6) : value;
  };
  for (const line of readFileSync(file, 'utf8').trim().split('\n')) {
    const { afterMs, sent } = JSON.parse(line);
    const count = client.answers.length;
    await loop.run(afterMs);
    await client.ask(sent);
    expect(client.answers.slice(count), line).toMatchObject(JSON.parse(line, loosely).received);
  }
  expect([client.answers.at(-1), client.ended]).toEqual([{ type: 'closed' }, true]);
});

describe('a client that fails', () => {
  test.each(Object.keys(FAILURES))('%s: no force after 100 ms, and it is told', async (way) => {
    const [fail, code] = FAILURES[way];
    const { client, loop, force, logged } = await pushing();
    expect(force()).toBeCloseTo(2, 9);
    for (let ms = 0; ms < 1800; ms += FRAME_MS) {
      fail(client, ms / FRAME_MS, PUSH);
      await loop.run(FRAME_MS);
      if (ms + FRAME_MS >= 80) expect(force() + 0).toBe(0);
    }
    expect(client.errors()[0]?.code).toBe(code);
    expect(client.ended).toBe(client.errors().at(-1)?.closed ?? true);
    expect(logged.at(-1)).toMatch(/The force is off\.$/);
  });

  test('one whose answers pile up is sent away', async () => {
    const { client, force } = await pushing();
    client.isFull = true;
    client.send({ type: 'arm' });
    expect([client.errors(), force()]).toMatchObject([[{ code: 'not-reading', closed: true }], 0]);
  });

  test('nothing that follows a fatal line is obeyed', async () => {
    const { client, force } = await pushing();
    const count = client.answers.length;
    client.write('oops\n{"type":"arm"}\n');
    client.send({ type: 'arm' });
    expect([client.answers.length - count, force()]).toEqual([1, 0]);
  });

  test('one that is only late fades, is told so once, and ramps in again', async () => {
    const { client, loop, force } = await pushing();
    await loop.run(1400);
    expect(force() + 0).toBe(0);
    expect(client.update(PUSH)).toMatchObject({ armed: true, alterations: ['faded'] });
    await client.play(PUSH, 128);
    expect(force()).toBeCloseTo(1, 1);
    expect(await client.play(PUSH, 150)).toMatchObject({ armed: true, alterations: [] });
    expect([force(), client.errors()]).toEqual([2, []]);
  });

  test('one that was silent stays disarmed until it arms again', async () => {
    const { client, loop, force } = await pushing();
    await loop.run(5000);
    expect(client.errors()).toMatchObject([{ code: 'silent', closed: false }]);
    const fault = 'Disarmed, because the program sent nothing for 1.5 s.';
    expect(await client.play(PUSH, 300)).toMatchObject({ armed: false, fault });
    expect(force() + 0).toBe(0);
    expect(client.send({ type: 'arm' })).toMatchObject({ armed: true, fault: null });
    await client.play(PUSH, 300);
    expect(force()).toBe(2);
  });

  test('whatever it sends, it gets one answer for each line, and the bridge does not fail', async () => {
    const { client, loop } = await pushing();
    const type = fc.constantFrom('open', 'arm', 'stop', 'update', 'hand', 'rig', 'toString');
    const key = fc.constantFrom('handle', 'gain', 'render', '__proto__', 'constructor');
    const json = fc.jsonValue({ maxDepth: 3 });
    const value = fc.oneof(json, fc.dictionary(key, json));
    const fields = fc.dictionary(fc.constantFrom('forces', 'hand', 'rig'), value, { maxKeys: 1 });
    const property = fc.asyncProperty(type, fields, async (type, fields) => {
      const count = client.answers.length;
      client.send({ type, ...fields, ...(type === 'update' && { seen: client.seen }) });
      await loop.run(1);
      expect([client.answers.length - count, client.ended]).toEqual([1, false]);
    });
    await fc.assert(property, { seed: 4, numRuns: 600 });
    expect(new Set(client.errors().map(({ code }) => code))).toEqual(new Set(['bad-message']));
  });
});

test('a client at 1 kHz has room for a hand and a full table in every frame', async () => {
  const { client, loop } = await pushing();
  const table = { type: 'table', from: 0, spacing: 0.001, forces: Array(32).fill(1 / 3) };
  for (let ms = 0; ms < 500; ms++) {
    client.send({ type: 'hand', hand: { handle: 0.01 } });
    client.update({ handle: [table, table, table] });
    await loop.run(1);
  }
  expect(client.errors()).toEqual([]);
});

test('an update tells what altered the force since the last one', async () => {
  const { client, loop } = await pushing({ name: 'sim' });
  client.update({ handle: [{ type: 'spring', at: 0.03, stiffness: 1e5 }] });
  await loop.run(10);
  client.send({ type: 'hand', hand: {} });
  expect(client.update().alterations).toEqual(['clipped', 'softened']);
  expect((await client.play({}, 50)).alterations).toEqual([]);
  await loop.stall(80);
  await loop.run(1);
  expect(client.update().alterations).toEqual(['faded']);
});

test("a client's rig settings add to those of the command line", async () => {
  const { client, force } = await pushing({ rig: { gain: 0.5 } });
  client.send({ type: 'rig', rig: { guard: false } });
  await client.play(PUSH, 450);
  expect(force()).toBe(1);
  client.send({ type: 'rig', rig: { gain: 0.25 } });
  await client.play(PUSH, 450);
  expect(force()).toBe(0.5);
});

test('limits come with the opening, and again when they change', async () => {
  const client = virtualBridge({ device: 'sim' }).connect();
  const { maxForce } = (await client.open()).limits.handle;
  client.send({ type: 'rig', rig: { gain: 0.5 } });
  await client.play({}, 40);
  const told = client.answers.flatMap(({ limits }) => limits?.handle.maxForce ?? []);
  expect(told).toEqual([expect.closeTo(3.2, 1), 2 * maxForce]);
});

test('a control that no device serves is announced', async () => {
  const device = (controls, ...rest) => openDevice('ideal', { handle: controls.handle }, ...rest);
  const client = virtualBridge({ device }).connect();
  const { warnings } = await client.open({ ...HANDLE, other: HANDLE.handle });
  expect(warnings).toEqual([expect.stringContaining('No device serves the control "other"')]);
});

test.each([
  [{ type: 'updat' }, 'did you mean "update"'],
  [{}, 'unknown message type'],
  [{ type: 'update', seen: 0, force: {} }, 'update: unknown field "force": did you mean "forces"'],
  [{ type: 'update' }, 'seen is nothing'],
  [{ type: 'update', seen: 1e9 }, 'must be the tick of the last answer'],
  [{ type: 'hand', hand: { handle: '1' } }, 'hand.handle is "1"'],
  [{ type: 'rig', rig: { gain: 3 } }, 'gain is 3'],
  [{ type: 'rig', rig: { grip: 'none' } }, 'grip cannot change during a run'],
  [{ type: 'open' }, 'open already'],
])('%j is refused, and disarms', async (message, words) => {
  const { client } = await pushing();
  const error = { code: 'bad-message', message: expect.stringContaining(words), closed: false };
  expect(client.send(message)).toMatchObject(error);
  expect(client.update()).toMatchObject({ armed: false, fault: expect.stringContaining(words) });
});

describe('opening', () => {
  const axis = (more) => ({ controls: { handle: { ...HANDLE.handle, ...more } } });

  test.each([
    [{ token: undefined }, 'bad-token', 'must hold the token'],
    [{ token: `${TOKEN}x`, version: 2, controls: 1 }, 'bad-token', 'must hold the token'],
    [{ token: [TOKEN] }, 'bad-token', 'must hold the token'],
    [{ version: 2 }, 'bad-version', 'version is 2, but this bridge speaks version 1'],
    [{ type: 'arm' }, 'bad-message', 'must have the type "open"'],
    [{ control: {} }, 'bad-message', 'did you mean "controls"'],
    [{ controls: {} }, 'bad-message', 'declare at least one'],
    [{ controls: { 'a b': HANDLE.handle } }, 'bad-message', 'must be a letter'],
    [{ controls: { constructor: HANDLE.handle } }, 'bad-message', 'reserved name'],
    [{ rig: { gian: 1 } }, 'bad-message', 'did you mean "gain"'],
    [axis({ kind: 'linaer' }), 'bad-message', 'did you mean "linear"'],
    [axis({ travle: 1 }), 'bad-message', 'controls.handle: unknown field "travle"'],
    [axis({ travel: '0.08' }), 'bad-message', 'controls.handle.travel is "0.08"'],
    [axis({ inputOnly: 1 }), 'bad-message', 'inputOnly is 1, but must be true or false'],
    [axis({ kind: 'point' }), 'bad-message', 'dimensions is nothing, but must be 2 or 3'],
    [axis({ terms: { hit: { cup: 1 } } }), 'bad-message', 'terms.hit: unknown field "cup"'],
  ])('with %j fails, and leaves the bridge free', async (more, code, words) => {
    const { connect } = virtualBridge();
    const client = connect();
    const error = { code, message: expect.stringContaining(words), closed: true };
    expect(await client.open(HANDLE, more)).toMatchObject(error);
    expect(client.ended).toBe(true);
    expect(await connect().open()).toMatchObject({ type: 'opened', armed: false });
  });

  test('no other connection disturbs the one that drives', async () => {
    const { connect, client, forces, logged } = await pushing();
    const from = forces.length;
    const [second, guesser, page, idler] = [connect(), connect(), connect(), connect()];
    await second.open();
    guesser.send({ type: 'stop', version: 1, token: 'guess' });
    const opening = JSON.stringify({ type: 'open', version: 1, token: TOKEN, controls: HANDLE });
    page.write(`POST / HTTP/1.1\r\nHost: localhost\r\n\r\n${opening}\n`);
    await client.play(PUSH, 1700);
    const codes = [second, guesser, page, idler].map(({ answers }) => answers.map((a) => a.code));
    expect(codes).toEqual([['busy'], ['bad-token'], ['not-json'], ['too-slow']]);
    expect(page.answers[0].message).not.toContain('POST');
    expect(new Set(forces.slice(from))).toEqual(new Set([2]));
    expect(logged).toEqual(['A program has connected.']);
  });

  test('a client that leaves while it opens frees the devices before the next has them', async () => {
    const events = [];
    const device = async (...given) => {
      events.push('open');
      const plan = await openDevice('ideal', ...given);
      return { ...plan, devices: [{ ...plan.devices[0], read() {}, write() {}, close }] };
    };
    const close = () => events.push('close');
    const { connect } = virtualBridge({ device });
    const first = connect();
    void first.open();
    first.session.dismiss();
    expect(await connect().open()).toMatchObject({ type: 'opened' });
    expect([events, first.answers]).toEqual([['open', 'close', 'open'], []]);
  });
});
