import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PARAMS } from '../../scenes/stack/declarations.ts';
import { formatAddress, readAddress } from './address.ts';
import { withChanges } from '../client/param-changes.ts';

it('reads back every address that it writes', async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
  const some = (fields) => fc.record(fields, { requiredKeys: [] });
  const addresses = fc.record({
    scene: fc.constant('stack'),
    overrides: some({
      gravity: between(0, 100),
      blind: fc.boolean(),
      environment: fc.constantFrom('moon', 'underwater'),
      blocks: fc.array(fc.record({ x: between(-1, 1), y: between(1, 9) }), { maxLength: 1 }),
    }),
    rig: some({ gain: between(0, 2), grip: fc.constantFrom('none', 'relaxed') }),
    seed: fc.option(fc.nat(), { nil: undefined }),
  });
  const property = fc.asyncProperty(addresses, async (address) => {
    expect(await readAddress(formatAddress(address))).toMatchObject({ address, problems: [] });
  });
  await fc.assert(property, { seed: 1 });
});

it('names each wrong setting, and keeps the rest', async () => {
  const { address, problems } = await readAddress(
    '?scene=Stack&gravty=3&friction=99&blockMass=2,5&rig.gain=0.5&utm_source=mail',
  );
  expect(address).toMatchObject({ overrides: { blockMass: 2.5 }, rig: { gain: 0.5 } });
  expect(problems).toEqual([
    expect.stringContaining('did you mean "gravity"'),
    expect.stringContaining('friction is 99'),
  ]);
});

it('falls back to the first scene for an unknown one', async () => {
  const { address, problems } = await readAddress('?scene=wal');
  expect(address.scene).toBe('stack');
  expect(problems).toEqual([expect.stringContaining('did you mean "wall"')]);
});

it('lets a preset win over an earlier slider, and forgets values that are the default', () => {
  const moon = withChanges(PARAMS, { gravity: 3, friction: 1 }, { environment: 'moon' });
  expect(moon).toEqual({ friction: 1, environment: 'moon' });
  expect(withChanges(PARAMS, moon, { gravity: 9.8 })).toMatchObject({ gravity: 9.8 });
  expect(withChanges(PARAMS, moon, { environment: 'earth', friction: undefined })).toEqual({});
});
