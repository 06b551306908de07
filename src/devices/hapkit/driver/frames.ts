/** On the wire a frame is COBS(type, sequence, payload, CRC-32) and then a zero byte. */

/** Type and sequence come before the payload. */
export const PAYLOAD_AT = 2;
export const CRC_BYTES = 4;

/** With no more than this, a COBS block never fills, so encoding adds exactly one byte. */
const MAX_BODY_BYTES = 240;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** The CRC-32 of zlib and Ethernet, as a signed number. */
export function crc32(bytes: Uint8Array, from: number, to: number): number {
  let crc = -1;
  for (let at = from; at < to; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc;
}

/** Builds one frame at a time, in place. */
export class FrameWriter {
  readonly wire = new Uint8Array(MAX_BODY_BYTES + 2);
  private end = 1;

  begin(type: number, sequence: number): void {
    this.end = 1;
    this.put(type, 1);
    this.put(sequence, 1);
  }

  /** Appends the low bytes of a whole number, least significant first. */
  put(value: number, bytes: number): void {
    for (let byte = 0; byte < bytes; byte++) this.wire[this.end++] = value >> (8 * byte);
  }

  putBytes(bytes: Uint8Array): void {
    for (const byte of bytes) this.put(byte, 1);
  }

  /** Returns how many bytes of `wire` to send. */
  finish(): number {
    const { wire } = this;
    this.put(crc32(wire, 1, this.end), CRC_BYTES);
    wire[this.end] = 0;
    // Each zero, and the byte before the body, becomes the distance to the next zero.
    let lastZero = 0;
    for (let at = 1; at <= this.end; at++) {
      if (wire[at] !== 0) continue;
      wire[lastZero] = at - lastZero;
      lastZero = at;
    }
    return this.end + 1;
  }
}

/** Finds the whole, undamaged frames in a stream of bytes. */
export class FrameReader {
  private readonly body = new Uint8Array(MAX_BODY_BYTES);
  /** The last frame's payload. It is valid until the next `add`. */
  readonly payload = new DataView(this.body.buffer, PAYLOAD_AT);
  payloadLength = 0;
  /** Runs of bytes that were not a frame. */
  rejected = 0;

  /** −1 until the first code byte, which stands for no zero. */
  private length = -1;
  private untilZero = 0;

  get type(): number {
    return this.body[0];
  }

  get sequence(): number {
    return this.body[1];
  }

  copyPayload(): Uint8Array {
    return this.body.slice(PAYLOAD_AT, PAYLOAD_AT + this.payloadLength);
  }

  /** Returns true when this byte completes a frame. */
  add(byte: number): boolean {
    if (byte === 0) return this.endFrame();
    const isCode = this.untilZero === 0;
    this.untilZero = (isCode ? byte : this.untilZero) - 1;
    if (this.length >= 0 && this.length < MAX_BODY_BYTES)
      this.body[this.length] = isCode ? 0 : byte;
    if (this.length <= MAX_BODY_BYTES) this.length++;
    return false;
  }

  private endFrame(): boolean {
    const { length, untilZero } = this;
    this.length = -1;
    this.untilZero = 0;
    if (length < 0) return false;
    this.payloadLength = length - PAYLOAD_AT - CRC_BYTES;
    const whole =
      untilZero === 0 &&
      this.payloadLength >= 0 &&
      length <= MAX_BODY_BYTES &&
      crc32(this.body, 0, length - CRC_BYTES) === this.payload.getInt32(this.payloadLength, true);
    if (!whole) this.rejected++;
    return whole;
  }
}
