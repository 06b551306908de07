/** What the page asks of the worker that runs a `file` parameter's reader, and what comes back. */
import type { FileParam, FileValue } from '../../core/params.ts';

/** The files go as handles, so that the page's thread never copies their bytes. */
interface AboutFiles {
  readonly param: string;
  readonly given: readonly File[];
}

export interface ReadFiles extends AboutFiles {
  readonly type: 'readFiles';
  /** Further files that the reader may ask for by name. */
  readonly nearby: readonly File[];
  /** The user's answers to the reader's calls of `choose`, so far. */
  readonly picks: readonly string[];
}

/** The reply to `sortFiles` is a list of sets, each a list of indices into `given`. */
export type FileQuestion = ReadFiles | ({ readonly type: 'sortFiles' } & AboutFiles);

/** The reply to `readFiles`. */
export type FileReading =
  | { readonly value: FileValue; readonly warnings: readonly string[] }
  | { readonly refusal: string }
  | { readonly choose: readonly [file: string, what: string, names: readonly string[]] };

/** Each one has a higher `percent` than the last. */
export interface ReadingProgress {
  readonly type: 'progress';
  readonly percent: number;
}

/** How the page follows a reading, and ends it. */
export interface Watching {
  readonly signal?: AbortSignal;
  readonly progress?: (share: number) => void;
}

type WithoutParam<Question> = Question extends unknown ? Omit<Question, 'param'> : never;

/** Puts a question to one parameter's reader. */
export type AskReader = (
  question: WithoutParam<FileQuestion>,
  watching: Watching,
) => Promise<unknown>;

/** A parameter of a user's scene, as the page holds it. Its code is in the sandbox. */
export interface SandboxedFileParam extends FileParam {
  readonly askReader: AskReader;
}
