import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REAL_CLOCK, type SerialPortRef } from '../../src/devices/transport/link.ts';
import { nodePort } from '../../src/devices/transport/node-port.ts';
import { keepPace, until } from './links.ts';

/** Two ptys joined by socat, like the ends of a cable. `close` unplugs it. */
export async function openPtyPair() {
  const folder = mkdtempSync(join(tmpdir(), 'tactum-pty-'));
  const [host, board] = ['host', 'board'].map((name) => join(folder, name));
  const ends = [host, board].map((path) => `pty,raw,echo=0,link=${path}`);
  const socat = spawn('socat', ends, { stdio: 'ignore' });
  const exited = once(socat, 'exit');
  await Promise.race([exited, until(() => existsSync(host) && existsSync(board))]);
  return {
    host,
    board,
    async close() {
      socat.kill('SIGKILL');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Puts a simulated board behind a pty at `path`, which carries neither baud rate nor DTR. */
export async function serveOnPty(port: SerialPortRef, baud: number) {
  const pair = await openPtyPair();
  // A high rate, so that the cable itself never holds bytes back.
  const cable = await nodePort(pair.board).open(4_000_000);
  const board = await port.open(baud);
  const pace = keepPace(board.clock);
  const chunk = new Uint8Array(4096);
  let serving = true;
  const served = (async () => {
    while (serving) {
      const down = cable.read(chunk);
      if (down > 0) board.write(chunk, down);
      const up = board.read(chunk);
      if (up > 0) cable.write(chunk, up);
      await REAL_CLOCK.sleep(1);
      await pace();
    }
  })();
  return {
    path: pair.host,
    async close() {
      serving = false;
      await served.finally(() => Promise.all([board.close(), cable.close()]).then(pair.close));
    },
  };
}
