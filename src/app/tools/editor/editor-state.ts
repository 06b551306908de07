import { InputError, messageOf } from '../../../core/errors.ts';
import { toBase64 } from '../../../io/base64.ts';
import { bytesOf, checkFileSize } from '../../../io/file-reading.ts';
import type { SceneFile } from '../../sandbox/compile.ts';
import { fileNameOf } from '../../sandbox/file-addresses.ts';
import { LiveScene, type LiveSceneParts } from '../../sandbox/live-scene.ts';
import { readUserSceneName, userSceneName } from '../../shell/scene-names.ts';
import { undo } from '../../shell/undo.ts';
import { download } from '../../storage/download.ts';
import { VIEW_ITEMS } from '../../storage/stored-formats.ts';
import { Stored } from '../../storage/stored.ts';
import { packDraft, unpackDraft } from './archive.ts';
import {
  checkFiles,
  dropUnusedFiles,
  keepFiles,
  loadFiles,
  type DraftFile,
} from './draft-files.ts';
import {
  DRAFTS,
  Drafts,
  MAX_SOURCE_LENGTH,
  programOf,
  tooLarge,
  type Draft,
  type WholeDraft,
  withFiles,
} from './drafts.ts';
import { decodeLink, encodeLink, LINK_KEY } from './link.ts';

/** An edit runs once the typing has paused for this long, ms. */
const TYPING_PAUSE_MS = 350;

const [FIRST_EXAMPLE] = Object.values(
  import.meta.glob<string>('../../../../examples/01-*.ts', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);
const FIRST_DRAFT: Draft = { name: 'my-scene', source: FIRST_EXAMPLE };

/** What the editor holds, and everything that a user can do to it. */
export class EditorState {
  readonly drafts = new Drafts(new Stored(DRAFTS));
  readonly live: LiveScene;
  draft: Draft | undefined;
  /** A link's scene. It is shown, and neither run nor kept until the user agrees. */
  offered: WholeDraft | undefined;
  /** Counts the texts that have been opened. */
  opened = 0;
  /** Why the last thing that the user asked for did not happen. */
  notice: string | undefined;
  /** The link to the text as it stands, once it has been asked for. */
  link: string | undefined;
  /** Why files that were added will be gone after a reload. */
  filesUnsaved: string | undefined;

  private timer: ReturnType<typeof setTimeout> | undefined;
  private closed = false;
  /** No file is stored before this is done, or it would be taken for an unused one. */
  private readonly tidying = dropUnusedFiles(filesInUse).catch(() => undefined);

  constructor(
    private readonly parts: LiveSceneParts,
    private readonly changed: () => void,
  ) {
    this.live = new LiveScene(parts, changed);
  }

  async begin(): Promise<void> {
    const link = new URLSearchParams(location.hash.slice(1)).get(LINK_KEY);
    const { example, ...toolOptions } = this.parts.router.address.toolOptions ?? {};
    if (example !== undefined) {
      // A reload must open the draft, and not a fresh copy.
      this.parts.router.update({ toolOptions });
      if (link === null) return this.openExample(example);
    }
    if (link === null) return this.openLatest();
    try {
      this.offered = await decodeLink(link);
      this.opened++;
    } catch (thrown) {
      this.answerOffer(false);
      this.notice = messageOf(thrown);
    }
    this.changed();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.live.refuse(undefined);
  }

  answerOffer(agreed: boolean): void {
    const fragment = new URLSearchParams(location.hash.slice(1));
    fragment.delete(LINK_KEY);
    history.replaceState(null, '', location.search + (fragment.size > 0 ? `#${fragment}` : ''));
    const { offered } = this;
    if (agreed && offered) void this.attempt(() => this.addWhole({ ...offered, fromLink: true }));
    else this.openLatest();
  }

  add(draft: Draft): void {
    this.forgetDeletedViews();
    this.open(this.drafts.add(draft));
  }

  addNew(): void {
    this.add(FIRST_DRAFT);
  }

  choose(name: string): void {
    const draft = this.drafts.stored.value.find((one) => one.name === name);
    if (draft) this.open(this.drafts.save(draft, draft));
  }

  remove(): void {
    const { draft } = this;
    if (!draft) return;
    const whole = wholeOf(draft);
    this.drafts.remove(draft);
    this.openLatest();
    undo.offer(`Deleted ${draft.name}.`, async () => this.addWhole(await whole));
  }

  edit(source: string): void {
    if (!this.draft) return;
    clearTimeout(this.timer);
    this.link = this.notice = undefined;
    if (source.length > MAX_SOURCE_LENGTH) {
      return this.live.refuse(`${tooLarge('the text').message}, so it is not kept or run`);
    }
    this.change({ ...this.draft, source });
  }

  /** A scene's code, or a zip of it and its files, becomes a new draft. */
  async openFile(file: File): Promise<void> {
    checkFileSize(file.name, file.size);
    await this.addWhole(unpackDraft({ name: file.name, bytes: await bytesOf(file, file.name) }));
  }

  /** Each takes the place of any file with its name. */
  async addFiles(given: readonly File[]): Promise<void> {
    checkFiles(given.map(({ name, size }) => ({ name: fileNameOf(name), size })));
    const { opened } = this;
    const files: SceneFile[] = [];
    for (const file of given) {
      files.push({ name: fileNameOf(file.name), data: toBase64(await bytesOf(file, file.name)) });
    }
    const replaced = this.draft?.files?.filter((old) =>
      files.some(({ name }) => name === old.name),
    );
    await this.attach(files, opened);
    if (replaced?.length) this.offerBack('Replaced', replaced);
  }

  removeFile(file: DraftFile): void {
    if (!this.draft) return;
    const others = this.draft.files?.filter(({ name }) => name !== file.name);
    this.change(withFiles(this.draft, others));
    this.offerBack('Removed', [file]);
  }

  async save(): Promise<void> {
    if (!this.draft) return;
    const { name, bytes } = packDraft(await wholeOf(this.draft));
    download(name, bytes);
  }

  /** The link holds the scene and nothing else: no settings, and not the engine's token. */
  async share(): Promise<void> {
    if (!this.draft) return;
    const page = `${location.origin}${location.pathname}?tool=editor`;
    this.link = `${page}#${LINK_KEY}=${await encodeLink(await wholeOf(this.draft))}`;
  }

  /** Runs what the user asked for, and shows what it throws. */
  async attempt(action: () => Promise<void>): Promise<void> {
    this.notice = undefined;
    try {
      await action();
    } catch (thrown) {
      this.notice = messageOf(thrown);
    }
    this.changed();
  }

  /** What the view of a deleted draft has stored must not pass to the next draft of its name. */
  private forgetDeletedViews(): void {
    const { value: drafts, problem } = new Stored(DRAFTS);
    const isOrphan = (scene: string): boolean => {
      const named = readUserSceneName(scene);
      return named?.kind === 'draft' && !drafts.some(({ name }) => name === named.name);
    };
    const items = new Stored(VIEW_ITEMS);
    if (problem !== undefined || !Object.keys(items.value).some(isOrphan)) return;
    items.update((all) =>
      Object.fromEntries(Object.entries(all).filter(([scene]) => !isOrphan(scene))),
    );
  }

  private openExample(name: string): Promise<void> {
    return this.attempt(async () => {
      try {
        const { loadExample } = await import('./examples.ts');
        await this.addWhole(await loadExample(name));
      } finally {
        if (!this.draft) this.openLatest();
      }
    });
  }

  private async addWhole({ files = [], ...draft }: WholeDraft): Promise<void> {
    this.add(withFiles(draft, await this.keep(files)));
  }

  private async keep(files: readonly SceneFile[]): Promise<DraftFile[]> {
    if (files.length === 0) return [];
    await this.tidying;
    const { listed, unsaved } = await keepFiles(files);
    this.filesUnsaved = unsaved;
    return listed;
  }

  /** `opened` says which text they are meant for. */
  private async attach(files: readonly SceneFile[], opened = this.opened): Promise<void> {
    const added = await this.keep(files);
    if (!this.draft || opened !== this.opened) throw new InputError('no draft is open to take it');
    const others = this.draft.files?.filter((old) => !added.some(({ name }) => name === old.name));
    const all = [...(others ?? []), ...added];
    checkFiles(all);
    this.change(withFiles(this.draft, all));
  }

  /** The bytes are read now, since another tab may soon take them for unused. */
  private offerBack(verb: string, gone: readonly DraftFile[]): void {
    const [owner, files] = [this.draft?.name ?? '', loadFiles(gone)];
    undo.offer(`${verb} ${gone.map(({ name }) => name).join(', ')}.`, async () => {
      if (this.draft?.name !== owner) this.choose(owner);
      if (this.draft?.name !== owner) throw new InputError(`the draft ${owner} is gone`);
      await this.attach(await files);
    });
  }

  private change(after: Draft): void {
    clearTimeout(this.timer);
    this.link = undefined;
    const draft = (this.draft = this.drafts.save(this.draft, after));
    if (this.closed) return;
    // Another tab's edit may have given it a new name.
    const scene = userSceneName('draft', draft.name);
    if (scene !== this.parts.router.address.scene) this.parts.router.update({ scene });
    this.timer = setTimeout(() => void this.live.update(() => programOf(draft)), TYPING_PAUSE_MS);
    this.changed();
  }

  /** The draft that the address names comes first, so that a reload keeps it and its settings. */
  private openLatest(): void {
    const named = readUserSceneName(this.parts.router.address.scene);
    const drafts = this.drafts.stored.value;
    const wanted = drafts.find(({ name }) => named?.kind === 'draft' && name === named.name);
    this.open(wanted ?? drafts.at(0) ?? this.drafts.add(FIRST_DRAFT));
  }

  /** Another text is no edit, so it starts with the force off. */
  private open(draft: Draft): void {
    if (this.closed) return;
    clearTimeout(this.timer);
    this.draft = draft;
    this.offered = this.notice = this.link = undefined;
    this.opened++;
    this.live.clear(userSceneName('draft', draft.name));
    void this.live.update(() => programOf(draft));
  }
}

async function wholeOf(draft: Draft): Promise<WholeDraft> {
  return { ...draft, files: await loadFiles(draft.files) };
}

/** By any draft, in any tab. It throws if the drafts cannot be read, so that no file is lost. */
function filesInUse(): DraftFile[] {
  const { value, problem } = new Stored(DRAFTS);
  if (problem !== undefined) throw new Error(problem);
  return value.flatMap(({ files = [] }) => files);
}
