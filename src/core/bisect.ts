/** The last value found that `holds`, between one that does and a higher one that does not. */
export function bisect(
  [low, high]: readonly [number, number],
  holds: (value: number) => boolean,
  isNarrow: (low: number, high: number) => boolean,
  between = (low: number, high: number): number => (low + high) / 2,
): number {
  while (!isNarrow(low, high)) {
    const middle = between(low, high);
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}
