/** The library's simulations in virtual time. They run on the caller's thread. */
import type { ControlSpecs } from '../../core/controls.ts';
import { InputError, quote } from '../../core/errors.ts';
import { readNumber, type ParamOverrides } from '../../core/param-values.ts';
import type { Params } from '../../core/params.ts';
import type { Scene } from '../../core/scene.ts';
import { TICK_S, TICKS_PER_SECOND } from '../../core/time.ts';
import { readAims } from '../program/hand.ts';
import { RunStream } from '../server/run-stream.ts';
import { DEFAULT_SECONDS, readSeed, SECONDS_RANGE } from '../setup.ts';
import * as runtime from '../simulation.ts';
import {
  changeParams,
  changeRig,
  readSceneOptions,
  readSimulatedDevice,
  type SceneSetup,
} from './options.ts';
import { nameRow } from './rows.ts';
import { StreamRecorder, type WriteBytes } from './stream-recorder.ts';
import type { Row, Simulated, SimulateOptions, Simulation, VirtualOptions } from './types.ts';

/** `simulate` keeps every row, and refuses to keep more numbers than this: about 400 MB. */
const MOST_NUMBERS = 50_000_000;

/**
 * Runs a scene, or a built-in one by its name, from start to end in virtual time, with the force on.
 * It gives the numbers that `tactum run` gives, and rejects if the scene fails.
 */
export async function simulate<C extends ControlSpecs, P extends Params, S extends string, Loaded>(
  scene: Scene<C, P, S, Loaded> | string,
  options: SimulateOptions<NoInfer<C>, NoInfer<P>> = {},
): Promise<Simulated> {
  const setup = await readSceneOptions(scene, options, ['input', 'seconds']);
  const seconds = readNumber('seconds', SECONDS_RANGE, options.seconds ?? DEFAULT_SECONDS);
  const ticks = Math.round(seconds * TICKS_PER_SECOND);
  const simulation = await open(setup, options.input);
  try {
    const { engine } = simulation;
    const names = ['time_s', ...engine.columns.map(({ name }) => name)];
    if (ticks * names.length > MOST_NUMBERS) {
      const most = Math.floor(MOST_NUMBERS / names.length / TICKS_PER_SECOND);
      throw new InputError(
        `seconds is ${seconds}, but simulate keeps at most ${most} s of this scene; use openSimulation for more`,
      );
    }
    const row = new Float64Array(names.length);
    const columns = names.map((): number[] => []);
    simulation.listen(() => {
      row[0] = (engine.ticks - 1) / TICKS_PER_SECOND;
      engine.fillRow(row, 1);
      for (let at = 0; at < row.length; at++) columns[at].push(row[at] + 0);
    });
    simulation.arm();
    await simulation.run(ticks);
    const { name, devices, seed } = setup;
    const about = { scene: name, device: devices.at(0) ?? 'sim', seed };
    const results = { ...about, seconds: ticks / TICKS_PER_SECOND, ticks, ...simulation.results() };
    throwIfFailed(simulation);
    return {
      results: engine.fault === undefined ? results : { ...results, fault: engine.fault },
      columns: Object.fromEntries(names.map((each, at) => [each, columns[at]])),
    };
  } finally {
    await simulation.close();
  }
}

/** Opens a scene, or a built-in one by its name, in virtual time, for you to step. */
export async function openSimulation<
  C extends ControlSpecs,
  P extends Params,
  S extends string,
  Loaded,
>(
  scene: Scene<C, P, S, Loaded> | string,
  options: VirtualOptions<NoInfer<C>, NoInfer<P>> = {},
): Promise<Simulation<P>> {
  const setup = await readSceneOptions(scene, options, ['input']);
  return new SteppedSimulation(await open(setup, options.input), setup);
}

async function open(
  { scene, overrides, rig, seed, devices }: SceneSetup,
  input: VirtualOptions['input'],
): Promise<runtime.Simulation> {
  const device = readSimulatedDevice(devices, 'A real one needs startSimulation');
  if (input !== undefined && typeof input !== 'function') {
    throw new InputError(`input is ${quote(input)}, but must be a function of the time`);
  }
  const simulation = await runtime.openSimulation({ scene, overrides, rig, seed, device });
  const { engine } = simulation;
  engine.rig.hand = input && {
    update: (aims) =>
      readAims('input', scene.controls, input(engine.ticks / TICKS_PER_SECOND), aims),
  };
  return simulation;
}

function throwIfFailed({ engine: { runner } }: runtime.Simulation): void {
  if (runner.error !== undefined) throw new Error(runner.error);
}

class SteppedSimulation implements Simulation {
  #overrides: ParamOverrides;
  #rig: ParamOverrides;
  #seed: number;
  #closed = false;
  #stream: RunStream | undefined;
  readonly #simulation: runtime.Simulation;
  readonly #name: string;
  readonly #values: Float64Array;
  readonly #recorder = new StreamRecorder((seed) => this.#askStream(seed), false);

  constructor(simulation: runtime.Simulation, { name, overrides, rig, seed }: SceneSetup) {
    [this.#simulation, this.#name] = [simulation, name];
    [this.#overrides, this.#rig, this.#seed] = [overrides, rig, seed];
    this.#values = new Float64Array(simulation.engine.columns.length);
  }

  get armed(): boolean {
    return this.#simulation.armed;
  }

  get fault(): string | undefined {
    return this.#simulation.engine.fault;
  }

  get row(): Row {
    const { engine } = this.#simulation;
    engine.fillRow(this.#values);
    return nameRow(engine.columns, Math.max(engine.ticks - 1, 0), this.#values);
  }

  get results(): Record<string, unknown> {
    return this.#simulation.results();
  }

  step(seconds = TICK_S): void {
    if (this.#closed) throw new InputError('the simulation is closed');
    const ticks = Math.round(readNumber('seconds', SECONDS_RANGE, seconds) * TICKS_PER_SECOND);
    for (let tick = 0; tick < ticks; tick++) {
      this.#simulation.step();
      throwIfFailed(this.#simulation);
    }
  }

  arm(): void {
    this.#simulation.arm();
  }

  stop(): void {
    this.#simulation.stop();
  }

  setRig(changes: object): void {
    this.#simulation.setRig((this.#rig = changeRig(this.#rig, changes)));
  }

  setParams(changes: object): void {
    this.#overrides = changeParams(this.#simulation.engine.options.scene, this.#overrides, changes);
    this.#simulation.setParams(this.#overrides);
  }

  pause(paused = true): void {
    this.#simulation.pause(paused);
  }

  restart(seed = this.#seed): void {
    this.#simulation.restart((this.#seed = readSeed(seed)));
  }

  listen(listener: (row: Row) => void): () => void {
    return this.#simulation.listen(() => listener(this.row));
  }

  record(write: WriteBytes): () => Promise<void> {
    if (this.#closed) throw new InputError('the simulation is closed');
    return this.#recorder.record(this.#seed, write);
  }

  async close(): Promise<void> {
    this.#closed = true;
    try {
      this.#stream?.stop();
    } finally {
      await this.#simulation.close();
    }
  }

  /** A stream costs time in every tick, so it begins with the first recording. */
  #askStream(seed: number | undefined): void {
    if (seed === undefined) return this.#stream?.stop();
    if (!this.#stream) {
      this.#stream = new RunStream(this.#name, this.#simulation, (sent) =>
        this.#recorder.receive(sent),
      );
      this.#stream.announce();
      // The stream must hear of what was changed before it began.
      this.#simulation.note({ type: 'params', overrides: this.#overrides });
      this.#simulation.setRig(this.#rig);
    }
    this.#stream.start(seed);
  }
}
