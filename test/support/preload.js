/** Loaded before the built program, to give it troubles that a test cannot cause from outside. */
import { register, syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';

/** On a clock this many times slower, a busy computer's stalls do not pass for a lost device. */
const SLOWDOWN = 10;

/** After a zero, the program gives a person this long to leave the stops, ms. */
const PAUSE_MS = 2000;

/** A simulated hand has left them already. Later waits of the same length are left alone. */
function skipPause() {
  const { setTimeout: sleep } = timers;
  let skipped = false;
  timers.setTimeout = (ms, ...rest) => {
    if (skipped || ms !== PAUSE_MS) return sleep(ms, ...rest);
    skipped = true;
    return sleep(0, ...rest);
  };
  syncBuiltinESMExports();
}

const TROUBLES = {
  error() {
    throw new Error('a bug');
  },
  rejection: () => void Promise.reject(new Error('a bug')),
  // Only Windows can send it.
  SIGBREAK: () => process.emit('SIGBREAK', 'SIGBREAK'),
  async tick() {
    const { Engine } = await import('../../dist/engine/engine.js');
    const { tick } = Engine.prototype;
    Engine.prototype.tick = () => {
      Engine.prototype.tick = tick;
      throw new Error('a bug');
    };
  },
};

if (isMainThread) {
  const now = performance.now.bind(performance);
  performance.now = () => now() / SLOWDOWN;
  const { bigint } = process.hrtime;
  process.hrtime.bigint = () => bigint() / BigInt(SLOWDOWN);
  // The loop's sleeps follow that clock, or it would give up on them and spin.
  const { waitAsync } = Atomics;
  Atomics.waitAsync = (cell, at, value, ms) => waitAsync(cell, at, value, ms * SLOWDOWN);
  if (process.env.SKIP_PAUSE) skipPause();
  process.on('SIGUSR2', () => TROUBLES[process.env.TROUBLE]());
  if (process.env.TRANSPORT === 'win32') register('./windows-transport.js', import.meta.url);
}
