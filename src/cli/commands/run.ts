import { rowColumns } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { readNumber } from '../../core/param-values.ts';
import { SEED_RANGE } from '../../core/random.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { checkTogether } from '../../engine/scene/check-scene.ts';
import { DEFAULT_SECONDS, SECONDS_RANGE } from '../../runtime/setup.ts';
import { openSimulation, type Simulation } from '../../runtime/simulation.ts';
import { MAX_MOTION_BYTES, parseMotion } from '../../engine/hand/motion-csv.ts';
import { MotionTrack, type Motion } from '../../engine/hand/motion-track.ts';
import { checkOutputs } from '../files/check-outputs.ts';
import { CsvWriter } from '../files/csv-writer.ts';
import { readDeviceFlags } from '../../runtime/node/device-names.ts';
import { readTextFile } from '../../io/node-files.ts';
import { LiveCsv } from '../files/live-csv.ts';
import { printError, printResult, tell, warn } from '../terminal/output.ts';
import { play } from '../play.ts';
import type { OpenRig } from '../real-rig.ts';
import type { RecordingFile } from '../files/recording-file.ts';
import { warnAboutRig, watchAlterations } from '../terminal/run-warnings.ts';
import { isSceneFile } from '../../runtime/node/scene-file.ts';
import { findSceneFor } from '../../runtime/node/scene-for-devices.ts';
import { readSceneSettings } from '../flags/scene-settings.ts';
import { readAssignments } from '../flags/settings.ts';
import { threadFor } from '../../runtime/node/start-scene-thread.ts';
import { stopSignal } from '../terminal/way-out.ts';

export interface RunFlags {
  readonly seconds?: string;
  readonly seed: string;
  readonly config?: string;
  readonly set?: readonly string[];
  readonly rig?: readonly string[];
  readonly device?: readonly string[];
  readonly input?: string;
  readonly csv?: string;
  readonly record?: string;
  readonly realtime?: boolean;
  readonly json?: boolean;
}

/** `tactum run`. Returns the exit code. */
export async function run(sceneName: string, flags: RunFlags): Promise<number> {
  const scene = await findSceneFor(sceneName, flags.device);
  const { overrides, opened } = await readSceneSettings(flags, scene.params ?? {});
  checkTogether(scene, overrides);
  const givenSettings = readAssignments('--rig', flags.rig ?? [], RIG_PARAMS);
  const seed = readNumber('--seed', SEED_RANGE, flags.seed);
  const { input } = flags;
  const motion =
    input === undefined
      ? undefined
      : parseMotion(readTextFile(input, MAX_MOTION_BYTES), input, scene.controls, warn);
  const ticks = Math.round(secondsToRun(flags, motion) * TICKS_PER_SECOND);
  const sources = [input, flags.config, sceneName, ...opened];
  await checkOutputs({ '--csv': flags.csv, '--record': flags.record }, sources, flags.json);

  const devices = await readDeviceFlags(flags.device ?? [], scene.controls);
  const real = devices.find !== undefined;
  const realTime = real || flags.realtime === true;
  if (real && input !== undefined) {
    throw new InputError(
      '--input moves a simulated hand, and a real device has your own; drop one',
    );
  }
  const columns = rowColumns(scene);
  const csv =
    flags.csv === undefined ? undefined : new (realTime ? LiveCsv : CsvWriter)(flags.csv, columns);
  const recordings =
    flags.record === undefined ? undefined : await import('../files/recording-file.ts');
  const pipe = flags.record === undefined ? undefined : recordings?.openIfPipe(flags.record);
  const liveCsv = csv instanceof LiveCsv ? csv : undefined;
  let rig: OpenRig | undefined;
  let simulation: Simulation | undefined;
  let recording: RecordingFile | undefined;
  let failed = false;
  // What a real hand did cannot be run again, so it is kept however the run ends. The devices do
  // not wait for a stalled file.
  const closeOutputs = (): Promise<unknown> =>
    Promise.all([rig?.close(), recording?.close(), liveCsv?.close()]);
  try {
    if (devices.find) {
      rig = await (
        await import('../real-rig.ts')
      ).openRealRig(devices.find, scene.controls, 'force');
    }
    const realPlan = rig?.plan;
    simulation = await openSimulation({
      scene,
      overrides,
      rig: givenSettings,
      seed,
      device: realPlan ? () => realPlan : devices.simulated,
      threadFor: (plan) => threadFor(sceneName, plan),
    });
    const { engine } = simulation;
    warnAboutRig(scene.controls, simulation.plan, givenSettings);
    if (motion) engine.rig.hand = new MotionTrack(scene.controls, motion);
    if (flags.record !== undefined) {
      recording = await recordings?.RecordingFile.open(
        flags.record,
        sceneName,
        simulation,
        realTime,
        pipe,
      );
    }
    simulation.listen(watchAlterations(engine));
    if (csv) writeRows(simulation, csv);
    stopSignal.throwIfAborted();
    liveCsv?.start();
    if (real) tell('The force is on. Ctrl+C stops it.\n');
    simulation.arm();
    const catchSignals = !isSceneFile(sceneName);
    const interrupted = await play(simulation, { ticks, realTime, catchSignals });
    await closeOutputs();
    if (interrupted !== undefined) return interrupted;
    if (csv instanceof CsvWriter) csv.finish();
    const device = flags.device?.join(', ') ?? devices.simulated;
    report(simulation, { scene: sceneName, device, seed }, flags.json);
    const failure =
      (real ? engine.fault : engine.runner.error) ?? recording?.problem ?? liveCsv?.problem;
    return failure === undefined ? 0 : 1;
  } catch (thrown) {
    failed = thrown instanceof InputError;
    throw thrown;
  } finally {
    simulation?.stop();
    await simulation?.close();
    await closeOutputs();
    csv?.discard();
    recording?.settle(failed);
  }
}

function writeRows(simulation: Simulation, csv: Pick<CsvWriter, 'addRow'>): void {
  const { engine } = simulation;
  const row = new Float64Array(engine.columns.length);
  simulation.listen(() => {
    engine.fillRow(row);
    csv.addRow(engine.ticks - 1, row);
  });
}

function secondsToRun({ seconds, input }: RunFlags, motion: Motion | undefined): number {
  if (seconds !== undefined) return readNumber('--seconds', SECONDS_RANGE, seconds);
  const last = motion ? motion.times[motion.times.length - 1] : 0;
  return last > 0
    ? readNumber(`the last time_s of ${input}`, SECONDS_RANGE, last)
    : DEFAULT_SECONDS;
}

function report(simulation: Simulation, about: Record<string, unknown>, json = false): void {
  const { engine, lateTicks } = simulation;
  const faultBefore = engine.fault;
  const results = simulation.results();
  const { ticks, fault } = engine;
  if (fault !== undefined && fault !== faultBefore) printError(fault);
  const seconds = ticks / TICKS_PER_SECOND;
  printResult({ ...about, lateTicks, seconds, ticks, ...results, fault }, json);
}
