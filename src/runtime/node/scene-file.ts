import { Console } from 'node:console';
import { extname, resolve } from 'node:path';
import type { BuildFailure, BuildOptions, BuildResult, Plugin } from 'esbuild';
import { InputError, messageOf } from '../../core/errors.ts';
import type { Scene } from '../../core/scene.ts';
import { checkScene } from '../../engine/scene/check-scene.ts';
import { loadScene } from '../../scenes/index.ts';
import { readTextFile } from '../../io/node-files.ts';

const MAX_SCENE_BYTES = 4 * 2 ** 20;

export function isSceneFile(nameOrFile: string): boolean {
  return /\.m?[tj]s$/i.test(nameOrFile);
}

/** A built-in scene by name, or the default export of a user's `.ts` or `.js` file. */
export async function findScene(nameOrFile: string): Promise<Scene> {
  if (!isSceneFile(nameOrFile)) return loadScene(nameOrFile);
  const code = await compile(nameOrFile);
  // Standard output is for results, so what the scene logs goes to standard error.
  globalThis.console = new Console(process.stderr);
  try {
    const url = `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`;
    return checkScene(((await import(url)) as { default?: unknown }).default);
  } catch (error) {
    throw new InputError(`${nameOrFile}: ${messageOf(error).replace(/data:\S+/g, 'the scene')}`);
  }
}

export function readSceneText(file: string): string {
  return readTextFile(file, MAX_SCENE_BYTES);
}

async function compile(file: string): Promise<string> {
  // 'tactum' is this program, so a scene file works in a folder with nothing installed.
  const api = new URL(`../../index${extname(import.meta.url)}`, import.meta.url).href;
  const { outputFiles = [] } = await buildScene(file, api, { platform: 'node' });
  return outputFiles[0].text;
}

/** Bundles a scene with the files that it imports. Its import of `tactum` becomes one of `api`. */
export async function buildScene(
  file: string,
  api: string,
  options: BuildOptions,
): Promise<BuildResult> {
  const contents = readSceneText(file);
  const { build } = await import('esbuild');
  const ownPackage: Plugin = {
    name: 'tactum',
    setup(bundler) {
      bundler.onResolve({ filter: /^tactum$/ }, () => ({ path: api, external: true }));
    },
  };
  try {
    return await build({
      stdin: { contents, loader: 'ts', resolveDir: resolve(file, '..') },
      bundle: true,
      write: false,
      format: 'esm',
      logLevel: 'silent',
      plugins: [ownPackage],
      ...options,
    });
  } catch (error) {
    const first = (error as Partial<BuildFailure>).errors?.at(0);
    if (!first?.location) throw error;
    const { file: culprit, line } = first.location;
    throw new InputError(`${culprit === '<stdin>' ? file : culprit}, line ${line}: ${first.text}`);
  }
}
