/** One line on a terminal that says how far a long job is. Any other text wipes it first. */
import { beforeEachWrite, tell } from './output.ts';

/** Hears how much of a job is done, from 0 to 1. It reads the clock, so it is not for every tick. */
export type Progress = (share: number) => void;

/** A quick job shows nothing. */
const FIRST_MS = 1000;
const EVERY_MS = 250;
const WIPE = '\r\x1b[K';

let hidden = false;

export function hideProgress(): void {
  hidden = true;
}

/** Runs a job, and wipes the line however the job ends. */
export async function withProgress<Result>(
  label: string,
  job: (progress: Progress) => Result | Promise<Result>,
): Promise<Result> {
  const { stderr, env } = process;
  if (hidden || !stderr.isTTY || env.TERM === 'dumb') return job(() => undefined);
  const history = [{ share: 0, ms: performance.now() }];
  const firstMs = history[0].ms + FIRST_MS;
  let cursor: 'at the start' | 'after progress' | 'after other text' = 'at the start';
  const wipe = (): void => {
    if (cursor !== 'after progress') return;
    cursor = 'at the start';
    tell(WIPE);
  };
  const stopWatching = beforeEachWrite((text) => {
    if (text === '' || text.startsWith(WIPE)) return;
    wipe();
    cursor = text.endsWith('\n') ? 'at the start' : 'after other text';
  });
  try {
    return await job((share) => {
      const ms = performance.now();
      const last = history[history.length - 1];
      if (ms < last.ms + EVERY_MS || share <= last.share) return;
      // The later half of the job so far gives the pace, since code is slow until it is compiled.
      const then = history[history.length >> 1];
      history.push({ share, ms });
      if (ms < firstMs || cursor === 'after other text') return;
      const left_s = (((1 - share) / (share - then.share)) * (ms - then.ms)) / 1000;
      const line = describeProgress(label, Math.min(share, 1), left_s);
      // A line that wraps could not be wiped.
      tell(WIPE + line.slice(0, (stderr.columns || Infinity) - 1));
      cursor = 'after progress';
    });
  } finally {
    wipe();
    stopWatching();
  }
}

export function describeProgress(label: string, share: number, left_s: number): string {
  const seconds = Math.max(1, Math.round(left_s));
  const minutes = Math.round(seconds / 60);
  const hours = `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  const left = seconds < 100 ? `${seconds} s` : minutes < 100 ? `${minutes} min` : hours;
  return `${label}: ${Math.floor(100 * share)}%, about ${left} left`;
}
