import { button, choice, list, number, point, toggle, type ParamValues } from '../../index.ts';

export const MAX_SPHERES = 10_000;
export const EARTH_GRAVITY = 9.81;

const BOX = { min: 0.2, max: 200, unit: 'm' };
const RADIUS = { min: 0.005, max: 10, unit: 'm' };
const MASS = { min: 0.001, max: 10_000, unit: 'kg' };
const STIFFNESS = { min: 0.1, max: 1e8, unit: 'N/m' };
const ACROSS = { min: -BOX.max / 2, max: BOX.max / 2, unit: 'm' };
const VELOCITY = { min: -300, max: 300, unit: 'm/s', default: 0 };

export const CONTROLS = {
  // It is in the world's own metres. The run says which part of them the device covers.
  cursor: point({ dimensions: 3, travel: 2 * BOX.max, fullScale: 200, terms: { force: {} } }),
  hold: button(),
};

const balls = { group: 'Spheres' };
const contact = { group: 'Contact' };
const play = { group: 'Play' };

export const PARAMS = {
  mode: choice({
    ...play,
    default: 'sandbox',
    options: ['sandbox', 'goals'],
    help: 'In the goals game, push the balls into the rings against the clock.',
    presets: { goals: { count: 6, rollingFriction: 0.08 } },
  }),
  timeLimit: number({
    ...play,
    help: 'Of the goals game.',
    default: 60,
    min: 1,
    max: 3600,
    slider: [20, 180],
    unit: 's',
  }),
  zoom: number({
    ...play,
    default: 1,
    min: 1,
    max: 4,
    live: true,
    help: 'At 1, the smallest ball is 20 mm wide at the hand.',
  }),
  colours: choice({
    ...play,
    default: 'greenRed',
    options: ['greenRed', 'yellowBlue'],
    live: true,
    help: 'From light to heavy. Yellow to blue is safe for colour-blind people.',
  }),
  count: number({
    ...balls,
    default: 80,
    min: 0,
    // The scene's own check refuses too many, since only it can say how many would fit.
    max: 1e9,
    slider: [0, 1000],
    integer: true,
    help: 'At most 10,000, and no more than fit in the box.',
  }),
  radius: number({ ...balls, ...RADIUS, default: 0.5, slider: [0.2, 1.2] }),
  minMass: number({ ...balls, ...MASS, default: 1, slider: [0.1, 10], label: 'Lightest' }),
  maxMass: number({ ...balls, ...MASS, default: 5, slider: [0.1, 10], label: 'Heaviest' }),
  boxSize: number({
    ...balls,
    ...BOX,
    default: 10,
    slider: [4, 30],
    help: 'The side of a cube whose floor is y = 0, centred in x and z.',
  }),
  gravity: number({
    ...balls,
    default: EARTH_GRAVITY,
    min: 0,
    max: 100,
    slider: [0, 25],
    unit: 'm/s²',
    live: true,
  }),
  spheres: list({
    ...balls,
    fields: {
      x: ACROSS,
      y: { ...BOX, min: 0 },
      z: ACROSS,
      radius: RADIUS,
      mass: MASS,
      vx: VELOCITY,
      vy: VELOCITY,
      vz: VELOCITY,
    },
    maxItems: MAX_SPHERES,
    label: 'Your own spheres',
    help: 'These replace the random ones. Velocities may be left out.',
  }),
  material: choice({
    ...contact,
    default: 'wood',
    options: ['rubber', 'wood', 'metal'],
    help: 'Sets the feel of a touch, and the defaults of stiffness, friction and restitution.',
    presets: {
      rubber: { wallStiffness: 1e5, sphereStiffness: 5e4, friction: 0.9, restitution: 0.8 },
      metal: { wallStiffness: 2e6, sphereStiffness: 1e6, friction: 0.15, restitution: 0.65 },
    },
  }),
  model: choice({
    ...contact,
    default: 'stable',
    options: ['stable', 'classic'],
    help: 'Classic is a lightly damped spring with no friction, at a fixed step. It may diverge.',
    presets: { classic: { dt: 0.01, wallStiffness: 2000, sphereStiffness: 1000 } },
  }),
  dt: number({
    ...contact,
    default: 0.001,
    min: 1e-5,
    max: 0.1,
    slider: [0.001, 0.07],
    unit: 's',
    label: 'Time step',
    help: 'The stable model takes shorter steps whenever it needs to.',
  }),
  wallStiffness: number({ ...contact, ...STIFFNESS, default: 4e5, slider: [1000, 1e6] }),
  sphereStiffness: number({ ...contact, ...STIFFNESS, default: 2e5, slider: [1000, 1e6] }),
  restitution: number({
    ...contact,
    default: 0.5,
    min: 0,
    max: 1,
    live: true,
    help: 'The share of its speed that a ball keeps in a bounce.',
  }),
  friction: number({
    ...contact,
    default: 0.4,
    min: 0,
    max: 10,
    slider: [0, 1.5],
    live: true,
    help: 'The coefficient between balls, walls and the cursor.',
  }),
  rollingFriction: number({
    ...contact,
    default: 0.02,
    min: 0,
    max: 1,
    slider: [0, 0.2],
    live: true,
    help: 'The torque against a spin, over the radius and the contact force.',
  }),
  rigidHits: toggle({
    ...contact,
    default: true,
    help: 'Without them, small fast balls pass through each other.',
  }),
};

export type SpheresParams = ParamValues<typeof PARAMS>;
export type Sphere = SpheresParams['spheres'][number];
