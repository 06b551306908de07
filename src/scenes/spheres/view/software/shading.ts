/** The light on a ball, worked out once for every point of its disc. */
import { MathUtils, Vector3 } from 'three';
import type { FINISHES } from '../balls.ts';

/** The table has this many rows and columns. */
export const SHADES = 256;

/** A gain of this leaves a colour as it is. */
export const FULL_GAIN = 128;

/** As the camera usually sees the room's: x is right, y is up, and z is towards the eye. */
const UP = new Vector3(0, 0.92, 0.39);
const LIGHTS = [
  { from: new Vector3(0.02, 0.88, 0.48).normalize(), strength: 0.7 },
  { from: new Vector3(-0.72, 0.17, 0.67).normalize(), strength: 0.27 },
].map((light) => ({ ...light, halfway: new Vector3(0, 0, 1).add(light.from).normalize() }));

/** From linear light to the screen's values. */
export function toScreen(light: number): number {
  return light ** (1 / 2.2);
}

/**
 * Four bytes for each point, row by row from the top: the gain of the ball's own colour, the white
 * of a highlight, the blue of the rim, and the normal's z times 255.
 */
export function shadingOf(finish: (typeof FINISHES)[keyof typeof FINISHES]): Uint8ClampedArray {
  const { shininess, specular, mirror } = finish;
  const table = new Uint8ClampedArray(4 * SHADES * SHADES);
  const normal = new Vector3();
  for (let at = 0; at < SHADES * SHADES; at++) {
    const x = (2 * (at % SHADES) + 1) / SHADES - 1;
    const y = 1 - (2 * Math.floor(at / SHADES) + 1) / SHADES;
    const { z } = normal.set(x, y, Math.sqrt(Math.max(0, 1 - x * x - y * y))).normalize();
    let [diffuse, shine] = [0.11 + 0.09 * normal.dot(UP), 0];
    for (const { from, halfway, strength } of LIGHTS) {
      const lit = strength * Math.max(0, normal.dot(from));
      diffuse += lit;
      // Blinn and Phong's highlight, which keeps its energy as it narrows.
      shine +=
        lit * specular * (shininess / 8 + 0.25) * Math.max(0, normal.dot(halfway)) ** shininess;
    }
    const sky = 2 * z * normal.dot(UP) - UP.z;
    const glow = 0.1 + 1.1 * MathUtils.smoothstep(sky, -0.05, 0.15) * (1 - 0.6 * sky);
    diffuse = MathUtils.lerp(diffuse, (diffuse + 1) * 0.6 * glow, mirror);
    table[4 * at] = FULL_GAIN * toScreen(diffuse);
    table[4 * at + 1] = 255 * shine ** 0.9;
    table[4 * at + 2] = 70 * (1 - z) ** 3;
    table[4 * at + 3] = 255 * z;
  }
  return table;
}
