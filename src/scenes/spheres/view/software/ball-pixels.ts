/** Paints shaded balls and their shadows, pixel by pixel. Whatever is painted first stays in front. */
import { Vector3 } from 'three';
import { BAND } from '../balls.ts';
import { FULL_GAIN, SHADES } from './shading.ts';

/** What is left of a colour in the band. */
const BAND_GAIN = 0.8;
const SHADOW_OPACITY = 0.42;

/** A ball as it is seen. Lengths are in pixels, and colours run from 0 to 255. */
export class Disc {
  x = 0;
  y = 0;
  radius = 0;
  red = 0;
  green = 0;
  blue = 0;
  hasBand = true;
  /** At right angles to the band: x is right, y is up, and z is towards the eye. */
  readonly pole = new Vector3();
}

export class BallPixels {
  private readonly canvas = document.createElement('canvas');
  private image = new ImageData(1, 1);
  /** What has been painted on. */
  private box = { left: 0, top: 0, right: 0, bottom: 0 };

  begin(width: number, height: number): void {
    const { image, box } = this;
    if (image.width === width && image.height === height) {
      image.data.fill(0, 4 * width * box.top, 4 * width * box.bottom);
    } else {
      this.image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    this.box = { left: width, top: height, right: 0, bottom: 0 };
  }

  addBall(disc: Disc, shading: Uint8ClampedArray): void {
    const { x, y, radius, red, green, blue, hasBand, pole } = disc;
    const { data, width, height } = this.image;
    // The edge fades over one pixel.
    const outer = radius + 0.5;
    const solid = Math.max(0, radius - 0.5) ** 2;
    const toShade = SHADES / 2 / outer;
    const bandEdge = BAND * radius + 0.5;
    const bottom = Math.min(height, Math.round(y + outer));
    this.include(x, y, outer, outer);
    for (let row = Math.max(0, Math.round(y - outer)); row < bottom; row++) {
      const down = row + 0.5 - y;
      const half = Math.sqrt(outer * outer - down * down);
      const end = Math.min(width, Math.round(x + half));
      const shadeRow = SHADES * Math.min(SHADES - 1, ((down + outer) * toShade) | 0);
      for (let column = Math.max(0, Math.round(x - half)); column < end; column++) {
        const at = 4 * (row * width + column);
        const covered = data[at + 3];
        if (covered === 255) continue;
        const right = column + 0.5 - x;
        const shade = 4 * (shadeRow + Math.min(SHADES - 1, ((right + outer) * toShade) | 0));
        let gain = shading[shade] / FULL_GAIN;
        if (hasBand) {
          const near = (radius / 255) * shading[shade + 3];
          const inside = bandEdge - Math.abs(right * pole.x - down * pole.y + near * pole.z);
          if (inside > 0) gain *= 1 - (1 - BAND_GAIN) * Math.min(1, inside);
        }
        const squared = right * right + down * down;
        const added = (255 - covered) * (squared < solid ? 1 : outer - Math.sqrt(squared));
        const share = covered === 0 ? 1 : added / (covered + added);
        const shine = shading[shade + 1];
        const rim = shading[shade + 2];
        data[at] += share * (gain * red + shine + 0.35 * rim - data[at]);
        data[at + 1] += share * (gain * green + shine + 0.55 * rim - data[at + 1]);
        data[at + 2] += share * (gain * blue + shine + rim - data[at + 2]);
        data[at + 3] = covered + added;
      }
    }
  }

  /** A soft, dark ellipse, whose height is `flatness` times its width. */
  addShadow({ x, y, radius }: Disc, flatness: number): void {
    const { data, width, height } = this.image;
    const outer = 1.1 * radius;
    const reach = outer * flatness;
    const bottom = Math.min(height, Math.round(y + reach));
    this.include(x, y, outer, reach);
    for (let row = Math.max(0, Math.round(y - reach)); row < bottom; row++) {
      const left = 1 - ((row + 0.5 - y) / reach) ** 2;
      const half = outer * Math.sqrt(left);
      const end = Math.min(width, Math.round(x + half));
      for (let column = Math.max(0, Math.round(x - half)); column < end; column++) {
        const at = 4 * (row * width + column);
        const covered = data[at + 3];
        if (covered === 255) continue;
        const right = (column + 0.5 - x) / outer;
        const added = (255 - covered) * SHADOW_OPACITY * Math.min(1, 3 * (left - right * right));
        data[at + 3] = covered + added;
        if (covered === 0) continue;
        const kept = covered / (covered + added);
        data[at] *= kept;
        data[at + 1] *= kept;
        data[at + 2] *= kept;
      }
    }
  }

  /** @param ratio How many of its pixels make one unit of the pen. */
  drawOn(pen: CanvasRenderingContext2D, ratio: number): void {
    const { left, top, right, bottom } = this.box;
    if (right <= left || bottom <= top) return;
    const part = [left, top, right - left, bottom - top] as const;
    const [x, y, width, height] = part.map((pixels) => pixels / ratio);
    this.canvas.getContext('2d')?.putImageData(this.image, 0, 0, ...part);
    pen.drawImage(this.canvas, ...part, x, y, width, height);
  }

  /** With a clear pixel all round, since a picture that is enlarged takes a little from beyond. */
  private include(x: number, y: number, halfWidth: number, halfHeight: number): void {
    const { box, image } = this;
    box.left = Math.max(0, Math.min(box.left, Math.floor(x - halfWidth) - 1));
    box.top = Math.max(0, Math.min(box.top, Math.floor(y - halfHeight) - 1));
    box.right = Math.min(image.width, Math.max(box.right, Math.ceil(x + halfWidth) + 1));
    box.bottom = Math.min(image.height, Math.max(box.bottom, Math.ceil(y + halfHeight) + 1));
  }
}
