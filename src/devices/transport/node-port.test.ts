/** What a pty cannot show, against a stand-in for the package. Real ptys are in test/hardware. */
import { beforeEach, expect, it, vi } from 'vitest';
import { onlyUsbPort } from '../../cli/commands/flash.ts';
import { listUsbPorts, nodePort, openingError } from './node-port.ts';

const system = vi.hoisted(() => ({ binding: undefined }));
vi.mock('serialport', () => ({ SerialPort: system }));

beforeEach(() => {
  system.binding = {};
});

it.each([true, false])('reads the low-latency flag back (granted: %s)', async (granted) => {
  const sets = [];
  const port = {
    fd: -1,
    openOptions: {},
    set: async (flags) => sets.push(flags),
    get: async () => ({ lowLatency: granted && sets.at(-1).lowLatency }),
    drain: async () => {},
    close: async () => {},
  };
  system.binding.open = async () => port;
  const link = await nodePort('board', 'linux').open(500_000);
  await link.setSignals({ dtr: false, rts: false });
  await link.close();
  expect(link.lowLatency).toBe(granted);
  expect(sets).toMatchObject([
    { dtr: true, rts: true, brk: false, lowLatency: true },
    { dtr: false, rts: false, brk: false, lowLatency: granted },
  ]);
});

it.each([
  ['Error: Permission denied, cannot open P', 'forbidden', 'dialout'],
  ['Error: Resource busy, cannot open P', 'busy', 'serial monitor'],
  ['Opening P: Access denied', 'busy', 'serial monitor'],
  ['Opening P: File not found', 'missing', 'was not found'],
  ['Opening P: Unknown error code 31', 'missing', 'code 31'],
])('explains "%s"', (words, problem, advice) => {
  const error = openingError('/dev/board', words.replace(/P(?=:|$)/, '/dev/board'));
  expect([error.problem, error.message]).toEqual([problem, expect.stringContaining(advice)]);
});

it('says how to get the package when it does not load', async () => {
  vi.spyOn(system, 'binding', 'get').mockImplementationOnce(() => {
    throw new Error('No native build was found');
  });
  await expect(listUsbPorts()).rejects.toMatchObject({
    problem: 'unsupported',
    message: expect.stringContaining('npm install serialport'),
  });
  vi.restoreAllMocks();
});

it('takes the only USB port, and otherwise lists them', async () => {
  const usb = { vendorId: '0403', productId: '6001', manufacturer: 'FTDI' };
  const ports = [{ path: '/dev/ttyS0' }];
  system.binding.list = async () => ports;
  await expect(onlyUsbPort()).rejects.toThrow('no USB serial port');
  ports.push({ path: '/dev/tty.usbserial-B', ...usb });
  expect(await onlyUsbPort()).toBe('/dev/cu.usbserial-B');
  ports.push({ path: '/dev/tty.usbserial-A', ...usb, serialNumber: 'A' });
  await expect(onlyUsbPort()).rejects.toThrow(
    'name one:\n  /dev/cu.usbserial-A  FTDI 0403:6001 A\n  /dev/cu.usbserial-B  FTDI 0403:6001',
  );
});
