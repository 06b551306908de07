/** What the reader of a `file` parameter is handed, on the command line and in the page alike. */

export interface UserFile {
  /** As messages should show it: a name, or a path. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface UserFiles {
  /** The files that the user named or dropped: at least one. */
  readonly given: readonly UserFile[];
  /** A file that belongs with them, by its name in any letter case and spacing, if it is there. */
  readonly beside: (name: string) => UserFile | undefined;
  /**
   * Which of several things in `file` the user means, as an index into `names`. If they have not
   * said, it throws; they are then asked, and the reader runs again.
   */
  readonly choose: (file: string, what: string, names: readonly string[]) => number;
  /** Tells the user of something that was assumed or left out. */
  readonly warn: (message: string) => void;
  /** Tells the user how much has been read, from 0 to 1. It is missing where nobody is watching. */
  readonly progress?: (share: number) => void;
}

/** Unless the parameter declares its own `maxBytes`, which may be as much as the second. */
export const MAX_FILE_BYTES = 16 * 2 ** 20;
export const MAX_DECLARED_FILE_BYTES = 2 ** 30;
export const MAX_FILES = 12;

/** How the name of a scene's file ends. */
export const SCRIPT_ENDING = /\.m?[tj]s$/i;

/** A path's last part, with either kind of slash. */
export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** `maps/Monza_map.png` becomes `Monza_map`. */
export function stemOf(path: string): string {
  return baseName(path).replace(/(?<=.)\.\w+$/, '');
}

/** Tells the user what a reader assumed, changed or left out. */
export type Warn = (message: string) => void;
