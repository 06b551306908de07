import { button, choice, number, point, toggle, type ParamValues } from '../../index.ts';
import { MATERIALS, meshFile } from '../../touch/index.ts';
import { MODEL_NAMES, MODEL_SIDE_M } from './models.ts';

export const CONTROLS = {
  cursor: point({ dimensions: 3, orPlane: true, travel: 0.12, terms: { force: {} } }),
  pass: button({ label: 'Pass through' }),
};

const model = { group: 'Model' };
const feel = { group: 'Feel' };

export const PARAMS = {
  model: meshFile({
    ...model,
    default: 'bumps',
    options: MODEL_NAMES,
    help: 'One of these, or your own OBJ, STL, PLY, glTF or GLB file.',
  }),
  size: number({
    ...model,
    default: MODEL_SIDE_M,
    min: 0,
    max: 10,
    slider: [0.02, 0.12],
    unit: 'm',
    help: "The model is centred, and its longest side is made this long. At 0, the file's coordinates are metres.",
  }),
  zUp: toggle({
    ...model,
    default: false,
    label: 'Z is up',
    help: 'Stands up a model from a program whose z axis points up, as most CAD programs do.',
  }),
  turn: number({
    ...model,
    default: 0,
    min: -7,
    max: 7,
    slider: [-3.15, 3.15],
    unit: 'rad',
    help: 'Turns the model about the upright axis.',
  }),
  section: toggle({
    ...model,
    default: false,
    label: 'Cross-section',
    help: 'Feel only the cut at z = 0. A device that moves in a plane always does.',
  }),
  setback: number({
    ...model,
    default: 0,
    min: -10,
    max: 10,
    slider: [-0.03, 0.03],
    unit: 'm',
    help: 'Moves the model away from you, which chooses where the cross-section cuts it.',
  }),
  material: choice({
    ...feel,
    default: 'plain',
    options: ['plain', 'rubber', 'wood', 'metal', 'ice', 'stone', 'skin'],
    live: true,
    help: 'Plain is a spring and nothing else. Stone has a grain, and you can pierce skin.',
    presets: Object.fromEntries(
      Object.entries(MATERIALS).map(([name, { friction = 0 }]) => [name, { friction }]),
    ),
  }),
  stiffness: number({
    ...feel,
    default: 0,
    min: 0,
    max: 1e6,
    slider: [0, 1000],
    unit: 'N/m',
    live: true,
    help: 'At 0, the material takes its own share of what the device can hold.',
  }),
  friction: number({
    ...feel,
    default: 0,
    min: 0,
    max: 10,
    slider: [0, 1.5],
    live: true,
    help: 'The coefficient while the cursor slides. Each material has its own default.',
  }),
  smooth: toggle({
    ...feel,
    default: false,
    live: true,
    help: 'Turns the force smoothly across facets, so that a coarse model feels round.',
  }),
  radius: number({
    ...feel,
    default: 0.002,
    min: 1e-5,
    max: 1,
    slider: [0.0005, 0.008],
    unit: 'm',
    help: 'Of the ball that touches the model. A small one feels finer detail.',
  }),
};

export const SIGNALS = {
  proxy_x_m: { label: 'Proxy x', unit: 'm', plot: false },
  proxy_y_m: { label: 'Proxy y', unit: 'm', plot: false },
  proxy_z_m: { label: 'Proxy z', unit: 'm', plot: false },
};

export type TouchParams = ParamValues<typeof PARAMS>;

export type Triple = [x: number, y: number, z: number];

export interface TouchSnapshot {
  readonly proxy: Triple;
  readonly handle: Triple;
  /** Where the proxy presses hardest. */
  readonly contact?: { readonly point: Triple; readonly normal: Triple };
  readonly inPlane: boolean;
  /** Why the model is not felt, if it is not. */
  readonly ghost?: 'loading' | 'enclosed' | 'passing';
  /** From the middle of the device's travel to its end, m. It is left out if there is no end. */
  readonly reach?: number;
  /** How many impacts there have been, and the speed of the last, m/s. */
  readonly taps: { readonly count: number; readonly speed: number };
}
