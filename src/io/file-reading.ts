/** Runs the reader of a `file` parameter on files that a host has fetched. */
import { InputError, looseName, matchName, messageOf, quote, unknownName } from '../core/errors.ts';
import { lengthOfData, MAX_DATA_LENGTH, toFileValue } from '../core/file-values.ts';
import type { FileParam, FileValue } from '../core/params.ts';
import { MAX_FILE_BYTES, MAX_FILES, type UserFile, type UserFiles } from '../core/user-files.ts';

/** The files hold several things, and the user has not said which. */
export class ChoiceNeeded extends InputError {
  constructor(
    file: string,
    readonly what: string,
    readonly names: readonly string[],
  ) {
    super(`${file} holds ${names.length} ${what}s`);
  }
}

export function checkFileCount(count: number): void {
  if (count > MAX_FILES) throw new InputError(`there are ${count} files; the most is ${MAX_FILES}`);
}

export function checkFileSize(name: string, bytes: number, maxBytes = MAX_FILE_BYTES): void {
  if (bytes <= maxBytes) return;
  throw new InputError(`${name} is larger than ${maxBytes / 2 ** 20} MB, which is the most`);
}

export async function bytesOf(contents: Blob, name: string): Promise<Uint8Array> {
  try {
    return new Uint8Array(await contents.arrayBuffer());
  } catch {
    throw new InputError(`${name} cannot be read. If it is a folder, drop the files in it`);
  }
}

export function contentsOf(files: readonly File[]): Promise<UserFile[]> {
  return Promise.all(
    files.map(async (file) => ({ name: file.name, bytes: await bytesOf(file, file.name) })),
  );
}

/** Looks for a file among those given, where there is no folder to look in. */
export function besideAmong<Named extends { readonly name: string }>(
  given: readonly Named[],
): (name: string) => Named | undefined {
  const names = given.map(({ name }) => name);
  return (wanted) => given.find(({ name }) => name === matchName(wanted, names));
}

/** Takes the answers out of `picks`, in order. Part of a name will do, if it fits only one. */
export function chooseBy(picks: string[]): UserFiles['choose'] {
  const plain = (name: string): string => looseName(name.normalize('NFD').replace(/\p{M}/gu, ''));
  return (file, what, names) => {
    const pick = picks.shift();
    if (pick === undefined) {
      if (names.length === 1) return 0;
      throw new ChoiceNeeded(file, what, names);
    }
    const fitting = names.filter((name) => plain(name).includes(plain(pick)));
    const name = matchName(pick, names) ?? (fitting.length === 1 ? fitting[0] : undefined);
    if (name !== undefined) return names.indexOf(name);
    if (fitting.length === 0) throw new InputError(`${file}: ${unknownName(what, pick, names)}`);
    throw new InputError(`${file}: ${quote(pick)} fits several ${what}s: ${fitting.join(', ')}`);
  };
}

/** A user's own reader cannot make an InputError, so whatever it throws becomes one. */
export async function readUserFiles(param: FileParam, files: UserFiles): Promise<FileValue> {
  try {
    const { name, data } = await param.read(files);
    const value = toFileValue(String(name), data);
    checkFileSize(`the data of ${files.given[0].name}`, lengthOfData(value.data), MAX_DATA_LENGTH);
    return value;
  } catch (thrown) {
    if (thrown instanceof InputError) throw thrown;
    throw new InputError(`${files.given[0].name}: ${messageOf(thrown)}`, { cause: thrown });
  }
}
