import { expect, test } from 'vitest';
import { SimulatedHaply } from '../src/devices/haply/simulated-haply.ts';
import { bindInOrder } from '../src/devices/bind.ts';
import { HANDS } from '../src/devices/plant/mechanics.ts';
import { toFileValue } from '../src/core/file-values.ts';
import { MODEL_NAMES } from '../src/scenes/touch/models.ts';
import scene from '../src/scenes/touch/scene.ts';
import { packMesh } from '../src/touch/mesh-data.ts';
import { scratchCli } from './support/cli.ts';
import { CUBE, fanned, obj } from './support/mesh-files.ts';
import { recordInMemory, resimulate } from './support/recordings.ts';
import { openEngine, peak, record, simulate } from './support/simulate.ts';
import { through } from './support/touch.ts';

const { run, tactum, write } = scratchCli();

/** 4 by 2 by 1, with a corner at zero. */
const BRICK = { ...CUBE, points: CUBE.points.map(([x, y, z]) => [4 * x, 2 * y, z]) };
const { points, faces } = fanned(BRICK);
const model = toFileValue('brick', packMesh(points.flat(), faces.flat()));
const forceOf = (signals, tick = -1) =>
  [...'xyz'].map((axis) => signals[`force_${axis}_N`].at(tick));
const near = (values, digits = 5) => values.map((value) => expect.closeTo(value, digits));

const onHaply = () => {
  const haply = new SimulatedHaply({ hand: HANDS.firm, linkDelay: 0.002 });
  return bindInOrder(scene.controls, [haply]);
};

test("at size 0, a file's coordinates are metres, and the force is k(d + r)", () => {
  write('brick.obj', obj(BRICK));
  write('press.csv', 'time_s,cursor_x_m,cursor_y_m,cursor_z_m\n0,3,2.01,0.5\n0.2,3,1.997,0.5\n');
  const { csv, json } = run(
    'touch --device ideal --input press.csv --seconds 0.3 --set model=brick.obj --set size=0',
    ...['--set', 'radius=0.001', '--set', 'stiffness=500'],
  );
  expect(json.triangles).toBe(12);
  expect(forceOf(csv)).toEqual(near([0, 2, 0]));
  expect([...'xyz'].map((axis) => csv[`proxy_${axis}_m`].at(-1))).toEqual(near([3, 2.001, 0.5]));
});

test.each([
  [{}, [0, 1, 0], 0.02],
  [{}, [1, 0, 0], 0.04],
  [{ zUp: true }, [0, 1, 0], 0.01],
  [{ turn: Math.PI / 2 }, [1, 0, 0], 0.01],
  [{ zUp: true, turn: Math.PI / 2 }, [1, 0, 0], 0.02],
  [{ setback: 0.004 }, [0, 0, 1], 0.006],
])('fitted to 80 mm with %o, the face towards %j is at %f m', async (params, way, face) => {
  const hand = (time) => [way.map((part) => part * Math.max(0.05 - time, 0))];
  const { signals } = await simulate(scene, 0.1, {
    device: 'ideal',
    hand,
    params: { model, size: 0.08, ...params },
  });
  const proxy = [...'xyz'].map((axis) => signals[`proxy_${axis}_m`].at(-1));
  expect(proxy).toEqual(near(way.map((part) => part * (face + 0.002))));
});

test('a mesh that is given in place of a scene gets the right command', () => {
  expect(tactum('run cup.PLY').stderr).toContain('touch --set model=cup.PLY');
});

test('friction, stiffness and the material change while it runs', async () => {
  const hand = (time) => [
    [Math.max(0, 0.02 * (time - 0.1)), Math.max(0.03 - 0.2 * time, 0.014), 0],
  ];
  const engine = await openEngine(scene, { device: 'ideal', hand, params: { model } });
  const feel = (overrides) => {
    engine.post({ type: 'params', overrides: { model, ...overrides } });
    return forceOf(record(engine, 0.3));
  };
  expect(feel({ stiffness: 200 })).toEqual(near([0, 0.6, 0], 4));
  expect(feel({ stiffness: 200, friction: 0.25 })).toEqual(near([-0.15, 0.6, 0], 3));
  // Rubber takes 0.4 of the ideal device's 1000 N/m, and brings its own friction.
  expect(feel({ material: 'rubber' })).toEqual(near([-0.8 * 1.2, 1.2, 0], 2));
});

test('a handle that starts inside is free until it has left, and Pass through lets it in again', async () => {
  const height = through([0, 0], [0.4, 0], [0.8, 0.035], [1.2, 0.035], [1.5, 0.01], [9, 0.01]);
  const hand = (time) => [[0, height(time)[0], 0], Number(time > 1.9)];
  const { signals } = await simulate(scene, 2.2, { hand, params: { model } });
  expect(peak(signals.force_y_N.slice(0, 1200))).toBe(0);
  expect(signals.force_y_N[1850]).toBeGreaterThan(1);
  expect(signals.force_y_N.at(-1)).toBe(0);
});

test('a Haply feels the cross-section, and its recording replays', async () => {
  const hand = (time) => [[0.01, Math.max(0.03 - 0.05 * time, 0.01), 0.5]];
  const engine = await openEngine(scene, { plan: onHaply(), hand, params: { model } });
  const recording = recordInMemory('touch', engine);
  recording.run(800);
  const { inPlane, proxy, contact } = engine.runner.snapshot();
  expect(inPlane).toBe(true);
  expect([proxy[1], proxy[2], ...contact.normal]).toEqual(near([0.017, 0, 0, 1, 0]));
  expect(await resimulate(scene, recording.end())).toEqual({
    steps: 800,
    results: engine.runner.results(),
  });
});

test.each(MODEL_NAMES)(
  'the autopilot strokes the %s, on a Phantom and on a Haply',
  async (name) => {
    for (const plan of [undefined, onHaply()]) {
      const params = { model: name, material: 'wood' };
      const { results, guardedTicks, softenedTicks, fault } = await simulate(scene, 6, {
        params,
        plan,
      });
      expect([fault, guardedTicks, softenedTicks]).toEqual([undefined, 0, 0]);
      expect(results.touched_s).toBeGreaterThan(2);
    }
  },
);
