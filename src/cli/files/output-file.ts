import {
  accessSync,
  closeSync,
  constants,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { InputError } from '../../core/errors.ts';
import { fileProblem } from '../../io/node-files.ts';
import { writeAll } from './write-all.ts';

/**
 * The file that `--csv` names. It writes beside the file and renames at the end, so a run that is
 * refused or killed leaves an older file as it was.
 */
export class CsvFile {
  protected readonly descriptor: number;
  protected readonly target: string;
  /** None for a pipe or a device, which is written directly. */
  protected readonly draft: string | undefined;

  constructor(protected readonly file: string) {
    if (file === '') throw new InputError('--csv is empty, but must name a file');
    try {
      const existing = statSync(file, { throwIfNoEntry: false });
      if (existing?.isFile()) accessSync(file, constants.W_OK);
      this.target = existing?.isFile() ? realpathSync(file) : file;
      this.draft =
        !existing || existing.isFile() ? `${this.target}.${process.pid}.part` : undefined;
      this.descriptor = openSync(this.draft ?? file, 'w');
    } catch (error) {
      throw new InputError(`cannot write ${file}: ${fileProblem(error)}`);
    }
  }

  write(bytes: Uint8Array): void {
    try {
      writeAll(this.descriptor, bytes);
    } catch (error) {
      throw new InputError(`cannot write ${this.file}: ${fileProblem(error)}`);
    }
  }

  finish(): void {
    closeSync(this.descriptor);
    if (this.draft) renameSync(this.draft, this.target);
  }

  /** Removes the draft, if `finish` has not renamed it. */
  discard(): void {
    if (this.draft) rmSync(this.draft, { force: true });
  }
}
