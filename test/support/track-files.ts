/** Track files of known shapes, and what a host would hand to a reader. */
import { encode } from 'fast-png';
import { matchName } from '../../src/core/errors.ts';
import { chooseBy } from '../../src/io/file-reading.ts';

/** `contents` maps names to text or bytes. Those named in `given` were picked; the rest lie beside. */
export function userFiles(contents, { given = Object.keys(contents), picks = [] } = {}) {
  const open = (name) => {
    const content = contents[name];
    return { name, bytes: typeof content === 'string' ? Buffer.from(content) : content };
  };
  const files = new Map(Object.keys(contents).map((name) => [name, open(name)]));
  const warnings = [];
  return {
    warnings,
    given: given.map((name) => files.get(name)),
    beside: (name) => files.get(matchName(name, [...files.keys()])),
    choose: chooseBy([...picks]),
    warn: (message) => warnings.push(message),
  };
}

/** An anticlockwise regular polygon as [x, y], and its perimeter. */
export function polygon(radius = 100, count = 40) {
  const points = Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / count;
    return [radius * Math.cos(angle), radius * Math.sin(angle)].map((m) => +m.toFixed(6) + 0);
  });
  return { points, length: 2 * count * radius * Math.sin(Math.PI / count) };
}

export function csv(rows, header = 'x_m,y_m') {
  return [header, ...rows.map((row) => row.join(',')), ''].join('\n');
}

export function circuits(...lines) {
  const features = lines.map(([Name, coordinates]) => {
    return { type: 'Feature', properties: { Name }, geometry: { type: 'LineString', coordinates } };
  });
  return JSON.stringify({ type: 'FeatureCollection', features });
}

/** A closed square of degrees, anticlockwise from its south-west corner. */
export function square(west, south, side = 0.01) {
  const [east, north] = [west + side, south + side];
  return [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
    [west, south],
  ];
}

/** Two straights of 120 pixels and two bends of radius 60, in an image of 320 by 200. */
export const STADIUM = {
  width: 320,
  height: 200,
  length: 240 + 120 * Math.PI,
  /** From the centre line, outward. The stadium is above the image's middle, so a flip shows. */
  offset: (x, y) => Math.hypot(Math.max(0, Math.abs(x - 160) - 60), y - 90) - 60,
};

/** `paint` gives a pixel's channels from its centre, measured in the stadium's pixels. */
export function raster(paint, width = STADIUM.width, height = STADIUM.height) {
  const at = (column, row) => {
    const [x, y] = [
      (STADIUM.width * (column + 0.5)) / width,
      (STADIUM.height * (row + 0.5)) / height,
    ];
    return paint(x, y, STADIUM.offset(x, y));
  };
  const channels = at(0, 0).length ?? 1;
  const data = new Uint8Array(width * height * channels);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const value = at(pixel % width, Math.floor(pixel / width));
    if (channels === 1) data[pixel] = value;
    else data.set(value, pixel * channels);
  }
  return { width, height, channels, data };
}

export function png(...args) {
  return encode(raster(...args));
}

/** The stadium's road is 24 pixels wide. */
export const onRoad = (offset) => Math.abs(offset) < 12;
export const whiteRoad = (x, y, offset) => (onRoad(offset) ? 255 : 0);
export const walls = (x, y, offset) => (Math.abs(Math.abs(offset) - 13) < 1 ? 0 : 255);

/** Sand, a red road with a dashed line, and a pond in the top left of the infield. */
export function scenery(x, y, offset) {
  if (Math.abs(offset) < 0.5 && x % 16 < 8) return [255, 255, 255];
  if (onRoad(offset)) return [150, 60, 50];
  if (Math.hypot(x - 110, y - 65) < 18) return [40, 110, 200];
  return [120 + x / 3, 90 + y / 2, 60];
}
