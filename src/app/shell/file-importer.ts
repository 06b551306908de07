import { InputError, messageOf } from '../../core/errors.ts';
import type { FileValue } from '../../core/params.ts';
import { MAX_FILES } from '../../core/user-files.ts';
import { checkFileSize, ChoiceNeeded } from '../../io/file-reading.ts';
import { mediaTypeOf } from '../../io/media-types.ts';
import { Listeners } from '../client/listeners.ts';
import { holdFile } from '../client/page-recorder.ts';
import { sortOffThread } from '../file-readers/off-thread.ts';
import { companionsOf, kindOf, TOOL_FOR, type FileKind } from './file-kinds.ts';
import { ImportReport, type ImportStatus } from './import-report.ts';
import type { Parts } from './page.ts';
import { claims, ParamFiles, type Target } from './param-files.ts';
import { TOOLS, type ToolName } from './tool-list.ts';

/**
 * How an open tool takes files of one kind. A study comes with the files that it names.
 * What it throws is reported.
 */
export type Taker = (files: File[]) => Promise<unknown>;

type Sorted = Map<FileKind | undefined, File[]>;

/** Takes each of a user's files to where it belongs, and says what became of every one. */
export class FileImporter {
  status: ImportStatus | undefined;
  readonly changes = new Listeners();
  readonly paramFiles: ParamFiles;

  private readonly takers = new Map<FileKind, Taker>();
  private readonly newTakers = new Listeners();
  /** Of the import that is under way. Any other has been cancelled. */
  private report: ImportReport | undefined;

  constructor(private readonly parts: Parts<'router' | 'current' | 'arming' | 'notice'>) {
    this.paramFiles = new ParamFiles(parts);
  }

  /** Returns the function that removes it again. */
  addTaker(kind: FileKind, taker: Taker): () => void {
    this.takers.set(kind, taker);
    this.newTakers.emit();
    return () => void (this.takers.get(kind) === taker && this.takers.delete(kind));
  }

  /** `param` names the parameter for the files that no tool takes. */
  async importFiles(files: readonly File[], param?: string): Promise<void> {
    if (files.length === 0) return;
    // The user's hand has left the device, and what comes next may hold up the stop key.
    this.parts.arming.stop();
    this.report?.cancelling.abort();
    const report = (this.report = new ImportReport());
    this.show({ stage: 'reading', text: `Reading ${files[0].name}…` });
    await report.attempt(files, () => this.deliver(files, param, report));
    if (report === this.report) this.show(report.status);
  }

  /** Runs an action on a kept file, and shows what it throws. */
  attempt(action: Promise<void>): void {
    action.catch((thrown: unknown) => this.show({ stage: 'failed', text: messageOf(thrown) }));
  }

  /** It also cancels an import that is under way. */
  dismiss(): void {
    this.report?.cancelling.abort();
    this.report = undefined;
    this.show(undefined);
  }

  private show(status: ImportStatus | undefined): void {
    this.status = status;
    this.changes.emit();
  }

  /** The page can go to one place. The open tool comes first, and then a tool that must be open. */
  private async deliver(
    files: readonly File[],
    param: string | undefined,
    report: ImportReport,
  ): Promise<void> {
    const { router } = this.parts;
    const open = router.address.tool;
    const sorted: Sorted = new Map();
    for (const file of files) {
      await report.attempt([file], async () => {
        const kind = await kindOf(file, param === undefined ? open : undefined);
        sorted.set(kind, [...(sorted.get(kind) ?? []), file]);
      });
    }
    const companions = await takeCompanions(sorted);
    const kinds = (Object.keys(TOOL_FOR) as FileKind[]).filter((kind) => sorted.has(kind));
    const tools = kinds.map((kind) => TOOL_FOR[kind]);
    const use = await this.keepForScene(sorted.get(undefined) ?? [], param, report);
    if (report !== this.report) return;
    const needed = tools.find((tool) => tool !== 'replay' || !use);
    const tool = tools.find((other) => other === open) ?? needed;
    if (!tool) await use?.();
    for (const kind of kinds) {
      const ofKind = sorted.get(kind) ?? [];
      if (kind === 'recording') await this.holdRecordings(ofKind, tool === 'replay', report);
      else await this.handToTool(ofKind, kind, tool, report, companions);
    }
  }

  private async holdRecordings(files: File[], view: boolean, report: ImportReport): Promise<void> {
    const { router } = this.parts;
    const [{ id }] = files.map(holdFile);
    for (const { name } of files.slice(view ? 1 : 0)) report.note(`${name} is listed in Replay`);
    if (view)
      await router.push({ scene: router.address.scene, tool: 'replay', toolOptions: { open: id } });
  }

  private async handToTool(
    files: File[],
    kind: FileKind,
    tool: ToolName | undefined,
    report: ImportReport,
    companions: ReadonlyMap<File, File[]>,
  ): Promise<void> {
    // Results are merged, and shown once.
    const singly = files.map((file) => [file, ...(companions.get(file) ?? [])]);
    for (const batch of kind === 'results' ? [files] : singly) {
      await report.attempt(batch, async () => {
        const { label } = TOOLS[TOOL_FOR[kind]];
        if (tool !== TOOL_FOR[kind])
          throw new InputError(`it belongs in ${label}; drop it by itself`);
        await (
          await this.takerOf(kind)
        )(batch);
        if (kind !== 'results') report.imported(batch[0].name);
      });
    }
  }

  private async takerOf(kind: FileKind): Promise<Taker> {
    const { router } = this.parts;
    const tool = TOOL_FOR[kind];
    if (!this.takers.has(kind)) await router.push({ scene: router.address.scene, tool });
    if (router.address.tool !== tool) throw new InputError(`${TOOLS[tool].label} did not open`);
    return new Promise((resolve) => {
      const check = (): void => {
        const taker = this.takers.get(kind);
        if (!taker) return;
        stop();
        resolve(taker);
      };
      const stop = this.newTakers.add(check);
      check();
    });
  }

  /** Returns the function that uses the first of the values that it kept. */
  private async keepForScene(
    files: readonly File[],
    param: string | undefined,
    report: ImportReport,
  ): Promise<(() => Promise<void>) | undefined> {
    if (files.length === 0) return undefined;
    const target = await this.paramFiles.findTarget(files, param);
    const { owner } = target;
    const isClaimed = (file: File): boolean => claims(target.param, file);
    // A model may come with more textures than are taken, and then those are the ones to leave.
    const rank = (file: File): number =>
      isClaimed(file) ? 0 : mediaTypeOf(file.name).startsWith('image/') ? 2 : 1;
    const isTooMany = files.length > MAX_FILES && files.some(isClaimed);
    const given: File[] = [];
    for (const file of isTooMany ? files.toSorted((a, b) => rank(a) - rank(b)) : files) {
      await report.attempt([file], () => {
        checkFileSize(file.name, file.size, target.param.maxBytes);
        if (given.length === MAX_FILES)
          throw new InputError(`the most is ${MAX_FILES} files at once`);
        given.push(file);
      });
    }
    const kept: FileValue[] = [];
    const sets =
      given.length > 1
        ? await sortOffThread(target.param, given, { signal: report.cancelling.signal })
        : given.map((file) => [file]);
    for (const set of sets) {
      if (report !== this.report) break;
      await report.attempt(set, async () => {
        const { value, warnings } = await this.readAsking(target, set, report);
        if (report !== this.report) return;
        const unsaved = await this.paramFiles.keep(owner, value);
        report.imported(value.name, warnings);
        if (unsaved) report.note(`${value.name} will be gone after a reload, because ${unsaved}`);
        kept.push(value);
      });
    }
    if (
      kept.length < sets.length &&
      owner.scene !== this.paramFiles.scene &&
      !files.some(isClaimed)
    ) {
      report.note(
        `A file that is no recording, study, results or scene is tried as a ${owner.param}`,
      );
    }
    return kept.length > 0 ? () => this.paramFiles.use(owner, kept[0]) : undefined;
  }

  private async readAsking(
    target: Target,
    set: readonly File[],
    report: ImportReport,
  ): ReturnType<ParamFiles['read']> {
    const progress = (share?: number): void => {
      if (report === this.report)
        this.show({ stage: 'reading', text: `Reading ${set[0].name}…`, share });
    };
    const watching = { signal: report.cancelling.signal, progress };
    for (const picks: string[] = []; ;) {
      try {
        progress();
        return await this.paramFiles.read(target, set, picks, watching);
      } catch (thrown) {
        if (!(thrown instanceof ChoiceNeeded) || report !== this.report) throw thrown;
        const { message: text, names, what } = thrown;
        const picked = await new Promise<string | undefined>((pick) => {
          this.show({ stage: 'choosing', text, names, pick });
        });
        if (picked === undefined) throw new InputError(`no ${what} was chosen`);
        picks.push(picked);
      }
    }
  }
}

/** Takes out of `sorted` the files that belong to each study in it. */
async function takeCompanions(sorted: Sorted): Promise<Map<File, File[]>> {
  const kinds = [undefined, 'scene', 'asset'] as const;
  const others = kinds.flatMap((kind) => sorted.get(kind) ?? []);
  const companions = new Map<File, File[]>();
  for (const study of sorted.get('study') ?? []) {
    companions.set(study, await companionsOf(study, others));
  }
  const taken = [...companions.values()].flat();
  for (const kind of kinds) {
    const left = (sorted.get(kind) ?? []).filter((file) => !taken.includes(file));
    if (left.length > 0) sorted.set(kind, left);
    else sorted.delete(kind);
  }
  return companions;
}
