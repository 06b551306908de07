import { Console } from 'node:console';
import { InputError, messageOf, unknownName } from '../../core/errors.ts';
import type { Scene } from '../../core/scene.ts';
import { SCRIPT_ENDING } from '../../core/user-files.ts';
import { checkScene } from '../../engine/scene/check-scene.ts';
import { locate, withLocatedErrors, type Places } from '../../engine/scene/locate.ts';
import { loadScene } from '../../scenes/index.ts';
import { buildScene } from './bundle/build-scene.ts';

/** What a stack calls a scene's module, in place of an address that holds all of its code. */
const SCRIPT = 'tactum-scene:bundle';

export function isSceneFile(nameOrFile: string): boolean {
  return SCRIPT_ENDING.test(nameOrFile);
}

/** A built-in scene by name, or the default export of a user's `.ts` or `.js` file. */
export async function findScene(nameOrFile: string): Promise<Scene> {
  if (!isSceneFile(nameOrFile)) return loadScene(nameOrFile);
  return loadUserFile(nameOrFile, (given, places) => withLocatedErrors(checkScene(given), places));
}

/** Bundles and runs a user's file. `take` checks its default export. */
export async function loadUserFile<Result>(
  file: string,
  take: (given: unknown, places: Places) => Result,
): Promise<Result> {
  const { code, origins } = await buildScene(file, 'node');
  const places = { lineCount: origins.length, origins };
  // Standard output is for results, so what the scene logs goes to standard error.
  globalThis.console = new Console(process.stderr);
  try {
    const script = Buffer.from(`${code}\n//# sourceURL=${SCRIPT}`).toString('base64');
    const loaded = (await import(`data:text/javascript;base64,${script}`)) as { default?: unknown };
    return take(loaded.default, places);
  } catch (thrown) {
    if (thrown instanceof SyntaxError) await explainMissingExport(thrown);
    const located = locate(thrown, places);
    const message = messageOf(located).replace(/data:text\/javascript\S+/g, 'the scene');
    throw new InputError(located === thrown ? `${file}: ${message}` : message);
  }
}

/** Node's own message has the path of Tactum's file, and no suggestion. */
async function explainMissingExport(error: SyntaxError): Promise<void> {
  const [, address, name] =
    /module '(file:.+)' does not provide an export named '(.+)'/.exec(error.message) ?? [];
  if (name === undefined) return;
  error.message = unknownName('export', name, Object.keys((await import(address)) as object));
}
