/** Whenever the force that is rendered is not the one that was asked for, every output says so. */
import { describe, expect, test } from 'vitest';
import { History } from '../src/app/client/history.ts';
import { defineScene, linearAxis } from '../src/index.ts';
import { loadScene, SCENE_NAMES } from '../src/scenes/index.ts';
import { scratchCli } from './support/cli.ts';
import { openEngine, record, simulate } from './support/simulate.ts';

const { tactum, write, read } = scratchCli();

const sceneWith = (
  step,
  control = 'linearAxis({ travel: 0.06 })',
) => `import { defineScene, linearAxis, point } from 'tactum';
  export default defineScene({
    controls: { handle: ${control} },
    start: () => ({ step({ handle }) { ${step} } }),
  });`;

function sumOf(file, column) {
  const [heading, ...rows] = read(file)
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows.reduce((sum, row) => sum + Number(row[heading.indexOf(column)]), 0);
}

write('relay.ts', sceneWith('handle.push({ force: 2 * Math.sign(handle.velocity) });'));
write('long.ts', sceneWith('', 'linearAxis({ travel: 0.5 })'));

describe('`run`', () => {
  test.each([
    [
      'softened',
      'wall --set stiffness=6000',
      [
        /at 0 s: The handle's feel is softened: with 2 N·s\/m of damping its device holds \d+ N\/m, not 6000\./,
      ],
    ],
    [
      'guarded',
      'relay.ts',
      [
        /The handle oscillated, so the guard adds 10 N·s\/m of damping\./,
        /lets 50% of the force through/,
      ],
    ],
  ])('tells of a %s force in its results, CSV, recording and warnings', (way, args, warnings) => {
    const { status, stdout, stderr } = tactum(
      `run ${args} --seconds 2 --csv a.csv --record a.mcap --json`,
    );
    const results = JSON.parse(stdout);
    expect([status, results[`${way}Ticks`] > 1000]).toEqual([0, true]);
    expect(stderr.trim().split('\n')).toEqual(warnings.map((text) => expect.stringMatching(text)));
    tactum('replay a.mcap --csv b.csv');
    for (const each of ['clipped', 'softened', 'guarded']) {
      const ticks = results[`${each}Ticks`];
      expect([sumOf('a.csv', `is_${each}`), sumOf('b.csv', `is_${each}`)]).toEqual([ticks, ticks]);
    }
  });

  test('tells of a hot motor, whose limit counts as clipping', () => {
    const stylus = 'point({ dimensions: 3, travel: 0.06 })';
    write('hot.ts', sceneWith('handle.push({ force: { x: 3, y: 0, z: 0 } });', stylus));
    const { stdout, stderr } = tactum('run hot.ts --seconds 8 --csv hot.csv --json');
    expect(stderr).toMatch(/^tactum: warning: at [\d.]+ s: The stylus's motor is hot[^\n]*\n$/);
    expect(JSON.parse(stdout).clippedTicks).toBeGreaterThan(1000);
    expect(sumOf('hot.csv', 'is_hot')).toBeGreaterThan(JSON.parse(stdout).clippedTicks);
  });

  test.each([
    ['wall --set stiffness=4000 --set damping=3 --rig grip=relaxed', ''],
    ['long.ts', '"handle" has 500 mm of travel, and its device only 141 mm'],
    ['long.ts', 'warning: You can play, but you will not reach the ends'],
    ['long.ts --device ideal', ''],
    ['wall --rig usb=windows', '--rig usb does nothing for this device (Simulated Hapkit)'],
    ['wall --device emulated --rig usb=windows', ''],
    ['wall --device emulated --rig linkDelay=0.01', '--rig linkDelay does nothing'],
    ['wall --device ideal --rig grip=none', '--rig grip does nothing'],
    ['ball --rig handleMass=0.1 --rig linkDelay=0.002', '--rig handleMass does nothing'],
  ])('%s warns %j', (args, warning) => {
    const { stderr } = tactum(`run ${args} --seconds 0.05`);
    expect(stderr.split('\n').slice(0, -1)).toEqual(
      warning ? [expect.stringContaining(warning)] : [],
    );
  });
});

// These two let the hand press on several surfaces at once, whose sum is more than their devices hold.
const CORNERED = ['ball', 'spheres'];

test.each(SCENE_NAMES)('%s at its defaults is not guarded, nor softened', async (name) => {
  const { softenedTicks, guardedTicks } = await simulate(await loadScene(name), 4);
  expect(guardedTicks).toBe(0);
  expect(softenedTicks).toBeLessThanOrEqual(CORNERED.includes(name) ? 40 : 0);
});

test('the page says so while it lasts, and for long enough to be read', async () => {
  const engine = await openEngine(await loadScene('wall'), { params: { stiffness: 6000 } });
  const history = new History(engine.columns);
  const frame = () => {
    const rows = Object.values(record(engine, 0.5)).map((column) => column.at(-1));
    history.add({ rows, ticks: engine.ticks, clockMs: engine.ticks, motors: engine.rig.motors() });
    return history.altered.softened;
  };
  expect(frame()).toContain('not 6000');
  engine.post({ type: 'params', overrides: {} });
  expect(Array.from({ length: 5 }, frame).map(Boolean)).toEqual([true, true, true, true, false]);
});

test("a scene's own signal keeps its name", async () => {
  const scene = defineScene({
    controls: { handle: linearAxis({ travel: 0.06 }) },
    signals: { is_hot: {} },
    start: ({ signals }) => ({ step: () => (signals.is_hot = 7) }),
  });
  expect((await simulate(scene, 0.001)).signals).toMatchObject({ is_hot: [7], is_hot_: [0] });
});
