import { expect, test } from 'vitest';
import { Governor } from './governor.ts';

/** A computer whose frames take `costMs` at each detail, on a display of 60 Hz. */
class Computer {
  readonly governor = new Governor();
  private nowMs = 0;
  private lateTicks = 0;

  run(seconds: number, costMs: (detail: number) => number, losesTicks = false) {
    const { governor } = this;
    const seen = { pictures: 0, changes: 0 };
    for (const endMs = this.nowMs + 1000 * seconds; this.nowMs < endMs;) {
      const before = governor.detail;
      const isDrawn = governor.admit(this.nowMs, (this.lateTicks += Number(losesTicks)));
      this.nowMs += Math.max(1000 / 60, isDrawn ? costMs(governor.detail) : 0);
      seen.pictures += Number(isDrawn);
      seen.changes += Number(governor.detail !== before);
    }
    return { ...seen, detail: governor.detail };
  }
}

const quick = (): number => 5;
const byPixels = (fullMs: number) => (detail: number) => fullMs * detail ** 2;

test('a quick computer keeps every frame and pixel, through a stall that loses ticks', () => {
  const computer = new Computer();
  computer.run(2, quick);
  computer.run(0.001, () => 3000, true);
  expect(computer.run(9.99, quick)).toEqual({ pictures: 600, changes: 0, detail: 1 });
});

test('slow frames lower the detail only as far as they must, and it comes back', () => {
  const computer = new Computer();
  expect(computer.run(3, byPixels(45)).detail).toBe(0.64);
  expect(computer.run(20, quick).detail).toBe(1);
  expect(computer.run(10, byPixels(600)).detail).toBe(0.5);
  expect(computer.run(60, byPixels(600)).changes).toBe(0);
});

test('a step up that keeps failing is tried ever more rarely', () => {
  const computer = new Computer();
  computer.run(90, byPixels(28));
  // Each try is a step up and a step down, and they are over three minutes apart.
  expect(computer.run(600, byPixels(28)).changes).toBeLessThanOrEqual(6);
});

test('frames that fewer pixels do not speed up get all their pixels back', () => {
  const computer = new Computer();
  computer.run(5, () => 1000 / 30);
  expect(computer.run(60, () => 1000 / 30)).toMatchObject({ changes: 0, detail: 1 });
});

test('while the force loop loses ticks, it has half the pictures and the least detail', () => {
  const computer = new Computer();
  computer.run(5, quick, true);
  const sparing = computer.run(10, quick, true);
  expect([Math.round(sparing.pictures / 10), sparing.detail]).toEqual([30, 0.5]);
  computer.run(20, quick);
  const after = computer.run(10, quick);
  expect([Math.round(after.pictures / 10), after.detail]).toEqual([60, 1]);
});
