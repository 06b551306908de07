import type { Channel, Device } from './device.ts';
import { choice, number, toggle, type ParamValues } from './params.ts';

/** Which channels serve a control. It is read from the first, and its force goes to all. */
export type Bindings = Readonly<Record<string, readonly Channel[] | undefined>>;

/** A set of devices and their wiring. A control with no channel is served by the autopilot. */
export interface RigPlan {
  readonly devices: readonly Device[];
  readonly bindings: Bindings;
  /** A person's own hand is on these devices, so they run in real time and ignore `aim`. */
  readonly real?: boolean;
  /** One of them keeps its last force when the engine stalls, so the scene needs its own thread. */
  readonly lacksWatchdog?: boolean;
  /** The settings that its simulated devices obey. */
  readonly settings?: readonly (keyof RigSettings)[];
}

/** A Hapkit's handle in kg, N·s/m and N. Nobody has measured a kit for this project. */
export const HAPKIT_ESTIMATE = { mass: 0.05, damping: 0.25, friction: 0.1 };

const kit = { group: 'Simulated Hapkit' };

/** What a user can set about a rig, on the page and with `tactum run --rig`. */
export const RIG_PARAMS = {
  gain: number({
    default: 1,
    min: 0,
    max: 2,
    live: true,
    label: 'Force gain',
    help: 'Scales every force on its way to the device.',
  }),
  render: choice({
    default: 'servo',
    options: ['servo', 'host'],
    live: true,
    label: 'Render on',
    help: 'On the host, springs, walls and damping act one link delay late.',
  }),
  guard: toggle({
    default: true,
    live: true,
    label: 'Oscillation guard',
    help: 'Damps a loop that has gone unstable. On a real device it is always on.',
  }),
  linkDelay: number({
    default: 0.002,
    min: 0,
    max: 0.1,
    slider: [0, 0.04],
    unit: 's',
    help: 'The round trip to a simulated device, in whole milliseconds.',
  }),
  usb: choice({
    default: 'prompt',
    options: ['prompt', 'linux', 'windows'],
    label: 'USB',
    help: "How the emulated board's USB chip delivers bytes: at once, or at a system's defaults.",
  }),
  grip: choice({
    default: 'firm',
    options: ['firm', 'relaxed', 'none'],
    help: 'How the simulated hand holds the handle. A relaxed hand gives way further.',
  }),
  handleMass: number({
    ...kit,
    default: HAPKIT_ESTIMATE.mass,
    min: 0.005,
    max: 2,
    slider: [0.01, 0.3],
    unit: 'kg',
  }),
  handleDamping: number({
    ...kit,
    default: HAPKIT_ESTIMATE.damping,
    min: 0,
    max: 20,
    slider: [0, 2],
    unit: 'N·s/m',
  }),
  handleFriction: number({
    ...kit,
    default: HAPKIT_ESTIMATE.friction,
    min: 0,
    max: 2,
    slider: [0, 0.5],
    unit: 'N',
  }),
};

export type RigSettings = ParamValues<typeof RIG_PARAMS>;
