/**
 * V8 makes garbage of each fraction that goes into or out of a call which it has not inlined. So the
 * tick's functions take and give such numbers in this one object, whose value must be read at once.
 */
class Scalar {
  value = NaN;
}

export type { Scalar };

const shared = new Scalar();

/** It is small enough to be inlined, except in a branch that is seldom taken. Make that a method. */
export function scalar(value: number): Scalar {
  shared.value = value;
  return shared;
}
