/** The bridge on real sockets. src/cli/bridge/ tests its conversation, and its timing, without them. */
import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished } from 'vitest';
import { MAX_CONNECTIONS } from '../../src/cli/bridge/server.ts';
import { HAPLY_BAUD } from '../../src/devices/haply/haply.ts';
import { startBridge } from '../support/bridge-process.ts';
import { MAIN, scratchCli } from '../support/cli.ts';
import { HaplyPort } from '../support/haply.ts';
import { until } from '../support/links.ts';
import { serveOnPty } from '../support/pty.ts';

/** It slows the program's clock tenfold, so that a busy computer does not make a client late. */
const PRELOAD = new URL('../support/preload.js', import.meta.url).href;
const HANDLE = { handle: { kind: 'linear', travel: 0.08 } };

const { folder, tactum } = scratchCli();

function start(flags = [], moreEnv = {}) {
  const bridge = startBridge(flags, { program: ['--import', PRELOAD, MAIN], moreEnv });
  onTestFinished(() => bridge.stop());
  return bridge;
}

function dial({ host, port, token }) {
  const socket = connect({ host, port, noDelay: true }).on('error', () => undefined);
  onTestFinished(() => void socket.destroy());
  const answers = [];
  createInterface(socket)
    .on('line', (line) => answers.push(JSON.parse(line)))
    .on('error', () => undefined);
  const ask = async (message) => {
    const count = answers.length;
    socket.write(`${JSON.stringify(message)}\n`);
    await until(() => answers.length > count);
    return answers[count];
  };
  const open = (controls = HANDLE) => ask({ type: 'open', version: 1, token, controls });
  return { socket, answers, ask, open };
}

it('keeps its address in a private file for as long as it runs', async () => {
  const file = join(folder, 'new/bridge.json');
  const bridge = start([], { TACTUM_BRIDGE_FILE: file });
  const { host, port, token, ...rest } = await bridge.address;
  expect([host, token.length, rest]).toEqual(['127.0.0.1', 32, { file }]);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({ host, port, token });
  expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  await until(() => bridge.said().includes('serves a simulated device'));

  const second = tactum(`bridge --port ${port}`);
  expect([second.status, second.stderr]).toEqual([2, expect.stringContaining('is in use')]);

  const client = dial({ host, port, token });
  await client.open();
  expect(await bridge.stop('SIGTERM')).toBe(0);
  await until(() => client.answers.at(-1).code === 'ended');
  expect(existsSync(file)).toBe(false);
});

it('can be found again when a second bridge has come and gone', async () => {
  const env = { TACTUM_BRIDGE_FILE: join(folder, 'both.json') };
  const found = () => JSON.parse(readFileSync(env.TACTUM_BRIDGE_FILE, 'utf8')).token;
  const { token } = await start([], env).address;
  const second = start([], env);
  expect((await second.address).token).toBe(found());
  await second.stop();
  expect(found()).toBe(token);
});

it("does not write over a file that is not a bridge's, and serves all the same", async () => {
  const file = join(folder, 'notes.txt');
  writeFileSync(file, 'mine');
  const bridge = start([], { TACTUM_BRIDGE_FILE: file });
  expect(await dial(await bridge.address).open()).toMatchObject({ type: 'opened' });
  await bridge.stop();
  expect(bridge.said()).toContain('it holds something else');
  expect(readFileSync(file, 'utf8')).toBe('mine');
});

it('gives a web request nothing, and idle connections keep no client out', async () => {
  const address = await start().address;
  const { host, port, token } = address;
  const body = `\n${JSON.stringify({ type: 'open', version: 1, token, controls: HANDLE })}\n`;
  await expect(fetch(`http://${host}:${port}/`, { method: 'POST', body })).rejects.toThrow();

  const crowd = async () => {
    const idlers = Array.from({ length: MAX_CONNECTIONS + 20 }, () => dial(address).socket);
    await Promise.all(idlers.map((socket) => once(socket, 'connect')));
    await until(() => idlers.filter(({ closed }) => closed).length >= 20);
  };
  await crowd();
  const client = dial(address);
  expect(await client.open()).toMatchObject({ type: 'opened' });
  await client.ask({ type: 'arm' });
  await crowd();
  expect(await dial(address).open()).toMatchObject({ code: 'busy' });
  expect(await client.ask({ type: 'hand', hand: {} })).toMatchObject({ armed: true, fault: null });
});

describe('on a simulated Haply, which holds its last torque for ever', { retry: 0 }, () => {
  it('is zeroed once, and every way in which a client or the bridge ends leaves no torque', async () => {
    const port = new HaplyPort();
    const pty = await serveOnPty(port, HAPLY_BAUD);
    onTestFinished(pty.close);
    const bridge = start(['--device', `${pty.path}=haply-v3`], { TROUBLE: 'error' });
    await until(() => bridge.said().includes('as far as it goes'));
    bridge.child.stdin.write('\n');
    await until(() => bridge.said().includes('95 mm'));
    port.board.place(0, 0);
    bridge.child.stdin.write('\n');
    const address = await bridge.address;

    expect(await dial(address).open()).toMatchObject({
      code: 'no-device',
      message: expect.stringContaining("cannot move this program's handle"),
    });

    const WAYS = [
      [(socket) => socket.destroy(), undefined],
      [(socket) => socket.resetAndDestroy(), undefined],
      [(socket) => socket.write('{"type":"arm"}\n'.repeat(100_000)), 'too-fast'],
      [(socket) => socket.write(Buffer.alloc(10_000_000, 'x')), 'too-long'],
      [() => bridge.child.kill('SIGUSR2'), 'failed'],
      [async () => expect(await bridge.stop()).toBe(0), 'ended'],
    ];
    for (const [end, code] of WAYS) {
      const client = dial(address);
      const opened = await client.open({ tip: { kind: 'point', dimensions: 2, travel: 0.08 } });
      expect(opened).toMatchObject({ type: 'opened', real: true });
      let { tick } = await client.ask({ type: 'arm' });
      const forces = { tip: [{ type: 'push', force: { x: 1, y: 0 } }] };
      while (port.torque === 0) {
        const state = await client.ask({ type: 'update', seen: tick, forces });
        expect(state).toMatchObject({ armed: true });
        tick = state.tick;
      }
      const saidBefore = bridge.said().length;
      await end(client.socket);
      await until(() => bridge.said().includes('The force is off', saidBefore));
      await until(() => port.torque === 0 && client.answers.at(-1).code === code);
    }
  });
});
