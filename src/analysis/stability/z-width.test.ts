import { describe, expect, test } from 'vitest';
import { dynamicsOf, HAPKIT } from '../../devices/hapkit/simulation/hapkit-model.ts';
import { stableStiffness } from '../../haptics/bounds.ts';
import { hostLoop } from '../../haptics/host-rendering.ts';
import { ringingStiffness } from '../../haptics/wall-theory.ts';
import { tryWall, WALL_LOOPS } from './wall-limit.ts';
import { recordTrial, zWidthColumns, zWidthGrid } from './z-width.ts';

const behind = (linkDelay, handle = {}) =>
  hostLoop(dynamicsOf({ ...HAPKIT.handle, ...handle }), linkDelay);

describe.each([
  ['a 2 ms link', behind(0.002)],
  ['a 20 ms link and no friction', behind(0.02, { friction: 0 })],
])('the map with %s', (_, loop) => {
  const { dampings, stiffnesses } = zWidthGrid(loop);
  let cells;
  const mapped = () =>
    (cells ??= [...zWidthColumns(loop)].flatMap((column, at) =>
      column.map((fault, row) => ({ stiffness: stiffnesses[row], damping: dampings[at], fault })),
    ));

  test('holds every wall that is 10% inside the closed form', () => {
    const under = mapped().filter((cell) => {
      const limits = [1, 1.1].map((times) => stableStiffness(loop, times * cell.damping));
      return cell.stiffness < 0.9 * Math.min(...limits);
    });
    expect(under.length).toBeGreaterThan(25);
    expect(under.filter(({ fault }) => fault)).toEqual([]);
  });

  test('holds none over 120% of the closed form with friction', () => {
    const over = mapped().filter((cell) => {
      return cell.stiffness > 1.2 * ringingStiffness(loop, cell.damping, 0.5);
    });
    expect(over.length).toBeGreaterThan(50);
    expect(over.filter(({ fault }) => !fault || /rest/.test(fault))).toEqual([]);
  });

  test("plays each cell's own verdict", () => {
    for (const { fault, ...wall } of mapped().filter((_, at) => at % 11 === 0)) {
      expect(recordTrial(loop, wall).fault).toBe(fault);
    }
  });
});

test('a soft, well-damped wall is sunk into as 1 − e^(−K·t/(b + B)), and holds', () => {
  const wall = { stiffness: 22, damping: 6 };
  expect(recordTrial(behind(0.002), wall).fault).toBeUndefined();
  const { fault, depths, energies } = recordTrial(behind(0.002, { friction: 0 }), wall);
  expect(fault).toBeUndefined();
  for (const ms of [300, 1000, 3000]) {
    expect(22 * depths[ms]).toBeCloseTo(1 - Math.exp((-22 * ms) / 6250), 1);
  }
  // The press does F²/K of work, and the wall takes all but the device's small share of it.
  expect(-22 * energies.at(-1)).toBeCloseTo(1 - 0.25 / 6.25 / 2, 1);
});

test('an unstable wall gives the handle more and more energy', () => {
  const { fault, energies } = recordTrial(behind(0.02), { stiffness: 300, damping: 0 });
  expect(fault).toBe('the handle left the wall');
  expect(energies[1000]).toBeGreaterThan(0);
  expect(energies[3000]).toBeGreaterThan(2 * energies[1000]);
});

test.each([
  ['creeps', {}, { stiffness: 22, damping: 6 }, undefined],
  ['is heavy', { mass: 2, friction: 0.02 }, { stiffness: 40, damping: 0 }, undefined],
  [
    'is in tar',
    { damping: 500 },
    { stiffness: 15, damping: 0 },
    'the handle was still coming to rest',
  ],
])('`tactum stability` does not call a handle that %s unstable', (_, handle, wall, verdict) => {
  expect(tryWall({ ...WALL_LOOPS.board, ...handle }, wall, 1)).toBe(verdict);
});
