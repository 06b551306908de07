/**
 * The ticks at which to draw a line: those of the least and the most value in each of so many
 * stretches, so that no spike is lost. It looks from tick `from` up to `to`.
 */
export function extremes(
  values: ArrayLike<number>,
  stretches: number,
  [from, to]: readonly [number, number] = [0, Infinity],
): number[] {
  const end = Math.min(to, values.length);
  const stride = Math.ceil((end - from) / stretches);
  const ticks: number[] = [];
  for (let start = from; start < end; start += stride) {
    let [low, high] = [start, start];
    for (let tick = start + 1; tick < Math.min(start + stride, end); tick++) {
      if (values[tick] < values[low]) low = tick;
      if (values[tick] > values[high]) high = tick;
    }
    ticks.push(Math.min(low, high));
    if (low !== high) ticks.push(Math.max(low, high));
  }
  return ticks;
}
