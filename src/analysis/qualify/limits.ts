/** Turns up a load, and then the link's delay, until the loop is no longer stable. */
import { InputError, matchName, unknownName } from '../../core/errors.ts';
import { readParams, resolveParams } from '../../core/param-values.ts';
import type { Params } from '../../core/params.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import { significant } from '../../core/significant.ts';
import { checkTogether } from '../../engine/scene/check-scene.ts';
import { along, runTrial, strongest, type Bench, type Trace, type Trial } from './bench.ts';
import type { TestMotion } from './motion.ts';
import type { Limit, Measured, Outcome } from './report.ts';
import { overTime } from '../../drawing/charts/svg-plot.ts';

export interface Load {
  readonly name: string;
  readonly unit: string;
  /** Rising. */
  readonly values: readonly number[];
  /** The next value to try between a stable one and an unstable one. */
  readonly between: (stable: number, unstable: number) => number;
  readonly trial: (value: number) => Partial<Trial>;
}

const STEPS = 5;
export const HALVINGS = 3;
const LET_GO_TICKS = 1500;

/** After letting go, a cut is an oscillation's only if a force this large, N, turned this often. */
const FIRM_FORCE_N = 0.5;
const LEAST_REVERSALS = 2;

const wholeBetween: Load['between'] = (low, high) => Math.round((low + high) / 2);

const TOWER_HEIGHTS = [1, 3, 6, 10, 16, 25, 40, 60];

/** For each list that can build a tower. The hand rocks it by a ninetieth of the travel. */
function towersOf(params: Params): Load[] {
  return Object.entries(params).flatMap(([name, param]) => {
    if (param.kind !== 'list' || !param.tower) return [];
    const { tower, maxItems } = param;
    return {
      name,
      unit: '',
      values: [...new Set(TOWER_HEIGHTS.map((count) => Math.min(count, maxItems)))],
      between: wholeBetween,
      trial: (count) => ({
        ticks: 6000,
        letGoAtTick: undefined,
        move: along((time, travel) => (travel / 90) * Math.sin((Math.PI * time) / 2)),
        overrides: readParams(params, tower(count)),
      }),
    };
  });
}

const GAIN: Load = {
  name: 'gain',
  unit: '',
  values: [0.5, 1, 1.5, RIG_PARAMS.gain.max],
  between: (low, high) => significant((low + high) / 2),
  trial: (gain) => ({ settings: { gain } }),
};

export const LINK_DELAY: Load = {
  name: 'linkDelay',
  unit: 's',
  values: [0, 0.005, 0.02, 0.05, RIG_PARAMS.linkDelay.max],
  between: (low, high) => wholeBetween(1000 * low, 1000 * high) / 1000,
  trial: (linkDelay) => ({ settings: { linkDelay } }),
};

/** The one that was named, or else a tower, a count, a stiffness, or the rig's gain. */
export function chooseLoad(
  { scene, overrides }: Pick<Bench, 'scene' | 'overrides'>,
  given: string | undefined,
): Load {
  const params = scene.params ?? {};
  const numbers = Object.entries(params).flatMap(([name, param]) => {
    return param.kind === 'number' ? { ...param, name } : [];
  });
  const towers = towersOf(params);
  const names = [...towers, ...numbers, GAIN].map(({ name }) => name);
  const usual =
    towers.at(0) ??
    numbers.find(({ name }) => name === 'count') ??
    numbers.find(({ unit }) => unit === 'N/m');
  const name = matchName(given ?? (usual ?? GAIN).name, names);
  if (name === undefined) throw new InputError(unknownName('--load', given ?? '', names));
  const param = numbers.find((each) => each.name === name);
  if (!param) return towers.find((each) => each.name === name) ?? GAIN;

  const now = Number(resolveParams(params, overrides)[name]);
  const top = Math.max(now, param.slider?.[1] ?? param.max);
  const bottom = Math.max(param.min, Math.min(now > 0 ? now : top / 20, top / 4));
  if (!(top > 0)) throw new InputError(`--load is ${name}, which has no values above 0 to try`);
  const tidy = (value: number): number => (param.integer ? Math.round(value) : significant(value));
  const values = Array.from({ length: STEPS }, (_, at) => {
    return Math.min(Math.max(tidy(bottom * (top / bottom) ** (at / (STEPS - 1))), param.min), top);
  });
  const fits = (value: number): boolean => {
    try {
      checkTogether(scene, { ...overrides, [name]: value });
      return true;
    } catch {
      return false;
    }
  };
  return {
    name,
    unit: param.unit ?? '',
    values: [...new Set(values)].filter(fits),
    between: (low, high) => tidy((low + high) / 2),
    trial: (value) => ({ overrides: { [name]: value } }),
  };
}

/** With the guard off, the hand makes the motion, and lets go where the force was strongest. */
export async function findLimit(
  bench: Bench,
  { move, peakTick }: TestMotion,
  load: Load,
): Promise<Measured<Limit>> {
  const trials: { value: number; outcome: Outcome }[] = [];
  let failed: { value: number; trace: Trace } | undefined;
  let held: typeof failed;
  const attempt = async (value: number): Promise<void> => {
    const usual = { ticks: peakTick + LET_GO_TICKS, move, letGoAtTick: peakTick };
    const trial = { ...usual, ...load.trial(value) };
    const trace = await runTrial(bench, {
      ...trial,
      settings: { ...trial.settings, guard: false },
    });
    const outcome = outcomeOf(trace, trial.letGoAtTick);
    trials.push({ value, outcome });
    if (outcome === 'stable') held = { value, trace };
    else failed = { value, trace };
  };
  for (const value of load.values) if (!failed) await attempt(value);
  for (let halving = 0; halving < HALVINGS && failed && held; halving++) {
    const value = load.between(held.value, failed.value);
    if (value > held.value && value < failed.value) await attempt(value);
  }
  const { name, unit } = load;
  const shown = failed ?? held;
  const motor = shown && strongest(shown.trace);
  const title = `The force with ${name} at ${shown?.value} ${unit}`.trim();
  return {
    figures: {
      name,
      unit,
      stableAt: held?.value ?? null,
      unstableAt: failed?.value ?? null,
      trials: trials.sort((a, b) => a.value - b.value),
    },
    plots: motor ? [overTime(title, 'N', [[motor.name, motor.forces]])] : [],
  };
}

function outcomeOf(trace: Trace, letGoAtTick: number | undefined): Outcome {
  if (trace.oscillated) return 'oscillates';
  if (letGoAtTick === undefined) {
    if (Number(trace.results.lost) > 0) return 'falls';
    return trace.fault === undefined ? 'stable' : 'is cut off';
  }
  if (trace.fault === undefined) return 'stable';
  if (trace.armedUntil < letGoAtTick) return 'is cut off';
  // A steady push also throws a free handle, and that is no fault of the loop.
  const signs = strongest(trace)
    .forces.slice(letGoAtTick)
    .flatMap((force) => (Math.abs(force) > FIRM_FORCE_N ? Math.sign(force) : []));
  const reversals = signs.filter((sign, at) => at > 0 && sign !== signs[at - 1]).length;
  return reversals >= LEAST_REVERSALS ? 'oscillates' : 'stable';
}
