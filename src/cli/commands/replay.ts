import { InputError, quote } from '../../core/errors.ts';
import { useAsMath } from '../../core/maths/index.ts';
import type { Scene } from '../../core/scene.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { rowWidth, type RunInfo } from '../../recording/format.ts';
import type { RecordingReader } from '../../recording/reader.ts';
import { fitsScene, Resimulation, type Difference } from '../../recording/resimulation.ts';
import { runtimeName } from '../../recording/run-info.ts';
import { SCENE_NAMES } from '../../scenes/index.ts';
import { CsvWriter } from '../files/csv-writer.ts';
import { checkOutputs } from '../files/check-outputs.ts';
import { withRecording } from '../files/open-recording.ts';
import { printError, printResult, warn } from '../terminal/output.ts';
import { withProgress, type Progress } from '../terminal/progress.ts';
import { findScene } from '../../runtime/node/scene-file.ts';
import { VERSION } from '../../core/version.ts';

export interface ReplayFlags {
  readonly scene?: string;
  readonly csv?: string;
  readonly json?: boolean;
}

/** `tactum replay`. Returns the exit code. */
export async function replay(file: string, flags: ReplayFlags): Promise<number> {
  await checkOutputs({ '--csv': flags.csv }, [file, flags.scene], flags.json);
  return withRecording(file, async (reader) => {
    const { run } = reader;
    const scene = await sceneFor(run, flags.scene);
    const csv = flags.csv === undefined ? undefined : new CsvWriter(flags.csv, run.columns);
    try {
      const outcome = await withProgress('Replaying', (progress) =>
        playThrough(reader, scene, csv, progress),
      );
      if (reader.lostRows) throw new InputError(keepGoodRows(reader, csv));
      csv?.finish();
      return report(file, reader, outcome, flags.json);
    } finally {
      csv?.discard();
    }
  });
}

/** Returns what to say. An older file may hold the rows that are lost, so it is not replaced. */
function keepGoodRows({ damageReport = '' }: RecordingReader, csv: CsvWriter | undefined): string {
  if (!csv) return `${damageReport} Add --csv FILE to save the good rows.`;
  if (csv.replaces) {
    return `${damageReport} ${csv.file} is kept as it was; give --csv a new name to save the good rows.`;
  }
  csv.finish();
  return `${damageReport} The CSV has the good rows.`;
}

/** A scene, or why there is none. A name in a file is never opened: only `--scene` runs code. */
async function sceneFor(run: RunInfo, named: string | undefined): Promise<Scene | string> {
  if (run.clip) return 'it is a clip, which starts in the middle of a run';
  if (named === undefined && !SCENE_NAMES.includes(run.scene)) {
    return `its scene, ${quote(run.scene)}, is not built in; name that file with --scene`;
  }
  // The page has done the same for the scene.
  if (!run.runtime.startsWith('Node')) useAsMath();
  const scene = await findScene(named ?? run.scene);
  if (fitsScene(run, scene)) return scene;
  const misfit = `${named ?? run.scene} has other controls or signals than those recorded`;
  if (named !== undefined) throw new InputError(`--scene: ${misfit} for ${quote(run.scene)}`);
  return `this version's ${misfit}`;
}

/** Reads every batch, whatever becomes of the re-simulation. Returns that, or why there is none. */
async function playThrough(
  reader: RecordingReader,
  scene: Scene | string,
  csv: CsvWriter | undefined,
  progress: Progress,
): Promise<Resimulation | string> {
  const { run } = reader;
  const width = rowWidth(run);
  const refusal = (thrown: unknown): string => {
    if (!(thrown instanceof InputError)) throw thrown;
    return `the scene refuses its parameters: ${thrown.message}`;
  };
  let outcome =
    typeof scene === 'string' ? scene : await Resimulation.start(scene, run).catch(refusal);
  for await (const batch of reader.batches()) {
    progress(reader.share);
    for (let row = 0; csv && row < batch.ticks; row++) {
      const start = row * width;
      csv.addRow(batch.firstTick + row, batch.rows.subarray(start, start + run.columns.length));
    }
    if (reader.lostRows) continue;
    try {
      if (typeof outcome !== 'string') outcome.add(batch);
    } catch (thrown) {
      outcome = refusal(thrown);
    }
  }
  return typeof outcome !== 'string' && outcome.steps === 0 ? 'it holds no steps' : outcome;
}

function report(
  file: string,
  reader: RecordingReader,
  outcome: Resimulation | string,
  json = false,
): number {
  const { run, ticks, truncated, marks, faults } = reader;
  const seconds = ticks / TICKS_PER_SECOND;
  const [done, reason] = typeof outcome === 'string' ? [undefined, outcome] : [outcome];
  const difference = done?.difference;
  if (reader.damageReport !== undefined) warn(reader.damageReport);
  if (truncated) warn(`${file} is truncated: it was never closed, and holds ${seconds} s`);
  if (reason !== undefined) warn(`${file} cannot be re-simulated: ${reason}`);
  if (difference) printError(describeDifference(difference, reader));
  const result = {
    scene: run.scene,
    seed: run.seed,
    seconds,
    ticks,
    identical: done ? !difference : null,
    reason,
    firstDifference: difference,
    truncated,
    damage: reader.damage,
    marks_s: marks,
    faults,
    results: difference ? undefined : done?.runner.results(!json),
  };
  printResult(result, json);
  done?.runner.dispose();
  return difference ? 1 : 0;
}

function describeDifference(difference: Difference, { run, program }: RecordingReader): string {
  const { tick, signal, recorded, replayed } = difference;
  const what = signal ? `: ${signal} was ${recorded}, and is now ${replayed}` : '';
  const [then, now] = [`${program} on ${run.runtime}`.trim(), `${VERSION} on ${runtimeName()}`];
  const why = then === now ? '' : ` It was recorded by Tactum ${then}, and this is ${now}.`;
  const hint = SCENE_NAMES.includes(run.scene)
    ? ''
    : ' Has the scene changed? It must not use Math.random or a clock, and needs maths.pow for **.';
  return `the replay first differs at tick ${tick} (${tick / TICKS_PER_SECOND} s)${what}.${hint}${why}`;
}
