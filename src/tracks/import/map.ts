/** Reads an F1TENTH or ROS occupancy map: a YAML file that places an image of the walls. */
import { maths } from '../../core/maths/index.ts';
import { InputError, looseName, quote } from '../../core/errors.ts';
import { baseName, stemOf, type UserFile, type UserFiles } from '../../core/user-files.ts';
import { Field } from '../../io/field.ts';
import { decodeImage, imageFormat } from '../../io/images/image.ts';
import type { Line } from './line.ts';
import { startAtLeast } from './tracing/ring.ts';
import { findRoad, type Occupancy } from './tracing/walls.ts';

const MAX_YAML_CHARACTERS = 16_384;

const EXAMPLE = 'such as "image: map.png" and "resolution: 0.05"';

interface MapSettings extends Occupancy {
  readonly image: string;
  /** m per pixel. */
  readonly resolution: number;
  /** Where the image's bottom left corner is, m, and how the image is turned about it, rad. */
  readonly origin: readonly number[];
}

export async function readMap(text: string, file: string, files: UserFiles): Promise<Line> {
  const settings = readSettings(text, file);
  const imageFile = findImage(settings.image, file, files);
  const image = await decodeImage(imageFile);
  const { ring, size } = findRoad(image, settings, imageFile.name, files.warn);
  const scale = (settings.resolution * image.width) / size.width;
  const [originX, originY, yaw] = settings.origin;
  const [cos, sin] = [maths.cos(yaw), maths.sin(yaw)];
  const placed = ring.points.map(({ x, y, left, right }) => ({
    x: originX + scale * (cos * x - sin * (y + size.height)),
    y: originY + scale * (sin * x + cos * (y + size.height)),
    left: left * scale,
    right: right * scale,
  }));
  // The car that made the map started at the world's origin.
  const points = startAtLeast(placed, ({ x, y }) => maths.hypot(x, y));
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
    raw: find('mode')?.text(Infinity).toLowerCase() === 'raw',
    negate: find('negate')?.flag() ?? false,
    freeBelow: find('free_thresh')?.number({ min: 0, max: 1 }) ?? 0.196,
  };
}
