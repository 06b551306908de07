/** `tactum serve --device`: who may reach the engine, on a server that this test starts. */
import { once } from 'node:events';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { scratchCli } from '../support/cli.ts';
import { connectPage } from '../support/engine-page.ts';
import { startServer } from '../support/launch.ts';

let server, address, token;
beforeAll(async () => {
  server = await startServer('--device', 'ideal');
  address = new URL(server.url);
  token = address.hash.replace('#token=', '');
});
afterAll(() => server.stop());

it('listens on loopback, and prints an address with a long token', () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
});

it.each([
  ['no token', () => ({ path: '/engine' })],
  ['a wrong token', () => ({ path: `/engine?token=${'x'.repeat(32)}` })],
  ['no origin', () => ({ origin: undefined })],
  ["another site's origin", () => ({ origin: 'https://other.test' })],
  ["another local server's origin", () => ({ origin: 'http://127.0.0.1:1' })],
  ['a sandboxed origin', () => ({ origin: 'null' })],
  ['another name for this address', () => ({ origin: 'http://other.test', host: 'other.test' })],
])('refuses a page with %s', async (_, changes) => {
  const right = { path: `/engine?token=${token}`, origin: address.origin, host: address.host };
  const { path, origin, host } = { ...right, ...changes() };
  const socket = new WebSocket(`ws://${address.host}${path}`, { origin, headers: { host } });
  const [error] = await once(socket, 'error');
  expect(error.message).toContain('403');
});

it('runs the engine for its own page, and hands it to a second one disarmed', async () => {
  const first = await connectPage(server.url);
  await first.open('spring', { position: 0.03 });
  first.send({ type: 'arm' });
  await first.frameWhere(({ rows }) => first.newest(rows, 'handle_device_N') > 0.5);

  const closed = once(first.socket, 'close');
  const second = await connectPage(server.url);
  expect(String((await closed)[1])).toContain('Another tab');
  await second.open('spring', { position: 0.03 });
  const { armed, rows } = await second.frameWhere((frame) => frame.rows.length > 0);
  expect([armed, second.newest(rows, 'handle_device_N')]).toEqual([false, 0]);
  second.socket.close();
});

/** A page whose spring is pushing. */
async function pushingPage() {
  const page = await connectPage(server.url);
  onTestFinished(() => page.socket.close());
  await page.open('spring', { position: 0.03 });
  page.send({ type: 'arm' });
  await page.frameWhere(({ armed, rows }) => armed && page.newest(rows, 'handle_device_N') > 0);
  return page;
}

it.each([
  [{ type: 'nonsense' }, 'unknown message "nonsense"'],
  [{ type: 'constructor' }, 'unknown message'],
  [{ type: 'command' }, 'bad command'],
  [{ type: 'command', command: { type: 'restart', seed: 'x' } }, 'seed'],
  [{ type: 'command', command: { type: 'nonsense' } }, 'unknown command "nonsense"'],
  [{ type: 'hand', hand: { targets: 1 } }, 'bad hand.targets'],
  [{ type: 'rig', rig: null }, 'bad rig'],
  [{ type: 'record', seed: [] }, 'bad seed'],
  [{ type: 'dock' }, 'bad action'],
  [{ type: 'dock', action: 'nonsense' }, 'bad action'],
  [{ type: 'open' }, 'bad id'],
])('answers %j with a failure, and ends the force', async (message, why) => {
  const page = await pushingPage();
  page.send(message);
  const failed = await vi.waitUntil(
    () => page.received.find(({ type }) => type === 'failed'),
    20_000,
  );
  expect(failed).toMatchObject({ id: 1, message: expect.stringContaining(why) });
  const { fault } = await page.frameWhere(
    ({ armed, rows }) => !armed && page.newest(rows, 'handle_device_N') === 0,
  );
  expect(fault ?? '').not.toContain('stopped answering');
});

it.each(['{', 'null', '[]', '{"type":1}'])('closes a socket that sends %s', async (text) => {
  const page = await pushingPage();
  page.socket.send(text);
  const [code, reason] = await once(page.socket, 'close');
  expect([code, String(reason)]).toEqual([1007, expect.stringContaining('no message')]);
});

it.each(['{', 'null', '{"type":"nonsense"}', '{"type":"answer"}'])(
  'closes the socket of a sandbox that sends %s, and tells the page',
  async (text) => {
    const page = await connectPage(server.url);
    onTestFinished(() => page.socket.close());
    const guest = { declarations: { controls: { handle: { kind: 'linear', travel: 0.1 } } } };
    page.send({ type: 'open', id: 1, scene: 'mine', overrides: {}, seed: 1, rig: {}, guest });
    const { host, origin } = address;
    const sandbox = new WebSocket(`ws://${host}/guest/1?token=${token}`, { origin });
    await once(sandbox, 'message');
    sandbox.send(text);
    expect(String((await once(sandbox, 'close'))[1])).toContain('ended this scene');
    await vi.waitUntil(() => page.received.some(({ type }) => type === 'failed'), 20_000);
  },
);

const { tactum, write, folder } = scratchCli();
write('hand.csv', 'time_s,handle_m\n0,0\n');

it.each([
  ['serve --device phanton', 'did you mean "phantom"'],
  ['serve --device sim --device usb', 'cannot go with another'],
  ['serve --device ./a --device ./a', 'twice'],
  ['serve --device ./a=racing-pedl', 'did you mean "racing-pedal"'],
  ['run wall --device ./a=missing.json', 'missing.json'],
  ['run wall --device ./a --input hand.csv', 'a real device has your own'],
  [`run wall --device ${folder}/no-port`, 'was not found'],
])('%s is refused', (words, why) => {
  const { status, stderr } = tactum(words);
  expect([status, stderr]).toEqual([2, expect.stringContaining(why)]);
});
