/** Names for the streams that a command was started with: `-`, /dev/stdout, /dev/fd/3 and so on. */
import { closeSync, fstatSync, readlinkSync, realpathSync, statSync, writeSync } from 'node:fs';
import type { BigIntStats } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export const [STDOUT, STDERR] = [1, 2];

const MOST_LINKS = 40;
const STANDARD_NAMES = new Map([
  ['-', STDOUT],
  ['/dev/stdout', STDOUT],
  ['/dev/stderr', STDERR],
]);
const NUMBERED = new RegExp(`^/(?:dev|proc/${process.pid})/fd/(\\d+)$`);

const inherited = new Set<number>();

/** Where a name leads through every link, even if no file is there yet. It stops at a stream. */
export function followLinks(file: string): string {
  let path = file;
  try {
    for (let links = 0; links < MOST_LINKS && !/[/\\]$/.test(path); links++) {
      path = join(realpathSync.native(dirname(path)), basename(path));
      if (NUMBERED.test(path)) break;
      path = resolve(dirname(path), readlinkSync(path));
    }
  } catch {
    // It is no link, so the way ends here.
  }
  return path;
}

/** The descriptor that a name stands for. To open the name again would empty the file behind it. */
export function streamNamed(file: string): number | undefined {
  const standard = STANDARD_NAMES.get(file);
  if (standard !== undefined) return standard;
  const numbered = NUMBERED.exec(followLinks(file));
  if (numbered) return Number(numbered[1]);
  // As in `--csv log >> log`.
  return [STDOUT, STDERR].find((descriptor) => isSame(file, descriptor));
}

/** Whether two names or descriptors are one file or pipe. Many may share a device. */
export function isSame(one: string | number, other: string | number): boolean {
  const [first, second] = [one, other].map(statsOf);
  if (!first || !second || first.isCharacterDevice() || first.ino === 0n) return false;
  return first.dev === second.dev && first.ino === second.ino;
}

export function statsOf(file: string | number): BigIntStats | undefined {
  try {
    const options = { bigint: true } as const;
    return typeof file === 'number' ? fstatSync(file, options) : statSync(file, options);
  } catch {
    return undefined;
  }
}

/** Returns the descriptor, or throws if the command was not given it to write to. */
export function takeStream(descriptor: number): number {
  // Node has pipes of its own, and it holds both of their ends.
  const isNodes = isSame(descriptor, descriptor - 1) && !isWritable(descriptor - 1);
  if (descriptor > STDERR ? isNodes || !isWritable(descriptor) : descriptor < STDOUT) {
    throw new Error('it is not open for writing');
  }
  inherited.add(descriptor);
  return descriptor;
}

function isWritable(descriptor: number): boolean {
  try {
    writeSync(descriptor, new Uint8Array());
    return true;
  } catch (error) {
    return !['EBADF', 'EINVAL'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}

export function isInherited(descriptor: number): boolean {
  return inherited.has(descriptor);
}

/** Closes a descriptor, unless the command was started with it. */
export function closeOwn(descriptor: number): void {
  if (!isInherited(descriptor)) closeSync(descriptor);
}
