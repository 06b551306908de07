/** The built server and a browser, for the tests and the bench. */
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { chromium, type Browser } from 'playwright-core';
import { findChromium } from '../../scripts/system-tools.js';

const PROGRAM = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

interface Server {
  readonly url: string;
  readonly child: ChildProcess;
  stop(): Promise<void>;
}

/** Runs the built `tactum serve` on a free port. */
export function startServer(...flags: string[]): Promise<Server> {
  return startServerOf(PROGRAM, ...flags);
}

/** The same with another copy of the program. */
export async function startServerOf(program: string, ...flags: string[]): Promise<Server> {
  const child = spawn(process.execPath, [program, 'serve', '--port', '0', ...flags], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let errors = '';
  child.stderr.on('data', (chunk) => (errors += chunk));
  const exited = once(child, 'exit');
  const [line] = await Promise.race([
    once(child.stdout, 'data'),
    exited.then(() => Promise.reject(new Error(`the server ended: ${errors}`))),
  ]);
  const stop = async () => {
    child.kill();
    await exited;
  };
  return { url: String(line).trim(), child, stop };
}

/** Each new window would load its address bar's lists as two hidden pages, for a second of processor time. */
const UNUSED_FEATURES = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'];

let disablingFlag: Promise<string> | undefined;

/** Chromium heeds only the last `--disable-features`, so ours must repeat Playwright's. */
async function disableUnusedFeatures(): Promise<string> {
  const probe = await chromium.launchServer({ executablePath: findChromium(), host: '127.0.0.1' });
  const own = probe.process().spawnargs.find((flag) => flag.startsWith('--disable-features='));
  await probe.close();
  return [own ?? '--disable-features=', ...UNUSED_FEATURES].join();
}

export async function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      await (disablingFlag ??= disableUnusedFeatures()),
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--no-first-run',
      // With no GPU, only WebGL should go through the slow emulation of one.
      '--enable-unsafe-swiftshader',
      '--disable-accelerated-2d-canvas',
      '--disable-gpu-compositing',
    ],
  });
}
