import { accessSync, constants, fchmodSync, fchownSync, openSync } from 'node:fs';
import { renameSync, rmSync, statSync, type Stats } from 'node:fs';
import { InputError } from '../../core/errors.ts';
import { fileProblem } from '../../io/node-files.ts';
import { closeOwn, followLinks, isInherited, statsOf, streamNamed, takeStream } from './streams.ts';
import { isClosedPipe, writeAll } from './write-all.ts';

/** A reader such as `head` has closed the pipe. The command ends, and it is no error. */
export class ReaderGone extends Error {}

/**
 * The file that an output flag names. It writes beside the file and renames at the end, so a run
 * that is refused or killed, or that fills the disk, leaves an older file as it was.
 */
export class OutputFile {
  /** There is an older file, which `finish` will replace. */
  readonly replaces: boolean = false;

  protected readonly target: string;
  /** None for a stream, a pipe or a device, which is written directly. */
  protected readonly draft: string | undefined;
  private readonly descriptor: number;
  private isOpen = true;

  constructor(readonly file: string) {
    this.target = followLinks(file);
    try {
      const stream = streamNamed(file);
      const older = stream === undefined ? statSync(file, { throwIfNoEntry: false }) : undefined;
      if (stream !== undefined) this.descriptor = takeStream(stream);
      else if (older && !older.isFile()) this.descriptor = openSync(file, 'w');
      else {
        if (older) accessSync(file, constants.W_OK);
        this.replaces = older !== undefined;
        this.draft = draftName(this.target);
        this.descriptor = createLike(this.draft, older);
      }
    } catch (error) {
      throw cannotWrite(file, error);
    }
  }

  write(bytes: Uint8Array): void {
    try {
      writeAll(this.descriptor, bytes);
    } catch (error) {
      const isQuiet = isClosedPipe(error) && isInherited(this.descriptor);
      throw isQuiet ? new ReaderGone() : cannotWrite(this.file, error);
    }
  }

  finish(): void {
    try {
      closeOwn(this.handOver());
      if (this.draft) renameSync(this.draft, this.target);
    } catch (error) {
      throw cannotWrite(this.file, error);
    }
  }

  /** Removes the draft, if `finish` has not renamed it. */
  discard(): void {
    try {
      if (this.isOpen) closeOwn(this.handOver());
    } catch {
      // What it held is not wanted.
    }
    if (this.draft) rmSync(this.draft, { force: true });
  }

  /** Whoever takes the descriptor closes it. */
  protected handOver(): number {
    this.isOpen = false;
    return this.descriptor;
  }
}

export function writeWhole(file: string, contents: string | Uint8Array): void {
  const output = new OutputFile(file);
  try {
    output.write(typeof contents === 'string' ? Buffer.from(contents) : contents);
    output.finish();
  } finally {
    output.discard();
  }
}

/** Refuses now a file that will be written later. A named pipe is not opened, since that would wait. */
export function checkWritable(file: string): void {
  if (streamNamed(file) !== undefined || !statsOf(file)?.isFIFO()) new OutputFile(file).discard();
}

export function draftName(target: string): string {
  return `${target}.${process.pid}.part`;
}

/** Creates a file with the mode of the one that it replaces, and its owner where that is allowed. */
export function createLike(path: string, older: Stats | undefined): number {
  const descriptor = openSync(path, 'w', older && older.mode & 0o777);
  if (!older) return descriptor;
  for (const keep of [
    () => fchownSync(descriptor, -1, older.gid),
    () => fchownSync(descriptor, older.uid, -1),
    () => fchmodSync(descriptor, older.mode & 0o777),
  ]) {
    try {
      keep();
    } catch {
      // Only root may give a file away, and a FAT disk has no modes.
    }
  }
  return descriptor;
}

/** For a message. */
export function outputName(file: string): string {
  return file === '-' ? 'to standard output' : file;
}

export function cannotWrite(file: string, error: unknown): InputError {
  return new InputError(`cannot write ${outputName(file)}: ${fileProblem(error)}`);
}

export function keptBoth(file: string, draft: string): string {
  return `${file} is kept as it was. What this run could write is in ${draft}.`;
}
