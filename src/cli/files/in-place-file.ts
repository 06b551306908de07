import { accessSync, constants, openSync, renameSync, rmSync, statSync } from 'node:fs';
import { printError } from '../terminal/output.ts';
import { cannotWrite, createLike, draftName, keptBoth } from './output-file.ts';
import { followLinks, streamNamed, takeStream } from './streams.ts';

/**
 * An output that has its own name from the start, so that a killed run leaves it there. An older
 * file waits beside it, and comes back if the new one cannot be written to its end.
 */
export class InPlaceFile {
  /** Whoever writes to it closes it. */
  readonly descriptor: number;
  private readonly target: string;
  private aside: string | undefined;

  constructor(private readonly file: string) {
    this.target = followLinks(file);
    try {
      const stream = streamNamed(file);
      this.descriptor = stream === undefined ? this.open() : takeStream(stream);
    } catch (error) {
      if (this.aside) renameSync(this.aside, this.target);
      throw cannotWrite(file, error);
    }
  }

  /** Call it once the descriptor is closed. */
  settle(isWhole: boolean): void {
    const { aside, file, target } = this;
    if (!aside) return;
    try {
      if (isWhole) return rmSync(aside, { force: true });
      renameSync(target, draftName(target));
      renameSync(aside, target);
      printError(keptBoth(file, draftName(target)));
    } catch {
      printError(`The older ${file} is now ${aside}.`);
    }
  }

  private open(): number {
    const { file, target } = this;
    const older = statSync(file, { throwIfNoEntry: false });
    if (!older?.isFile()) return openSync(file, 'w');
    accessSync(file, constants.W_OK);
    const aside = `${target}.${process.pid}.old`;
    try {
      renameSync(target, aside);
    } catch (error) {
      if (['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      // A file may be writable in a folder that is not.
      return openSync(file, 'w');
    }
    this.aside = aside;
    return createLike(target, older);
  }
}
