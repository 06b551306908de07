/** `tactum study` and `tactum results`. */
import { existsSync } from 'node:fs';
import { InputError, matchName, messageOf, unknownName } from '../../core/errors.ts';
import { readNumber, resolveParams, type ParamOverrides } from '../../core/param-values.ts';
import { SEED_RANGE } from '../../core/random.ts';
import type { Scene } from '../../core/scene.ts';
import { loadScene } from '../../scenes/index.ts';
import { BUILT_IN_STUDIES } from '../../studies/definition/built-in.ts';
import { MAX_STUDY_BYTES, readStudy } from '../../studies/definition/read-study.ts';
import { resultsCsv } from '../../studies/results/results-csv.ts';
import { resultsJson } from '../../studies/results/results-json.ts';
import { describeConflicts, merge, type Results } from '../../studies/results/results.ts';
import { ASSUMPTIONS, Pilot } from '../../studies/running/simulated-participant.ts';
import type { Study } from '../../studies/definition/study.ts';
import { describeResults } from '../../studies/results/wording.ts';
import { checkOutputs } from '../files/check-outputs.ts';
import { OutputFile } from '../files/output-file.ts';
import { readTextFile } from '../../io/node-files.ts';
import { print, printResult, tell, warn } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';
import { readAssignments } from '../flags/settings.ts';

export interface ResultsFlags {
  readonly csv?: string;
  readonly json?: boolean;
  readonly unflagged?: boolean;
}

export interface StudyFlags extends ResultsFlags {
  readonly simulate?: boolean;
  readonly seed?: string;
  readonly participants?: string;
  readonly set?: readonly string[];
}

const PARTICIPANTS = { min: 1, max: 200, integer: true };

export async function study(name: string, flags: StudyFlags): Promise<void> {
  const text = studyText(name);
  const written = await readStudy(text, name);
  if (!flags.simulate) {
    const idle = Object.keys(flags).find((flag) => flag !== 'json');
    if (idle) throw new InputError(`--${idle} needs --simulate; people take part on the page`);
    tell('The study is valid. Add --simulate to pilot it, or run it on the page.\n');
    if (flags.json) printResult({ ...written }, true);
    else print(text);
    return;
  }
  const scene = await loadScene(written.scene);
  const seed = readNumber('--seed', SEED_RANGE, flags.seed ?? 1);
  const count = readNumber('--participants', PARTICIPANTS, flags.participants ?? 1);
  const [assumed, params] = readSettings(flags.set ?? [], scene);
  const piloted = await withParams(written, params);
  const assumptions = resolveParams(ASSUMPTIONS, assumed);
  const pilot = new Pilot(piloted, scene);
  const simulate = (): Promise<Results> =>
    withProgress('Simulating', (progress) => pilot.run(seed, count, assumptions, progress));
  await report(simulate, [name], flags);
}

export async function results(files: readonly string[], flags: ResultsFlags): Promise<void> {
  await report(() => mergeFiles(files), files, flags);
}

function studyText(name: string): string {
  const names = Object.keys(BUILT_IN_STUDIES);
  if (/[./\\]/.test(name)) return readTextFile(name, MAX_STUDY_BYTES);
  const builtIn = matchName(name, names);
  if (builtIn !== undefined) return BUILT_IN_STUDIES[builtIn];
  if (existsSync(name)) return readTextFile(name, MAX_STUDY_BYTES);
  throw new InputError(`${unknownName('study', name, names)}, or give a JSON or YAML file`);
}

/** What `--set` says of the simulated participant, and what it says of the scene. */
function readSettings(set: readonly string[], scene: Scene): [ParamOverrides, ParamOverrides] {
  const all = Object.entries(readAssignments('--set', set, { ...ASSUMPTIONS, ...scene.params }));
  return [
    Object.fromEntries(all.filter(([name]) => name in ASSUMPTIONS)),
    Object.fromEntries(all.filter(([name]) => !(name in ASSUMPTIONS))),
  ];
}

async function withParams(written: Study, params: ParamOverrides): Promise<Study> {
  if (Object.keys(params).length === 0) return written;
  const conditions = written.conditions.map((condition) => {
    const { staircase, cases = [] } = condition;
    const varied = cases.flatMap(({ intervals }) => intervals.flatMap(Object.keys));
    const clash = [staircase?.param ?? '', ...varied].find((name) => name in params);
    if (clash) throw new InputError(`--set: the study itself varies ${clash}; change its file`);
    return { ...condition, params: { ...condition.params, ...params } };
  });
  return readStudy(JSON.stringify({ ...written, conditions }), 'the study with --set');
}

async function mergeFiles([first, ...others]: readonly string[]): Promise<Results> {
  // Its schema library takes longer to load than a pilot takes to run.
  const { MAX_RESULTS_BYTES, readResults } = await import('../../studies/results/read-results.ts');
  const read = (file: string): Promise<Results> =>
    readResults(readTextFile(file, MAX_RESULTS_BYTES), file);
  let all = await read(first);
  for (const file of others) {
    const more = await read(file);
    try {
      const merged = merge(all, more);
      all = merged.results;
      if (merged.conflicts > 0) warn(`${file}: ${describeConflicts(merged.conflicts)}`);
    } catch (thrown) {
      throw new InputError(`${file}: ${messageOf(thrown)}`);
    }
  }
  return all;
}

/** The CSV file is opened first, so that a bad path does not cost a long run. */
async function report(
  collect: () => Promise<Results>,
  sources: readonly string[],
  { csv, json, unflagged }: ResultsFlags,
): Promise<void> {
  await checkOutputs({ '--csv': csv }, sources, json);
  const table = csv === undefined ? undefined : new OutputFile(csv);
  try {
    const collected = await collect();
    table?.write(Buffer.from(resultsCsv(collected)));
    table?.finish();
    if (json) printResult(resultsJson(collected, unflagged), true);
    // Users' text must not steer the terminal.
    else print(describeResults(collected, unflagged).replace(/[^\P{Cc}\n]/gu, ' '));
  } finally {
    table?.discard();
  }
}
