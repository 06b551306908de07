/**
 * The program that holds a Phantom. HDAPI keeps the last force until it is given another, and its
 * scheduler waits for the JavaScript thread that it calls. So the servo has a process of its own,
 * which outlives an engine that hangs, crashes or is killed, and ends the force for it.
 */
import { Socket } from 'node:net';
import { FramePipe } from './frame-pipe.ts';
import { loadHdapi } from './hdapi.ts';
import { COMMAND, STATE, type ServoListener } from './servo-link.ts';
import { ServoLoop, WATCH_MS } from './servo-loop.ts';

/** After this long, a library that hangs while it shuts down is not waited for, ms. */
const SHUTDOWN_MS = 3000;

const FRAME_DESCRIPTOR = 3;

const engine: ServoListener = {
  onState: (state) => pipe.send(state),
  onMessage(message) {
    // With a callback, an engine that has just died is no error.
    if (process.connected) process.send?.(message, () => undefined);
  },
};
const loop = new ServoLoop(process.argv[2] === '2' ? 2 : 3, engine, () => performance.now());
const stream = new Socket({ fd: FRAME_DESCRIPTOR }).on('close', () => loop.end());
const sizes = { sent: STATE.size, received: COMMAND.size };
const pipe = new FramePipe(stream, sizes, (command) => loop.accept(command));

let endingMs = 0;
setInterval(() => {
  if (loop.isEnding) endingMs += WATCH_MS;
  // An ordinary exit would wait for the thread that hangs.
  if (endingMs > SHUTDOWN_MS) process.kill(process.pid, 'SIGKILL');
  loop.watch();
}, WATCH_MS);

process.on('uncaughtException', (error) => loop.end(error));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => loop.end(`its servo was stopped by ${signal}`));
}
try {
  await loop.hold(await loadHdapi(), process.env.TACTUM_PHANTOM_NAME || null);
} catch (error) {
  loop.end(error);
}
process.exit();
