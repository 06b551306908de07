import { expect, it } from 'vitest';
import { loadScene } from '../scenes/index.ts';
import { withLabels } from './param-labels.ts';
import { resolveParams } from './param-values.ts';
import { number } from './params.ts';

const range = { default: 1, min: 0, max: 2 };
const params = {
  blockMass: number(range),
  radius: number(range),
  track: number(range),
  dt: number({ ...range, label: 'Time step' }),
};

it.each([
  ['blockMass is 3; lower the blockMass.', 'Block mass is 3; lower the Block mass.'],
  ['dt is 3, but its width is 1', 'Time step is 3, but its width is 1'],
  ['with a radius of 1 m; lower radius', 'with a radius of 1 m; lower Radius'],
  ['track[0].radius is 3', 'Track[0].radius is 3'],
  ['radius is "blockMass \\" dt", not dt', 'Radius is "blockMass \\" dt", not Time step'],
  ['track.csv and my-track and étrack', 'track.csv and my-track and étrack'],
  ['constructor and toString', 'constructor and toString'],
])('words %j for the page', (message, shown) => {
  expect(withLabels(message, params)).toBe(shown);
});

it.each([
  ['spheres', { minMass: 9, maxMass: 2 }, /^Lightest is 9, but must be at most Heaviest, 2 kg/],
  ['spheres', { count: 9000, radius: 1.2 }, /^Count is 9000.* a radius of .* raise Box size$/],
  ['race', { trackScale: 0.001 }, /raise Track scale/],
])("leaves no code name in %s's refusal of %j", async (name, overrides, shown) => {
  const scene = await loadScene(name);
  const message = withLabels(scene.check(resolveParams(scene.params, overrides)), scene.params);
  expect(message).toMatch(shown);
  expect(message).not.toMatch(/[a-z][A-Z]/);
});
