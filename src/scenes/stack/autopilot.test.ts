import { describe, expect, test } from 'vitest';
import { openEngine } from '../../../test/support/simulate.ts';
import stack from './scene.ts';
import { Skyline } from './skyline.ts';

async function play(seconds, params, seed) {
  const engine = await openEngine(stack, { params, seed });
  for (let tick = 0; tick < seconds * 1000; tick++) engine.tick();
  const results = { ...engine.runner.results(), fault: engine.fault };
  await engine.close();
  return results;
}

describe('on the simulated Hapkit', () => {
  test.each(['earth', 'moon', 'space', 'underwater'])(
    'the autopilot has a stack of 5 or more after 30 s: %s',
    async (environment) => {
      for (let seed = 1; seed <= 5; seed++) {
        const { blocks } = await play(30, { environment }, seed);
        expect(blocks, `seed ${seed}`).toBeGreaterThanOrEqual(5);
      }
    },
  );

  test.each([2, 3])(
    'on earth it catches and keeps every block for a minute, seed %d',
    async (seed) => {
      const results = await play(60, {}, seed);
      expect(results).toMatchObject({
        blocks: 22,
        landings: 22,
        lost: 0,
        level: 5,
        fault: undefined,
      });
      // Landing n earns 10 for each level, and 1 for each block that is carried.
      expect(results.score).toBeGreaterThan(10 * 22 + (22 * 21) / 2);
    },
  );

  test.each([
    { gravity: 0 },
    { friction: 0, dropInterval: 0.2 },
    { platformWidth: 0.2, controlDisplayRatio: 3 },
    { drag: 10, buoyancy: 0.95, gravity: 100, restitution: 1, dropInterval: 0.01, lives: 0 },
  ])('its aim stays a number with %j', async (params) => {
    expect((await play(6, params, 1)).fault).toBeUndefined();
  });
});

describe('its picture of the stack', () => {
  function survey(...places) {
    const platform = { x: 0, sin: 0, cos: 1 };
    const bodies = [platform, ...places.map(([x, y]) => ({ x, y, data: { landed: true } }))];
    const skyline = new Skyline();
    skyline.survey({ platform, world: { bodies } }, 3);
    return skyline;
  }

  test('a column tips at g · width/height, and sooner if it overhangs', () => {
    expect(survey([0, 0.3], [0, 0.9], [0, 1.5]).tipping).toBeCloseTo(0.6 / 1.8);
    expect(survey([0, 0.3], [0.25, 0.9]).tipping).toBeCloseTo(0.05 / 0.3);
  });

  test('a block may bridge two, overbalance on one, pass beside them or miss', () => {
    const skyline = survey([-0.4, 0.3], [0.4, 0.3]);
    const tried = [0, 0.8, 1.1, 2].map((along) => {
      skyline.along = along;
      skyline.tryBlock();
      return [skyline.floor, skyline.footing, skyline.clearance];
    });
    const expected = [
      [0.6, 0.3, Infinity],
      [0.6, -0.1, Infinity],
      [0, 0.3, 0.1],
      [-Infinity, Infinity, 0.2],
    ];
    expect(tried).toEqual(expected.map((row) => row.map((value) => expect.closeTo(value))));
  });
});
