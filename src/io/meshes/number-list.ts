/** A typed array that grows. A file's own counts may lie, so they are not trusted with memory. */
export class NumberList<Values extends Float64Array | Uint32Array> {
  /** Only the first `length` are in use. */
  values: Values;
  length = 0;

  constructor(private readonly Kind: new (length: number) => Values) {
    this.values = new Kind(256);
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      const larger = new this.Kind(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }
}
