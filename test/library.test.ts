/** `tactum/run` in virtual time. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { VERSION } from '../src/core/version.ts';
import { button, defineScene, linearAxis, number, point } from '../src/index.ts';
import * as library from '../src/runtime/node/index.ts';
import { SCENE_NAMES } from '../src/scenes/index.ts';
import { ROOT, scratchCli } from './support/cli.ts';

const { openSimulation, simulate } = library;
const { run, write, tactum } = scratchCli();

/** As the CSV rounds them. */
const rounded = (columns) =>
  Object.fromEntries(
    Object.entries(columns).map(([name, values]) => [name, values.map((x) => +x.toPrecision(9))]),
  );

const spring = defineScene({
  controls: { handle: linearAxis({ travel: 0.08, terms: { force: {} } }) },
  params: {
    stiffness: number({ default: 100, min: 0, max: 1000, live: true }),
    at: number({ default: 0, min: -1, max: 1, live: true }),
  },
  start({ params }) {
    let steps = 0;
    return {
      step({ handle }) {
        if (++steps > 5 && params.at === 1) throw new Error('too far');
        handle.spring({ term: 'force', ...params });
      },
      results: () => ({ steps }),
    };
  },
});

test('it exports these, and the version is that of the package', () => {
  const names = ['openSimulation', 'showPanel', 'simulate', 'startHaptics', 'startSimulation'];
  expect(Object.keys(library).sort()).toEqual(names);
  expect(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version).toBe(VERSION);
});

describe('simulate gives the numbers of tactum run', () => {
  test.each(SCENE_NAMES)('for %s, with the defaults', async (name) => {
    const { json, csv } = run(`${name} --seconds 0.4`);
    const { results, columns } = await simulate(name, { seconds: 0.4 });
    expect(JSON.parse(JSON.stringify(results))).toEqual(json);
    expect(rounded(columns)).toEqual(csv);
  });

  test('with every option', async () => {
    write('hand.csv', 'time_s,handle_m\n0,0\n1,0.02\n');
    const flags = '--device ideal --seed 7 --set stiffness=500 --rig gain=0.5 --input hand.csv';
    const { json, csv } = run(`wall ${flags}`);
    const { results, columns } = await simulate('wall', {
      ...{ device: 'ideal', seconds: 1, seed: 7, params: { stiffness: 500 }, rig: { gain: 0.5 } },
      input: (time) => ({ handle: 0.02 * time }),
    });
    expect([results, rounded(columns)]).toEqual([json, csv]);
    expect(columns.force_N.at(-1)).toBeLessThan(-1);
  });

  test("with a user's track", async () => {
    const angles = Array.from({ length: 80 }, (_, at) => (at * Math.PI) / 40);
    const text = `x,y\n${angles.map((a) => `${90 * Math.cos(a)},${60 * Math.sin(a)}`).join('\n')}`;
    write('oval.csv', text);
    const params = { track: new File([text], 'oval.csv') };
    const { columns } = await simulate('race', { seconds: 0.3, params });
    expect(rounded(columns)).toEqual(run('race --seconds 0.3 --set track=oval.csv').csv);
  });
});

test('input moves points and presses buttons, and what it leaves out is at 0', async () => {
  const controls = {
    tip: point({ dimensions: 2, travel: 0.1 }),
    fire: button(),
    handle: linearAxis({ travel: 0.1 }),
  };
  const scene = { controls, start: () => ({ step() {} }) };
  const input = (time) =>
    time < 0.002 ? { handle: 0.01 } : { tip: { x: 0.02, y: 0.03 }, fire: true };
  const { columns } = await simulate(scene, { device: 'ideal', seconds: 0.003, input });
  expect(columns).toMatchObject({
    time_s: [0, 0.001, 0.002],
    handle_m: [0.01, 0.01, 0],
    tip_y_m: [0, 0, 0.03],
    fire: [0, 0, 1],
  });
});

test.each([
  ['wal', {}, 'did you mean "wall"'],
  ['./mine.ts', {}, 'import it'],
  [{}, {}, 'defineScene'],
  ['wall', { second: 1 }, 'unknown option "second": did you mean "seconds"'],
  ['wall', { seconds: 0 }, 'seconds is 0, but must be'],
  ['wall', { seconds: 86_400 }, 'use openSimulation'],
  ['wall', { seed: 0.5 }, 'seed is 0.5'],
  ['wall', { params: { stifness: 1 } }, 'did you mean "stiffness"'],
  ['wall', { rig: { gain: 9 } }, 'gain is 9'],
  ['wall', { device: 'COM3' }, 'A real one needs startSimulation'],
  ['wall', { input: {} }, 'must be a function'],
  ['wall', { input: () => ({ handel: 0 }) }, 'did you mean "handle"'],
  ['wall', { input: () => ({ handle: NaN }) }, 'input.handle is NaN'],
  ['spheres', { input: () => ({ cursor: 0 }) }, 'must be a vector {x, y, z}'],
  [spring, { params: { at: 1 } }, 'The scene failed: too far'],
])('simulate refuses %j with %o', async (scene, options, message) => {
  await expect(simulate(scene, options)).rejects.toThrow(message);
});

describe('a simulation that is stepped by hand', () => {
  const open = () => openSimulation(spring, { device: 'ideal', input: () => ({ handle: 0.01 }) });

  test('starts disarmed, ramps in, and stops at once', async () => {
    const simulation = await open();
    simulation.step(0.3);
    expect(simulation.row).toMatchObject({ time_s: 0.299, force_N: -1, handle_device_N: 0 });
    simulation.arm();
    simulation.step(0.3);
    expect([simulation.armed, simulation.row.handle_device_N]).toEqual([true, -1]);
    simulation.stop();
    simulation.step();
    expect([simulation.armed, simulation.row.handle_device_N]).toEqual([false, 0]);
    await simulation.close();
    expect(() => simulation.step()).toThrow('closed');
  });

  test('a change keeps the other settings, and a refused one changes nothing', async () => {
    const simulation = await open();
    simulation.arm();
    simulation.setParams({ stiffness: 200 });
    simulation.setParams({ At: 0.02 });
    simulation.setRig({ gain: 0.5 });
    simulation.setRig({ guard: false });
    expect(() => simulation.setParams({ stiffness: -1 })).toThrow('stiffness is -1');
    expect(() => simulation.setRig({ linkDelay: 0.01 })).toThrow('at the start');
    simulation.step(0.5);
    expect(simulation.row).toMatchObject({ force_N: 2, handle_device_N: 1 });
  });

  test('pauses, restarts, and is heard in each tick', async () => {
    const simulation = await open();
    const times = [];
    const forget = simulation.listen(({ time_s }) => times.push(time_s));
    simulation.step(0.002);
    forget();
    simulation.pause(true);
    simulation.step(0.01);
    expect([times, simulation.results.steps]).toEqual([[0, 0.001], 2]);
    simulation.pause(false);
    simulation.restart();
    simulation.step();
    expect(simulation.results).toMatchObject({ steps: 1, softenedTicks: 0 });
  });

  test('records from the middle of a run, and the recording replays exactly', async () => {
    const simulation = await openSimulation('stack', { params: { dropInterval: 0.5 } });
    simulation.arm();
    simulation.setParams({ gravity: 5 });
    simulation.step(0.05);
    const pieces = [];
    const end = simulation.record((bytes) => pieces.push(bytes));
    expect(() => simulation.record(() => {})).toThrow('already');
    simulation.step(0.75);
    simulation.setParams({ friction: 0.3 });
    simulation.step(0.5);
    await end();
    await simulation.close();
    write('run.mcap', Buffer.concat(pieces));
    const replayed = JSON.parse(tactum('replay run.mcap --json').stdout);
    expect(replayed).toMatchObject({ ticks: 1250, identical: true, truncated: false });
  });
});

test('a result of spheres in a box of another size can be the config of the next run', async () => {
  const { results } = await simulate('spheres', { seconds: 0.01, params: { boxSize: 30 } });
  write('result.json', JSON.stringify(results));
  expect(run('spheres --seconds 0.001 --config result.json').json).toMatchObject({
    boxSize: 30,
    escaped: 0,
  });
});
