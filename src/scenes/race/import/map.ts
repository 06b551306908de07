/** Reads an F1TENTH or ROS occupancy map: a YAML file that places an image of the walls. */
import { InputError, looseName, quote } from '../../../core/errors.ts';
import { baseName, stemOf, type UserFile, type UserFiles } from '../../../core/user-files.ts';
import { Field } from '../../../io/field.ts';
import { bitmapOf, findRegions, resize, touchesEdge } from '../track/bitmap.ts';
import { decodeImage, imageFormat } from './images/image.ts';
import type { Image } from './images/pixels.ts';
import type { Line } from './line.ts';
import { startAtLeast, traceRing, workingSize, type Ring } from './tracing/ring.ts';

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

function readSettings(text: string, file: string): MapSettings {
  if (text.length > MAX_YAML_CHARACTERS) {
    throw new InputError(
      `${file} is longer than the ${MAX_YAML_CHARACTERS} characters of a map's YAML`,
    );
  }
  const root = Field.parse(text, file, { allowTags: true });
  const entries = root.hasKeys ? root.entries() : [];
  const find = (key: string): Field | undefined =>
    entries.find(([other]) => looseName(other) === looseName(key))?.[1];
  const need = (key: string): Field => {
    const field = find(key);
    if (field) return field;
    throw new InputError(`${file} has no ${key}, so it is not a map's YAML, with lines ${EXAMPLE}`);
  };
  const origin = find('origin')?.list(2, 3);
  return {
    resolution: need('resolution').number({ min: 0.0001, max: 100, unit: 'm per pixel' }),
    image: need('image').text(Infinity, 'the name of a file'),
    origin: [0, 1, 2].map((at) => origin?.at(at)?.number({ min: -1e7, max: 1e7 }) ?? 0),
    negate: find('negate')?.flag() ?? false,
    freeBelow: find('free_thresh')?.number({ min: 0, max: 1 }) ?? 0.196,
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
