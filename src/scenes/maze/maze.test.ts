import { expect, test } from 'vitest';
import { mean, openEngine, peak, record, simulate } from '../../../test/support/simulate.ts';
import { readDrawing } from '../../core/drawing.ts';
import { openIdeal } from '../../devices/ideal/index.ts';
import maze from './scene.ts';

/** Straight lines between keyframes of [s, mm, mm]. */
function through(...frames) {
  return (time) => {
    const next = frames.findIndex(([at]) => at > time);
    const [from, to] = next < 0 ? [frames.at(-1), frames.at(-1)] : [frames[next - 1], frames[next]];
    const share = (time - from[0]) / (to[0] - from[0] || 1);
    return [[1, 2].map((axis) => (from[axis] + share * (to[axis] - from[axis])) / 1000), 0];
  };
}

/** Past the block, and down behind the crate. */
const TO_CRATE = [
  [0, -32, 32],
  [0.3, -32, 30],
  [1.5, 24, 30],
  [1.7, 20, 29],
  [2.1, 20, 14],
];

/** Then under the seesaw, and through the cellar into the mud. */
const TO_MUD = [
  ...TO_CRATE,
  [2.7, 6, 14],
  [3.1, 6, 19],
  [3.5, -34, 17],
  [3.7, -34, 1],
  [3.9, -21.5, -0.5],
  [4.1, -21.5, -11],
  [4.3, -34, -11],
  [4.5, -34, -22],
  [4.7, -13.5, -22],
  [4.9, -13.5, -34],
];

/** A handle that nothing puts at the start. */
const realHandle = () => ({ ...openIdeal(maze.controls), real: true });
const strongest = ({ hand_device_x_N: x, hand_device_y_N: y }) => peak([...x, ...y]);

test.each([{}, { gravity: 0.5, mud: 0 }, { gravity: 4, mud: 20 }])(
  'the autopilot finishes on the simulated Haply, with every force as it was asked for: %j',
  async (params) => {
    const { results, signals, ...run } = await simulate(maze, 14, { params });
    expect(results).toEqual({
      time_s: expect.closeTo(12.4, 0),
      stars: 3,
      gameOver: 'Out, with every star',
    });
    expect(run).toEqual({ clippedTicks: 0, softenedTicks: 0, guardedTicks: 0 });
    expect(strongest(signals)).toBeGreaterThan(0.3);
  },
);

test('the block takes μ·m·g on stone, and almost nothing on ice', async () => {
  const hand = through([0, -32, 30], [0.3, -32, 30], [4.3, 8, 30]);
  const { signals } = await simulate(maze, 4.3, { hand, device: 'ideal' });
  const [stone, ice] = [900, 3500].map(
    (from) => -mean(signals.contact_x_N.slice(from, from + 300)),
  );
  expect(stone).toBeCloseTo(0.7 * 0.3 * 2, 1);
  expect(ice).toBeLessThan(stone / 10);
});

test('it can be finished without the button, and the mud and the missed stars cost what they should', async () => {
  const rest = [
    [6.9, 10, -34],
    [7.5, 34, -34],
    [7.8, 34, -11],
    [8.1, 14, -11],
    [8.3, 14, 2],
    [8.6, 33, 2],
  ];
  const hand = through(...TO_MUD, ...rest);
  const { signals, results } = await simulate(maze, 9, { hand, params: { penalty: 10 } });
  expect(mean(signals.mud_x_N.slice(5900, 6600)) / (-8 * (0.0235 / 2))).toBeCloseTo(1, 1);
  expect(results).toEqual({
    time_s: expect.closeTo(8.2 + 30, 0),
    stars: 0,
    gameOver: 'You found the way out',
  });
});

test('the way down stays shut until the seesaw is loaded', async () => {
  const hand = through(
    ...TO_CRATE.slice(0, -1),
    [2, 20, 20.8],
    [2.6, -34, 20],
    [3, -34, -2],
    [3.5, -21.5, -11],
  );
  const { signals } = await simulate(maze, 4, { hand });
  expect(signals.ball_x_m.at(-1)).toBeLessThan(-0.025);
  expect(signals.ball_y_m.at(-1)).toBeGreaterThan(-0.004);
});

test('a crate that is flung past the tray comes back, for another try', async () => {
  const fling = [
    [2.3, 20, 14],
    [2.35, -20, 14],
    [2.6, -20, 20.8],
    [3, 20, 20.8],
    [4.8, 20, 14],
    [5.4, 6, 14],
  ];
  const { signals } = await simulate(maze, 6.2, { hand: through(...TO_CRATE, ...fling) });
  expect([signals.seesaw_rad[4800], signals.seesaw_rad[6100]].map(Math.sign)).toEqual([1, -1]);
});

test('a handle that starts at the goal feels nothing, and must come to the start', async () => {
  const hand = through(
    [0, 32.5, 1.7],
    [0.5, 32.5, 1.7],
    [1.5, -32, 32],
    [2, -32, 32],
    [2.5, -32, 0],
  );
  const engine = await openEngine(maze, { hand, plan: realHandle() });
  expect(strongest(record(engine, 2))).toBe(0);
  expect(engine.runner.results()).toEqual({ time_s: 0, stars: 0, gameOver: false });
  // The hand then forces its way through the floor, and the ball stays on it.
  expect(record(engine, 1).ball_y_m.at(-1)).toBeCloseTo(0.0282, 4);
  await engine.close();
});

test('the picture does not show how hard a wall is pressed', async () => {
  const pictures = [27, 23].map(async (y) => {
    const engine = await openEngine(maze, {
      hand: through([0, -32, 32], [0.3, -32, y]),
      device: 'ideal',
    });
    const force = record(engine, 0.5).contact_y_N.at(-1);
    const shown = JSON.stringify(readDrawing(engine.runner.snapshot()), (_, value) =>
      typeof value === 'number' ? value.toFixed(5) : value,
    );
    await engine.close();
    return { force, shown };
  });
  const [light, hard] = await Promise.all(pictures);
  expect(hard.force).toBeGreaterThan(4 * light.force);
  expect(hard.shown).toBe(light.shown);
});
