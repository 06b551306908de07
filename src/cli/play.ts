/** Runs a simulation for a command, with no page. */
import { TICKS_PER_SECOND } from '../core/time.ts';
import type { Simulation } from '../runtime/simulation.ts';
import { printError } from './terminal/output.ts';
import { SIGNAL_CODES } from './terminal/signal-codes.ts';
import { stopCode, stopSignal } from './terminal/way-out.ts';

export interface PlayOptions {
  readonly ticks: number;
  readonly realTime: boolean;
  /**
   * For simulated devices, since `holdDevices` catches them for real ones. Not with a user's step on
   * this thread: if it never returned, Ctrl+C would do nothing.
   */
  readonly catchSignals: boolean;
}

/** Resolves with the exit code, if a signal or a crash stopped it. */
export async function play(
  simulation: Simulation,
  { ticks, realTime, catchSignals }: PlayOptions,
): Promise<number | undefined> {
  tellFirstFault(simulation);
  if (simulation.plan.real) {
    await simulation.run(ticks, { signal: stopSignal });
    return stopCode();
  }
  const stopKey = new AbortController();
  const interrupt = (signal: keyof typeof SIGNAL_CODES): void =>
    stopKey.abort(SIGNAL_CODES[signal]);
  const signals = catchSignals ? Object.keys(SIGNAL_CODES) : [];
  for (const signal of signals) process.once(signal, interrupt);
  try {
    await simulation.run(ticks, { realTime, signal: stopKey.signal });
    return stopKey.signal.reason as number | undefined;
  } finally {
    for (const signal of signals) process.off(signal, interrupt);
  }
}

function tellFirstFault(simulation: Simulation): void {
  const { engine } = simulation;
  const forget = simulation.listen(() => {
    if (engine.fault === undefined) return;
    forget();
    const when = `at ${(engine.ticks - 1) / TICKS_PER_SECOND} s`;
    printError(`${when}: ${engine.fault.replace(/\.?$/, '.')} The force is off.`);
  });
}
