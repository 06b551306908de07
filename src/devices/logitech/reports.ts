/** The bytes that Logitech's wheels send and take. No report has an id. */
import type { WheelModel } from './models.ts';

/** Every command is this long, although a G29 declares a longer report. */
const COMMAND_BYTES = 7;

// The high nibble of a command's first byte is a mask of four force slots, the low one its action.
export const STOP_ALL_FORCES = [0xf3];
export const AUTOCENTRE_OFF = [0xf5];
export const FASTEST_LOOP = [0x0d, 0x00];
const PLAY_FIRST_SLOT = 0x11;
const REFRESH_FIRST_SLOT = 0x1c;
const CONSTANT_FORCE = 0x00;

/** A force is a level from −127, full right, to 127, full left. */
export const MAX_LEVEL = 127;
const NO_FORCE_BYTE = 0x80;

export const RANGE_DEG = { min: 40, max: 900, integer: true, unit: '°' };

export function rangeCommand(degrees: number): number[] {
  return [0xf8, 0x81, degrees & 0xff, degrees >> 8];
}

/** The level nearest to a share of the full force. It is 0 for NaN, since a zero byte is not. */
export function levelOf(share: number): number {
  return Math.round(Math.min(Math.max(share, -1), 1) * MAX_LEVEL) | 0;
}

/** Makes `report` start a constant force, or change the one that is playing. */
export function writeForce(report: Uint8Array, level: number, playing: boolean): void {
  report[0] = playing ? REFRESH_FIRST_SLOT : PLAY_FIRST_SLOT;
  report[1] = CONSTANT_FORCE;
  report[2] = NO_FORCE_BYTE + level;
}

export function reportFor(command: readonly number[]): Uint8Array<ArrayBuffer> {
  const report = new Uint8Array(COMMAND_BYTES);
  report.set(command);
  return report;
}

/** Slots of what an input report says. */
export const INPUT = {
  /** From −1 at full right to 1 at full left: anticlockwise is positive. */
  steering: 0,
  /** Throttle minus brake, from −1 to 1. */
  pedals: 1,
  /** 0 or 1. */
  rightPaddle: 2,
  leftPaddle: 3,
  size: 4,
} as const;

/** Returns false, and leaves `input` alone, when the report is not this model's. */
export function readInput(model: WheelModel, report: DataView, input: Float64Array): boolean {
  if (report.byteLength !== model.reportBytes) return false;
  const { at, shift, bits } = model.steering;
  const fullRight = (1 << bits) - 1;
  const counts = (report.getUint16(at, true) >> shift) & fullRight;
  input[INPUT.steering] = 1 - (2 * counts) / fullRight;
  // A pedal reads 255 when it is released.
  const throttle = 255 - report.getUint8(model.throttleAt);
  const brake = 255 - report.getUint8(model.throttleAt + 1);
  input[INPUT.pedals] = (throttle - brake) / 255;
  input[INPUT.rightPaddle] = report.getUint8(1) & 1;
  input[INPUT.leftPaddle] = (report.getUint8(1) >> 1) & 1;
  return true;
}
