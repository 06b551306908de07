import { readAsset } from '../core/assets.ts';
import { baseName } from '../core/user-files.ts';
import type { Texture } from './material.ts';
import { Settings } from './settings.ts';

export interface ImageRelief {
  /** Of one copy of the picture on the surface, m. It repeats. */
  readonly width: number;
  /** How far white stands above black, m. */
  readonly relief: number;
}

/**
 * A texture from a PNG, JPEG or PGM file beside the scene. Call it in `load`. Each part of a surface
 * gets the picture as it is cast along the nearest of the shape's three axes.
 */
export async function imageTexture(asset: URL | string, options: ImageRelief): Promise<Texture> {
  const settings = new Settings('imageTexture', options, ['width', 'relief']);
  const [span, relief] = [settings.positive('width'), settings.positive('relief')];
  const name = String(asset).startsWith('data:') ? 'the picture' : baseName(String(asset));
  const { decodeImage } = await import('../io/images/image.ts');
  const { width, height, brightness } = await decodeImage({ name, bytes: await readAsset(asset) });
  const pixelsAMetre = width / span;
  return ({ x, y, z }, normal) => {
    const upward = Math.abs(normal.y);
    const isTop = upward >= Math.abs(normal.x) && upward >= Math.abs(normal.z);
    const isSide = !isTop && Math.abs(normal.x) > Math.abs(normal.z);
    // The picture's middle lies on the axis, and its rows run downward.
    const across = pixelsAMetre * (isSide ? -z : x) + (width - 1) / 2;
    const down = pixelsAMetre * (isTop ? z : -y) + (height - 1) / 2;
    const column = Math.floor(across);
    const row = Math.floor(down);
    let sum = 0;
    for (let corner = 0; corner < 4; corner++) {
      const right = column + (corner & 1);
      const below = row + (corner >> 1);
      const weight = (1 - Math.abs(across - right)) * (1 - Math.abs(down - below));
      sum += weight * brightness[wrap(below, height) * width + wrap(right, width)];
    }
    return (relief * sum) / 255;
  };
}

function wrap(index: number, count: number): number {
  return index - count * Math.floor(index / count);
}
