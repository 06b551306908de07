/** The engine's end of the servo's process. */
import { spawn } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { REAL_CLOCK } from '../transport/link.ts';
import { FramePipe } from './frame-pipe.ts';
import {
  COMMAND,
  STATE,
  type ServoLink,
  type ServoListener,
  type ServoMessage,
} from './servo-link.ts';

const SERVO_PROGRAM = fileURLToPath(new URL('servo-process.js', import.meta.url));

const OPENING_MS = 20_000;
const CLOSING_MS = 5000;

export function spawnServo(dimensions: 2 | 3, listener: ServoListener): ServoLink {
  // Detached, it is out of reach of Ctrl+C and Ctrl+Z, and Windows does not kill it with us.
  // Whatever the library prints stays out of our standard output.
  const child = spawn(process.execPath, [SERVO_PROGRAM, String(dimensions)], {
    stdio: ['ignore', 'ignore', 'inherit', 'overlapped', 'ipc'],
    detached: true,
    windowsHide: true,
  });
  const stream = child.stdio[3] as Duplex;
  const sizes = { sent: COMMAND.size, received: STATE.size };
  const pipe = new FramePipe(stream, sizes, (state) => listener.onState(state));
  child.on('message', (message: ServoMessage) => listener.onMessage(message));
  child.on('error', ({ message }) => listener.onMessage({ problem: message }));
  const exited = new Promise<void>((resolve) => {
    child.on('close', (code, signal) => {
      listener.onMessage({ problem: `its servo's process ended (${signal ?? `code ${code}`})` });
      resolve();
    });
  });

  const killUnless = async (done: Promise<unknown>, withinMs: number): Promise<void> => {
    const timer = setTimeout(() => {
      listener.onMessage({ problem: `OpenHaptics did not answer in ${withinMs / 1000} s` });
      child.kill('SIGKILL');
    }, withinMs);
    await done;
    clearTimeout(timer);
  };
  const running = new Promise((resolve) => stream.once('data', resolve));
  void killUnless(Promise.race([running, exited]), OPENING_MS);

  return {
    clock: REAL_CLOCK,
    send: (command) => pipe.send(command),
    close() {
      // The servo takes the end of its commands as the order to let go.
      stream.end();
      return killUnless(exited, CLOSING_MS);
    },
  };
}
