/** The labs on one axis: what a student is asked for, and the law that judges it. */
import { number, type NumberParam } from '../../core/params.ts';
import { TICK_S } from '../../core/time.ts';

export type Values = Readonly<Record<string, number>>;

/** The handle in one tick, in SI units. */
export interface State {
  readonly x: number;
  readonly v: number;
  /** Since it last passed `position` going right, and its speed then. */
  readonly sinceImpact: number;
  readonly impactSpeed: number;
}

export interface Assignment {
  readonly name: string;
  /** What to build, with its law. */
  readonly brief: string;
  /** The law's values. Where there is a built-in lab, the defaults are its own. */
  readonly params: Readonly<Record<string, NumberParam>>;
}

/** The code in which one starting file differs from another. */
export interface StarterParts {
  /** The function that makes its control, and what that is given. */
  readonly maker: string;
  readonly options: string;
  /** The scene's `start` method. */
  readonly start: string;
}

export interface Task extends Assignment {
  readonly law: (state: State, values: Values) => number;
  /** The values that place and shape its force at rest. A law of speed has none. */
  readonly shapedBy: readonly string[];
  /** Other forces that are right in this state. So is any force between them and the law. */
  alsoRight?(state: State, values: Values): number[];
  /** It fills the positions above `position`, and must never pull. */
  readonly isWall?: boolean;
  /** It rings after an impact. */
  readonly rings?: boolean;
}

export const value = (unit: string, usual: number, min: number, max: number): NumberParam =>
  number({ default: usual, min, max, unit });
const place = (usual: number): NumberParam => value('m', usual, -0.03, 0.03);

/** The most damping that an answer may give its wall, N·s/m. */
export const MAX_WALL_DAMPING = 10;

/** At rest, friction may hold up to this many times its sliding force. */
const MAX_STICTION = 5;

export function wallForce({ x, v }: State, { stiffness, position }: Values, damping = 0): number {
  return x > position ? Math.min(0, -stiffness * (x - position) - damping * v) : 0;
}

export function ringing({ sinceImpact: time, impactSpeed }: State, values: Values): number {
  const { tap, decayTime, frequency } = values;
  if (impactSpeed === 0) return 0;
  const wave = Math.exp(-time / decayTime) * Math.sin(2 * Math.PI * frequency * time);
  return -tap * impactSpeed * wave;
}

export function hill(offset: number, { width, force }: Values): number {
  return Math.abs(offset) < width / 2 ? force * Math.sin((2 * Math.PI * offset) / width) : 0;
}

export const AXIS_TASKS: readonly Task[] = [
  {
    name: 'spring',
    brief: 'Pull the handle back to rest: F = −stiffness · (x − position).',
    params: { stiffness: value('N/m', 100, 5, 5000), position: place(0) },
    law: ({ x }, { stiffness, position }) => -stiffness * (x - position),
    shapedBy: ['position'],
  },
  {
    name: 'wall',
    brief:
      'Build a wall: F = −stiffness · (x − position) where x is above position, and no force ' +
      `elsewhere. It may have up to ${MAX_WALL_DAMPING} N·s/m of damping inside, but never pulls.`,
    params: { stiffness: value('N/m', 1000, 20, 5000), position: place(0.015) },
    law: wallForce,
    shapedBy: ['position'],
    alsoRight: (state, values) => [wallForce(state, values, MAX_WALL_DAMPING)],
    isWall: true,
  },
  {
    name: 'damper',
    brief: 'Resist the motion in proportion to its speed: F = −damping · v.',
    params: { damping: value('N·s/m', 4, 0.5, 100) },
    law: ({ v }, { damping }) => -damping * v,
    shapedBy: [],
  },
  {
    name: 'friction',
    brief:
      'Resist the motion with the same force at any speed: F = −sliding · sign(v). It may stick ' +
      'harder at rest.',
    params: { sliding: value('N', 0.3, 0.05, 10) },
    law: ({ v }, { sliding }) => -sliding * Math.sign(v),
    shapedBy: [],
    alsoRight: ({ v }, { sliding }) =>
      v === 0 ? [-MAX_STICTION * sliding, MAX_STICTION * sliding] : [],
  },
  {
    name: 'hardSurface',
    brief:
      'Build a wall, F = −stiffness · (x − position) where x is above position, that rings once ' +
      'at each impact: add −tap · speed · e^(−t/decayTime) · sin(2π · frequency · t), with the ' +
      'speed at the impact, and t counted from it.',
    params: {
      stiffness: value('N/m', 400, 20, 5000),
      position: place(0.015),
      tap: value('N·s/m', 10, 2, 100),
      decayTime: value('s', 0.025, 0.005, 0.05),
      frequency: value('Hz', 60, 20, 150),
    },
    law: (state, values) => wallForce(state, values) + ringing(state, values),
    shapedBy: ['position'],
    // The ringing may be a tick ahead or behind, be kept from pulling, and end outside the wall.
    alsoRight: (state, values) =>
      [-TICK_S, TICK_S].flatMap((lead) => {
        const shifted = { ...state, sinceImpact: state.sinceImpact + lead };
        const force = wallForce(state, values) + ringing(shifted, values);
        return [force, state.x > values.position ? Math.min(0, force) : 0];
      }),
    isWall: true,
    rings: true,
  },
  {
    name: 'bumpAndValley',
    brief:
      'Put a bump at −position and a valley at +position. Within width/2 of the crest, ' +
      'F = force · sin(2π · (x + position) / width). The valley is its opposite.',
    params: {
      position: value('m', 0.02, 0.005, 0.03),
      width: value('m', 0.03, 0.01, 0.05),
      force: value('N', 0.8, 0.1, 10),
    },
    law: ({ x }, values) => hill(x + values.position, values) - hill(x - values.position, values),
    shapedBy: ['position', 'width'],
  },
  {
    name: 'texture',
    brief: 'Make a grating: F = force · sin(2π · x / wavelength).',
    params: { wavelength: value('m', 0.005, 0.002, 0.05), force: value('N', 0.3, 0.1, 10) },
    law: ({ x }, { wavelength, force }) => force * Math.sin((2 * Math.PI * x) / wavelength),
    shapedBy: ['wavelength'],
  },
];
