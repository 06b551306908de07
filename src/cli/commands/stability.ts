import { InputError, matchName, unknownName } from '../../core/errors.ts';
import { resolveParams } from '../../core/param-values.ts';
import { number } from '../../core/params.ts';
import { HAPKIT } from '../../devices/hapkit/simulation/hapkit-model.ts';
import { linearLimit, type LinearLoop } from '../../analysis/stability/linear-limit.ts';
import { SUBSTEP_S } from '../../devices/hapkit/simulation/paddle.ts';
import { limitsForHandle, specLimits } from '../../devices/hapkit/simulation/stiffness-limits.ts';
import { WALL_LOOPS, wallLimit, type WallLoop } from '../../analysis/stability/wall-limit.ts';
import { stiffnessLimit } from '../../haptics/softening.ts';
import { printResult } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';
import { readAssignments } from '../flags/settings.ts';

export interface StabilityFlags {
  readonly linear?: boolean;
  readonly loop?: string;
  readonly set?: readonly string[];
  readonly json?: boolean;
}

const PARAMS = {
  mass: number({ default: HAPKIT.handle.mass, min: 0.001, max: 100, unit: 'kg' }),
  damping: number({ default: HAPKIT.handle.damping, min: 0, max: 1000, unit: 'N·s/m' }),
  period: number({ default: 0.001, min: 0.00005, max: 0.1, unit: 's' }),
  delay: number({ default: 0, min: 0, max: 0.5, unit: 's' }),
  virtualDamping: number({ default: 0, min: 0, max: 1000, unit: 'N·s/m' }),
};

const LOOPS: Record<string, WallLoop> = WALL_LOOPS;

/** `tactum stability`. */
export async function stability({ linear, loop, set = [], json }: StabilityFlags): Promise<void> {
  if (linear && loop !== undefined) throw new InputError('give --linear or --loop, not both');
  const given = readAssignments('--set', set, PARAMS);
  if (linear) {
    const linearLoop = resolveParams(PARAMS, given);
    const limit = await withProgress('Searching', (progress) => linearLimit(linearLoop, progress));
    const maxStiffness_Npm = Number(limit.toPrecision(4));
    printResult({ maxStiffness_Npm, model: 'linear', ...linearLoop }, json);
  } else {
    printResult(await measureWall(loop ?? 'board', given), json);
  }
}

async function measureWall(
  loopName: string,
  given: Partial<LinearLoop>,
): Promise<Record<string, unknown>> {
  const name = matchName(loopName, Object.keys(LOOPS));
  if (name === undefined) throw new InputError(unknownName('--loop', loopName, Object.keys(LOOPS)));
  const { virtualDamping, ...changes } = given;
  const loop = { ...LOOPS[name], ...changes };
  if (virtualDamping !== undefined) loop.dampings = [virtualDamping];
  const { mass, damping, period, delay } = loop;
  if (period < SUBSTEP_S) {
    throw new InputError(`--set: period is ${period}, but a wall needs at least ${SUBSTEP_S} s`);
  }
  const wall = await withProgress('Searching', (progress) => wallLimit(loop, progress));
  return {
    maxStiffness_Npm: wall.stiffness,
    model: 'simulated Hapkit',
    loop: name,
    mass,
    damping,
    period,
    delay,
    virtualDamping: wall.damping,
    ...(name === 'board' && allowedWall(loop, virtualDamping)),
  };
}

/** What a scene may ask of a simulated kit. Its own servo has no other period or delay. */
function allowedWall(loop: WallLoop, virtualDamping: number | undefined): Record<string, number> {
  if (loop.period !== WALL_LOOPS.board.period || loop.delay !== WALL_LOOPS.board.delay) return {};
  const limits = limitsForHandle({ ...HAPKIT.handle, ...loop });
  const spec = specLimits(limits);
  const best = limits.reduce((best, each) => (each.stiffness > best.stiffness ? each : best));
  const damping = Math.min(virtualDamping ?? best.damping, spec.maxDamping);
  return {
    sceneStiffness_Npm: Math.round(stiffnessLimit(spec, damping)),
    sceneDamping_Nspm: damping,
  };
}
