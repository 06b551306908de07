import { rowColumns } from '../../core/columns.ts';
import { InputError } from '../../core/errors.ts';
import { readNumber, resolveParams } from '../../core/param-values.ts';
import { SEED_RANGE } from '../../core/random.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { openDevice } from '../../devices/index.ts';
import { checkTogether } from '../../engine/scene/check-scene.ts';
import { Engine } from '../../engine/engine.ts';
import { MAX_MOTION_BYTES, parseMotion } from '../../engine/hand/motion-csv.ts';
import { MotionTrack, type Motion } from '../../engine/hand/motion-track.ts';
import { CsvWriter } from '../files/csv-writer.ts';
import { readDeviceFlags } from '../../runtime/node/device-names.ts';
import { readTextFile, refuseToOverwrite } from '../../io/node-files.ts';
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
import { startSceneThread } from '../../runtime/node/start-scene-thread.ts';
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
  readonly json?: boolean;
}

const SECONDS = { min: 0.001, max: 86_400, unit: 's' };
const DEFAULT_SECONDS = 30;

/** `tactum run`. Returns the exit code. */
export async function run(sceneName: string, flags: RunFlags): Promise<number> {
  const scene = await findSceneFor(sceneName, flags.device);
  const { overrides, opened } = await readSceneSettings(flags, scene.params ?? {});
  checkTogether(scene, overrides);
  const givenSettings = readAssignments('--rig', flags.rig ?? [], RIG_PARAMS);
  const settings = resolveParams(RIG_PARAMS, givenSettings);
  const seed = readNumber('--seed', SEED_RANGE, flags.seed);
  const { input } = flags;
  const motion =
    input === undefined
      ? undefined
      : parseMotion(readTextFile(input, MAX_MOTION_BYTES), input, scene.controls, warn);
  const ticks = Math.round(secondsToRun(flags, motion) * TICKS_PER_SECOND);
  const sources = [input, flags.config, sceneName, ...opened];
  refuseToOverwrite('--csv', flags.csv, sources);
  refuseToOverwrite('--record', flags.record, [...sources, flags.csv]);

  const devices = await readDeviceFlags(flags.device ?? [], scene.controls);
  const realTime = devices.find !== undefined;
  if (realTime && input !== undefined) {
    throw new InputError(
      '--input moves a simulated hand, and a real device has your own; drop one',
    );
  }
  const names = rowColumns(scene).map(({ name }) => name);
  const csv =
    flags.csv === undefined ? undefined : new (realTime ? LiveCsv : CsvWriter)(flags.csv, names);
  const recordings =
    flags.record === undefined ? undefined : await import('../files/recording-file.ts');
  const pipe = flags.record === undefined ? undefined : recordings?.openIfPipe(flags.record);
  const liveCsv = csv instanceof LiveCsv ? csv : undefined;
  let rig: OpenRig | undefined;
  let engine: Engine | undefined;
  let recording: RecordingFile | undefined;
  // What a real hand did cannot be run again, so it is kept however the run ends. The devices do
  // not wait for a stalled file.
  const closeOutputs = (): Promise<unknown> =>
    Promise.all([rig?.close?.(), recording?.close(), liveCsv?.close()]);
  try {
    rig = devices.find
      ? await (await import('../real-rig.ts')).openRealRig(devices.find, scene.controls, true)
      : { plan: await openDevice(devices.simulated, scene.controls, settings, seed) };
    const { plan } = rig;
    warnAboutRig(scene.controls, plan, givenSettings);
    const usersCode = isSceneFile(sceneName);
    const apart = realTime && (usersCode || plan.lacksWatchdog);
    const thread = apart ? startSceneThread(sceneName) : undefined;
    engine = await Engine.open({ scene, overrides, seed, plan, settings, thread });
    if (motion) engine.rig.hand = new MotionTrack(scene.controls, motion);
    if (flags.record !== undefined) {
      recording = await recordings?.RecordingFile.open(
        flags.record,
        sceneName,
        engine,
        realTime,
        pipe,
      );
    }
    stopSignal.throwIfAborted();
    liveCsv?.start();
    if (realTime) tell('The force is on. Ctrl+C stops it.\n');
    engine.rig.safety.arm();
    const catchSignals = !usersCode;
    const [recorder, afterTick] = [recording?.recorder, watchAlterations(engine)];
    const options = { ticks, realTime, catchSignals, csv, recorder, afterTick };
    const { interrupted, lateTicks } = await play(engine, options);
    engine.rig.stop();
    await closeOutputs();
    if (csv instanceof CsvWriter && !interrupted) csv.finish();
    if (interrupted) return interrupted;
    const device = flags.device?.join(', ') ?? devices.simulated;
    report(engine, { scene: sceneName, device, seed, lateTicks }, flags.json);
    const failure =
      (realTime ? engine.fault : engine.runner.error) ?? recording?.problem ?? liveCsv?.problem;
    return failure === undefined ? 0 : 1;
  } finally {
    await engine?.close();
    await closeOutputs();
    csv?.discard();
  }
}

function secondsToRun({ seconds, input }: RunFlags, motion: Motion | undefined): number {
  if (seconds !== undefined) return readNumber('--seconds', SECONDS, seconds);
  const last = motion ? motion.times[motion.times.length - 1] : 0;
  return last > 0 ? readNumber(`the last time_s of ${input}`, SECONDS, last) : DEFAULT_SECONDS;
}

function report(engine: Engine, about: Record<string, unknown>, json = false): void {
  const { ticks, runner, rig } = engine;
  const faultBefore = engine.fault;
  const results = runner.results();
  const { fault } = engine;
  if (fault !== undefined && fault !== faultBefore) printError(fault);
  const { clippedTicks, softenedTicks, guardedTicks } = rig.safety;
  const altered = { clippedTicks, softenedTicks, guardedTicks };
  const seconds = ticks / TICKS_PER_SECOND;
  printResult({ ...about, seconds, ticks, ...results, ...altered, fault }, json);
}
