/** Reads a study in the page, which has no folder: only the files that were chosen together. */
import { InputError, quote } from '../../../core/errors.ts';
import { baseName, MAX_FILE_BYTES, type UserFile } from '../../../core/user-files.ts';
import { decodeText } from '../../../io/decode-text.ts';
import { besideAmong, checkFileSize, ChoiceNeeded } from '../../../io/file-reading.ts';
import { bytesOf, contentsOf } from '../../../io/file-reading.ts';
import { SITE_STUDIES_PATH } from '../../../runtime/sandbox/served-file.ts';
import { BUILT_IN_STUDIES } from '../../../studies/definition/built-in.ts';
import type { StudyFolder } from '../../../studies/definition/param-reader.ts';
import { MAX_STUDY_BYTES, readSavedStudy } from '../../../studies/definition/read-study.ts';
import { readStudy } from '../../../studies/definition/read-study.ts';
import { studyIdOf, type Study } from '../../../studies/definition/study.ts';
import { readOffThread } from '../../file-readers/off-thread.ts';
import { siteHasStudies } from '../../shell/scene-names.ts';
import type { Listed } from './archive.ts';

export function listed(study: Study): Listed {
  return { studyId: studyIdOf(study), study };
}

/** Those that came with the page, and cannot be removed: the site's own, and then the built-in ones. */
export async function suppliedStudies(): Promise<Listed[]> {
  const response = siteHasStudies() ? await fetch(`.${SITE_STUDIES_PATH}`) : undefined;
  if (response?.ok === false) throw new InputError("The site's studies did not load");
  const own = ((await response?.json()) ?? []) as unknown[];
  const all = await Promise.all([
    ...own.map((saved) => readSavedStudy(saved, "the site's study")),
    ...Object.entries(BUILT_IN_STUDIES).map(([name, text]) => readStudy(text, name)),
  ]);
  return all.map(listed);
}

export async function textOf(file: File, maxBytes: number): Promise<string> {
  checkFileSize(file.name, file.size, maxBytes);
  return decodeText(await bytesOf(file, file.name), file.name);
}

export async function readChosenStudy(file: File, companions: readonly File[]): Promise<Study> {
  const text = await textOf(file, MAX_STUDY_BYTES);
  const beside = besideAmong(companions);
  const find = (path: string): File => {
    const found = beside(baseName(path));
    if (found) return found;
    throw new InputError(
      `${quote(baseName(path))} is missing. Choose it together with the study's file, or start ` +
        `"tactum serve --study ${file.name}"`,
    );
  };
  const folder: StudyFolder = {
    async scene(scenePath) {
      const small = await contentsOf(companions.filter(({ size }) => size <= MAX_FILE_BYTES));
      const open = (path: string): UserFile => {
        const { name, size } = find(path);
        checkFileSize(name, size);
        return small.find((other) => other.name === name) as UserFile;
      };
      return (await import('./own-scene.ts')).readOwnScene(open(scenePath), open);
    },
    async file(param, words) {
      const parts = words.map((word) => (beside(baseName(word)) ? [word] : word.split('#')));
      const paths = parts.flatMap(([path]) => (beside(baseName(path)) ? path : path.split(',')));
      const given = paths.map((path) => find(path.trim()));
      const nearby = companions.filter(
        (other) => !given.includes(other) && other.size <= (param.maxBytes ?? MAX_FILE_BYTES),
      );
      const picks = parts.flatMap((pieces) => pieces.slice(1));
      try {
        return (await readOffThread(param, { given, nearby, picks })).value;
      } catch (thrown) {
        if (!(thrown instanceof ChoiceNeeded)) throw thrown;
        throw new InputError(`${thrown.message}; pick one, as in "${words[0]}#${thrown.names[0]}"`);
      }
    },
  };
  return readStudy(text, file.name, folder);
}
