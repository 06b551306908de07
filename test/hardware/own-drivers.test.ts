/** Drivers that were written with `tactum/driver`, in real time, over a pty and a WebSocket. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { nodePort } from '../../src/devices/transport/node-port.ts';
import { openSocket } from '../../src/devices/transport/socket.ts';
import { linearAxis } from '../../src/index.ts';
import { startHaptics } from '../../src/runtime/node/index.ts';
import { MAIN, scratchCli } from '../support/cli.ts';
import { serveInverse } from '../support/inverse-service.ts';
import { SLIDER } from '../support/manual-driver.ts';
import { openPtyPair } from '../support/pty.ts';

const { folder, write } = scratchCli();
const until = (holds) => vi.waitUntil(holds, { timeout: 30_000, interval: 5 });

/** The mocks run on this thread, so the command must not block it. */
const tactum = (...args): Promise<{ status; stdout; stderr }> =>
  new Promise((resolve) =>
    execFile(process.execPath, [MAIN, ...args], { cwd: folder }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );

/** The manual's slider behind a pty, held still at 15 mm. `forces` are in N. */
async function sliderBoard() {
  const pair = await openPtyPair();
  const cable = await nodePort(pair.board).open(4_000_000);
  const [forces, chunk] = [[], new Int8Array(4096)];
  const timer = setInterval(() => {
    const count = cable.read(new Uint8Array(chunk.buffer));
    for (const steps of chunk.subarray(0, count)) forces.push(0.02 * steps);
    if (count > 0) cable.write(Uint8Array.of(60), 1);
  }, 1);
  onTestFinished(() => (clearInterval(timer), cable.close().then(pair.close)));
  return { path: pair.host, forces };
}

test("a program pushes through the manual's driver, no harder than its limit", async () => {
  const { path, forces } = await sliderBoard();
  write('slider.ts', SLIDER);
  const controls = { handle: linearAxis({ travel: 0.06 }) };
  const live = await startHaptics(controls, { device: `${path}=${join(folder, 'slider.ts')}` });
  onTestFinished(() => live.close());
  const timer = setInterval(() => live.update(({ handle }) => handle.push({ force: 1000 })), 10);
  onTestFinished(() => clearInterval(timer));
  live.arm();
  await until(() => forces.at(-1) > 2);
  live.stop();
  await until(() => forces.at(-1) === 0);
  expect(Math.max(...forces)).toBeLessThanOrEqual(2.5);
});

test('a driver that throws in a run ends at zero force, and its line is named', async () => {
  const { path, forces } = await sliderBoard();
  const broken = "read() {\nif (slider.force.x < -0.2) throw new Error('oops');";
  write('broken.ts', SLIDER.replace('read() {', broken));
  const flags = ['--set', 'position=0', '--device', `${path}=broken.ts`];
  const { stdout } = await tactum('run', 'wall', '--json', ...flags);
  expect(JSON.parse(stdout).fault).toBe(`Slider on ${path} failed: broken.ts, line 21: oops`);
  expect([Math.min(...forces) < -0.1, forces.at(-1)]).toEqual([true, 0]);
});

test('an address that takes no WebSocket is named', async () => {
  const server = createServer((_, response) => response.writeHead(404).end()).listen(
    0,
    '127.0.0.1',
  );
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const address = `127.0.0.1:${server.address().port}`;
  await expect(openSocket(address)).rejects.toThrow(`Nothing answers at ${address}`);
});

test('an Inverse3 plays the touch scene, and ends at zero force', async () => {
  const { address, service, seen, close } = await serveInverse();
  onTestFinished(close);
  const sinking = setInterval(() => (service.position.z = 0.07 - 6e-5 * seen.forces.length), 5);
  onTestFinished(() => clearInterval(sinking));
  const flags = ['--seconds', '1.5', '--json', '--device', `${address}=inverse3`];
  const { status, stdout } = await tactum('run', 'touch', ...flags);
  expect([status, JSON.parse(stdout).fault]).toEqual([0, undefined]);
  expect(Math.max(...seen.forces.map(({ z }) => z))).toBeGreaterThan(0.3);
  expect(seen.forces.at(-1)).toEqual({ x: 0, y: 0, z: 0 });
});
