/** Seeded masks and scans of circuits whose centre lines are known, with the flaws of real ones. */
import { Random } from '../../src/core/random.ts';

const [WIDTH, HEIGHT] = [400, 300];
const POINTS = 600;

class Sheet {
  width = WIDTH;
  height = HEIGHT;

  constructor(tone) {
    this.brightness = new Uint8Array(WIDTH * HEIGHT).fill(tone);
  }

  fill(left, top, right, bottom, tone, isIn = () => true) {
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(HEIGHT, bottom); y++) {
      for (let x = Math.max(0, Math.floor(left)); x < Math.min(WIDTH, right); x++) {
        if (isIn(x + 0.5, y + 0.5)) this.brightness[y * WIDTH + x] = tone;
      }
    }
  }

  dot({ x, y }, width, tone) {
    const r = width / 2;
    this.fill(x - r, y - r, x + r, y + r, tone, (u, v) => (u - x) ** 2 + (v - y) ** 2 < r * r);
  }

  line(from, to, width, tone) {
    const steps = Math.ceil(2 * Math.hypot(to.x - from.x, to.y - from.y));
    for (let step = 0; step <= steps; step++) {
      const mix = (key) => from[key] + ((to[key] - from[key]) * step) / steps;
      this.dot({ x: mix('x'), y: mix('y') }, width, tone);
    }
  }

  /** Cuts the sheet down to what is not black. It gives the corner that becomes the origin. */
  trim() {
    const drawn = [...this.brightness.keys()].filter((pixel) => this.brightness[pixel]);
    const columns = [...new Set(drawn.map((pixel) => pixel % WIDTH))];
    const [left, top] = [Math.min(...columns), Math.floor(drawn[0] / WIDTH)];
    this.width = Math.max(...columns) + 1 - left;
    this.height = Math.floor(drawn.at(-1) / WIDTH) + 1 - top;
    this.brightness = Uint8Array.from({ length: this.width * this.height }, (_, at) => {
      return this.brightness[
        (top + Math.floor(at / this.width)) * WIDTH + left + (at % this.width)
      ];
    });
    return { left, top };
  }
}

/** Clockwise in the picture. With a `waist`, its two sides come that close at the middle. */
function circuit(random, waist) {
  const waves = [2, 3].map((count) => [count, random.between(0, 0.07), random.between(0, 7)]);
  const [turn, flat] = [random.between(-0.2, 0.2), random.between(2, 3)];
  const points = Array.from({ length: POINTS }, (_, at) => {
    const angle = (2 * Math.PI * at) / POINTS;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const bulge = waves.reduce(
      (sum, [n, size, phase]) => sum + size * Math.sin(n * angle + phase),
      1,
    );
    const [x, y] =
      waist === undefined
        ? [135 * bulge * cos, 85 * bulge * sin]
        : [160 * cos, sin * (waist / 2 + 150 * Math.abs(cos) ** flat)];
    const [c, s] = [Math.cos(turn), Math.sin(turn)];
    return { x: WIDTH / 2 + c * x - s * y, y: HEIGHT / 2 + s * x + c * y };
  });
  /** The place `outward` pixels from the line, at a point's index. */
  const beside = (at, outward) => {
    const [from, here, to] = [-1, 0, 1].map((by) => points[(at + by + POINTS) % POINTS]);
    const scale = outward / Math.hypot(to.x - from.x, to.y - from.y);
    return { x: here.x + scale * (to.y - from.y), y: here.y - scale * (to.x - from.x) };
  };
  const length = points.reduce((sum, { x, y }, at) => {
    return sum + Math.hypot(x - points.at(at - 1).x, y - points.at(at - 1).y);
  }, 0);
  return { points, beside, length };
}

/** Each paints on a white road, `width` pixels wide. `pit` is the index beside the pit lane. */
const FLAWS = {
  'pit lane'({ sheet, beside, width, pit, random }) {
    const away = (random.bits() % 2 === 0 ? 1.7 : -1.7) * width;
    const lane = random.between(0.4, 0.65) * width;
    const place = (by) => beside(pit + by, away * Math.min(1, (50 - Math.abs(by)) / 22));
    for (let by = -50; by < 50; by++) sheet.line(place(by), place(by + 1), lane, 255);
  },
  'start line'({ sheet, beside, width, pit, random }) {
    sheet.line(
      beside(pit, -0.6 * width),
      beside(pit, 0.6 * width),
      random.between(2, 0.35 * width),
      0,
    );
  },
  'centre dashes'({ sheet, points }) {
    points.forEach((point, at) => at % 12 < 6 && sheet.dot(point, 2, 0));
  },
  numbers({ sheet, beside, width, random }) {
    for (let count = 0; count < 4; count++) {
      // A nought, and a one that runs into the edge.
      const at = 150 * count + 40 + (random.bits() % 40);
      sheet.dot(beside(at, 0), 0.6 * width, 0);
      sheet.dot(beside(at, 0), 0.6 * width - 4, 255);
      sheet.line(beside(at + 12, 0), beside(at + 12, 0.5 * width), 2, 0);
    }
  },
  text({ sheet, random }) {
    for (let letter = 0; letter < 7; letter++) {
      const [x, y] = [22 + 12 * letter, 17];
      sheet.fill(x, y, x + 8, y + 11, 255);
      sheet.fill(x + 2, y + 2, x + 6 + 2 * (random.bits() % 2), y + 9, 0);
    }
  },
  specks({ sheet, random }) {
    for (let speck = 0; speck < 200; speck++) {
      const place = { x: random.between(16, WIDTH - 16), y: random.between(16, HEIGHT - 16) };
      sheet.dot(place, random.between(1, 3), 255 * (speck % 2));
    }
  },
  frame({ sheet, random }) {
    const [inset, thickness] = [4 * (random.bits() % 2), 1 + (random.bits() % 8)];
    const isFrame = (x, y) => Math.min(x, y, WIDTH - x, HEIGHT - y) < inset + thickness;
    sheet.fill(inset, inset, WIDTH - inset, HEIGHT - inset, 255, isFrame);
  },
};

export const MASK_FLAWS = [...Object.keys(FLAWS), 'touching stretches', 'no margin'];

/** The image, with the centre line, length and width of its road in pixels. */
export function drawMask(seed, flaws) {
  const random = new Random(seed);
  const width = random.between(13, 19);
  const touches = flaws.includes('touching stretches');
  const shape = circuit(random, touches ? width * random.between(0.85, 1.05) : undefined);
  const sheet = new Sheet(0);
  shape.points.forEach((point, at) => sheet.line(shape.points.at(at - 1), point, width, 255));
  const pit = touches ? 0 : 150 + 300 * (random.bits() % 2) + (random.bits() % 30);
  for (const [name, paint] of Object.entries(FLAWS)) {
    if (flaws.includes(name)) paint({ ...shape, sheet, width, pit, random });
  }
  const { left, top } = flaws.includes('no margin') ? sheet.trim() : { left: 0, top: 0 };
  if (random.bits() % 2 === 0) sheet.brightness = sheet.brightness.map((tone) => 255 - tone);
  const points = shape.points.map(({ x, y }) => ({ x: x - left, y: y - top }));
  return { image: sheet, points, length: shape.length, width };
}

/** As ROS saves it: 254 on the road, black walls with `gaps` in each, and `around` elsewhere. */
export function drawScan(seed, { gaps, around }) {
  const random = new Random(seed);
  const width = random.between(22, 30);
  const { points, beside, length } = circuit(random);
  const sheet = new Sheet(around);
  for (const point of points) sheet.dot(point, width + 5, 0);
  for (const point of points) sheet.dot(point, width, 254);
  for (let gap = 0; gap < 2 * gaps; gap++) {
    const [at, side] = [random.bits() % POINTS, gap % 2 === 0 ? 1 : -1];
    sheet.line(beside(at, 0), beside(at, side * (width / 2 + 6)), random.between(2, 9), 254);
  }
  return { image: sheet, points, length, width };
}

/** How far the farthest of `traced` is from the drawn centre line, in pixels with y down. */
export function farthestFrom({ points }, traced) {
  const apart = (place) =>
    Math.min(...points.map(({ x, y }) => Math.hypot(x - place.x, y - place.y)));
  return Math.max(...traced.map(apart));
}
