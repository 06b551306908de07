import { expect, it } from 'vitest';
import { withLabels } from './param-labels.ts';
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
