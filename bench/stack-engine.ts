import type { ParamOverrides } from '../src/core/param-values.ts';
import type { Pile } from '../src/scenes/stack/pile.ts';
import stack from '../src/scenes/stack/scene.ts';
import type { StackRun } from '../src/scenes/stack/stack-run.ts';
import { openSimulation, type Simulation } from '../src/runtime/simulation.ts';

/** Thirty blocks at rest, in five columns of six. */
export const THIRTY_BLOCKS: ParamOverrides = {
  dropInterval: 0,
  platformWidth: 3.4,
  blocks: Array.from({ length: 30 }, (_, index) => ({
    x: 0.68 * ((index % 5) - 2),
    y: 0.3 + 0.6 * Math.floor(index / 5),
  })),
};

/** The stack scene on the simulated Hapkit, armed, with the autopilot's hand on it. */
export async function openStack(overrides: ParamOverrides, seed = 1): Promise<[Simulation, Pile]> {
  const runs: StackRun[] = [];
  const scene: typeof stack = {
    ...stack,
    start(context) {
      return (runs[0] = stack.start(context) as StackRun);
    },
  };
  const simulation = await openSimulation({ scene, overrides, seed });
  simulation.arm();
  simulation.step();
  return [simulation, runs[0].pile];
}

export function runTicks(simulation: Simulation, count: number): void {
  simulation.step(count);
  const { fault } = simulation.engine;
  if (fault !== undefined) throw new Error(fault);
}
