/** A study on the disk: its file, with the scene and the tracks beside it. */
import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, relative, sep } from 'node:path';
import { MAX_ALL_ASSET_BYTES } from '../../core/assets.ts';
import { InputError, matchName, unknownName } from '../../core/errors.ts';
import type { Scene } from '../../core/scene.ts';
import { fromBase64 } from '../../io/base64.ts';
import { readBytes, readTextFile } from '../../io/node-files.ts';
import { isInPackage } from '../../runtime/node/bundle/job.ts';
import { bundleForPage } from '../../runtime/node/page-bundle.ts';
import { findScene } from '../../runtime/node/scene-file.ts';
import { loadScene } from '../../scenes/index.ts';
import { sourceFile, sourceOf, type SceneSource } from '../../studies/definition/attachments.ts';
import { BUILT_IN_STUDIES } from '../../studies/definition/built-in.ts';
import type { StudyFolder } from '../../studies/definition/param-reader.ts';
import { MAX_STUDY_BYTES, readStudy } from '../../studies/definition/read-study.ts';
import type { Study } from '../../studies/definition/study.ts';
import type { ProjectFiles } from '../new/copy-scene.ts';
import { writeProject } from '../new/write-project.ts';
import { readParamFiles } from './user-files.ts';

export interface OpenedStudy {
  readonly study: Study;
  readonly text: string;
  /** None if the study only carries its source: no code is run from a file of data. */
  readonly scene: Scene | undefined;
  /** Every file that was read. */
  readonly opened: readonly string[];
}

/** @param name A file, or a built-in study. */
export async function openStudy(name: string): Promise<OpenedStudy> {
  const text = studyText(name);
  const opened = [name];
  let scene: Scene | undefined;
  const folder: StudyFolder = {
    async scene(path) {
      // A study from Windows may have backslashes.
      const file = isAbsolute(path) ? path : join(dirname(name), path.replaceAll('\\', '/'));
      const { bundle, files } = await bundleForPage(file);
      scene = await findScene(file);
      opened.push(...files);
      return { scene, source: sourceOf(scene, authorsFiles(file, files), bundle) };
    },
    async file(param, paths) {
      const read = await readParamFiles(param, paths, dirname(name));
      opened.push(...read.opened);
      return read.result;
    },
  };
  const study = await readStudy(text, name, folder);
  return { study, text, opened, scene: study.source ? scene : await loadScene(study.scene) };
}

function studyText(name: string): string {
  const names = Object.keys(BUILT_IN_STUDIES);
  if (/[./\\]/.test(name)) return readTextFile(name, MAX_STUDY_BYTES);
  const builtIn = matchName(name, names);
  if (builtIn !== undefined) return BUILT_IN_STUDIES[builtIn];
  if (existsSync(name)) return readTextFile(name, MAX_STUDY_BYTES);
  throw new InputError(`${unknownName('study', name, names)}, or give a JSON or YAML file`);
}

/** Their names start from the lowest folder that holds them all, so they tell nothing of the rest. */
function authorsFiles(sceneFile: string, reached: readonly string[]): SceneSource['files'] {
  const first = realpathSync(sceneFile);
  let top = dirname(first);
  const all = new Set([first, ...reached.map((path) => realpathSync(path))]);
  const own = [...all].filter((path) => !isInPackage(relative(top, path)));
  while (own.some((path) => relative(top, path).split(sep)[0] === '..')) top = dirname(top);
  return own.map((path) => {
    const name = relative(top, path).replaceAll(sep, '/');
    return sourceFile(name, readBytes(path, MAX_ALL_ASSET_BYTES));
  });
}

/** Writes `study.json` beside the files of its scene. Read from there, it has the same id. */
export function unpackStudy({ source, ...study }: Study, folder: string): string {
  const files: ProjectFiles = new Map(
    source?.files.map(({ name, text, data }) => [name, text ?? Buffer.from(fromBase64(data))]),
  );
  const name = posix.join(posix.dirname(source?.files[0].name ?? '.'), 'study.json');
  if (files.has(name)) throw new InputError(`the study's scene has a ${name} of its own`);
  writeProject(folder, files.set(name, `${JSON.stringify(study, null, 2)}\n`));
  return join(folder, name);
}
