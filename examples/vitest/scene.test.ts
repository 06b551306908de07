import { simulate } from 'tactum/run';
import { expect, test } from 'vitest';
import scene from './scene.ts';

test('before the click, the button pushes back like a spring', async () => {
  const { columns } = await simulate(scene, {
    device: 'ideal', // The handle is exactly where `input` says.
    seconds: 1,
    params: { stiffness: 500 },
    input: () => ({ handle: 0.004 }),
  });
  expect(columns.handle_device_N.at(-1)).toBeCloseTo(-500 * 0.004);
});

test('a simulated hand on a simulated Hapkit clicks it once for each press', async () => {
  const { results } = await simulate(scene, {
    seconds: 3,
    input: (time) => ({ handle: 0.015 * Math.sin(2 * Math.PI * time) }),
  });
  expect(results.clicks).toBe(3);
});
