import { InputError } from '../../core/errors.ts';
import { formatFileValue } from '../../core/file-values.ts';
import { formatParam } from '../../core/param-values.ts';
import type { FileParam, FileValue } from '../../core/params.ts';
import type { Scene } from '../../core/scene.ts';
import { checkTogether } from '../../engine/scene/check-scene.ts';
import { loadScene, SCENE_NAMES } from '../../scenes/index.ts';
import { Listeners } from '../client/listeners.ts';
import { readOffThread } from '../file-readers/off-thread.ts';
import type { Watching } from '../file-readers/questions.ts';
import { fetchFile, keepFile, removeFile } from '../storage/file-library.ts';
import type { FileOwner, Listed } from '../storage/file-library.ts';
import { TOOL_FOR } from './file-kinds.ts';
import type { Parts } from './page.ts';
import { undo } from './undo.ts';

/** A parameter that takes files. */
export interface Target {
  readonly owner: FileOwner;
  readonly scene: Scene;
  readonly param: FileParam;
}

/** Whether the file's name has one of the parameter's endings. */
export function claims({ endings = [] }: FileParam, { name }: File): boolean {
  return endings.some((ending) => name.toLowerCase().endsWith(ending.toLowerCase()));
}

/** The files of scenes' `file` parameters: reading them, keeping them, and using one. */
export class ParamFiles {
  /** They hear when a file has come or gone. */
  readonly changes = new Listeners();

  constructor(private readonly parts: Parts<'router' | 'current' | 'notice'>) {}

  /** The name of the scene whose settings are shown. A tool with files of its own shows none. */
  get scene(): string {
    const { scene, tool } = this.parts.router.address;
    const hasOwnFiles = Object.values(TOOL_FOR).some((other) => other === tool);
    return hasOwnFiles && !this.parts.current.userScene ? '' : scene;
  }

  /**
   * Without a `name`, a parameter of the shown scene comes first, unless it declares endings that
   * none of the files has. Then comes any other that claims one of them.
   */
  async findTarget(files: readonly File[], name: string | undefined): Promise<Target> {
    const isClaimed = ({ param }: Target): boolean => files.some((file) => claims(param, file));
    const own = await this.targetsIn(this.scene);
    const near =
      name === undefined
        ? (own.find(isClaimed) ?? own.find(({ param }) => !param.endings))
        : own.find(({ owner }) => owner.param === name);
    if (near) return near;
    const others = await Promise.all(SCENE_NAMES.map((scene) => this.targetsIn(scene)));
    const all = [...own, ...others.flat()];
    if (all.length === 0) throw new InputError('No scene takes files');
    return all.find(isClaimed) ?? all[0];
  }

  /** It also refuses what the scene would, so that no such value is ever kept. */
  async read(
    { owner, scene, param }: Target,
    given: readonly File[],
    picks: readonly string[],
    watching: Watching,
  ): ReturnType<typeof readOffThread> {
    const reading = await readOffThread(param, { given, nearby: [], picks }, watching);
    const overrides = owner.scene === this.scene ? this.parts.router.address.overrides : {};
    checkTogether(scene, { ...overrides, [owner.param]: reading.value });
    return reading;
  }

  /** Returns why not, if it will be gone after a reload. */
  async keep(owner: FileOwner, value: FileValue): Promise<string | undefined> {
    const unsaved = await keepFile(owner, value);
    this.changes.emit();
    return unsaved;
  }

  /** Goes to its scene, if another is shown. */
  async use(owner: FileOwner, value: FileValue): Promise<void> {
    const { router, notice } = this.parts;
    if (owner.scene !== this.scene) {
      return router.push({ scene: owner.scene, overrides: { [owner.param]: value } });
    }
    this.set(owner, value);
    // Such as that the address names this very file.
    notice.dismiss();
  }

  async choose(owner: FileOwner, listed: Listed): Promise<void> {
    const value = await fetchFile(owner, listed);
    if (owner.scene === this.scene) await this.use(owner, value);
  }

  /** If the file is in use, the parameter goes back to its default. */
  async remove(owner: FileOwner, listed: Listed): Promise<void> {
    // A damaged file must still be removable, and there is nothing in it to bring back.
    const value = await fetchFile(owner, listed).catch(() => undefined);
    const inUse = formatParam(this.parts.current.params[owner.param]) === formatFileValue(listed);
    if (inUse) this.set(owner, undefined);
    await removeFile(owner, listed);
    this.changes.emit();
    if (!value) return;
    undo.offer(`Removed ${listed.name}.`, async () => {
      await this.keep(owner, value);
      if (inUse) this.set(owner, value);
    });
  }

  private async targetsIn(sceneName: string): Promise<Target[]> {
    if (sceneName === '') return [];
    const shown = sceneName === this.scene ? this.parts.current.shown : undefined;
    const scene = shown?.scene ?? (await loadScene(sceneName));
    return Object.entries(scene.params ?? {}).flatMap(([name, param]) =>
      param.kind === 'file' ? { owner: { scene: sceneName, param: name }, scene, param } : [],
    );
  }

  private set(owner: FileOwner, value: FileValue | undefined): void {
    const refusal = this.parts.current.setParams({ [owner.param]: value });
    if (refusal !== undefined) throw new InputError(refusal);
  }
}
