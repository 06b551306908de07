/** Rounds to so many significant digits, and never gives −0. */
export function significant(value: number, digits = 3): number {
  return Number(value.toPrecision(digits)) + 0;
}
