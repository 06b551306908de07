import { decodeText } from '../../../io/decode-text.ts';
import { InputError, matchName, messageOf, quote, unknownName } from '../../../core/errors.ts';
import { Random } from '../../../core/random.ts';
import { BUILT_IN_STUDIES } from '../../../studies/definition/built-in.ts';
import { nextOrder } from '../../../studies/running/orders.ts';
import { MAX_STUDY_BYTES, readStudy } from '../../../studies/definition/read-study.ts';
import { MAX_RESULTS_BYTES, readResults } from '../../../studies/results/read-results.ts';
import { describeConflicts, groupOf, merge } from '../../../studies/results/results.ts';
import type { Participant, Results } from '../../../studies/results/results.ts';
import { studyIdOf, type Study } from '../../../studies/definition/study.ts';
import { counted } from '../../../studies/results/wording.ts';
import { formatAddress } from '../../shell/address.ts';
import type { Parts } from '../../shell/page.ts';
import { undo } from '../../shell/undo.ts';
import {
  keepResults,
  listStudies,
  loadResults,
  removeParticipant,
  type Listed,
} from './archive.ts';

/** With no vowels, so that it spells no word, and no look-alikes. */
const CODE_LETTERS = 'BCDFGHJKLMNPQRSTVWXZ';

export function randomCode(): string {
  const letters = [...crypto.getRandomValues(new Uint32Array(5))];
  return letters.map((bits) => CODE_LETTERS[bits % CODE_LETTERS.length]).join('');
}

function listed(study: Study): Listed {
  return { studyId: studyIdOf(study), study };
}

/** What the person who runs a study sees and does. The address says which study, and whose turn. */
export class StudyList {
  studies: Listed[] = [];
  /** Of the chosen study. */
  results: Results | undefined;
  news: { readonly text: string; readonly bad: boolean }[] = [];
  /** Why results are not being saved. */
  unsaved: string | undefined;

  private builtIn: Promise<Listed[]> | undefined;
  private loads = 0;

  constructor(
    private readonly parts: Parts<'router' | 'run'>,
    readonly changed: () => void,
  ) {}

  /** Whose turn it is. */
  get participant(): Participant | undefined {
    const id = this.parts.router.address.toolOptions?.participant;
    return this.results?.participants.find((one) => one.id === id);
  }

  /** The built-in studies come first. */
  isBuiltIn({ studyId }: Listed): boolean {
    return (
      this.studies.findIndex((one) => one.studyId === studyId) <
      Object.keys(BUILT_IN_STUDIES).length
    );
  }

  /** Runs an action, and shows what it throws. */
  attempt(action: () => Promise<unknown>): void {
    this.news = [];
    void this.reporting(action);
  }

  /** Reads what the address names, afresh. */
  refresh(): Promise<void> {
    return this.reporting(async () => {
      const load = ++this.loads;
      this.builtIn ??= Promise.all(
        Object.entries(BUILT_IN_STUDIES).map(([name, text]) => readStudy(text, name).then(listed)),
      );
      const all = [...(await this.builtIn), ...(await listStudies())];
      const studies = [...new Map(all.map((one) => [one.studyId, one])).values()];
      const results = await loadResults(this.chosenOf(studies));
      if (load !== this.loads) return;
      [this.studies, this.results] = [studies, results];
      const { scene, tool, toolOptions } = this.parts.router.address;
      if (toolOptions?.participant !== undefined && !this.participant) {
        this.tell('That participant is not in this browser.', true);
      }
      // Which devices are in use depends on the scene. Back must not lead here again.
      if (tool !== 'studies' || scene === results.study.scene) return;
      const search = formatAddress({
        ...this.parts.router.address,
        scene: results.study.scene,
        overrides: {},
      });
      history.replaceState(null, '', search + location.hash);
      await this.parts.router.open(search);
    });
  }

  open({ studyId, study }: Listed, participant?: Participant): void {
    const toolOptions = { study: studyId, ...(participant && { participant: participant.id }) };
    this.parts.router.goTo({ scene: study.scene, tool: 'studies', toolOptions });
  }

  async keep(results: Results): Promise<void> {
    this.unsaved = await keepResults(results);
  }

  async enrol(chosen: Listed, typedCode: string): Promise<void> {
    const results = await loadResults(chosen);
    const code = typedCode.trim() || randomCode();
    if (results.participants.some((one) => one.code.toLowerCase() === code.toLowerCase())) {
      throw new InputError(`${quote(code)} is taken. Resume it below, or choose another code`);
    }
    const kind = { simulated: false, simulatedDevice: !this.parts.run.opened?.real };
    const taken = results.participants.flatMap((one) =>
      groupOf(one) === groupOf(kind) ? one.order : [],
    );
    const [seed, dice, ...unique] = crypto.getRandomValues(new Uint32Array(4));
    const id = unique.map((bits) => bits.toString(16).padStart(8, '0')).join('');
    const order = nextOrder(chosen.study, taken, new Random(dice));
    const participant = { id, code, order, seed, ...kind };
    await this.keep({ ...results, participants: [participant], entries: [] });
    this.open(chosen, participant);
  }

  async remove(chosen: Listed, { id, code }: Participant): Promise<void> {
    const theirs = await loadResults(chosen, id);
    await removeParticipant(chosen.studyId, id).finally(() => this.refresh());
    undo.offer(`Deleted ${code}.`, () => this.keep(theirs).then(() => this.refresh()));
  }

  async addStudy(file: File): Promise<void> {
    const added = listed(await readStudy(await textOf(file, MAX_STUDY_BYTES), file.name));
    await this.keep({ ...added, participants: [], entries: [] });
    this.open(added);
  }

  /** Each file joins the results of its own study. One that is refused does not stop the others. */
  async addResults(files: readonly File[]): Promise<void> {
    let last: Listed | undefined;
    for (const file of files) {
      await this.reporting(async () => {
        const more = await readResults(await textOf(file, MAX_RESULTS_BYTES), file.name);
        const { duplicates, conflicts } = merge(await loadResults(more), more);
        await this.keep((last = more));
        const added = counted(more.entries.length - duplicates, 'new record');
        this.tell(`${file.name}: ${added}, and ${duplicates} already here.`);
        if (conflicts > 0) this.tell(`${file.name}: ${describeConflicts(conflicts)}.`, true);
      });
    }
    if (last) this.open(last);
  }

  private chosenOf(studies: readonly Listed[]): Listed {
    const wanted = this.parts.router.address.toolOptions?.study;
    if (wanted === undefined) return studies[0];
    const names = studies.map(({ study }) => study.name);
    const name = matchName(wanted, names);
    const found = studies.find(({ studyId, study }) => studyId === wanted || study.name === name);
    if (!found) this.tell(`${unknownName('study', wanted, names)}, or load its file.`, true);
    return found ?? studies[0];
  }

  private tell(text: string, bad = false): void {
    this.news = [...this.news.filter((told) => told.text !== text), { text, bad }];
  }

  private async reporting(action: () => Promise<unknown>): Promise<void> {
    await action().catch((thrown: unknown) => this.tell(messageOf(thrown), true));
    this.changed();
  }
}

async function textOf(file: File, maxBytes: number): Promise<string> {
  if (file.size > maxBytes) {
    throw new InputError(`${file.name} is larger than ${maxBytes / 2 ** 20} MB, which is the most`);
  }
  return decodeText(new Uint8Array(await file.arrayBuffer()), file.name);
}
