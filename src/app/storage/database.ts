import type { IDBPDatabase } from 'idb';

export interface DatabaseLayout {
  readonly name: string;
  readonly version: number;
  readonly stores: readonly string[];
}

/** It closes the database again, so that no open tab blocks a newer version's upgrade. */
export async function usingDatabase<Result, Schema = unknown>(
  { name, version, stores }: DatabaseLayout,
  use: (database: IDBPDatabase<Schema>) => Promise<Result>,
): Promise<Result> {
  const { openDB } = await import('idb');
  const database = await openDB(name, version, {
    upgrade: (empty) => stores.forEach((store) => empty.createObjectStore(store)),
  });
  try {
    return await use(database as IDBPDatabase<Schema>);
  } finally {
    database.close();
  }
}

/** Why IndexedDB refused something, in plain words. */
export function storageProblem(thrown: unknown): string {
  const { name } = thrown as Error;
  if (name === 'VersionError') return "the browser's files are from a newer Tactum";
  return `the browser's storage is ${name === 'QuotaExceededError' ? 'full' : 'switched off'}`;
}
