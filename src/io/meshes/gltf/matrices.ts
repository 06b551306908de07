/** Transforms as glTF writes them: 4 × 4 matrices, column after column. */

export type Matrix = readonly number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** The transform that applies `inner`, and then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  return IDENTITY.map((_, at) => {
    const row = at % 4;
    let sum = 0;
    for (let step = 0; step < 4; step++) sum += outer[row + 4 * step] * inner[at - row + step];
    return sum;
  });
}

/** Scales, turns by a quaternion, and then moves. */
export function compose(
  [tx, ty, tz]: readonly number[] = [0, 0, 0],
  [x, y, z, w]: readonly number[] = [0, 0, 0, 1],
  [sx, sy, sz]: readonly number[] = [1, 1, 1],
): Matrix {
  // Dividing by the squared length keeps a rounded quaternion from scaling the model.
  const k = 2 / (x * x + y * y + z * z + w * w || 1);
  return [
    [sx * (1 - k * (y * y + z * z)), sx * k * (x * y + z * w), sx * k * (x * z - y * w), 0],
    [sy * k * (x * y - z * w), sy * (1 - k * (x * x + z * z)), sy * k * (y * z + x * w), 0],
    [sz * k * (x * z + y * w), sz * k * (y * z - x * w), sz * (1 - k * (x * x + y * y)), 0],
    [tx, ty, tz, 1],
  ].flat();
}

/** A transform with a negative determinant turns a triangle's front into its back. */
export function mirrors([a, b, c, , d, e, f, , g, h, i]: Matrix): boolean {
  return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) < 0;
}

/** Adds `weight` times the transformed `point` to `sum`. */
export function addTransformed(
  sum: Float64Array,
  matrix: Matrix,
  point: Float64Array,
  weight: number,
): void {
  for (let row = 0; row < 3; row++) {
    const turned = matrix[row] * point[0] + matrix[row + 4] * point[1] + matrix[row + 8] * point[2];
    sum[row] += weight * (turned + matrix[row + 12]);
  }
}
