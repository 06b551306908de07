/** Reads a road from a mask: an image in which the road differs in opacity or in brightness. */
import { distance, lengthOf, medianWidth, roundFigure, USUAL_WIDTH_M } from '../../track-shape.ts';
import type { Bitmap, Size } from '../../bitmap.ts';
import type { TrackPoint } from '../../track-data.ts';
import type { Image } from '../../../io/images/pixels.ts';
import { findLap, isRoadlike, THINNEST_ROAD_PIXELS, type Lap } from './lap.ts';
import { repairsOf, startAtLeast, workingSize, type Ring } from './ring.ts';
import { readingsOf, type Reading } from './tones.ts';

/** The user is told of a lap that holds less than this share of the road. */
const WHOLE_COVER = 0.9;

const IF_A_MAP = 'If these are the walls of a map, add its YAML file';

const PROBLEMS = {
  blank: 'is blank: every pixel is the same; draw the road in white on black, or opaque on clear',
  shaded:
    'has many shades, so it is a picture and not a mask; ' +
    'add its mask, with "mask" in the name: a white road on black',
  noisy: 'is too speckled to trace; draw the road and the ground in two plain tones',
  thin: `has lines too thin for a road, which needs ${THINNEST_ROAD_PIXELS} pixels; fill the road in. ${IF_A_MAP}`,
  open: 'has no closed loop of road; draw one that runs all the way round an infield, with no gap',
  tangled:
    'has more than one loop, or a road that crosses itself; ' +
    `leave one plain loop, filled in from edge to edge, or give the centre line as CSV. ${IF_A_MAP}`,
};

export interface MaskTrack {
  /** In m from the image's bottom left corner. */
  readonly points: TrackPoint[];
  /** Of the whole image, m. */
  readonly size: Size;
}

/** A mask without a lap. */
export interface MaskProblem {
  readonly problem: string;
  /** Its road, if it has one. */
  readonly road?: Bitmap;
}

/** `shape` is the picture that the mask is stretched over. The road is made the usual width. */
export function readMask(
  image: Image,
  file: string,
  shape: Size,
  warn: (message: string) => void,
): MaskTrack | MaskProblem {
  const size = workingSize(shape, image.width * image.height);
  const failures: { cause: keyof typeof PROBLEMS; road?: Bitmap }[] = [];
  for (const values of [image.alpha, image.brightness]) {
    const readings = values ? readingsOf(image, values, size) : 'blank';
    if (readings === 'shaded' || readings === 'noisy') failures.push({ cause: readings });
    if (typeof readings === 'string') continue;
    let found: { lap: Lap; kind: Reading['kind'] } | undefined;
    for (const { road, kind } of readings) {
      const lap = findLap(road);
      if (typeof lap === 'string') {
        if (kind !== 'swapped') failures.push({ cause: lap, road });
        // Inside a frame there is a whole drawing, so the frame is not the road.
        if (kind === 'framed' && lap !== 'open') break;
      } else if (isRoadlike(lap)) {
        found = { lap, kind };
        break;
      } else if (kind === readings[0].kind) found = { lap, kind };
    }
    if (!found) continue;
    const repairs = repairsOfMask(found.lap, found.kind, image.width / size.width);
    if (repairs.length > 0) warn(`${file}: ${repairs.join('; ')}`);
    return inMetres(found.lap, size, file, warn);
  }
  const { cause, road } = failures.at(0) ?? { cause: 'blank' };
  return { problem: `${file} ${PROBLEMS[cause]}`, road: cause === 'thin' ? undefined : road };
}

function repairsOfMask(lap: Lap, kind: Reading['kind'], scale: number): string[] {
  const { filled, strays, cover } = lap;
  const ofRing = repairsOf(lap, scale);
  return [
    kind === 'framed' ? 'the frame was ignored' : '',
    filled ? 'marks and gaps in the road were filled in' : '',
    strays === 1 ? 'one shape off the road was ignored' : '',
    strays > 1 ? `${strays} shapes off the road were ignored` : '',
    ...ofRing,
    ofRing.length === 0 && cover < WHOLE_COVER
      ? `${Math.round(100 * (1 - cover))}% of the road is not on the lap, and was left out`
      : '',
  ].filter(Boolean);
}

function inMetres(
  ring: Ring,
  size: Size,
  file: string,
  warn: (message: string) => void,
): MaskTrack {
  const scale = USUAL_WIDTH_M / medianWidth(ring.points);
  const points = ring.points.map(({ x, y, left, right }) => {
    return { x: x * scale, y: (y + size.height) * scale, left: left * scale, right: right * scale };
  });
  warn(
    `${file} has no scale, so its road is made ${USUAL_WIDTH_M} m wide and its lap ` +
      `${roundFigure(lengthOf(points))} m; trackScale changes that`,
  );
  // The straightest stretch is the one whose ends are farthest apart.
  const reach = Math.ceil(points.length / 16);
  const near = (at: number): TrackPoint => points[(at + points.length) % points.length];
  return {
    points: startAtLeast(points, (_, at) => -distance(near(at - reach), near(at + reach))),
    size: { width: size.width * scale, height: size.height * scale },
  };
}
