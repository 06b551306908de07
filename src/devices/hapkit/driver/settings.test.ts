import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../core/errors.ts';
import { decodeSettings, DEFAULT_SETTINGS, encodeSettings } from './settings.ts';

test('settings come back as they were written', () => {
  const steps = (min, max, per) => fc.integer({ min, max }).map((count) => count / per);
  const polarity = fc.constantFrom(1, -1);
  const text = fc.string({ unit: 'grapheme-composite', maxLength: 4 });
  const changes = fc.record({
    id: fc.stringMatching(/^[0-9a-f]{8}$/),
    name: text,
    role: text,
    calibrated: fc.boolean(),
    sensorPolarity: polarity,
    motorPolarity: polarity,
    railPolarity: polarity,
    vibration: fc.constantFrom('none', 'm2', 'd9-d10'),
    countsPerWrap: steps(256, 1024, 1),
    metresPerCount: steps(5000, 400_000, 1e9),
    deadBand: steps(0, 800, 1e3),
    railMin: steps(-1e7, 0, 1e6),
    linkDelay: steps(0, 1e6, 1e6),
  });
  fc.assert(
    fc.property(changes, (changed) => {
      const settings = { ...DEFAULT_SETTINGS, ...changed };
      expect(decodeSettings(encodeSettings(settings))).toEqual(settings);
    }),
    { seed: 1 },
  );
});

test.each([
  [{ id: 'abc' }, 'id is "abc", but must be eight hexadecimal digits'],
  [{ name: 'é'.repeat(13) }, 'at most 24 bytes'],
  [{ role: 'a\nb' }, 'control characters'],
  [{ motorPolarity: 0 }, 'motorPolarity is 0, but must be 1 or -1'],
  [{ vibration: 'D9' }, 'one of none, m2, d9-d10'],
  [{ metresPerCount: NaN }, 'metresPerCount is NaN'],
  [{ centre: 0.139 }, 'inside each end'],
  [{ range: 0.5, centre: 0.1 }, '16383 counts'],
  [{ deadBand: 0.81 }, 'a quarter of maxForce'],
  [{ railMin: 0.1 }, 'at least railMin'],
  [{ railMax: 0.1, positionSource: 'encoder' }, 'the rail uses the encoder'],
])('%o is refused', (changes, message) => {
  const encode = () => encodeSettings({ ...DEFAULT_SETTINGS, ...changes });
  expect(encode).toThrow(InputError);
  expect(encode).toThrow(message);
});
