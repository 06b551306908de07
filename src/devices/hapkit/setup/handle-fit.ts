import { leastSquares, mean } from '../../../core/statistics.ts';

/** One state of a handle: s, m, and the motor's force in N. */
export interface HandleSample {
  readonly time: number;
  readonly position: number;
  readonly force: number;
}

export interface HandleFit {
  /** kg */
  readonly mass: number;
  /** N·s/m */
  readonly damping: number;
  /** N */
  readonly friction: number;
  /** The force that the fit leaves unexplained, as a share of the whole, rms. */
  readonly misfit: number;
}

/** Samples are spread to an even grid, and weighed in overlapping windows of its points. */
const GRID_S = 0.001;
const WINDOW = 120;
const HOP = 20;

/** Velocity is read over this many points each way. Slower than this, the handle may stick, m/s. */
const REACH = 6;
const SLIDING_SPEED = 0.008;
const MOST_STUCK = 10;

/** A window with a longer gap between samples is left out, s. */
const LONGEST_GAP_S = 0.025;
const LEAST_WINDOWS = 40;

/**
 * Fits F = m·a + b·v + c·sign(v) + k·x + F₀, where the last two are an unbalanced handle's weight.
 * Each window is weighed by φ = sin², and integrating by parts moves the derivatives from the noisy
 * position onto φ:
 *
 *   ∫φ·F = m·∫φ″·x − b·∫φ′·x + c·∫φ·sign(v) + k·∫φ·x + F₀·∫φ
 *
 * It is undefined when the handle slid too little to tell.
 */
export function fitHandle(samples: readonly HandleSample[]): HandleFit | undefined {
  const grid = spread(samples);
  const rate = (2 * Math.PI) / (WINDOW * GRID_S);
  const rows: number[][] = [];
  const forces: number[] = [];
  for (let start = REACH; start + WINDOW + REACH < grid.length; start += HOP) {
    const row = [0, 0, 0, 0, 0];
    let [force, stuck] = [0, 0];
    for (let point = 0; point < WINDOW; point++) {
      const at = start + point;
      const speed = (grid[at + REACH].position - grid[at - REACH].position) / (2 * REACH * GRID_S);
      if (Math.abs(speed) < SLIDING_SPEED) stuck++;
      // At midpoints: a window that leans by half a point takes some of the mass for damping.
      const angle = rate * (point + 0.5) * GRID_S;
      const weight = 1 - Math.cos(angle);
      row[0] += rate ** 2 * Math.cos(angle) * grid[at].position;
      row[1] -= rate * Math.sin(angle) * grid[at].position;
      row[2] += weight * Math.sign(speed);
      row[3] += weight * grid[at].position;
      row[4] += weight;
      force += weight * grid[at].force;
    }
    if (stuck > MOST_STUCK || Number.isNaN(force)) continue;
    rows.push(row);
    forces.push(force);
  }
  if (rows.length < LEAST_WINDOWS) return undefined;
  const unknowns = leastSquares(rows, forces);
  const errors = rows.map((row, at) =>
    row.reduce((left, value, column) => left - value * unknowns[column], forces[at]),
  );
  const power = (values: number[]): number => mean(values.map((value) => value ** 2));
  const [mass, damping, friction] = unknowns;
  if (!(mass > 0)) return undefined;
  const misfit = Math.sqrt(power(errors) / power(forces));
  return { mass, damping: Math.max(damping, 0), friction: Math.max(friction, 0), misfit };
}

/** Linear between samples. In a gap the force is NaN. */
function spread(samples: readonly HandleSample[]): Omit<HandleSample, 'time'>[] {
  const grid: Omit<HandleSample, 'time'>[] = [];
  for (let at = 1; at < samples.length; at++) {
    const [last, next] = [samples[at - 1], samples[at]];
    const gap = next.time - last.time;
    for (let time; (time = samples[0].time + grid.length * GRID_S) < next.time;) {
      const share = (time - last.time) / gap;
      grid.push({
        position: last.position + share * (next.position - last.position),
        force: gap > LONGEST_GAP_S ? NaN : last.force + share * (next.force - last.force),
      });
    }
  }
  return grid;
}
