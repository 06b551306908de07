/** Reads a payload's fields in order, in place. An f24 is the upper three bytes of a float. */
export class PayloadReader {
  at = 0;
  private readonly float = new Float32Array(1);
  private readonly bits = new Int32Array(this.float.buffer);

  constructor(public view: DataView) {}

  u8(): number {
    return this.view.getUint8(this.at++);
  }

  i16(): number {
    return this.view.getInt16((this.at += 2) - 2, true);
  }

  i32(): number {
    return this.view.getInt32((this.at += 4) - 4, true);
  }

  f32(): number {
    return this.view.getFloat32((this.at += 4) - 4, true);
  }

  /** It goes into an array, since a returned fraction would be allocated. */
  f24Into(values: Float64Array, index: number): void {
    this.bits[0] = (this.u8() << 8) | (this.i16() << 16);
    values[index] = this.float[0];
  }

  f24(): number {
    const value = new Float64Array(1);
    this.f24Into(value, 0);
    return value[0];
  }

  /** A length, and then UTF-8. What cannot be shown, such as half a letter, is left out. */
  text(): string {
    const bytes = Uint8Array.from({ length: this.u8() }, () => this.u8());
    return new TextDecoder()
      .decode(bytes)
      .replace(/[\p{C}\uFFFD]/gu, '')
      .trim();
  }
}
