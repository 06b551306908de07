/** Recordings in this browser: in IndexedDB, in parts, so that a tab that dies leaves what it had. */
import type { IDBPDatabase } from 'idb';
import { storageProblem, usingDatabase } from './database.ts';

/** Each part is a piece of an MCAP file, whose format has a version of its own. */
const LAYOUT = { name: 'tactum.recordings', version: 1, stores: ['entries', 'parts'] };

export interface Entry {
  readonly id: string;
  /** A file's name. */
  readonly name: string;
  /** ms since 1970. */
  readonly madeAt: number;
  readonly bytes: number;
}

/** A file that is opened is copied into storage only up to this size. */
const LARGEST_KEPT_BYTES = 64 * 2 ** 20;

/** What storage refused, and files that it has not taken. They last until the page is closed. */
const unsaved = new Map<string, { entry: Entry; parts: Blob[] }>();

const using = <Result>(use: (database: IDBPDatabase) => Promise<Result>): Promise<Result> =>
  usingDatabase(LAYOUT, use);

const partsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Infinity]);

export function newEntry(name: string): Entry {
  const madeAt = Date.now();
  return {
    id: `${madeAt.toString(36)}-${Math.random().toString(36).slice(2, 6)}`,
    name,
    madeAt,
    bytes: 0,
  };
}

export const isStored = ({ id }: Entry): boolean => !unsaved.has(id);

export function hold(entry: Entry, part: Blob): void {
  unsaved.set(entry.id, { entry, parts: [...(unsaved.get(entry.id)?.parts ?? []), part] });
}

/** The part is the last of `entry.bytes`. */
async function put(entry: Entry, part: Blob): Promise<void> {
  await using((database) => {
    const both = database.transaction(LAYOUT.stores, 'readwrite');
    return Promise.all([
      both.objectStore('parts').put(part, [entry.id, entry.bytes]),
      both.objectStore('entries').put(entry, entry.id),
      both.done,
    ]);
  });
}

/** Stores what is only held. If it is too large, or storage refuses it, it stays held. */
export async function keep({ id }: Entry): Promise<void> {
  const held = unsaved.get(id);
  if (!held || held.entry.bytes > LARGEST_KEPT_BYTES) return;
  try {
    // A copy, since a user's file may change or go.
    await put(held.entry, new Blob([await new Blob(held.parts).arrayBuffer()]));
    unsaved.delete(id);
  } catch {
    // The list says that it is not stored.
  }
}

/** `entry.bytes` includes the part. Returns why not, when storage first refuses one. */
export async function append(entry: Entry, part: Blob): Promise<string | undefined> {
  try {
    if (!isStored(entry)) hold(entry, part);
    else await put(entry, part);
    return undefined;
  } catch (thrown) {
    hold(entry, part);
    return storageProblem(thrown);
  }
}

/** The newest first. */
export async function listEntries(): Promise<Entry[]> {
  const stored = (await using((database) => database.getAll('entries')).catch(() => [])) as Entry[];
  const held = [...unsaved.values()].map(({ entry }) => entry);
  return [...stored.filter(isStored), ...held].sort((a, b) => b.madeAt - a.madeAt);
}

export async function contentsOf({ id }: Entry): Promise<Blob> {
  const reading = using((database) => database.getAll('parts', partsOf(id)));
  const stored = (await reading.catch(() => [])) as Blob[];
  return new Blob([...stored, ...(unsaved.get(id)?.parts ?? [])]);
}

/** Returns the function that brings it back. */
export async function remove(entry: Entry): Promise<() => Promise<unknown>> {
  const { id } = entry;
  const contents = await contentsOf(entry);
  const wasHeld = unsaved.delete(id);
  await using(async (database) => {
    await database.delete('parts', partsOf(id));
    await database.delete('entries', id);
  }).catch((thrown: unknown) => {
    if (!wasHeld) throw thrown;
  });
  return async () => (wasHeld ? hold(entry, contents) : append(entry, contents));
}
