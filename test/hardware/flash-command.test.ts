import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readIntelHex } from '../../src/devices/hapkit/flash/intel-hex.ts';
import { MAIN } from '../support/cli.ts';
import { sampleImage, SimulatedOptiboot } from '../support/optiboot.ts';
import { serveOnPty } from '../support/pty.ts';

const firmware = readIntelHex(readFileSync('firmware/tactum.hex', 'utf8'), 'tactum.hex');
const sketch = sampleImage(500);
const FLASH = [process.execPath, MAIN, 'flash'];

async function serve(held) {
  const board = new SimulatedOptiboot({ patient: true, sketch: held });
  const { path, close } = await serveOnPty(board, 115200);
  onTestFinished(close);
  return { board, path };
}

/** Runs a program to its end, and types `answer` when it asks. */
async function run([program, ...args], answer = undefined) {
  const child = spawn(program, args, { timeout: 100_000 });
  const output = { stdout: '', stderr: '' };
  child.stderr.on('data', (text) => (output.stderr += text));
  child.stdout.on('data', (text) => {
    output.stdout += text;
    if (answer === undefined || !output.stdout.includes('[y/N]')) return;
    child.stdin.write(answer);
    answer = undefined;
  });
  const [code] = await once(child, 'close');
  return { code, ...output };
}

it('keeps a sketch without --yes, replaces it with, and then has nothing to do', async () => {
  const { board, path } = await serve(sketch);
  const refused = await run([...FLASH, path, '--json']);
  expect(refused).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('--yes') });
  expect(board.pagesWritten).toBe(0);

  const result = {
    port: path,
    found: 'other',
    written: true,
    bytes: firmware.length,
    baud: 115200,
  };
  const flashed = await run([...FLASH, path, '--yes', '--json']);
  expect([flashed.code, JSON.parse(flashed.stdout)]).toEqual([0, result]);
  expect(board.flash.slice(0, firmware.length)).toEqual(firmware);

  board.pagesWritten = 0;
  const again = await run([...FLASH, path, '--json']);
  expect(JSON.parse(again.stdout)).toEqual({ ...result, found: 'same', written: false });
  expect([again.code, board.pagesWritten]).toEqual([0, 0]);
});

it('flashes a blank board without asking', async () => {
  const { board, path } = await serve(undefined);
  expect((await run([...FLASH, path])).code).toBe(0);
  expect(board.flash.slice(0, firmware.length)).toEqual(firmware);
});

it.each([
  ['\n', 'The sketch was kept', sketch],
  ['y\n', 'Done', firmware],
])('asks on a terminal, and heeds %j', async (answer, outcome, held) => {
  const { board, path } = await serve(sketch);
  const onTerminal = [
    'socat',
    '-',
    `EXEC:${[process.execPath, relative('.', MAIN), 'flash', path].join(' ')},pty,stderr`,
  ];
  expect((await run(onTerminal, answer)).stdout).toContain(outcome);
  expect(board.flash.slice(0, held.length)).toEqual(held);
});

it('names a port that is not there', async () => {
  const { code, stderr } = await run([...FLASH, 'test/no-such-port']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('test/no-such-port was not found')]);
});
