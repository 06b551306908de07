/** Runs an engine for a number of ticks, with no page. */
import { setImmediate as yieldToSignals } from 'node:timers/promises';
import { messageOf } from '../core/errors.ts';
import { RIG_PARAMS } from '../core/rig.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import type { Engine } from '../engine/engine.ts';
import { Pacer } from '../engine/pacer.ts';
import type { Recorder } from '../engine/recording/recorder.ts';
import type { CsvWriter } from './csv-writer.ts';
import { printError } from './output.ts';
import { SIGNAL_CODES } from './signal-codes.ts';
import { stopCode, stopSignal } from './way-out.ts';

/** After a failure it runs on until the zero force has crossed the longest link and come back. */
const RUN_OUT_TICKS = RIG_PARAMS.linkDelay.max * TICKS_PER_SECOND + 1;

/** A scene on another thread answers a request for its results within this many ticks. */
const REPORT_TICKS = 8;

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
  const tick = (pacer?: Pacer): boolean => {
    if (realTime && end - engine.ticks <= REPORT_TICKS) engine.runner.results();
    engine.tick(pacer?.hasTimeForSlice);
    recorder?.addTick(pacer?.lateTicks);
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

  if (realTime) return { lateTicks: await inRealTime(engine, tick), interrupted: stopCode() };
  const signals = options.catchSignals ? Object.keys(SIGNAL_CODES) : [];
  for (const signal of signals) process.once(signal, interrupt);
  try {
    while (tick()) if (engine.ticks % TICKS_PER_SECOND === 0) await yieldToSignals();
    return { interrupted };
  } finally {
    for (const signal of signals) process.off(signal, interrupt);
  }
}

/** Resolves with how many ticks were late. */
function inRealTime(engine: Engine, tick: (pacer: Pacer) => boolean): Promise<number> {
  return new Promise((resolve, reject) => {
    const pacer: Pacer = new Pacer(() => {
      try {
        if (!stopSignal.aborted && tick(pacer)) return;
        resolve(pacer.lateTicks);
      } catch (thrown) {
        reject(new Error(`the loop failed: ${messageOf(thrown)}. The force is off.`));
      }
      engine.rig.stop();
      pacer.stop();
    });
    pacer.start();
  });
}
