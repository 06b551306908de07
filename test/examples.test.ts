import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratchCli } from './support/cli.ts';
import { readDrawing } from '../src/core/drawing.ts';
import { openEngine, peak, record } from './support/simulate.ts';

const { run, write } = scratchCli();
const example = (name) => join(ROOT, 'examples', name);

const CHECKS = {
  '01-wall.ts'(file) {
    write('press.csv', 'time_s,handle_m\n0,0\n0.5,0.015\n');
    const { csv } = run('--device ideal --input press.csv --seconds 1', file);
    expect([csv.handle_device_N[100], csv.handle_device_N.at(-1)]).toEqual([0, -3]);
  },
  '02-detents.ts'(file) {
    write('sweep.csv', 'time_s,handle_m\n0,-0.02\n1,0.02\n');
    const { csv } = run('--device ideal --input sweep.csv', file);
    const exact = csv.handle_m.map((x) => -0.6 * Math.sin((2 * Math.PI * x) / 0.01));
    expect(peak(csv.detent_N.map((force, tick) => force - exact[tick]))).toBeLessThan(0.012);
  },
  '03-mass-on-a-spring.ts'(file) {
    write('jerk.csv', 'time_s,handle_m\n0,0\n0.001,0.01\n');
    const { csv } = run('--device ideal --input jerk.csv --seconds 2 --set drag=0', file);
    const exact = csv.time_s.map((time) => 0.01 * (1 - Math.cos(Math.sqrt(50 / 0.5) * time)));
    expect(peak(csv.mass_m.map((place, tick) => place - exact[tick]))).toBeLessThan(1e-4);
  },
  '04-paddle-ball.ts'(file) {
    const { csv, json } = run('--seconds 6', file);
    expect(json.bounces).toBeGreaterThan(4);
    expect(json.fault).toBeUndefined();
    expect(peak(csv.ball_m.slice(-1000))).toBeGreaterThan(0.1);
    expect(peak(csv.paddle_device_N)).toBeGreaterThan(1);
    expect(peak(csv.paddle_device_N)).toBeLessThan(0.8 * 3.2);
    expect(peak(csv.buzz_device)).toBeCloseTo(0.7, 2);
  },
  '09-touch-shapes.ts'(file) {
    write('poke.csv', 'time_s,tip_x_m,tip_y_m\n0,0.022,0.02\n0.1,0.022,0.02\n0.5,0.022,0\n');
    const { csv } = run('--device ideal --input poke.csv --seconds 0.8', file);
    // The ball's top is at 2 mm, the proxy's radius is 3 mm, and rubber gives 400 N/m.
    expect(csv.tip_device_y_N.at(-1)).toBeCloseTo(400 * 0.005, 2);
  },
  '10-seesaw.ts'(file) {
    // The right end is the heavier, and the hand presses the left one down until the plank is level.
    write('weigh.csv', 'time_s,hand_x_m,hand_y_m\n0,-0.031,0.02\n1,-0.031,0.02\n2,-0.031,-0.015\n');
    const { csv } = run('--device ideal --input weigh.csv --seconds 3', file);
    expect(csv.hand_device_y_N[1000]).toBe(0);
    const load = 9.81 * (0.04 * 0.025 - 0.04 * 0.015);
    expect((csv.hand_device_y_N.at(-1) * 0.031) / load).toBeCloseTo(1, 1);
  },
  'spheres-one-ball.json'(file) {
    const { json } = run('spheres --seconds 1 --config', file);
    expect(json.spheres).toMatchObject([{ y: expect.closeTo(0.5, 3), mass: 3 }]);
  },
  'spheres-weigh.csv'(file) {
    const { csv } = run('spheres --input', file, '--config', example('spheres-one-ball.json'));
    expect(csv.force_y_N.at(-1)).toBeCloseTo(-3 * 9.81, 0);
  },
  'stack-hand.csv'(file) {
    const { csv, json } = run('stack --input', file);
    expect(json.seconds).toBe(14);
    expect([csv.blocks[10_000], json.blocks]).toEqual([3, 0]);
  },
  'stack-tower.json'(file) {
    const { csv, json } = run('stack --seconds 3 --config', file);
    expect(json).toMatchObject({ blocks: 3, landings: 1, lost: 0 });
    expect(csv.weight_Nm.at(-1)).toBeCloseTo(-9.8 * 0.2, 0);
  },
};

test.each(Object.keys(CHECKS))('%s does what it says', (name) => CHECKS[name](example(name)));

test('every example is run', () => {
  // test/package/ runs those that are whole programs.
  const programs = ['plain-page', 'python', 'three', 'vitest'];
  // example-games.test.ts plays these.
  const games = ['05-bow.ts', '06-needle.ts', '07-air-hockey.ts', '08-shapes-in-3d.ts'];
  const all = [...Object.keys(CHECKS), ...programs, ...games, 'assets', 'pictures'];
  expect(readdirSync(example('')).sort()).toEqual(all.sort());
});

const SCENES = readdirSync(example('')).filter((name) => name.endsWith('.ts'));
const sizeOf = (name) => statSync(example(name)).size;

test.each(SCENES)('%s has what the gallery shows', async (name) => {
  const { title, summary } = (await import(example(name))).default;
  expect([title, summary]).toEqual([expect.any(String), expect.any(String)]);
  expect(sizeOf(`pictures/${name.replace(/\.ts$/, '.jpg')}`)).toBeLessThan(25_000);
});

test('the assets are small enough for a link', () => {
  const sizes = readdirSync(example('assets')).map((name) => sizeOf(`assets/${name}`));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(15_000);
});

test.each([
  ['03-mass-on-a-spring.ts', 'box', 0, 'mass_m', 0],
  ['04-paddle-ball.ts', 'circle', 1, 'ball_m', 0.02],
])('%s draws its %s where the world has it', async (name, kind, axis, signal, offset) => {
  const scene = (await import(example(name))).default;
  const engine = await openEngine(scene, { device: 'ideal', hand: (time) => [0.05 * time] });
  const place = record(engine, 0.2)[signal].at(-1);
  const shape = readDrawing(engine.runner.snapshot()).shapes.find((one) => one.kind === kind);
  expect(shape.numbers[axis]).toBe(place + offset);
});
