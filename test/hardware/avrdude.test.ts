/** The simulated bootloader is only a fair judge of our flashing if avrdude accepts it too. */
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { flashBoard } from '../../src/devices/hapkit/flash/flash.ts';
import { readIntelHex } from '../../src/devices/hapkit/flash/intel-hex.ts';
import { nodePort } from '../../src/devices/transport/node-port.ts';
import { sampleImage, SimulatedOptiboot, toIntelHex } from '../support/optiboot.ts';
import { serveOnPty } from '../support/pty.ts';

const image = sampleImage(1000);

async function serve() {
  const board = new SimulatedOptiboot({ patient: true });
  const { path, close } = await serveOnPty(board, 115200);
  onTestFinished(close);
  const file = join(dirname(path), 'image.hex');
  writeFileSync(file, toIntelHex(image));
  const avrdude = (operation) =>
    promisify(execFile)(
      'avrdude',
      [
        '-c',
        'arduino',
        '-p',
        'm328p',
        '-b',
        '115200',
        '-P',
        path,
        '-D',
        '-U',
        `flash:${operation}:${file}:i`,
      ],
      { timeout: 60_000 },
    );
  return { board, path, file, avrdude };
}

it('avrdude programs the simulated bootloader, and we find its image there', async () => {
  const { board, path, file, avrdude } = await serve();
  await avrdude('w');
  expect(board.flash.slice(0, 1000)).toEqual(image);
  const ours = readIntelHex(readFileSync(file, 'utf8'), file);
  const { found } = await flashBoard(nodePort(path), ours, { confirm: () => false });
  expect(found).toBe('same');
});

it('avrdude verifies what we flashed, and would notice a wrong byte', async () => {
  const { board, path, avrdude } = await serve();
  await flashBoard(nodePort(path), image, { confirm: () => true });
  await avrdude('v');
  board.flash[700] ^= 1;
  await expect(avrdude('v')).rejects.toThrow(/mismatch/);
});
