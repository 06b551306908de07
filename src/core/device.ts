import { createFeel, FRICTION_STRETCH_M, type Feel } from './feel.ts';

/** A handle, and the loop that renders forces on it. */
export interface Dynamics {
  /** kg */
  readonly mass: number;
  /** The device's own, N·s/m. */
  readonly damping: number;
  /** Coulomb friction, N. */
  readonly friction: number;
  /** Between samples, and from a sample to its force, s. */
  readonly period: number;
  readonly delay: number;
  /** The pole of the velocity's filter, Hz. */
  readonly velocityCutoff: number;
}

/** The stiffest wall or spring that is stable with this much damping and no hand. */
export interface StiffnessLimit {
  /** N·s/m */
  readonly damping: number;
  /** N/m */
  readonly stiffness: number;
}

/** What one channel of a device can do, at the hand, in m and N. Infinity means no limit. */
export interface ChannelSpec {
  readonly name: string;
  /** A sensor, such as a load cell, serves only an `inputOnly` axis of its own name, unscaled. */
  readonly kind: 'motion' | 'button' | 'rumble' | 'sensor';
  /** 1 to 3 for motion, 1 for a button or a sensor, 0 for rumble. */
  readonly dimensions: number;
  /** What a sensor's reading is in, such as `N`. */
  readonly unit?: string;
  /** From end to end, centred on zero, m. With a `radius`, Infinity makes it an endless knob. */
  readonly travel: number;
  /** From the pivot to the hand, m, when the handle turns. */
  readonly radius?: number;
  /** m */
  readonly resolution: number;
  /** N. Zero for a sensor without a motor. */
  readonly maxForce: number;
  /** What its servo holds stably with no damping, N/m. */
  readonly maxStiffness: number;
  /**
   * How that limit changes with damping, in rising order of damping. It runs in straight lines from
   * `maxStiffness` through these, and stays level after the last.
   */
  readonly dampedLimits: readonly StiffnessLimit[];
  /** The negative spring that a relaxed hand can still hold, as a positive number, N/m. */
  readonly maxNegativeStiffness: number;
  /** N·s/m */
  readonly maxDamping: number;
  /** Its servo renders friction as a spring that slips after this stretch, m. */
  readonly frictionStretch: number;
  /** A motor that drives the handle faster than this has run away, m/s. */
  readonly maxSpeed: number;
  /** The link's round trip, s. */
  readonly delay: number;
  /** Its reading has the force as it was sent, which the position shows only a round trip later. */
  readonly reportsSentForce: boolean;
  /** Of the handle and its servo, where they are known or estimated. */
  readonly dynamics?: Dynamics;
}

/**
 * An endless knob. Its position is unwrapped, in m at its radius: 2π · radius for each turn. An
 * ideal channel has no ends either, but it is whatever its control is.
 */
export function isKnob({ kind, dimensions, travel, radius, maxForce }: ChannelSpec): boolean {
  const turnsForEver = travel === Infinity && radius !== undefined;
  return kind === 'motion' && dimensions === 1 && turnsForEver && maxForce < Infinity;
}

/** Slots of a channel's reading. */
export const READING = {
  /** m, or 0 and 1 for a button, or a sensor's value in its unit. */
  position: 0,
  /** m/s */
  velocity: 3,
  /** What the motor was last given, N; for rumble, the duty from 0 to 1. */
  force: 6,
  /** 1 when the Feel asked for more than the motor has, or may give while it is hot. */
  clipped: 9,
  /** 1 while the motor is hot, so that its force limit is lowered. */
  hot: 10,
  /** 1 while the device's own servo holds back force to check the motor's polarity. */
  guarded: 11,
  /** What that check has found: one of `POLARITY`. */
  polarity: 12,
  /** Since this reading arrived, s. */
  age: 13,
  size: 14,
} as const;

/** A `stranded` handle stays where its motors cannot move it, so no trial can tell. */
export const POLARITY = { unsuspected: 0, reversed: 1, stranded: 2 } as const;

export interface Channel {
  readonly spec: ChannelSpec;
  /** The newest reading, refreshed by `Device.read`. */
  readonly reading: Float64Array;
  /** What `Device.write` sends. Only the safety stage fills it. */
  readonly command: Feel;
  /** Where a simulated hand wants to be, m. A real device ignores it. */
  readonly aim: Float64Array;
}

/** Real, simulated and ideal devices all look like this. `read` and `write` never block. */
export interface Device {
  readonly name: string;
  readonly channels: readonly Channel[];
  /** What turns its sensor's counts into m, and N into drive, as JSON data for a recording. */
  readonly calibration?: object;
  /** Called at the start of each tick. A throw means that the device is lost. */
  read(): void;
  /** Called at the end of each tick. A simulated device also advances by one tick here. */
  write(): void;
  /** Puts a simulated hand at rest at its aims, in no time. The commands are zero when it is called. */
  place?(): void;
  /** Takes a simulated hand off the device, for good. */
  letGo?(): void;
  /** Lets go of the device, after a last `write` of zero force. */
  close?(): void | Promise<void>;
}

/** A channel with no motor and no limits, apart from those that `spec` gives. */
export function createChannel(
  spec: Pick<ChannelSpec, 'name' | 'kind'> & Partial<ChannelSpec>,
): Channel {
  return {
    spec: {
      dimensions: spec.kind === 'rumble' ? 0 : 1,
      travel: Infinity,
      radius: undefined,
      resolution: 0,
      maxForce: 0,
      maxStiffness: Infinity,
      dampedLimits: [],
      maxNegativeStiffness: Infinity,
      maxDamping: Infinity,
      frictionStretch: FRICTION_STRETCH_M,
      maxSpeed: Infinity,
      delay: 0,
      reportsSentForce: false,
      dynamics: undefined,
      ...spec,
    },
    reading: new Float64Array(READING.size),
    command: createFeel(),
    aim: new Float64Array(3),
  };
}
