import { leastSquares, mean } from '../../../core/statistics.ts';

/** One state during a push, or the coast after it. */
export interface TracePoint {
  /** By the board's clock, s. */
  readonly time: number;
  /** From where the push began, m. */
  readonly position: number;
  /** The size of the force that the motor was given, N. */
  readonly force: number;
}

/** The handle is surely sliding from this far after its start to this far before its end, m. */
const SLIDING_M = 0.00015;

/** The fit has six unknowns, and needs to know when the force changed. */
const LEAST_POINTS = 20;
const LONGEST_GAP_S = 0.012;

/** The force that the motor loses, N, or undefined if no trace shows it. */
export function deadBandOf(traces: readonly (readonly TracePoint[])[]): number | undefined {
  const fits = traces.map(fit).filter((value) => value !== undefined);
  return fits.length > 0 ? mean(fits) : undefined;
}

/**
 * The force at which a handle gives way is the dead band D plus the friction f, and adding f back
 * would make every force too strong. They differ in that friction goes on after the push:
 *
 *   m·a = (F − D)·[F > 0] − f − b·v
 *
 * Integrated twice, this is linear in 1/m, D/m, f/m, b/m and the first position and speed.
 */
function fit(trace: readonly TracePoint[]): number | undefined {
  const distances = trace.map(({ position }) => Math.abs(position));
  const reach = Math.max(...distances);
  const from = distances.findIndex((distance) => distance > SLIDING_M);
  const to = distances.findIndex((distance) => distance > reach - SLIDING_M);
  if (to - from < LEAST_POINTS) return undefined;

  const rows = [[1, 0, 0, 0, 0, 0]];
  const force = new DoubleIntegral();
  const driven = new DoubleIntegral();
  let area = 0;
  for (let at = from + 1; at < to; at++) {
    const [last, next] = [trace[at - 1], trace[at]];
    const step = next.time - last.time;
    if (step > LONGEST_GAP_S) return undefined;
    force.add((last.force + next.force) / 2, step);
    driven.add((Math.sign(last.force) + Math.sign(next.force)) / 2, step);
    area += ((distances[at - 1] + distances[at]) / 2) * step;
    const time = next.time - trace[from].time;
    rows.push([1, time, force.value, -driven.value, -(time ** 2) / 2, -area]);
  }
  const [, , perMass, lostPerMass] = leastSquares(rows, distances.slice(from, to));
  const deadBand = lostPerMass / perMass;
  // It was sliding at the first point, so the dead band is less than the force there.
  return perMass > 0 && deadBand < trace[from].force ? Math.max(deadBand, 0) : undefined;
}

class DoubleIntegral {
  value = 0;
  private rate = 0;

  add(level: number, step: number): void {
    this.value += (this.rate + (level * step) / 2) * step;
    this.rate += level * step;
  }
}
