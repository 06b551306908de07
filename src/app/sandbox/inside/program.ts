/** Runs the user's code, which the page has put in front of the sandbox's own as `program`. */
import { unknownName } from '../../../core/errors.ts';
import type { Scene } from '../../../core/scene.ts';
import { checkScene } from '../../../engine/scene/check-scene.ts';
import { logValues } from '../../../engine/scene/loggable.ts';
import * as main from '../../../index.ts';
import * as touch from '../../../touch/index.ts';
import * as tracks from '../../../tracks/index.ts';
import * as view from '../../../view.ts';
import { locate, withLocatedErrors, type Places } from '../../../engine/scene/locate.ts';

const { program, places } = self as unknown as {
  program: (require: (name: string) => object, exports: { default?: unknown }) => Promise<void>;
  places: Places;
};

logValues(console);

/** `main-with-world2d.ts` fills in its own. */
export const ENTRY_POINTS = new Map<string, object | undefined>([
  ['tactum', main],
  ['tactum/view', view],
  ['tactum/touch', touch],
  ['tactum/world2d', undefined],
  ['tactum/tracks', tracks],
]);

function importPackage(name: string): object {
  const exported = ENTRY_POINTS.get(name);
  if (!exported) {
    const names = [...ENTRY_POINTS.keys()].map((known) => `"${known}"`).join(', ');
    throw new TypeError(`only ${names} can be imported in the page, and not "${name}"`);
  }
  return new Proxy(exported, {
    get(_, key: string) {
      if (key in exported || key === '__esModule') return Reflect.get(exported, key) as unknown;
      throw new TypeError(unknownName(`export of ${name}`, key, Object.keys(exported)));
    },
  });
}

/** What was thrown, with the line of the user's code in front. */
export function located(thrown: unknown): unknown {
  return locate(thrown, places);
}

export async function loadProgram(): Promise<Scene> {
  const exports: { default?: unknown } = {};
  await program(importPackage, exports);
  if (!exports.default) throw new TypeError('the file needs "export default defineScene({ … })"');
  return withLocatedErrors(checkScene(exports.default), places);
}
