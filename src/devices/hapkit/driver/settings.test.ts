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
    deadBand: steps(0, 1920, 1e3),
    forceLaw: fc.constantFrom('square', 'linear'),
    maxVibration: steps(0, 1000, 1e3),
    forceMeasured: fc.boolean(),
    motorMeasured: fc.boolean(),
    stiffnessLimits: fc
      .array(steps(0, 65_000, 1), { maxLength: 4 })
      .map((all) => all.map((stiffness, index) => ({ damping: 1.25 * index, stiffness }))),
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
  [{ deadBand: 1.93 }, '60% of maxForce'],
  [{ forceLaw: 'cubic' }, 'square or linear'],
  [{ maxVibration: 1.1 }, 'from 0 to 1'],
  [{ stiffnessLimits: [{ damping: 1, stiffness: 500 }] }, 'rise from 0'],
  [{ stiffnessLimits: [0, 2, 2].map((damping) => ({ damping, stiffness: 500 })) }, 'rise from 0'],
  [{ stiffnessLimits: [0, 1, 2, 3, 4].map((damping) => ({ damping, stiffness: 5 })) }, '4 points'],
  [{ stiffnessLimits: [{ damping: 0, stiffness: NaN }] }, 'up to 65000 N/m'],
  [{ railMin: 0.1 }, 'at least railMin'],
  [{ railMax: 0.1, positionSource: 'encoder' }, 'the rail uses the encoder'],
])('%o is refused', (changes, message) => {
  const encode = () => encodeSettings({ ...DEFAULT_SETTINGS, ...changes });
  expect(encode).toThrow(InputError);
  expect(encode).toThrow(message);
});
