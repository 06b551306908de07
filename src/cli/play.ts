/** Runs an engine for a number of ticks, with no page. */
import { setImmediate as yieldToSignals } from 'node:timers/promises';
import { messageOf } from '../core/errors.ts';
import { RIG_PARAMS } from '../core/rig.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import type { Engine } from '../engine/engine.ts';
import { fadeOut, paceEngine } from '../runtime/loop/pace-engine.ts';
import type { Recorder } from '../recording/recorder.ts';
import { MOST_STEPS_AHEAD } from '../engine/scene/remote-runner.ts';
import type { CsvWriter } from './files/csv-writer.ts';
import { printError } from './terminal/output.ts';
import { SIGNAL_CODES } from './terminal/signal-codes.ts';
import { stopCode, stopSignal } from './terminal/way-out.ts';

/** After a failure it runs on until the zero force has crossed the longest link and come back. */
const RUN_OUT_TICKS = RIG_PARAMS.linkDelay.max * TICKS_PER_SECOND + 1;

export interface PlayOptions {
  readonly ticks: number;
  readonly realTime: boolean;
  /**
   * For virtual time, since `holdDevices` catches them in real time. Not with a user's step on this
   * thread: if it never returned, Ctrl+C would do nothing.
   */
  readonly catchSignals: boolean;
  readonly csv?: Pick<CsvWriter, 'addRow'>;
  readonly recorder?: Recorder;
  readonly afterTick?: () => void;
}

export interface Played {
  /** The exit code, if a signal or a crash stopped it. */
  readonly interrupted?: number;
  /** In real time only. */
  readonly lateTicks?: number;
}

export async function play(engine: Engine, options: PlayOptions): Promise<Played> {
  const { realTime, csv, recorder } = options;
  let interrupted: number | undefined;
  const interrupt = (signal: keyof typeof SIGNAL_CODES): void => {
    interrupted = SIGNAL_CODES[signal];
    engine.rig.stop();
  };
  const row = new Float64Array(engine.columns.length);
  let end = options.ticks;
  let cutOff = false;
  /** Returns whether another is due. */
  const afterTick = (lateTicks?: number): boolean => {
    // A scene on another thread sends its results with a later answer.
    if (realTime && end - engine.ticks <= MOST_STEPS_AHEAD) engine.runner.results();
    options.afterTick?.();
    recorder?.addTick(lateTicks);
    recorder?.betweenTicks();
    if (csv) {
      engine.fillRow(row);
      csv.addRow(engine.ticks - 1, row);
    }
    if (!cutOff && engine.fault !== undefined) {
      cutOff = true;
      const when = `at ${(engine.ticks - 1) / TICKS_PER_SECOND} s`;
      printError(`${when}: ${engine.fault.replace(/\.?$/, '.')} The force is off.`);
    }
    if (engine.runner.error !== undefined || (cutOff && realTime)) {
      end = Math.min(end, engine.ticks + RUN_OUT_TICKS);
    }
    return engine.ticks < end && interrupted === undefined;
  };

  if (realTime) return { lateTicks: await inRealTime(engine, afterTick), interrupted: stopCode() };
  const signals = options.catchSignals ? Object.keys(SIGNAL_CODES) : [];
  for (const signal of signals) process.once(signal, interrupt);
  try {
    for (engine.tick(); afterTick(); engine.tick()) {
      if (engine.ticks % TICKS_PER_SECOND === 0) await yieldToSignals();
    }
    return { interrupted };
  } finally {
    for (const signal of signals) process.off(signal, interrupt);
  }
}

/** Resolves with how many ticks were late, once the force has faded. */
async function inRealTime(
  engine: Engine,
  afterTick: (lateTicks: number) => boolean,
): Promise<number> {
  const lateTicks = await new Promise<number>((resolve, reject) => {
    const pacer = paceEngine(engine, {
      afterTick() {
        if (afterTick(pacer.lateTicks) && !stopSignal.aborted) return;
        pacer.stop();
        resolve(pacer.lateTicks);
      },
      onThrow(thrown) {
        pacer.stop();
        reject(new Error(`the loop failed: ${messageOf(thrown)}. The force is off.`));
      },
    });
  });
  if (stopSignal.aborted) engine.rig.stop();
  await fadeOut(engine);
  return lateTicks;
}
