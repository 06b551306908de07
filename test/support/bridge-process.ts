/** The built `tactum bridge`, for the tests and the bench. */
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PROGRAM = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

interface BridgeProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** With which a client finds this bridge, and no other that runs on this computer. */
  readonly env: NodeJS.ProcessEnv;
  /** What it prints once its devices are ready. */
  readonly address: Promise<{ host: string; port: number; token: string; file: string }>;
  said(): string;
  /** Resolves with the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** @param program Node's own arguments, and the script. */
export function startBridge(
  flags: string[] = [],
  { program = [PROGRAM], moreEnv = {} } = {},
): BridgeProcess {
  const folder = mkdtempSync(join(tmpdir(), 'tactum-bridge-'));
  const env = { ...process.env, TACTUM_BRIDGE_FILE: join(folder, 'own/bridge.json'), ...moreEnv };
  const child = spawn(process.execPath, [...program, 'bridge', '--json', ...flags], { env });
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  const exited = once(child, 'close');
  const address = Promise.race([
    once(child.stdout, 'data').then(([line]) => JSON.parse(String(line))),
    exited.then(() => Promise.reject(new Error(`the bridge ended: ${said}`))),
  ]);
  const stop = async (signal: NodeJS.Signals = 'SIGINT') => {
    child.kill(signal);
    const [code] = await exited;
    rmSync(folder, { recursive: true, force: true });
    return code;
  };
  return { child, env, address, said: () => said, stop };
}
