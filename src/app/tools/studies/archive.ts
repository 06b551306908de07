/** Studies and their results in IndexedDB. Each version has a fixture in test/fixtures/. */
import type { DBSchema, IDBPDatabase } from 'idb';
import {
  merge,
  type Entry,
  type Participant,
  type Results,
} from '../../../studies/results/results.ts';
import type { Study } from '../../../studies/definition/study.ts';
import { usingDatabase } from '../../storage/database.ts';

const STORES = ['studies', 'participants', 'entries'] as const;
const LAYOUT = { name: 'tactum.studies', version: 1, stores: STORES };

/** A key starts with the study's id, and then the participant's, so that either is one range. */
interface Schema extends DBSchema {
  studies: { key: string; value: Study };
  participants: { key: string[]; value: Participant };
  entries: { key: string[]; value: Entry };
}

export type Listed = Pick<Results, 'studyId' | 'study'>;

/** What could not be written, by study. It goes along with the next write. */
const unsaved = new Map<string, Results>();

const using = <Result>(use: (open: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> =>
  usingDatabase(LAYOUT, use);

function startingWith(...prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

function warnOfLoss(event: Event): void {
  if (unsaved.size > 0) event.preventDefault();
}

/**
 * Adds all that is new, in one transaction, and never replaces anything.
 * Returns why not, if it will be gone after a reload.
 */
export async function keepResults(more: Results): Promise<string | undefined> {
  const { studyId, study } = more;
  const all = merge(unsaved.get(studyId) ?? more, more).results;
  unsaved.set(studyId, all);
  addEventListener('beforeunload', warnOfLoss);
  try {
    await using(async (database) => {
      const transaction = database.transaction(STORES, 'readwrite', { durability: 'strict' });
      const add = async (
        name: 'participants' | 'entries',
        key: string[],
        value: Participant | Entry,
      ): Promise<void> => {
        const store = transaction.objectStore(name);
        if ((await store.count(key)) === 0) await store.add(value, key);
      };
      const write = async (): Promise<unknown> =>
        Promise.all([
          transaction.objectStore('studies').put(study, studyId),
          ...all.participants.map((one) => add('participants', [studyId, one.id], one)),
          ...all.entries.map((one) => add('entries', [studyId, one.participant, one.id], one)),
        ]);
      await Promise.all([transaction.done, write()]);
    });
    if (unsaved.get(studyId) === all) unsaved.delete(studyId);
    return undefined;
  } catch (thrown) {
    const { name } = thrown as Error;
    if (name === 'VersionError') return "the browser's studies are from a newer Tactum";
    return `the browser's storage is ${name === 'QuotaExceededError' ? 'full' : 'not working'}`;
  }
}

export async function listStudies(): Promise<Listed[]> {
  const saved = await using(async (database) => {
    const { store } = database.transaction('studies');
    const [ids, studies] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return ids.map((studyId, at) => ({ studyId, study: studies[at] }));
  }).catch(() => []);
  return [...saved, ...unsaved.values()];
}

/** All of a study's results, or one participant's, saved or not. */
export async function loadResults(
  { studyId, study }: Listed,
  participant?: string,
): Promise<Results> {
  const range =
    participant === undefined ? startingWith(studyId) : startingWith(studyId, participant);
  const [participants, entries] = await using((database) => {
    const transaction = database.transaction(STORES);
    return Promise.all([
      transaction.objectStore('participants').getAll(range),
      transaction.objectStore('entries').getAll(range),
    ]);
  }).catch(() => [[], []]);
  const saved = { studyId, study, participants, entries };
  return merge(saved, unsaved.get(studyId) ?? saved).results;
}

export async function removeParticipant(studyId: string, id: string): Promise<void> {
  const waiting = unsaved.get(studyId);
  if (waiting) {
    const participants = waiting.participants.filter((one) => one.id !== id);
    const entries = waiting.entries.filter((one) => one.participant !== id);
    unsaved.set(studyId, { ...waiting, participants, entries });
  }
  await using(async (database) => {
    const transaction = database.transaction(STORES, 'readwrite');
    await Promise.all([
      transaction.objectStore('participants').delete([studyId, id]),
      transaction.objectStore('entries').delete(startingWith(studyId, id)),
      transaction.done,
    ]);
  });
}
