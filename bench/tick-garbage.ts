/**
 * How much a tick leaves for the garbage collector, in each built-in scene and on each driver. To
 * measure only some, name them: `node --import tsx bench/tick-garbage.ts maze haply`.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { unknownName } from '../src/core/errors.ts';
import type { ParamOverrides } from '../src/core/param-values.ts';
import { isOver } from '../src/core/results.ts';
import { significant } from '../src/core/significant.ts';
import { TICKS_PER_SECOND } from '../src/core/time.ts';
import { readSceneParams } from '../src/runtime/setup.ts';
import { openSimulation, type Simulation } from '../src/runtime/simulation.ts';
import { loadScene, SCENE_NAMES } from '../src/scenes/index.ts';
import { driverGarbage } from './driver-garbage.ts';
import { DRIVER_CASES, type DriverCase } from './driver-mocks.ts';
import { bytesAllocatedBy } from './garbage.ts';
import { report } from './report.ts';

const TARGET_BYTES = 32;

/** Nothing is timed, so the cases may share the computer. */
const AT_ONCE = 2;

/** V8 compiles a scene again after its first restart, so the warm-up holds more than one game. */
const WARM_UP = { games: 2, seconds: 60 };

/** A scene that has no end is played for this long. */
const LONGEST_GAME_S = 60;

/** In real time the compiler's thread is done within a few ticks. Here thousands would pass meanwhile. */
const WAIT_FOR_COMPILER = '--no-concurrent-recompilation';

/** Plays a new game to its end. The first tick builds the world, and is not counted. */
function play(simulation: Simulation, seed: number): { seconds: number; bytes: number } {
  const { engine } = simulation;
  simulation.restart(seed);
  simulation.step();
  let seconds = 0;
  let bytes = 0;
  do {
    bytes += bytesAllocatedBy(() => simulation.step(TICKS_PER_SECOND));
    if (engine.fault !== undefined) throw new Error(engine.fault);
  } while (++seconds < LONGEST_GAME_S && !isOver(engine.runner.peekResults()));
  return { seconds, bytes };
}

async function measureScene(name: string, params: ParamOverrides = {}): Promise<void> {
  const scene = await loadScene(name);
  const simulation = await openSimulation({ scene, overrides: readSceneParams(scene, params) });
  simulation.arm();
  for (let game = 0, played = 0; game < WARM_UP.games || played < WARM_UP.seconds; game++) {
    played += play(simulation, 2 + game).seconds;
  }
  const { seconds, bytes } = play(simulation, 1);
  await simulation.close();
  const settings = Object.entries(params).map(([key, value]) => ` ${key}=${JSON.stringify(value)}`);
  report({
    name: `garbage a tick in ${name}${settings.join('')}`,
    value: bytes / (seconds * TICKS_PER_SECOND),
    unit: 'bytes',
    below: TARGET_BYTES,
    detail: `over ${seconds} s`,
  });
}

async function measureDriver(driver: DriverCase): Promise<void> {
  const value = await driverGarbage(driver);
  const name = `garbage a tick on ${driver.label}`;
  const detail = `in ${typeof driver.scene === 'string' ? driver.scene : 'a spring in space'}`;
  if (driver.isSerial) report({ name, value, unit: 'bytes', below: TARGET_BYTES, detail });
  else console.log(`      ${name}: ${significant(value)} bytes (no target; ${detail})`);
}

const CASES: Record<string, () => Promise<void>> = {
  ...Object.fromEntries(SCENE_NAMES.map((name) => [name, () => measureScene(name)])),
  'race-opponents': () => measureScene('race', { mode: 'race' }),
  'spheres-goals': () => measureScene('spheres', { mode: 'goals' }),
  ...Object.fromEntries(
    Object.entries(DRIVER_CASES).map(([name, driver]) => [name, () => measureDriver(driver)]),
  ),
};

const [, script, ...given] = process.argv;

/** A process each, as in a user's run. Code that has met several scenes is compiled otherwise. */
async function runEach(waiting: string[]): Promise<void> {
  for (let name = waiting.shift(); name !== undefined; name = waiting.shift()) {
    const args = [...process.execArgv, WAIT_FOR_COMPILER, script, name];
    const [status] = (await once(
      spawn(process.execPath, args, { stdio: 'inherit' }),
      'exit',
    )) as unknown[];
    if (status !== 0) process.exitCode = 1;
  }
}

const unknown = given.find((name) => !Object.hasOwn(CASES, name));
if (unknown !== undefined) {
  console.error(unknownName('case', unknown, Object.keys(CASES)));
  process.exitCode = 2;
} else if (given.length === 1 && process.execArgv.includes(WAIT_FOR_COMPILER))
  await CASES[given[0]]();
else {
  // The case that waits for real time goes first, so that others run meanwhile.
  const waiting = given.length > 0 ? given : [...new Set(['hapkit-pty', ...Object.keys(CASES)])];
  await Promise.all(Array.from({ length: AT_ONCE }, () => runEach(waiting)));
}
