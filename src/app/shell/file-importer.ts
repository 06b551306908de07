import { InputError, matchName, messageOf } from '../../core/errors.ts';
import { checkFileCount, checkFileSize, ChoiceNeeded, chooseBy } from '../../io/file-reading.ts';
import { readUserFiles } from '../../io/file-reading.ts';
import { formatFileValue } from '../../core/file-values.ts';
import { formatParam } from '../../core/param-values.ts';
import type { FileParam, FileValue } from '../../core/params.ts';
import type { UserFile } from '../../core/user-files.ts';
import { loadScene, SCENE_NAMES } from '../../scenes/index.ts';
import { Listeners } from '../client/listeners.ts';
import { formatAddress } from './address.ts';
import {
  fetchFile,
  keepFile,
  removeFile,
  type Listed,
  type FileOwner,
} from '../storage/file-library.ts';
import type { Parts } from './page.ts';

export type ImportStatus =
  | { readonly stage: 'reading'; readonly text: string }
  | { readonly stage: 'failed'; readonly text: string }
  | { readonly stage: 'done'; readonly text: string; readonly warnings: readonly string[] }
  | {
      readonly stage: 'choosing';
      readonly text: string;
      readonly names: readonly string[];
      readonly pick: (name: string) => void;
    };

interface Target {
  readonly owner: FileOwner;
  readonly param: FileParam;
}

/** Takes users' files to a scene's `file` parameter, and to the library that keeps them. */
export class FileImporter {
  status: ImportStatus | undefined;
  /** Counts the changes to the library, for lists to follow. */
  revision = 0;
  readonly changes = new Listeners();

  private requests = 0;

  constructor(private readonly parts: Parts<'router' | 'current' | 'arming' | 'notice'>) {}

  /** The name of the scene that is shown. */
  get scene(): string {
    return this.parts.router.address.scene;
  }

  /** Without a `name`, the files go to the first parameter that takes files. */
  async importFiles(
    files: readonly File[],
    name?: string,
    picks: readonly string[] = [],
  ): Promise<void> {
    if (files.length === 0) return;
    // Reading holds up the page, and with it the stop key.
    this.parts.arming.stop();
    this.show({ stage: 'reading', text: `Reading ${files[0].name}…` });
    const request = this.requests;
    try {
      const target = await this.findTarget(name);
      const given = await fetchBytes(files);
      const names = given.map((file) => file.name);
      const warnings: string[] = [];
      const value = await readUserFiles(target.param, {
        given,
        beside: (wanted) => given.find((file) => file.name === matchName(wanted, names)),
        choose: chooseBy([...picks]),
        warn: (message) => void warnings.push(message),
      });
      if (request !== this.requests) return;
      const unsaved = await keepFile(target.owner, value);
      if (unsaved) warnings.push(`It will be gone after a reload, because ${unsaved}`);
      this.revision++;
      await this.use(target.owner, value);
      this.show({ stage: 'done', text: `Imported ${value.name}.`, warnings });
    } catch (thrown) {
      if (request !== this.requests) return;
      if (thrown instanceof ChoiceNeeded) {
        const pick = (picked: string): void =>
          void this.importFiles(files, name, [...picks, picked]);
        this.show({ stage: 'choosing', text: `${thrown.message}.`, names: thrown.names, pick });
      } else this.fail(thrown);
    }
  }

  async choose(owner: FileOwner, listed: Listed): Promise<void> {
    try {
      const value = await fetchFile(owner, listed);
      if (owner.scene === this.scene) await this.use(owner, value);
    } catch (thrown) {
      this.fail(thrown);
    }
  }

  /** If the file is in use, the parameter goes back to its default. */
  async remove(owner: FileOwner, listed: Listed): Promise<void> {
    try {
      if (formatParam(this.parts.current.params[owner.param]) === formatFileValue(listed)) {
        this.set(owner, undefined);
      }
      await removeFile(owner, listed);
      this.revision++;
      this.show(undefined);
    } catch (thrown) {
      this.fail(thrown);
    }
  }

  /** It also abandons a reading that is under way. */
  show(status: ImportStatus | undefined): void {
    this.requests++;
    this.status = status;
    this.changes.emit();
  }

  private fail(thrown: unknown): void {
    this.show({ stage: 'failed', text: messageOf(thrown).replace(/\.?$/, '.') });
  }

  private async use(owner: FileOwner, value: FileValue): Promise<void> {
    const { router, notice } = this.parts;
    if (owner.scene === this.scene) {
      this.set(owner, value);
      // Such as that the address names this very file.
      notice.dismiss();
      return;
    }
    const overrides = { [owner.param]: value };
    const search = formatAddress({ scene: owner.scene, overrides, rig: router.address.rig });
    history.pushState(null, '', search);
    await router.open(search);
  }

  private set(owner: FileOwner, value: FileValue | undefined): void {
    const refusal = this.parts.current.setParams({ [owner.param]: value });
    if (refusal !== undefined) throw new InputError(refusal);
  }

  /** A scene that takes no files passes them on to the first one that does. */
  private async findTarget(name: string | undefined): Promise<Target> {
    const { shown } = this.parts.current;
    for (const scene of new Set([this.scene, ...SCENE_NAMES].filter(Boolean))) {
      const { params = {} } = shown && scene === this.scene ? shown.scene : await loadScene(scene);
      for (const [key, param] of Object.entries(params)) {
        if (param.kind === 'file' && key === (name ?? key)) {
          return { owner: { scene, param: key }, param };
        }
      }
    }
    throw new InputError('No scene takes files');
  }
}

async function fetchBytes(files: readonly File[]): Promise<UserFile[]> {
  checkFileCount(files.length);
  for (const { name, size } of files) checkFileSize(name, size);
  return Promise.all(
    files.map(async (file) => {
      try {
        return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
      } catch {
        throw new InputError(`Cannot read ${file.name}. If it is a folder, drop the files in it`);
      }
    }),
  );
}
