/** `tactum check`: a class's answers against a lab's law. */
import { fork } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/errors.ts';
import { readNumber } from '../../core/param-values.ts';
import { spreadsheetCsv } from '../../io/spreadsheet-csv.ts';
import { finding, type Finding } from '../../analysis/grading/findings.ts';
import { starterFile, taskText, valuesOf } from '../../analysis/grading/handout.ts';
import { findTask } from '../../analysis/grading/task-list.ts';
import type { CheckJob } from '../check/check-process.ts';
import { checkOutputs } from '../files/check-outputs.ts';
import { OutputFile } from '../files/output-file.ts';
import { fileProblem } from '../../io/node-files.ts';
import { print, printResult } from '../terminal/output.ts';
import { isSceneFile } from '../../runtime/node/scene-file.ts';
import { readAssignments } from '../flags/settings.ts';

export interface CheckFlags {
  readonly set?: string[];
  readonly timeout: string;
  readonly starter?: boolean;
  readonly csv?: string;
  readonly json?: boolean;
}

interface Marked {
  readonly file: string;
  readonly passed: boolean;
  readonly findings: readonly Finding[];
}

/** Built, and so also found from the source. */
const PROCESS = fileURLToPath(new URL('../../../dist/cli/check/check-process.js', import.meta.url));

const TIMEOUT_RANGE = { min: 1, max: 600, unit: 's' };
const MAX_AT_ONCE = 4;

/** An answer that only waits uses no processor time. It gets this many times as long by the clock. */
const PATIENCE = 10;

/** Returns the exit code: 1 if any answer is wrong. */
export async function check(given: string, paths: string[], flags: CheckFlags): Promise<number> {
  const task = findTask(given);
  const lab = task.name;
  const settings = readAssignments('--set', flags.set ?? [], task.params);
  const seconds = readNumber('--timeout', TIMEOUT_RANGE, flags.timeout);
  const about = { lab, values: valuesOf(task, settings) };
  if (paths.length === 0) {
    if (flags.csv !== undefined) throw new InputError('--csv needs answers: name their files');
    const [text, starter] = [taskText(lab, settings), starterFile(lab, settings)];
    if (flags.json) printResult({ ...about, task: text, starter }, true);
    else print(flags.starter ? starter : `${text}\n`);
    return 0;
  }
  if (flags.starter) throw new InputError('--starter prints a file, and takes none: use > FILE');
  const files = answersIn(paths);
  await checkOutputs({ '--csv': flags.csv }, files, flags.json);
  // `--csv *.ts`, with the name forgotten, would otherwise replace the first student's work.
  if (isSceneFile(flags.csv ?? '')) {
    throw new InputError(`--csv is ${flags.csv}, but must name the table, such as marks.csv`);
  }
  const csv = flags.csv === undefined ? undefined : new OutputFile(flags.csv);
  try {
    const answers: Marked[] = [];
    for (const marking of markAll(files.map((file) => ({ lab, file, settings, seconds })))) {
      answers.push(await marking);
      if (!flags.json) print(describe(await marking));
    }
    csv?.write(Buffer.from(tabulate(lab, answers)));
    csv?.finish();
    const passed = answers.filter((answer) => answer.passed).length;
    const failed = answers.length - passed;
    if (flags.json) printResult({ ...about, passed, failed, answers }, true);
    else print(`${passed} of ${answers.length} passed\n`);
    return failed > 0 ? 1 : 0;
  } finally {
    csv?.discard();
  }
}

/** A folder stands for the scene files in it. A missing file among others is only a failed answer. */
function answersIn(paths: readonly string[]): string[] {
  if (!paths.some((path) => existsSync(path))) {
    throw new InputError(`cannot read ${paths[0]}: no such file or folder`);
  }
  const files = paths.flatMap((path) => {
    if (!existsSync(path) || !statSync(path).isDirectory()) return path;
    try {
      const names = readdirSync(path).filter((name) => isSceneFile(name) && !/^\./.test(name));
      return names.sort().map((name) => join(path, name));
    } catch (error) {
      throw new InputError(`cannot read ${path}: ${fileProblem(error)}`);
    }
  });
  if (files.length === 0) throw new InputError(`${paths[0]} holds no .ts or .js file`);
  return files;
}

/** A few at a time, with the results in the order of the jobs. */
function markAll(jobs: readonly CheckJob[]): Promise<Marked>[] {
  let free = Math.min(availableParallelism(), MAX_AT_ONCE);
  const waiting: (() => void)[] = [];
  return jobs.map(async (job) => {
    if (free-- <= 0) await new Promise<void>((resolve) => waiting.push(resolve));
    const findings = await examine(job);
    waiting.shift()?.();
    return { file: job.file, passed: findings.length === 0, findings };
  });
}

async function examine(job: CheckJob): Promise<Finding[]> {
  if (!isSceneFile(job.file)) return [finding('does-not-run', 'it is not a .ts or .js file.')];
  const child = fork(PROCESS, [JSON.stringify(job)], { stdio: 'ignore', execArgv: [] });
  let timer: NodeJS.Timeout | undefined;
  const findings = await new Promise<Finding[]>((resolve) => {
    const fail = (reason: string): void => resolve([finding('does-not-run', reason)]);
    child.on('message', (report) => Array.isArray(report) && resolve(report as Finding[]));
    child.on('error', (error) => fail(error.message));
    child.on('close', () => fail('it crashed the process that ran it.'));
    const seconds = PATIENCE * job.seconds;
    timer = setTimeout(() => fail(`it was still waiting after ${seconds} s.`), 1000 * seconds);
  });
  clearTimeout(timer);
  child.kill('SIGKILL');
  return findings;
}

function describe({ file, passed, findings }: Marked): string {
  const lines = [
    `${passed ? 'pass' : 'FAIL'}  ${file}`,
    ...findings.map(({ message }) => `      ${message}`),
  ];
  // A name or a thrown message must not move the terminal's cursor, or pass for another line.
  return lines.map((line) => `${line.replace(/\p{Cc}/gu, ' ')}\n`).join('');
}

function tabulate(lab: string, answers: readonly Marked[]): string {
  const rows = answers.map(({ file, passed, findings }) => [
    file,
    lab,
    passed,
    findings.map(({ mistake }) => mistake).join(' '),
    findings.map(({ message }) => message).join(' '),
  ]);
  return spreadsheetCsv([['file', 'lab', 'passed', 'mistakes', 'explanation'], ...rows]);
}
