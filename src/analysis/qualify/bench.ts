import { isMotion, TURN } from '../../core/controls.ts';
import { isKnob, READING } from '../../core/device.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { RigPlan, RigSettings } from '../../core/rig.ts';
import type { Scene } from '../../core/scene.ts';
import { TICK_S } from '../../core/time.ts';
import type { Engine } from '../../engine/engine.ts';
import { ASKED } from '../../engine/frames.ts';
import type { Mapping } from '../../engine/rig/mapping.ts';
import type { SceneThread } from '../../engine/scene/scene-thread.ts';
import { openSimulation, type Simulation } from '../../runtime/simulation.ts';

/** A scene and a rig, on which trials are run one after another. */
export interface Bench {
  readonly scene: Scene;
  readonly overrides: ParamOverrides;
  readonly settings: RigSettings;
  readonly seed: number;
  /** `noise` picks the simulated sensors' noise. */
  openPlan(settings: RigSettings, noise: number): Promise<RigPlan>;
  /** A thread for the scene, if this plan needs one. */
  readonly threadFor?: (plan: RigPlan) => SceneThread | undefined;
  /** Runs a trial on real devices, until the tick `end`. It throws if a person stops it. */
  play?(simulation: Simulation, end: number): Promise<void>;
}

/** Fills a simulated hand's aims for a tick, in the scene's units. */
export type Move = (aims: Float64Array, tick: number, engine: Engine) => void;

export interface Trial {
  readonly ticks: number;
  readonly move: Move;
  /** These change the bench's own. */
  readonly scene?: Scene;
  readonly overrides?: ParamOverrides;
  readonly settings?: Partial<RigSettings>;
  readonly noise?: number;
  readonly letGoAtTick?: number;
}

/** One axis of one motor, as its device reported it at each tick: m and N. */
export interface MotorTrace {
  readonly name: string;
  readonly positions: number[];
  readonly forces: number[];
}

export interface Trace {
  readonly motors: readonly MotorTrace[];
  readonly clippedTicks: number;
  /** Whether the guard's watch found an unstable loop. */
  readonly oscillated: boolean;
  readonly fault?: string;
  /** The last tick with force on. */
  readonly armedUntil: number;
  readonly results: Record<string, unknown>;
}

/** Each control that has a motor, with its place among the controls. */
export function motorsOf(engine: Engine): { name: string; index: number; mapping: Mapping }[] {
  return Object.entries(engine.runner.scene.controls).flatMap(([name, spec], index) => {
    const mapping = engine.rig.served[index].mappings.at(0);
    const pushes = isMotion(spec) && !spec.inputOnly && mapping?.channel.spec.maxForce;
    return pushes ? { name, index, mapping } : [];
  });
}

export const followAutopilot: Move = (aims, _, { rig }) => {
  rig.served.forEach(({ asked }, index) => {
    for (let axis = 0; axis < 3; axis++) aims[3 * index + axis] = asked[ASKED.aim + axis];
  });
};

/**
 * Takes each handle with a motor along a path: m at the device from where it starts, given the time
 * in s, and its travel and the place of its start in m. An endless knob counts as one turn.
 */
export function along(path: (time: number, travel: number, start: number) => number): Move {
  return (aims, tick, engine) => {
    for (const { index, mapping } of motorsOf(engine)) {
      const { centre, length, channel } = mapping;
      const { radius = 1 } = channel.spec;
      const travel = isKnob(channel.spec) ? TURN * radius : channel.spec.travel;
      const from = engine.rig.starts?.[3 * index] ?? centre[0];
      const metres = path(
        tick * TICK_S,
        travel < Infinity ? travel : 0.1,
        (from - centre[0]) * length,
      );
      aims[3 * index] = from + metres / length;
    }
  };
}

/** Starts the scene afresh, arms it, and keeps what the motors did. A scene that fails throws. */
export async function runTrial(bench: Bench, trial: Trial): Promise<Trace> {
  const { ticks, move, scene = bench.scene, noise = bench.seed } = trial;
  const settings = { ...bench.settings, ...trial.settings };
  const overrides = trial.scene ? {} : { ...bench.overrides, ...trial.overrides };
  const simulation = await openSimulation({
    scene,
    overrides,
    rig: settings,
    seed: bench.seed,
    device: () => bench.openPlan(settings, noise),
    threadFor: trial.scene ? undefined : bench.threadFor,
  });
  const { engine, plan } = simulation;
  try {
    const { safety } = engine.rig;
    const axes = motorsOf(engine).flatMap(({ name, mapping: { channel } }) => {
      const { dimensions } = channel.spec;
      return Array.from({ length: dimensions }, (_, axis) => {
        const label = dimensions > 1 ? `${name} ${'xyz'[axis]}` : name;
        const trace: MotorTrace = { name: label, positions: [], forces: [] };
        return { trace, axis, reading: channel.reading };
      });
    });
    let armedUntil = 0;
    // The hand is asked at the start of a tick, when the readings are those of the tick before.
    engine.rig.hand = {
      update(aims) {
        for (const { trace, axis, reading } of engine.ticks > 0 ? axes : []) {
          trace.positions.push(reading[READING.position + axis]);
          trace.forces.push(reading[READING.force + axis]);
        }
        if (safety.armed) armedUntil = engine.ticks;
        if (engine.ticks === trial.letGoAtTick) for (const each of plan.devices) each.letGo?.();
        move(aims, engine.ticks, engine);
      },
    };
    simulation.arm();
    await (bench.play?.(simulation, ticks + 1) ?? simulation.run(ticks + 1));
    const results = engine.runner.results();
    if (engine.runner.error !== undefined) throw new Error(engine.runner.error);
    return {
      motors: axes.map(({ trace }) => trace),
      clippedTicks: safety.clippedTicks,
      oscillated: safety.outputs.some(({ guard }) => guard.verdicts > 0),
      fault: safety.fault,
      armedUntil,
      results,
    };
  } finally {
    await simulation.close();
  }
}

export function peakOf(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}

/** The axis with the most force, for a plot. */
export function strongest({ motors }: Trace): MotorTrace {
  return motors.reduce((best, each) => (peakOf(each.forces) > peakOf(best.forces) ? each : best));
}
