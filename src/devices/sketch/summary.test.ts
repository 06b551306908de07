import { expect, test } from 'vitest';
import { paddle, sketchPort } from '../../../test/support/library/sketch-port.ts';
import { openAnyBoard } from '../hapkit/open.ts';
import { examineAlone } from './tasks.ts';

async function examined(sketch) {
  const board = await openAnyBoard(sketchPort({ sketch }));
  const findings = examineAlone(board);
  const warnings = findings.filter(({ level }) => level === 'warning').map(({ id }) => id);
  return { board, warnings, text: findings.map(({ text }) => text).join('\n') };
}

test("a knob is described in its sketch's units", async () => {
  const { board, text, warnings } = await examined((library) => {
    const knob = library.Axis('knob', 0, 0);
    library.endless(knob, 4096, 0.02);
    library.motor(knob, 0.03);
    library.mechanics(knob, 2e-5, 1e-4);
    library.maxStiffness(knob, 0.01);
    return [knob];
  });
  expect(board.channels[0].spec.maxStiffness).toBeCloseTo(25);
  expect(text).toContain('One count is 0.00153 rad. Its inertia is 0.00002 kg·m²');
  expect(text).toContain('0.03 N·m, and 0.015 N·m for ever. Its walls may have 0.01 N·m/rad');
  expect(warnings).toEqual(['checks-left-out']);
});

test.each([
  [['heavy-handle', 'checks-left-out'], (library) => paddle(library, { mass: 15, force: 3 })],
  [['no-handle'], (library) => [library.Button('fire')]],
])('it warns of %s', async (ids, sketch) => {
  expect((await examined(sketch)).warnings).toEqual(ids);
});
