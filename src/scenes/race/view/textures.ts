/** Small pictures that are painted once: the ground's tiles, and the crowns of trees. */
import { drawDisc, hasGraphicsCard } from '../../../view.ts';

/** Colours of one landscape. A crown's are its shade, its body and its light. */
export interface Landscape {
  readonly grass: string;
  readonly verge: string;
  readonly sand: string;
  readonly kerb: string;
  readonly crowns: readonly (readonly [string, string, string])[];
}

const OAK = ['#1d4a2c', '#2e6b38', '#58963f'] as const;
const LIME = ['#2f5e26', '#4c8a2f', '#8aba48'] as const;
const PINE = ['#143a30', '#1f5540', '#3a7a55'] as const;
const BLOSSOM = ['#a8577c', '#e08fb0', '#fbd3e0'] as const;
const AMBER = ['#8a4618', '#cf7a22', '#f2b544'] as const;
const RUST = ['#6e2a1a', '#ad4524', '#e0793a'] as const;

const MEADOW = { grass: '#4f9143', verge: '#69a850', sand: '#d8c391', kerb: '#e0393e' };
const LANDSCAPES: Readonly<Record<string, Landscape | undefined>> = {
  Orchard: { ...MEADOW, grass: '#5d9c48', kerb: '#2f6fd6', crowns: [BLOSSOM, LIME, BLOSSOM] },
  Ridge: { ...MEADOW, grass: '#85903f', verge: '#9aa44e', crowns: [AMBER, RUST, PINE] },
  Knot: { ...MEADOW, grass: '#37795a', verge: '#4b9168', kerb: '#f0a81e', crowns: [PINE, OAK] },
};

export function landscapeOf(name: string): Landscape {
  const own = Object.hasOwn(LANDSCAPES, name) ? LANDSCAPES[name] : undefined;
  return own ?? { ...MEADOW, crowns: [OAK, LIME, PINE] };
}

export const TARMAC = '#41454e';
export const PAINT = '#eef0ee';
export const SHADOW = 'rgba(8, 20, 18, 0.32)';

/** Numbers from 0 to 1 that are the same at every visit, so that the scenery stays put. */
export function scatter(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

function paint(side: number, draw: (pen: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const pen = canvas.getContext('2d');
  if (pen) draw(pen);
  return canvas;
}

const TILE_PX = 512;

/** The stripes of mown grass: their turn in degrees, and how far apart they are, m. */
export const MOWING = { degrees: 32, spacing: 20, colour: 'rgba(255, 255, 190, 0.055)' };

/**
 * A speckled tile that covers `metres`, with two mown stripes if it is grass. With no graphics card
 * it is only the colour, since a turned tile would take most of the frame.
 */
export function groundTile(
  pen: CanvasRenderingContext2D,
  colour: string,
  metres: number,
  mown: boolean,
): CanvasPattern | string {
  if (!hasGraphicsCard()) return colour;
  const random = scatter(7);
  const tile = paint(TILE_PX, (tilePen) => {
    tilePen.fillStyle = colour;
    tilePen.fillRect(0, 0, TILE_PX, TILE_PX);
    tilePen.fillStyle = MOWING.colour;
    if (mown) for (const at of [0, 0.5]) tilePen.fillRect(at * TILE_PX, 0, TILE_PX / 4, TILE_PX);
    for (let speck = 0; speck < 9000; speck++) {
      const tone = speck % 2 === 0 ? '255, 255, 235' : '0, 12, 8';
      const size = 1 + random() * (mown ? 2.2 : 1.6);
      tilePen.fillStyle = `rgba(${tone}, ${0.02 + 0.06 * random()})`;
      tilePen.fillRect(random() * TILE_PX, random() * TILE_PX, size, size);
    }
  });
  const pattern = pen.createPattern(tile, 'repeat');
  pattern?.setTransform(new DOMMatrix().rotate(mown ? MOWING.degrees : 0).scale(metres / TILE_PX));
  return pattern ?? colour;
}

const CROWN_PX = 192;

/** A tree from above, with its shadow. The crown's radius is a third of the picture's side. */
export function crownSprite(colours: readonly string[], seed: number): HTMLCanvasElement {
  const random = scatter(seed);
  const blobs = (count: number, spread: number, size: number): number[][] =>
    Array.from({ length: count }, (_, at) => {
      const [angle, away] = [2.4 * at + random(), spread * Math.sqrt((at + 0.5) / count)];
      return [away * Math.cos(angle), away * Math.sin(angle), size * (0.75 + 0.5 * random())];
    });
  return paint(CROWN_PX, (pen) => {
    pen.translate(CROWN_PX / 2, CROWN_PX / 2);
    pen.scale(CROWN_PX / 3, CROWN_PX / 3);
    const outline = blobs(22, 0.72, 0.3);
    pen.beginPath();
    for (const [x, y, radius] of outline) {
      pen.moveTo(x + 0.35, y - 0.35);
      pen.arc(x + 0.35, y - 0.35, radius, 0, 2 * Math.PI);
    }
    pen.fillStyle = SHADOW;
    pen.fill();
    [outline, blobs(24, 0.66, 0.22), blobs(20, 0.52, 0.11)].forEach((layer, height) => {
      for (const [x, y, radius] of layer) {
        drawDisc(pen, { x: x - 0.09 * height, y: y + 0.09 * height }, radius, colours[height]);
      }
    });
  });
}
