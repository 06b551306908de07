/** Reads an F1TENTH or ROS occupancy map: a YAML file that places an image of the walls. */
import { parseDocument } from 'yaml';
import { InputError, looseName, quote } from '../../../core/errors.ts';
import { readNumber, readParam } from '../../../core/param-values.ts';
import { toggle } from '../../../core/params.ts';
import { baseName, stemOf, type UserFile, type UserFiles } from '../../../core/user-files.ts';
import { bitmapOf, findRegions, resize, touchesEdge } from './bitmap.ts';
import { decodeImage, imageFormat } from './image.ts';
import type { Image } from './pixels.ts';
import type { Line } from './line.ts';
import { startAtLeast, traceRing, workingSize, type Ring } from './ring.ts';

const MAX_YAML_CHARACTERS = 16_384;

/** Only the largest enclosed regions are tried as the road. */
const MAX_CANDIDATES = 6;

const EXAMPLE = 'such as "image: map.png" and "resolution: 0.05"';

interface MapSettings {
  readonly image: string;
  /** m per pixel. */
  readonly resolution: number;
  /** Where the image's bottom left corner is, m, and how the image is turned about it, rad. */
  readonly origin: readonly number[];
  /** Whether black is free, and not white. */
  readonly negate: boolean;
  /** A pixel is free if it is less occupied than this. */
  readonly freeBelow: number;
}

export async function readMap(text: string, file: string, files: UserFiles): Promise<Line> {
  const settings = readSettings(text, file);
  const imageFile = findImage(settings.image, file, files);
  const image = await decodeImage(imageFile);
  const { ring, size } = findRoad(image, settings, imageFile.name);
  if (ring.forks) {
    files.warn(`${imageFile.name}: the road forks; the lap keeps to the way nearest the infield`);
  }
  const scale = (settings.resolution * image.width) / size.width;
  const [originX, originY, yaw] = settings.origin;
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  const placed = ring.points.map(({ x, y, left, right }) => ({
    x: originX + scale * (cos * x - sin * (y + size.height)),
    y: originY + scale * (sin * x + cos * (y + size.height)),
    left: left * scale,
    right: right * scale,
  }));
  // The car that made the map started at the world's origin.
  const points = startAtLeast(placed, ({ x, y }) => Math.hypot(x, y));
  const name = stemOf(file).replace(/(?<=.)[ _-]map$/i, '');
  return { format: 'map', file, name, points, hasWidths: true };
}

function findImage(path: string, file: string, { given, beside, warn }: UserFiles): UserFile {
  const named = beside(path) ?? beside(baseName(path));
  const images = given.filter((other) => imageFormat(other));
  if (named && (images.length === 0 || images.includes(named))) return named;
  if (images.length !== 1) {
    throw new InputError(
      `${file} needs its image ${quote(path)}, which is missing; ` +
        'keep the two in one folder, and in the page choose or drop both at once',
    );
  }
  warn(`${file} names the image ${quote(path)}, but is used with ${images[0].name}`);
  return images[0];
}

function parseYaml(text: string, file: string): object {
  if (text.length > MAX_YAML_CHARACTERS) {
    throw new InputError(
      `${file} is longer than the ${MAX_YAML_CHARACTERS} characters of a map's YAML`,
    );
  }
  // Every value stays text, for the reader of numbers that knows decimal commas.
  const document = parseDocument(text.replaceAll('\u00a0', ' '), {
    schema: 'failsafe',
    logLevel: 'silent',
  });
  const error = document.errors.at(0);
  if (error) {
    const [problem] = error.message.split(/ at line |\n/, 1);
    throw new InputError(`${file}, line ${error.linePos?.[0].line ?? 1}: not YAML: ${problem}`);
  }
  try {
    const root: unknown = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: 20 })));
    if (typeof root === 'object' && root !== null && !Array.isArray(root)) return root;
  } catch {
    // An alias that is unknown, used too often, or inside its own anchor.
  }
  throw new InputError(`${file} is not a map's YAML, which has lines ${EXAMPLE}`);
}

function readSettings(text: string, file: string): MapSettings {
  const entries = Object.entries(parseYaml(text, file)) as [string, unknown][];
  const get = (key: string, fallback?: unknown): unknown => {
    const found = entries.filter(([other]) => looseName(other) === looseName(key));
    if (found.length > 1) throw new InputError(`${file}: ${key} is there twice; keep one`);
    const value = found.at(0)?.[1] ?? fallback;
    if (value !== undefined) return value;
    throw new InputError(`${file} has no ${key}; a map's YAML has lines ${EXAMPLE}`);
  };
  const image = get('image');
  if (typeof image !== 'string' || image.trim() === '') {
    throw new InputError(`${file}: image is ${quote(image)}, but must be the name of a file`);
  }
  const origin = get('origin', [0, 0, 0]);
  if (!Array.isArray(origin) || origin.length < 2 || origin.length > 3) {
    throw new InputError(`${file}: origin is ${quote(origin)}, but must be [x, y, yaw]`);
  }
  const negate = `${file}: negate`;
  const pixel = { min: 0.0001, max: 100, unit: 'm per pixel' };
  const anywhere = { min: -1e7, max: 1e7 };
  return {
    image: image.trim(),
    resolution: readNumber(`${file}: resolution`, pixel, get('resolution')),
    origin: [0, 1, 2].map((at) => readNumber(`${file}: origin[${at}]`, anywhere, origin[at] ?? 0)),
    negate:
      readParam({ [negate]: toggle({ default: false }) }, negate, get('negate', 0))[1] === true,
    freeBelow: readNumber(`${file}: free_thresh`, { min: 0, max: 1 }, get('free_thresh', 0.196)),
  };
}

/** The road is the largest free region that walls enclose, and that runs round an infield. */
function findRoad(
  image: Image,
  { negate, freeBelow }: MapSettings,
  file: string,
): { ring: Ring; size: { width: number; height: number } } {
  const { brightness, alpha } = image;
  const isFree = (pixel: number): boolean =>
    (negate ? brightness[pixel] : 255 - brightness[pixel]) < 255 * freeBelow &&
    (!alpha || alpha[pixel] > 127);
  // Any wall in a block of pixels makes the block a wall, so that thin walls stay whole.
  const free = resize(bitmapOf(image, isFree), workingSize(image), 1);
  if (!free.cells.includes(0) || !free.cells.includes(1)) {
    throw new InputError(
      `${file} is blank: it has ${free.cells[0] ? 'no walls' : 'no free space'}; ` +
        'draw black walls on white, and check negate and free_thresh',
    );
  }
  const { labels, regions } = findRegions(free, 1);
  const enclosed = regions.filter((region) => !touchesEdge(region, free));
  for (const region of enclosed.slice(0, MAX_CANDIDATES)) {
    const ring = traceRing(free, labels, region, true);
    if (ring) return { ring, size: free };
  }
  throw new InputError(
    `${file} has no closed loop of road between two walls; ` +
      'close any gap in the walls, leave a margin round them, and check negate',
  );
}
