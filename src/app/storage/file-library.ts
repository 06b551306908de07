/** What users' files were read into, kept in IndexedDB. Each version has a fixture in test/fixtures/. */
import type { IDBPDatabase } from 'idb';
import { InputError, matchName, quote } from '../../core/errors.ts';
import { formatFileValue, isFileValue, parseFileValue } from '../../core/file-values.ts';
import type { FileValue } from '../../core/params.ts';
import { storageProblem, usingDatabase } from './database.ts';

const DATABASE = 'tactum.files';
const STORE = 'files';
const VERSION = 1;

/** Whose file it is. */
export interface FileOwner {
  readonly scene: string;
  readonly param: string;
}

export type Listed = Omit<FileValue, 'data'>;

/** The key holds all that a list shows, so that listing loads no data. */
type Key = [scene: string, param: string, id: string, name: string];

/** Where the browser keeps nothing, files last until the page is closed. */
const unsaved = new Map<string, { key: Key; value: FileValue }>();

function keyOf({ scene, param }: FileOwner, { id, name }: Listed): Key {
  return [scene, param, id, name];
}

function using<Result>(use: (database: IDBPDatabase) => Promise<Result>): Promise<Result> {
  return usingDatabase({ name: DATABASE, version: VERSION, stores: [STORE] }, use);
}

/** Returns why not, if it will be gone after a reload. */
export async function keepFile(owner: FileOwner, value: FileValue): Promise<string | undefined> {
  const key = keyOf(owner, value);
  try {
    await using((database) => database.put(STORE, { version: VERSION, value }, key));
    return undefined;
  } catch (thrown) {
    unsaved.set(JSON.stringify(key), { key, value });
    return storageProblem(thrown);
  }
}

export async function listFiles(owner: FileOwner): Promise<Listed[]> {
  const saved = (await using((database) => database.getAllKeys(STORE)).catch(() => [])) as Key[];
  return [...saved, ...[...unsaved.values()].map(({ key }) => key)]
    .filter(([scene, param]) => scene === owner.scene && param === owner.param)
    .map(([, , id, name]) => ({ id, name }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

export async function fetchFile(owner: FileOwner, listed: Listed): Promise<FileValue> {
  const key = keyOf(owner, listed);
  const inMemory = unsaved.get(JSON.stringify(key));
  if (inMemory) return inMemory.value;
  const record = (await using((database) => database.get(STORE, key))) as
    | { version?: unknown; value?: unknown }
    | undefined;
  if (record?.version === VERSION && isFileValue(record.value)) return record.value;
  throw new InputError(`${quote(listed.name)} is damaged or gone; import its file again`);
}

export async function removeFile(owner: FileOwner, listed: Listed): Promise<void> {
  const key = keyOf(owner, listed);
  if (!unsaved.delete(JSON.stringify(key))) await using((database) => database.delete(STORE, key));
}

/** The kept file that an address names: by its id, or by its name alone. */
export async function findFile(owner: FileOwner, text: string): Promise<FileValue | undefined> {
  const kept = await listFiles(owner);
  const wanted = parseFileValue(text);
  const name = matchName(
    text,
    kept.map((listed) => listed.name),
  );
  const found =
    kept.find((listed) => formatFileValue(listed) === text) ??
    kept.find((listed) => (wanted ? listed.id === wanted.id : listed.name === name));
  if (found) return fetchFile(owner, found);
  if (!wanted) return undefined;
  throw new InputError(
    `the ${owner.param} ${quote(wanted.name)} is not in this browser: a link does not carry ` +
      'files, so drop its file on the page',
  );
}
