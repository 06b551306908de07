import {
  closeSync,
  constants,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { nodePort } from '../../src/devices/transport/node-port.ts';
import { Pacer } from '../../src/runtime/loop/pacer.ts';
import { readBytes, until } from '../support/links.ts';
import { openPtyPair } from '../support/pty.ts';

const BAUD = 4_000_000;
let pair;
let links;

async function open(path, platform = 'linux') {
  const link = await nodePort(path, platform).open(BAUD);
  links.push(link);
  return link;
}

beforeEach(async () => {
  pair = await openPtyPair();
  links = [];
});

afterEach(async () => {
  await Promise.all(links.map((link) => link.close()));
  await pair.close();
});

// "win32" runs the code that Windows uses, on this system's build of the package.
describe.each(['linux', 'win32'])('over a pty, as on %s', (platform) => {
  it('carries every byte value both ways, and has sent them all once closed', async () => {
    const [host, board] = [await open(pair.host, platform), await open(pair.board)];
    const all = Uint8Array.from({ length: 256 }, (_, index) => index);
    await host.setSignals({ dtr: false, rts: false });
    board.write(all, 256);
    expect(await readBytes(host, 256)).toEqual([...all]);
    host.write(all, 200);
    await host.close();
    expect(await readBytes(board, 200)).toEqual([...all.subarray(0, 200)]);
  });

  it('serves a paced loop that yields between ticks', async () => {
    const [host, board] = [await open(pair.host, platform), await open(pair.board)];
    const chunk = new Uint8Array(4096);
    const [sent, echoed] = [[], []];
    const pacer = new Pacer(() => {
      echoed.push(...chunk.subarray(0, host.read(chunk)));
      board.write(chunk, board.read(chunk));
      const frame = new Uint8Array(16).fill(sent.length / 16);
      if (sent.length < 3200 && host.write(frame, 16)) sent.push(...frame);
    });
    pacer.start();
    await until(() => echoed.length >= 3200).finally(() => pacer.stop());
    expect(echoed).toEqual(sent);
  });

  it('sends whole frames or none once the far end stops reading', async () => {
    const host = await open(pair.host, platform);
    const frame = new Uint8Array(999);
    const taken = [];
    let refusals = 0;
    await until(() => {
      if (!host.write(frame.fill(taken.length + 1), 999)) return ++refusals > 100;
      taken.push(frame[0]);
      refusals = 0;
      return false;
    });
    // Not through a link, which would keep only the newest bytes.
    const farEnd = openSync(pair.board, constants.O_NONBLOCK | constants.O_NOCTTY);
    onTestFinished(() => closeSync(farEnd));
    const sent = Buffer.concat(taken.map((value) => Buffer.alloc(999, value)));
    const arrived = Buffer.alloc(sent.length);
    let count = 0;
    await until(() => {
      try {
        count += readSync(farEnd, arrived, count, sent.length - count, null);
      } catch (error) {
        if (error.code !== 'EAGAIN') throw error;
      }
      return count === sent.length;
    });
    expect(taken.length).toBeGreaterThan(3);
    expect(arrived.equals(sent)).toBe(true);
  });

  it('is lost when the cable goes', async () => {
    const host = await open(pair.host, platform);
    await pair.close();
    const byte = new Uint8Array(1);
    const use = () => (platform === 'linux' ? host.read(byte) : host.write(byte, 1));
    await expect(until(() => void use())).rejects.toMatchObject({ problem: 'lost' });
    expect(() => host.write(byte, 1)).toThrow('was disconnected');
  });

  it('leaks no lock or descriptor in 50 cycles', async () => {
    await (await open(pair.host, platform)).close();
    const before = readdirSync('/dev/fd').length;
    for (let cycle = 0; cycle < 50; cycle++) await (await open(pair.host, platform)).close();
    expect(readdirSync('/dev/fd').length).toBeLessThanOrEqual(before);
  });
});

it('reports that a pty has no low-latency mode', async () => {
  expect((await open(pair.host)).lowLatency).toBe(false);
});

it('tells apart a busy port, a missing one and a plain file', async () => {
  await open(pair.host);
  await expect(open(pair.host)).rejects.toMatchObject({ problem: 'busy' });
  await expect(open(`${pair.host}-not`)).rejects.toMatchObject({ problem: 'missing' });
  const file = join(dirname(pair.host), 'notes.txt');
  writeFileSync(file, 'kept');
  await expect(open(file)).rejects.toThrow('is not a serial port');
  expect(readFileSync(file, 'utf8')).toBe('kept');
});
