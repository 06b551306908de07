/** Other laws that students write by mistake. Each sentence is true of any force of that shape. */
import type { Finding } from './findings.ts';
import type { Shape } from './fit.ts';
import { hill, wallForce } from './tasks.ts';

/** A shape, which may be stronger or weaker but not reversed, and what to say of it. */
export type Lookalike = readonly [Shape, sentence: string, mistake?: Finding['mistake']];

const eitherSign = ([shape, ...said]: Lookalike): Lookalike[] => [
  [shape, ...said],
  [(state, values) => -shape(state, values), ...said],
];

const CONSTANT = eitherSign([() => 1, 'the force is the same whatever the handle does']);

const SPRING: Lookalike[] = [
  ...CONSTANT,
  [wallForce, 'it pushes back only on the right, like a wall'],
  [
    ({ x }, { position }) => Math.max(0, position - x),
    'it pushes back only on the left, like a wall',
  ],
  [({ x }, { position }) => Math.sign(position - x), 'the force does not grow with the distance'],
  ...eitherSign([
    ({ x }, { position }) => Math.abs(x - position),
    'it pushes the same way on both sides',
    'wrong-sign',
  ]),
];

const WALL: Lookalike[] = [
  ...CONSTANT,
  [({ x }, { position }) => position - x, 'it acts on both sides, like a spring', 'wall-pulls'],
  ...eitherSign([
    ({ x }, { position }) => Math.max(0, position - x),
    'the wall fills the wrong side',
    'wrong-sign',
  ]),
  [
    ({ x }, { position }) => (x > position ? -x : 0),
    'the force jumps at the surface, because its depth is counted from 0 and not from position',
  ],
  [({ x }, { position }) => (x > position ? -1 : 0), 'the force does not grow with the depth'],
  [
    ({ x }, values) => -Math.sign(x) * Math.max(0, Math.abs(x) - values.position),
    'there is a second wall on the left',
  ],
];

const OF_SPEED: Lookalike[] = [
  ...CONSTANT,
  ...[(x: number): number => x, Math.sign].flatMap((of) =>
    eitherSign([({ x }) => of(x), 'the force follows the position x, and not the velocity v']),
  ),
  ...eitherSign([
    ({ v }) => Math.abs(v),
    'it pushes the same way in both directions',
    'wrong-sign',
  ]),
];

const bump: Shape = ({ x }, values) => hill(x + values.position, values);
const valley: Shape = ({ x }, values) => -hill(x - values.position, values);

/** By the task's name. */
export const LOOKALIKES: Readonly<Record<string, readonly Lookalike[]>> = {
  spring: SPRING,
  wall: WALL,
  hardSurface: WALL,
  damper: [
    ...OF_SPEED,
    [({ v }) => -Math.sign(v), 'the force does not grow with the speed, so it is dry friction'],
    [({ v }) => -v * Math.abs(v), 'the force grows with the square of the speed'],
    [({ v }) => -Math.max(v, 0), 'it resists only motion to the right'],
    [({ v }) => -Math.min(v, 0), 'it resists only motion to the left'],
  ],
  friction: [
    ...OF_SPEED,
    [({ v }) => -v, 'the force grows with the speed, so it is a damper'],
    [({ v }) => (v > 0 ? -1 : 0), 'it resists only motion to the right'],
    [({ v }) => (v < 0 ? 1 : 0), 'it resists only motion to the left'],
  ],
  bumpAndValley: [
    [bump, 'the valley is missing'],
    [valley, 'the bump is missing'],
    [(...at) => bump(...at) - valley(...at), 'the valley is a second bump', 'wrong-sign'],
    [(...at) => valley(...at) - bump(...at), 'the bump is a second valley', 'wrong-sign'],
  ],
  texture: [
    ...CONSTANT,
    [
      ({ x }, { wavelength }) => Math.cos((2 * Math.PI * x) / wavelength),
      'the grating is a quarter of a wavelength out of place, as a cosine is',
    ],
  ],
};

const wave = (time: number, frequency: number): number => Math.sin(2 * Math.PI * frequency * time);

/** For what is left of a hard surface's force without its wall. */
export const RINGING_LOOKALIKES: readonly Lookalike[] = [
  [
    ({ sinceImpact: t }, { decayTime, frequency }) =>
      -Math.exp(-t / decayTime) * wave(t, frequency),
    'the ringing does not grow with the speed of the impact',
  ],
  [
    ({ sinceImpact: t, v }, { decayTime, frequency }) =>
      -v * Math.exp(-t / decayTime) * wave(t, frequency),
    'the ringing follows the present speed, and not the speed at the impact',
  ],
  [
    ({ sinceImpact: t, impactSpeed }, { frequency }) => -impactSpeed * wave(t, frequency),
    'the ringing does not die away',
  ],
  [
    ({ sinceImpact: t, impactSpeed }, { decayTime, frequency }) =>
      -impactSpeed * Math.exp(-t / decayTime) * Math.cos(2 * Math.PI * frequency * t),
    'the ringing starts at its peak, as a cosine does',
  ],
  [
    ({ sinceImpact: t, impactSpeed }, { decayTime }) => -impactSpeed * Math.exp(-t / decayTime),
    'the tap dies away without swinging, so it has no sine',
  ],
];
