import { expect, test } from 'vitest';
import { REAL_CLOCK, timeOn } from './link.ts';
import { WriteChain } from './write-chain.ts';

test('the real clock keeps the time of performance.now', () => {
  const before = performance.now();
  const times = [REAL_CLOCK.nowMs(), timeOn(REAL_CLOCK).value];
  const after = performance.now();
  for (const time of times) {
    expect(time).toBeGreaterThan(before - 0.1);
    expect(time).toBeLessThan(after + 0.1);
  }
});

test('a frame that is still being written keeps its bytes when the next is offered', async () => {
  const written = [];
  const write = async (bytes) => {
    await new Promise(setImmediate);
    written.push([...bytes]);
  };
  const chain = new WriteChain(write, () => expect.unreachable());
  const frame = new Uint8Array(4);
  for (const value of [1, 2, 3]) chain.offer(frame.fill(value), 2);
  await chain.done;
  chain.offer(frame.fill(4), 2);
  await chain.done;
  expect(written.flat()).toEqual([1, 1, 2, 2, 3, 3, 4, 4]);
});
