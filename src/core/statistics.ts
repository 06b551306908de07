export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}

/** The x that brings rows · x nearest to `targets`. It holds NaNs if the rows do not settle it. */
export function leastSquares(rows: readonly number[][], targets: readonly number[]): number[] {
  const size = rows[0].length;
  const augmented = rows.map((row, at) => [...row, targets[at]]);
  const normal = Array.from({ length: size }, (_, i) =>
    augmented[0].map((_, j) => augmented.reduce((sum, row) => sum + row[i] * row[j], 0)),
  );
  // The normal equations are positive definite, so Gauss-Jordan needs no pivoting.
  for (let pivot = 0; pivot < size; pivot++) {
    for (let row = 0; row < size; row++) {
      const factor = row === pivot ? 0 : normal[row][pivot] / normal[pivot][pivot];
      normal[row] = normal[row].map((value, column) => value - factor * normal[pivot][column]);
    }
  }
  return normal.map((row, at) => row[size] / row[at]);
}
