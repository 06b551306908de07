/** Loaded before the built program, to give it troubles that a test cannot cause from outside. */
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

/** On a clock this many times slower, a busy computer's stalls do not pass for a lost device. */
const SLOWDOWN = 10;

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
  process.on('SIGUSR2', () => TROUBLES[process.env.TROUBLE]());
  if (process.env.TRANSPORT === 'win32') register('./windows-transport.js', import.meta.url);
}
