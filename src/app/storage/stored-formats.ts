/** What the page keeps between visits. Each version has a fixture in test/fixtures/. */
import { isRecord, type StoredFormat } from '../../core/stored-format.ts';

/** The best score for each scene and set of parameters, under the query of its address. */
export const BEST_SCORES: StoredFormat<Readonly<Record<string, number>>> = {
  key: 'tactum.scores',
  version: 1,
  empty: {},
  holds: (data): data is Record<string, number> =>
    isRecord(data) && Object.values(data).every(Number.isFinite),
};

/** What the view of each user's scene has stored, by the scene's name and then by the view's key. */
export const VIEW_ITEMS: StoredFormat<Readonly<Record<string, Readonly<Record<string, string>>>>> =
  {
    key: 'tactum.views',
    version: 1,
    empty: {},
    holds: (data): data is Record<string, Record<string, string>> =>
      isRecord(data) && Object.values(data).every(isRecord),
  };

export const PREFERENCES: StoredFormat<{ readonly muted: boolean }> = {
  key: 'tactum.preferences',
  version: 1,
  empty: { muted: false },
  holds: (data): data is { muted: boolean } => isRecord(data) && typeof data.muted === 'boolean',
};

/** `text` is what follows `five-bar=` on the command line. It is kept while the kits are apart. */
export const FIVE_BAR_CHOICE: StoredFormat<{ readonly isJoined: boolean; readonly text: string }> =
  {
    key: 'tactum.five-bar',
    version: 1,
    empty: { isJoined: false, text: '' },
    holds: (data): data is { isJoined: boolean; text: string } =>
      isRecord(data) && typeof data.isJoined === 'boolean' && typeof data.text === 'string',
  };
