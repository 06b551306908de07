import { InputError, matchName } from '../../core/errors.ts';
import { formatFileValue, LARGE_DATA_LENGTH, lengthOfData } from '../../core/file-values.ts';
import { readParam, type ParamOverrides } from '../../core/param-values.ts';
import type { FileParam, FileValue, ParamValue } from '../../core/params.ts';
import type { Scene } from '../../core/scene.ts';
import { checkTogether } from '../../engine/scene/check-scene.ts';
import type { Field } from '../../io/field.ts';
import { attachedFile, withFiles, type SceneSource, type StudyFiles } from './attachments.ts';

/** The files beside a study's file: on the disk, or chosen together with it. */
export interface StudyFolder {
  scene(path: string): Promise<{ scene: Scene; source: SceneSource }>;
  /** @param paths Of the files that make one value, such as a map and its picture. */
  file?(param: FileParam, paths: readonly string[]): Promise<FileValue>;
}

/** So that the order of the keys in a file does not make it another study. */
export function sorted<Value>(record: Readonly<Record<string, Value>>): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Reads a scene's parameters from a study's file, and collects the files that they name. */
export class ParamReader {
  private readonly used: Record<string, unknown> = {};
  private readonly opened = new Map<string, FileValue>();

  constructor(
    readonly scene: Scene,
    private readonly attached: StudyFiles | undefined,
    private readonly folder: StudyFolder | undefined,
  ) {}

  get files(): StudyFiles | undefined {
    return Object.keys(this.used).length > 0 ? sorted(this.used) : undefined;
  }

  async read(field: Field): Promise<ParamOverrides> {
    const params: Record<string, ParamValue> = {};
    for (const [key, value] of field.entries()) {
      const plain = value.plain();
      const file = await this.fileIn(key, plain).catch((thrown: unknown) => {
        throw value.locate(thrown);
      });
      const [name, read] = value.located(() =>
        readParam(this.scene.params ?? {}, key, file ?? plain),
      );
      params[name] = file ? formatFileValue(file) : read;
      if (file) this.used[formatFileValue(file)] = file.data;
    }
    return sorted(params);
  }

  /** As the scene takes them. */
  whole(params: ParamOverrides): ParamOverrides {
    return withFiles(this.used, params);
  }

  /** Runs the scene's own check, and blames `where`. */
  check(where: Field, params: ParamOverrides): void {
    where.located(() => checkTogether(this.scene, this.whole(params)));
  }

  private async fileIn(key: string, value: unknown): Promise<FileValue | undefined> {
    const { params = {} } = this.scene;
    const param = Object.entries(params).find(([name]) => matchName(key, [name]))?.[1];
    if (param?.kind !== 'file') return undefined;
    const attached = attachedFile(this.attached, value);
    const paths = [value].flat().filter((path) => typeof path === 'string');
    const arePaths = paths.length > 0 && paths.every((path) => /[./\\]/.test(path));
    if (attached || !arePaths || !this.folder?.file || param.options.includes(paths[0]))
      return attached;
    const place = JSON.stringify([key, paths]);
    const file = this.opened.get(place) ?? (await this.folder.file(param, paths));
    // Any trial may hand the file to the force loop again, while the participant holds the device.
    if (lengthOfData(file.data) > LARGE_DATA_LENGTH) {
      throw new InputError(
        `${paths[0]} makes more than ${LARGE_DATA_LENGTH / 2 ** 20} MB of data, which is the most ` +
          'in a study; simplify it',
      );
    }
    this.opened.set(place, file);
    return file;
  }
}
