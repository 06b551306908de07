/** The bridge's round trip against that of a bare TCP echo, each in a process of its own. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { startBridge } from '../test/support/bridge-process.ts';
import { report } from './report.ts';

const WARM_UP = 5000;
const TRIPS = 5000;

const ECHO = `require('node:net')
  .createServer({ noDelay: true }, (socket) => socket.on('data', (bytes) => socket.write(bytes)))
  .listen(0, '127.0.0.1', function () { console.log(this.address().port); });`;

interface Trip {
  readonly answer: string;
  readonly microseconds: number;
}

/** Returns a function that sends a line, and waits for one. */
async function dial(port: number): Promise<(message: object) => Promise<Trip>> {
  const socket = connect({ host: '127.0.0.1', port, noDelay: true });
  await once(socket, 'connect');
  return (message) =>
    new Promise((resolve) => {
      const line = Buffer.from(`${JSON.stringify(message)}\n`);
      const chunks: Buffer[] = [];
      socket.on('data', function take(chunk: Buffer) {
        const microseconds = 1000 * (performance.now() - sentAtMs);
        chunks.push(chunk);
        if (chunk.at(-1) !== 0x0a) return;
        socket.off('data', take);
        resolve({ answer: Buffer.concat(chunks).toString(), microseconds });
      });
      const sentAtMs = performance.now();
      socket.write(line);
    });
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

const bridge = startBridge();
const echo = spawn(process.execPath, ['--eval', ECHO]);
try {
  const [echoPort] = (await once(echo.stdout, 'data')) as [Buffer];
  const { port, token } = await bridge.address;
  const [askBridge, askEcho] = [await dial(port), await dial(Number(echoPort.toString()))];
  const controls = { handle: { kind: 'linear', travel: 0.08 } };
  await askBridge({ type: 'open', version: 1, token, controls });
  await askBridge({ type: 'hand', hand: { handle: 0.015 } });
  let { answer } = await askBridge({ type: 'arm' });

  const [bridged, echoed]: number[][] = [[], []];
  const forces = { handle: [{ type: 'wall', at: 0.01, stiffness: 500 }] };
  for (let trip = 0; trip < WARM_UP + TRIPS; trip++) {
    const { armed, tick } = JSON.parse(answer) as { armed?: boolean; tick: number };
    if (!armed) throw new Error(`the bridge stopped the force: ${answer}`);
    const update = { type: 'update', seen: tick, forces };
    // Each trip follows a pause, as a frame's does, so that neither finds the other's warm caches.
    await sleep(1);
    echoed.push((await askEcho(update)).microseconds);
    await sleep(1);
    const updated = await askBridge(update);
    bridged.push(updated.microseconds);
    answer = updated.answer;
  }
  await askBridge({ type: 'close' });

  const [ours, bare] = [bridged, echoed].map((times) => median(times.slice(WARM_UP)));
  report({
    name: "the bridge's round trip over a bare echo's",
    value: ours / bare,
    atMost: 2,
    detail: `medians of ${TRIPS}: ${ours.toFixed(0)} µs and ${bare.toFixed(0)} µs`,
  });
} finally {
  echo.kill();
  await bridge.stop();
}
