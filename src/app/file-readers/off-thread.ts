/** Has users' files read on another thread, so that the page and its stop key stay awake. */
import { InputError } from '../../core/errors.ts';
import type { FileParam, FileValue } from '../../core/params.ts';
import { checkFileSize, ChoiceNeeded } from '../../io/file-reading.ts';
import { loadScene, SCENE_NAMES } from '../../scenes/index.ts';
import type { AskReader, FileQuestion, FileReading, ReadFiles } from './questions.ts';
import type { SandboxedFileParam, Watching } from './questions.ts';
import type { FromReader } from './reader-worker.ts';

/** Sorts the files of one drop into the sets that `param` reads one by one. */
export async function sortOffThread(
  param: FileParam,
  given: readonly File[],
  watching: Watching,
): Promise<File[][]> {
  const ask = await readerOf(param);
  const sets = (await ask({ type: 'sortFiles', given }, watching)) as number[][];
  return sets.map((set) => set.flatMap((index) => given[index] ?? []));
}

/** It throws `ChoiceNeeded` if the files hold several things, and `picks` does not say which. */
export async function readOffThread(
  param: FileParam,
  files: Pick<ReadFiles, 'given' | 'nearby' | 'picks'>,
  watching: Watching = {},
): Promise<{ value: FileValue; warnings: readonly string[] }> {
  for (const { name, size } of files.given) checkFileSize(name, size, param.maxBytes);
  const ask = await readerOf(param);
  const reading = (await ask({ type: 'readFiles', ...files }, watching)) as FileReading;
  if ('refusal' in reading) throw new InputError(reading.refusal);
  if ('choose' in reading) throw new ChoiceNeeded(...reading.choose);
  return reading;
}

async function readerOf(param: FileParam | SandboxedFileParam): Promise<AskReader> {
  if ('askReader' in param) return param.askReader;
  for (const scene of SCENE_NAMES) {
    const { params = {} } = await loadScene(scene);
    const name = Object.keys(params).find((key) => params[key] === param);
    if (name === undefined) continue;
    return (question, watching) => askWorker(scene, { ...question, param: name }, watching);
  }
  throw new Error('the parameter belongs to no scene');
}

/** A reader need not pause, so ending its worker is the only way to cancel it. */
function askWorker(name: string, question: FileQuestion, watching: Watching): Promise<unknown> {
  const { signal, progress } = watching;
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./reader-worker.ts', import.meta.url), {
    type: 'module',
    name,
  });
  return new Promise((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(signal.reason as Error));
    worker.onmessage = ({ data }: MessageEvent<FromReader>) => {
      if (data.type === 'progress') progress?.(data.percent / 100);
      else if (data.type === 'replied') resolve(data.reply);
      else reject(new InputError(data.message));
    };
    worker.onerror = ({ message }) => {
      reject(new Error(message || 'its reader did not load; reload the page'));
    };
    worker.postMessage(question);
  }).finally(() => worker.terminate());
}
