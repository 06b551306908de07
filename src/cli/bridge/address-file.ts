/** A file that only this user can read, from which a client takes the port and the token. */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { messageOf } from '../../core/errors.ts';
import { warn } from '../terminal/output.ts';

export interface Address {
  readonly host: string;
  readonly port: number;
  readonly token: string;
}

interface FormerBridge {
  readonly pid: number;
  readonly text: string;
}

const ANOTHER_FILE = 'TACTUM_BRIDGE_FILE can name another file';

/** Writes it, and undoes that when the process ends. Returns its path, unless that failed. */
export async function publishAddress(address: Address): Promise<string | undefined> {
  const path = resolve(process.env.TACTUM_BRIDGE_FILE || join(homedir(), '.tactum', 'bridge.json'));
  const text = `${JSON.stringify({ ...address, pid: process.pid })}\n`;
  // A new file takes the mode, where one that is written over would keep its own.
  const draft = `${path}.${process.pid}`;
  let former: FormerBridge | undefined;
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    former = await formerBridge(path);
    if (former && isRunning(former.pid)) {
      warn(`another bridge is running, and programs will now find this one; ${ANOTHER_FILE}`);
    }
    await writeFile(draft, text, { mode: 0o600, flag: 'wx' });
    await rename(draft, path).finally(() => rm(draft, { force: true }));
  } catch (thrown) {
    warn(
      `cannot write ${path}: ${messageOf(thrown)}. ` +
        `Give your program the port and the token, or start again: ${ANOTHER_FILE}`,
    );
    return undefined;
  }
  process.on('exit', () => {
    try {
      if (readFileSync(path, 'utf8') !== text) return;
      if (former && isRunning(former.pid)) writeFileSync(path, former.text);
      else rmSync(path);
    } catch {
      // The token is of no use once this process has ended.
    }
  });
  return path;
}

/** The process that wrote the file. Throws for a file that is not a bridge's, which must be kept. */
async function formerBridge(path: string): Promise<FormerBridge | undefined> {
  const text = await readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    return '';
  });
  if (text === '') return undefined;
  const pid = /"token":"[\w-]+","pid":(\d+)\}/.exec(text)?.[1];
  if (pid === undefined) throw new Error('it holds something else');
  return { pid: Number(pid), text };
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}
