/** Checks of a handle's or a rail's stops against the stored calibration. */
import type { Board } from '../driver/board.ts';
import type { BoardSettings, Polarity } from '../driver/settings.ts';
import { SetupError } from '../../setup/setup-error.ts';
import type { Finding } from '../../setup/guide.ts';
import { countsOf, railScale, type Pose, type Scale } from './probe.ts';
import type { Stops } from './sweep.ts';
import { millimetres } from './wording.ts';

/** Something that moves between two stops, as it was calibrated. */
export interface Axis {
  readonly name: 'handle' | 'carriage';
  readonly scale: Scale;
  readonly polarity: Polarity;
  /** From the zero, m. */
  readonly negativeStop: number;
  readonly positiveStop: number;
}

/** A padded stop gives by about this much, m. It is 1° on a stock kit. */
export const STOP_TOLERANCE_M = 0.0015;

export function handleAxis(settings: BoardSettings): Axis {
  const { sensorPolarity: polarity, centre, range } = settings;
  const stops = { negativeStop: -centre, positiveStop: range - centre };
  return { name: 'handle', scale: settings, polarity, ...stops };
}

export function railAxis(settings: BoardSettings): Axis | undefined {
  const { railPolarity: polarity, railMin: negativeStop, railMax: positiveStop } = settings;
  if (positiveStop <= negativeStop) return undefined;
  const scale = railScale(settings.railMetresPerCount);
  return { name: 'carriage', scale, polarity, negativeStop, positiveStop };
}

/** Where a zeroed board's stops are. Its handle is at rest. */
export function zeroedStops({ settings, status }: Board): Stops {
  const { polarity, negativeStop, positiveStop } = handleAxis(settings);
  const poseAt = (position: number): Pose => {
    const counts =
      status.counts + polarity * (position / settings.metresPerCount - status.position);
    return { wraps: 0, sensor: counts, encoder: counts };
  };
  return { negative: poseAt(negativeStop), positive: poseAt(positiveStop) };
}

/** In the positive direction, m. */
export function travelOf({ scale, polarity }: Axis, from: Pose, to: Pose): number {
  return polarity * (countsOf(to, scale) - countsOf(from, scale)) * scale.metresPerCount;
}

/** The raw counts at the zero, if this pose is at `position`, m. */
export function zeroFrom({ scale, polarity }: Axis, pose: Pose, position: number): number {
  return countsOf(pose, scale) - (polarity * position) / scale.metresPerCount;
}

/** The raw counts at the zero. It throws unless the stops are as far apart as they were. */
export function zeroBetween(axis: Axis, negative: Pose, positive: Pose): number {
  const { name, negativeStop, positiveStop, scale } = axis;
  const expected = positiveStop - negativeStop;
  const travel = travelOf(axis, negative, positive);
  const tolerance = Math.max(2 * STOP_TOLERANCE_M, 0.02 * expected, 2 * scale.metresPerCount);
  if (travel < -expected / 2) {
    throw new SetupError(
      'wrong-way',
      `The ${name} went the opposite way to the one asked for. Try again. If you moved it as ` +
        'asked, the rig has been turned round or rebuilt: calibrate it again.',
    );
  }
  if (Math.abs(travel - expected) > tolerance) {
    throw new SetupError(
      'range-changed',
      `The ${name} travelled ${millimetres(travel)}, and ${millimetres(expected)} when it was ` +
        'calibrated. Take it all the way to each stop. If you did, its ' +
        `${name === 'handle' ? 'cable' : 'belt'} slips or a stop has moved: put that right, and ` +
        'calibrate again.',
    );
  }
  return (zeroFrom(axis, negative, negativeStop) + zeroFrom(axis, positive, positiveStop)) / 2;
}

/**
 * How far a zero that the stops gave is from the stored reading at the centre, in counts. The
 * sensor repeats, so a slip of whole wraps does not show. An encoder has no such reading.
 */
export function slipOf(zero: number, settings: BoardSettings): number {
  const { positionSource, centreReading, countsPerWrap } = settings;
  if (positionSource === 'encoder') return 0;
  const offset = zero - centreReading;
  return offset - Math.round(offset / countsPerWrap) * countsPerWrap;
}

export function slipFinding(metres: number): Finding {
  return {
    id: 'cable-slipped',
    level: 'warning',
    text:
      `The drive cable has slipped on the motor's shaft, by ${millimetres(Math.abs(metres))} or ` +
      'more at the hand. Tighten the cable, and calibrate again.',
  };
}
