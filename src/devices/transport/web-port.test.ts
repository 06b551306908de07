import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { readBytes, SimulatedPort, until } from '../../../test/support/links.ts';
import { MockSerial, MockSerialPort } from '../../../test/support/web-serial.ts';
import { ByteQueue } from './byte-queue.ts';
import { chooseWebPort, webPort } from './web-port.ts';

function plugged() {
  const board = new SimulatedPort();
  const port = new MockSerialPort(board);
  return { board, port, ref: webPort(port) };
}

const locks = (port) => port.streams.filter(({ locked }) => locked).length;
const problem = (kind, words) => ({ problem: kind, message: expect.stringContaining(words) });

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

it('a byte queue keeps the newest bytes, in order', () => {
  const steps = fc.array(fc.oneof(fc.uint8Array({ maxLength: 40, size: 'max' }), fc.nat(20)));
  const property = fc.property(steps, (all) => {
    const queue = new ByteQueue(16);
    let model = [];
    for (const step of all) {
      if (typeof step === 'number') {
        const into = new Uint8Array(step);
        expect([...into.subarray(0, queue.take(into))]).toEqual(model.splice(0, step));
      } else {
        queue.push(step);
        model = [...model, ...step].slice(-16);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

describe('Web Serial', () => {
  it('carries bytes and signals, copies what it sends, and sends it all before closing', async () => {
    const { board, ref } = plugged();
    const link = await ref.open(115200);
    expect([link.name, board.hostBaud]).toEqual(['USB port 0403:6001', 115200]);
    board.say([9, 8]);
    expect(await readBytes(link, 2)).toEqual([9, 8]);
    await link.setSignals({ dtr: false, rts: true });
    expect(board.signals).toEqual([{ dtr: false, rts: true }]);
    const bytes = Buffer.from([1, 2, 3]);
    link.write(bytes, 2);
    link.write(bytes.fill(7), 1);
    await Promise.all([link.close(), link.close()]);
    expect(board.heard).toEqual([1, 2, 7]);
    expect(() => link.read(bytes)).toThrow('has been closed');
  });

  it('keeps the newest bytes when nobody reads', async () => {
    const { board, ref } = plugged();
    const link = await ref.open(115200);
    const flood = Array.from({ length: 10_000 }, (_, index) => index % 251);
    board.say(flood);
    await until(() => board.toHost.length === 0);
    expect(await readBytes(link, 1)).toEqual(flood.slice(-4096));
    await link.close();
  });

  it('drops whole writes that would wait over 30 ms for the wire', async () => {
    const { board, ref } = plugged();
    const link = await ref.open(9600);
    const now = vi.spyOn(link.clock, 'nowMs').mockReturnValue(1000);
    // 12 bytes take 12.5 ms.
    const send = (value) => link.write(new Uint8Array(12).fill(value), 12);
    expect([1, 2, 3, 4].map(send)).toEqual([true, true, true, false]);
    now.mockReturnValue(1010);
    expect(send(5)).toBe(true);
    await link.close();
    expect(board.heard).toEqual([1, 2, 3, 5].flatMap((value) => Array(12).fill(value)));
  });

  it('refuses writes to a stuck port, and still closes it', async () => {
    const { board, port, ref } = plugged();
    const link = await ref.open(1e9);
    board.backedUp = true;
    await until(() => !link.write(new Uint8Array(1000), 1000));
    await link.close();
    expect([port.state, locks(port)]).toEqual(['closed', 0]);
  });

  it('reads on after each error that is not fatal', async () => {
    const { board, port, ref } = plugged();
    const link = await ref.open(115200);
    for (const name of ['BufferOverrunError', 'BreakError', 'FramingError', 'ParityError']) {
      port.failRead(name);
      board.say([name.length]);
      expect(await readBytes(link, 1)).toEqual([name.length]);
    }
    await link.close();
    expect(locks(port)).toBe(0);
  });

  it('frees an unplugged port by itself', async () => {
    const { port, ref } = plugged();
    const link = await ref.open(115200);
    port.unplug();
    await until(() => port.state === 'closed');
    expect(locks(port)).toBe(0);
    expect(() => link.read(new Uint8Array(1))).toThrow('was disconnected');
    expect(() => link.write(new Uint8Array(1), 1)).toThrow('was disconnected');
    await expect(link.setSignals({ dtr: true, rts: true })).rejects.toHaveProperty(
      'problem',
      'lost',
    );
    await expect(ref.open(115200)).rejects.toMatchObject(problem('missing', 'unplugged'));
  });

  it('leaks no lock in 50 cycles, however each one ends', async () => {
    const { board, port, ref } = plugged();
    const endings = [() => {}, () => port.failRead('FramingError'), () => port.unplug()];
    for (let cycle = 0; cycle < 50; cycle++) {
      const link = await ref.open(115200);
      board.say([cycle]);
      if (cycle % 2) expect(await readBytes(link, 1)).toEqual([cycle]);
      link.write(Uint8Array.of(cycle), 1);
      endings[cycle % 3]();
      await link.close();
      expect([port.state, locks(port), board.hostBaud]).toEqual(['closed', 0, undefined]);
      port.plugIn();
    }
  });

  it('is tested against a mock that will not close while locked', async () => {
    const { port } = plugged();
    await port.open({ baudRate: 9600 });
    const reader = port.readable.getReader();
    await expect(port.close()).rejects.toThrow(TypeError);
    reader.releaseLock();
    await port.close();
  });

  it('says what to do about a port that is in use', async () => {
    const { board, ref } = plugged();
    const own = await ref.open(9600);
    await expect(ref.open(9600)).rejects.toMatchObject(problem('busy', 'serial monitor'));
    await own.close();
    await board.open(9600);
    await expect(ref.open(9600)).rejects.toMatchObject(problem('busy', 'dialout'));
  });

  it('tells apart no Web Serial, a cancelled chooser and a blocked one', async () => {
    vi.stubGlobal('navigator', {});
    await expect(chooseWebPort()).rejects.toMatchObject(problem('unsupported', 'Chrome'));
    const serial = new MockSerial();
    vi.stubGlobal('navigator', { serial });
    await expect(chooseWebPort()).rejects.toMatchObject(problem('cancelled', 'cable'));
    serial.choice = plugged().port;
    expect(await chooseWebPort()).toBe(serial.choice);
    serial.requestPort = () => Promise.reject(new DOMException('', 'SecurityError'));
    await expect(chooseWebPort()).rejects.toMatchObject(problem('forbidden', 'site settings'));
  });
});
