import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { FromLoop, StartLoop } from '../library/link.ts';

/** Built, and so also found from the source. */
const PROGRAM = fileURLToPath(new URL('../../../dist/cli/loop-process.js', import.meta.url));

/**
 * The loop gets a process and not a thread. So it outlives a program that is killed, and can still
 * send zero force. It shares the terminal, where it asks a person to set a device's zero.
 */
export const startLoop: StartLoop = (job, listener) => {
  const child = fork(PROGRAM, {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['inherit', 'ignore', 'inherit', 'ipc'],
  });
  const send = (message: object): void => {
    // A loop that is gone is reported below.
    if (child.connected) child.send(message, () => undefined);
  };
  child
    .on('message', (message: FromLoop) => listener.receive(message))
    .on('error', ({ message }) => listener.lose(`The force loop failed: ${message}`))
    .on('close', () => listener.lose('The force loop has ended.'));
  send(job);
  return { send, end: () => child.connected && child.disconnect() };
};
