import { expect, test } from 'vitest';
import { scratchCli } from '../support/cli.ts';

const { run, write } = scratchCli();

// After a stall the force ramps in again, so a busy computer would change the numbers.
test('tactum run --realtime takes its time, and gives the numbers of virtual time', () => {
  write('hand.csv', 'time_s,handle_m\n0,0\n1.5,0.03\n');
  const startMs = performance.now();
  const paced = run('wall --input hand.csv --realtime');
  expect(performance.now() - startMs).toBeGreaterThan(1500);
  const plain = run('wall --input hand.csv');
  expect(paced.text).toBe(plain.text);
  expect(paced.json).toEqual({ ...plain.json, lateTicks: expect.any(Number) });
});
