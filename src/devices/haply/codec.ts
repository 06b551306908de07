/**
 * The protocol of Haply's own firmware. It has no marker, length or checksum; floats are 32 bits,
 * little-endian; and every list is in the order of the ports, not of the joints.
 */
import { scalar, type Scalar } from '../../core/scalar.ts';
import type { Joint } from './versions.ts';

export const COMMAND = { reset: 0, setUp: 1, exchange: 2 } as const;

/** Any byte but zero. Haply's examples use this one. */
export const DEVICE_ID = 5;

/** The board clips each torque here, N·m. */
export const MAX_TORQUE = 0.123;

export const EXCHANGE_BYTES = 10;
export const REPLY_BYTES = 9;

const BOTH_PORTS = 0b11;

/** An angle is zero or at least one count from it, and no arm turns right round, degrees. */
const LEAST_ANGLE = 1e-4;
const MOST_ANGLE = 360;

/** A joint turns no further than this between replies, degrees, plus this for each ms. */
const MOST_JUMP = 10;
const MOST_SPEED = 3;

/** Gives the board its wiring, and loads the start angles into its counters. */
export function encodeSetUp(joints: readonly Joint[]): Uint8Array {
  const ports = joints.toSorted((a, b) => a.port - b.port);
  const motors = [BOTH_PORTS, ...ports.map((joint) => joint.motorDirection)];
  const encoders = [BOTH_PORTS, ...ports.map((joint) => joint.encoderDirection)];
  // It ends with no analog inputs, and no PWM outputs.
  const head = [COMMAND.setUp, DEVICE_ID, ...motors, ...encoders, 0, 0];
  const floats = ports.flatMap((joint) => [joint.startDegrees, joint.countsPerTurn]);
  const view = new DataView(new ArrayBuffer(head.length + 4 * floats.length));
  head.forEach((byte, at) => view.setUint8(at, byte));
  floats.forEach((value, index) => view.setFloat32(head.length + 4 * index, value, true));
  return new Uint8Array(view.buffer);
}

/** Builds the message that sets both torques and asks for both angles. */
export class ExchangeWriter {
  readonly bytes = new Uint8Array(EXCHANGE_BYTES);
  private readonly view = new DataView(this.bytes.buffer);

  constructor(private readonly joints: readonly Joint[]) {
    this.bytes.set([COMMAND.exchange, DEVICE_ID]);
  }

  /** @param torques By joint, N·m. */
  compose(torques: ArrayLike<number>): void {
    for (let joint = 0; joint < 2; joint++) {
      // NaN, which the board does not check, becomes zero. So does −0: a board that is not set up
      // runs these bytes as commands, and only eight zeros do nothing.
      this.view.setFloat32(4 * this.joints[joint].port - 2, torques[joint] || 0, true);
    }
  }
}

/** Finds replies in a stream: any nine bytes that hold the id, and two angles that can be true. */
export class ReplyReader {
  /** The newest reply, by joint. */
  readonly degrees = new Float64Array(2);

  private readonly window = new Uint8Array(REPLY_BYTES);
  private readonly view = new DataView(this.window.buffer);
  private length = 0;
  private heardAtMs = -Infinity;

  constructor(private readonly joints: readonly Joint[]) {}

  /** Forgets everything, since a set-up makes the angles jump. */
  restart(): void {
    this.length = 0;
    this.heardAtMs = -Infinity;
  }

  /** Returns how many replies these bytes completed. */
  feed(bytes: Uint8Array, count: number, { value: nowMs }: Scalar): number {
    const { window } = this;
    let replies = 0;
    for (let at = 0; at < count; at++) {
      if (this.length === REPLY_BYTES) {
        window.copyWithin(0, 1);
        this.length--;
      }
      window[this.length++] = bytes[at];
      if (this.length < REPLY_BYTES || window[0] !== DEVICE_ID) continue;
      if (!this.canBeTrue(0, scalar(nowMs)) || !this.canBeTrue(1, scalar(nowMs))) continue;
      for (let joint = 0; joint < 2; joint++) this.degrees[joint] = this.angleOf(joint).value;
      this.length = 0;
      this.heardAtMs = nowMs;
      replies++;
    }
    return replies;
  }

  private angleOf(joint: number): Scalar {
    return scalar(this.view.getFloat32(4 * this.joints[joint].port - 3, true));
  }

  private canBeTrue(joint: number, { value: nowMs }: Scalar): boolean {
    const angle = this.angleOf(joint).value;
    const size = Math.abs(angle);
    const jump = Math.abs(angle - this.degrees[joint]);
    return (
      (size === 0 || (size >= LEAST_ANGLE && size <= MOST_ANGLE)) &&
      jump <= MOST_JUMP + MOST_SPEED * (nowMs - this.heardAtMs)
    );
  }
}
