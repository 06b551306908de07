import { loadBox2D } from '../src/world2d/load.ts';

const box2d = await loadBox2D();

/** The JavaScript heap and buffers, and how much of Box2D's preallocated memory is taken. */
export function liveMegabytes(): number {
  if (!gc) throw new Error('run this with node --expose-gc');
  // Buffers are let go by one collection, and counted as gone by the next.
  gc();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  // A block this large fits only above all that is in use.
  const top = box2d._malloc(2 ** 20);
  box2d._free(top);
  return (heapUsed + external + top) / 2 ** 20;
}
