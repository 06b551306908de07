/** Fetches the files of a `file` parameter from the disk. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { InputError, matchName, quote } from '../../core/errors.ts';
import type { FileParam, FileValue } from '../../core/params.ts';
import { checkFileCount, ChoiceNeeded, chooseBy, readUserFiles } from '../../io/file-reading.ts';
import { MAX_FILE_BYTES, type UserFile, type UserFiles } from '../../core/user-files.ts';
import { readBytes } from '../../io/node-files.ts';
import { warn } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';

const MOST_NAMES_SHOWN = 60;

/**
 * Hands `read` the files that `words` name, from `folder`. A word is `FILE`, `FILE,COMPANION` or
 * `FILE#PART`. It also returns the path of every file that was opened.
 */
export async function withUserFiles<Result>(
  words: readonly string[],
  folder: string,
  read: (files: UserFiles) => Promise<Result>,
  maxBytes = MAX_FILE_BYTES,
): Promise<{ result: Result; opened: string[] }> {
  const { paths, picks } = splitWords(words, folder);
  checkFileCount(paths.length);
  const opened = new Map<string, UserFile>();
  const open = (path: string): UserFile => {
    const file = opened.get(path) ?? { name: path, bytes: readBytes(path, maxBytes) };
    opened.set(path, file);
    return file;
  };
  const beside = (name: string): UserFile | undefined => {
    const named = matchName(
      name,
      paths.map((path) => basename(path)),
    );
    const path =
      paths.find((other) => basename(other) === named) ?? findFile(within(dirname(paths[0]), name));
    return path === undefined ? undefined : open(path);
  };
  const warnings: string[] = [];
  try {
    const given = [...new Set(paths)].map(open);
    const note = (message: string): void => void warnings.push(message);
    const result = await withProgress(`Reading ${basename(paths[0])}`, (progress) =>
      read({ given, beside, choose: chooseBy(picks), warn: note, progress }),
    );
    if (picks.length > 0) {
      throw new InputError(`${paths[0]} has no part ${quote(picks[0])} to pick; leave out the #`);
    }
    // Only now, so that a refusal is the one message.
    warnings.forEach(warn);
    return { result, opened: [...opened.keys()] };
  } catch (thrown) {
    if (!(thrown instanceof ChoiceNeeded)) throw thrown;
    const { message, names } = thrown;
    const shown = names.slice(0, MOST_NAMES_SHOWN).join(', ');
    throw new InputError(
      `${message}; pick one by its name or part of it, as in "${words.join()}#${names[0]}". ` +
        `Choose from: ${shown}${names.length > MOST_NAMES_SHOWN ? ', …' : ''}`,
    );
  }
}

/** Reads the files that `words` name into a value of `param`. */
export function readParamFiles(
  param: FileParam,
  words: readonly string[],
  folder: string,
): Promise<{ result: FileValue; opened: string[] }> {
  return withUserFiles(words, folder, (files) => readUserFiles(param, files), param.maxBytes);
}

function within(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}

/** A comma or a # in the name of a file that is there stays part of that name. */
function splitWords(
  words: readonly string[],
  folder: string,
): { paths: string[]; picks: string[] } {
  const pathsIn = (text: string): string[] => {
    const whole = within(folder, text);
    const parts = text.split(',').map((part) => within(folder, part.trim()));
    return existsSync(whole) || !existsSync(parts[0]) ? [whole] : parts;
  };
  const paths: string[] = [];
  const picks: string[] = [];
  for (const word of words) {
    const pieces = word.split('#');
    const before = (end: number): string[] => pathsIn(pieces.slice(0, end).join('#'));
    const last = pieces.findLastIndex((_, at) => before(at + 1).every(existsSync));
    const end = last < 0 ? pieces.length : last + 1;
    paths.push(...before(end));
    picks.push(...pieces.slice(end));
  }
  return { paths, picks };
}

/** Only a plain file will do, since the name may come from inside another file. */
function findFile(path: string): string | undefined {
  try {
    const name = matchName(basename(path), readdirSync(dirname(path)).sort());
    const found = name === undefined ? undefined : join(dirname(path), name);
    return found !== undefined && statSync(found).isFile() ? found : undefined;
  } catch {
    return undefined;
  }
}
