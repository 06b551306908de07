import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from './layout.ts';

const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 1e-6 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 1e-6;

const side = (min) => fc.oneof(fc.integer({ min, max: 700 }), fc.integer({ min, max: 3840 }));
const pictures = fc.record({
  width: side(360),
  height: side(240),
  pads: fc.boolean(),
  buttons: fc.constantFrom(0, 2, 3),
  map: fc.boolean(),
});
const RUNS = {
  seed: 1,
  numRuns: 1500,
  examples: [[{ width: 360, height: 300, pads: true, buttons: 3, map: true }]],
};

test('in any picture, nothing covers anything else, the car or the top of the picture', () => {
  const isTidy = (needs) => {
    const { steering, pedals, buttons, dashboard, minimap, lights, carRow, clear } = layOut(needs);
    const fixed = [steering, pedals, buttons, dashboard, minimap].filter(Boolean);
    const car = { x: needs.width / 2 - 30, y: carRow - 20, width: 60, height: 40 };
    // A phone with a panel open is shorter still, and then only the controls must keep clear.
    const boxes = [...fixed, ...(needs.height >= 300 ? [lights] : []), car];
    if (needs.height >= 300) expect([!dashboard, !buttons]).toEqual([false, needs.buttons === 0]);
    expect(
      boxes.filter((box) => boxes.some((other) => other !== box && overlap(box, other))),
    ).toEqual([]);
    expect(fixed.filter((box) => clear.some((free) => overlap(box, free)))).toEqual([]);
    const isOutside = ({ x, y, width, height }) =>
      x < 0 || y < 100 || x + width > needs.width || y + height > needs.height;
    expect(boxes.filter(isOutside)).toEqual([]);
  };
  fc.assert(fc.property(pictures, isTidy), RUNS);
});

test('the pads are large, and in the bottom corners', () => {
  const suitsThumbs = ({ width, height }) => {
    const { steering, pedals } = layOut({ width, height, pads: true, buttons: 3, map: true });
    for (const pad of [steering, pedals]) {
      expect(pad.width >= 160 && pad.height >= (height >= 300 ? 80 : 72)).toBe(true);
      expect(height - pad.y - pad.height).toBeLessThan(17);
    }
    expect(Math.max(steering.x, width - pedals.x - pedals.width)).toBeLessThan(17);
  };
  fc.assert(fc.property(pictures, suitsThumbs), { ...RUNS, numRuns: 300 });
});
