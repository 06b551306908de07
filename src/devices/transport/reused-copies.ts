/** A tick's frames are shorter than this. */
const LONGEST_KEPT = 256;

/** Copies the start of an array with no garbage, for a port that takes only whole arrays. */
export class ReusedCopies {
  private readonly byLength: (Uint8Array | undefined)[] = Array.from({ length: LONGEST_KEPT });

  /** The copy is valid until the next one is made. */
  of(bytes: Uint8Array, length: number): Uint8Array {
    const copy =
      length < LONGEST_KEPT
        ? (this.byLength[length] ??= new Uint8Array(length))
        : new Uint8Array(length);
    for (let at = 0; at < length; at++) copy[at] = bytes[at];
    return copy;
  }
}
