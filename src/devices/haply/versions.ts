/** The Haply kits, and the ways in which units of one kit differ. */
import { InputError, matchName, quote, unknownName } from '../../core/errors.ts';
import { readNumber } from '../../core/param-values.ts';
import { Pantograph, type Linkage } from '../linkage/pantograph.ts';
import { describeLengths, readLengths } from '../linkage/settings.ts';
import { largestSquare, LEAST_TRAVEL, leversIn } from '../linkage/workspace.ts';

export const CW = 0;
export const CCW = 1;

export interface Joint {
  /** 1 or 2, for both its motor and its encoder. */
  readonly port: number;
  readonly motorDirection: number;
  readonly encoderDirection: number;
  readonly startDegrees: number;
  readonly countsPerTurn: number;
}

export interface HaplyModel extends Linkage {
  readonly label: string;
  readonly joints: readonly Joint[];
  /** The side of the square in which it is rated, and its centre's distance from the motors, m. */
  readonly travel: number;
  readonly centreDistance: number;
  /** How a person puts the arms at their start angles. */
  readonly startPose: string;
  /** Its longest lever, as a multiple of that of the kit's own arms. It is never below 1. */
  readonly leverage?: number;
}

function joint(port: number, direction: number, startDegrees: number, counts: number): Joint {
  const directions = { motorDirection: direction, encoderDirection: direction };
  return { port, ...directions, startDegrees, countsPerTurn: counts };
}

const SIZE_2DIY = { upperArm: 0.07, forearm: 0.09, travel: 0.08, centreDistance: 0.095 };
const FOLDED = 'Push the handle toward the motors, along the centre line, as far as it goes.';

export const HAPLY_VERSIONS: Readonly<Record<string, HaplyModel>> = {
  'haply-v3': {
    ...SIZE_2DIY,
    label: '2DIY version 3',
    base: 0.038,
    joints: [joint(2, CCW, 168, 4880), joint(1, CCW, 12, 4880)],
    startPose: FOLDED,
  },
  'haply-v3-stretched': {
    ...SIZE_2DIY,
    label: '2DIY version 3, started stretched',
    base: 0.038,
    joints: [joint(2, CCW, 97.3, 4880), joint(1, CCW, 82.7, 4880)],
    startPose: 'Pull the handle away from the motors, along the centre line, as far as it goes.',
  },
  'haply-v2': {
    ...SIZE_2DIY,
    label: '2DIY version 2',
    base: 0,
    joints: [joint(2, CCW, 241, 10752), joint(1, CW, -61, 10752)],
    startPose: FOLDED,
  },
  'haply-v1': {
    label: 'First kit',
    upperArm: 0.05,
    forearm: 0.07,
    base: 0.02,
    travel: 0.05,
    centreDistance: 0.075,
    joints: [joint(1, CW, 180, 13824), joint(2, CW, 0, 13824)],
    startPose: 'Turn the two driven arms outward, until they lie in one straight line.',
  },
};

export const HAPLY_CHANGES: Readonly<
  Record<string, { readonly label: string; readonly apply: (joint: Joint) => Partial<Joint> }>
> = {
  'swap-ports': { label: 'Ports swapped', apply: ({ port }) => ({ port: 3 - port }) },
  'reverse-motors': {
    label: 'Motors reversed',
    apply: ({ motorDirection }) => ({ motorDirection: 1 - motorDirection }),
  },
  'reverse-encoders': {
    label: 'Encoders reversed',
    apply: ({ encoderDirection }) => ({ encoderDirection: 1 - encoderDirection }),
  },
};

const COUNTS = { min: 1000, max: 100_000, integer: true };
const START = { min: -90, max: 270, unit: 'degrees' };
const VALUED = ['counts', 'lengths', 'start'];

/** Reads a version and its changes, such as `haply-v3,swap-ports,counts=5300/5219`. */
export function readHaplyModel(text: string): HaplyModel {
  const [version, ...changes] = text.split(',');
  let model = HAPLY_VERSIONS[known('Haply version', version, Object.keys(HAPLY_VERSIONS))];
  let { joints } = model;
  const seen = new Set<string>();
  for (const change of changes.filter((each) => each.trim() !== '')) {
    const [given, value] = change.split(/=(.*)/s) as [string, string?];
    const name = known('Haply option', given, [...Object.keys(HAPLY_CHANGES), ...VALUED]);
    if (seen.has(name)) throw new InputError(`the Haply option ${name} is given twice; keep one`);
    seen.add(name);
    if (name === 'counts') joints = withCounts(joints, value ?? '');
    else if (name === 'start') joints = withStart(joints, value ?? '');
    else if (name === 'lengths') model = withLengths(model, value ?? '');
    else if (value !== undefined) throw new InputError(`the Haply option ${name} takes no value`);
    else joints = joints.map((each) => ({ ...each, ...HAPLY_CHANGES[name].apply(each) }));
  }
  return seen.has('lengths') || seen.has('start')
    ? withOwnStartPose({ ...model, joints })
    : { ...model, joints };
}

function withLengths(kit: HaplyModel, text: string): HaplyModel {
  const linkage = readLengths('lengths', text);
  const own = { ...kit, ...linkage, ...largestSquare(linkage) };
  if (own.travel >= LEAST_TRAVEL) {
    return { ...own, leverage: Math.max(1, leversIn(own).ofJoint / leversIn(kit).ofJoint) };
  }
  throw new InputError(
    `a Haply with lengths of ${describeLengths(linkage)} mm has no room to work in. Check the ` +
      'order: driven arms, outer arms, distance between the pivots',
  );
}

function withStart(joints: readonly Joint[], text: string): Joint[] {
  const angles = text.split('/').map((each) => readNumber('start', START, each));
  if (angles.length !== joints.length) {
    throw new InputError(`start is ${quote(text)}, but must be two angles, as in 168/12`);
  }
  return joints.map((each, index) => ({ ...each, startDegrees: angles[index] }));
}

/** Other arms fold to other angles, so a person is told the angles themselves. */
function withOwnStartPose(model: HaplyModel): HaplyModel {
  const [first, second] = model.joints.map(({ startDegrees }) => startDegrees);
  if (!new Pantograph(model).pose([first, second])) {
    throw new InputError(
      `arms of ${describeLengths(model)} mm cannot take the start angles ${first}/${second}; give ` +
        'others, as in start=90/90',
    );
  }
  const lean = (degrees: number): string =>
    `${Number(Math.abs(degrees).toFixed(1))}° ${degrees < 0 ? 'inward' : 'outward'}`;
  const startPose =
    `Point the driven arms straight at you. Then turn the right one ${lean(first - 90)}, and the ` +
    `left one ${lean(90 - second)}.`;
  return { ...model, startPose };
}

function known(what: string, given: string, names: readonly string[]): string {
  const name = matchName(given, names);
  if (name === undefined) throw new InputError(unknownName(what, given, names));
  return name;
}

function withCounts(joints: readonly Joint[], text: string): Joint[] {
  const counts = text.split('/').map((each) => readNumber('counts', COUNTS, each));
  if (counts.length > joints.length) {
    throw new InputError(`counts is ${quote(text)}, but must be one number, or two as 5300/5219`);
  }
  return joints.map((each, index) => ({ ...each, countsPerTurn: counts.at(index) ?? counts[0] }));
}
