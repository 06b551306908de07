import { BridgeError, MAX_LINE_BYTES, RATE } from './protocol.ts';

const LINE_BREAK = 0x0a;

/** Cuts a client's bytes into lines, within the limits on size and rate. */
export class LineReader {
  /** When the first byte of a line came, while its line break has not. */
  unfinishedSinceMs: number | undefined;

  /** Most lines come whole, so this is made only when one does not. */
  private held: Buffer | undefined;
  private heldBytes = 0;
  private windowEndMs = -Infinity;
  private windowLines = 0;
  private windowBytes = 0;

  /** @param take Gets each line without the white space, CR or byte order mark around it. */
  constructor(private readonly take: (line: string) => void) {}

  /** Throws a BridgeError past a limit. The reader is then of no more use. */
  push(chunk: Buffer, nowMs: number): void {
    if (nowMs >= this.windowEndMs) {
      this.windowEndMs = nowMs + RATE.windowMs;
      this.windowLines = this.windowBytes = 0;
    }
    for (let start = 0; start < chunk.length;) {
      const lineBreak = chunk.indexOf(LINE_BREAK, start);
      const end = lineBreak < 0 ? chunk.length : lineBreak;
      if (this.heldBytes + end - start > MAX_LINE_BYTES) {
        throw new BridgeError('too-long', `a line may have at most ${MAX_LINE_BYTES} bytes`);
      }
      if ((this.windowBytes += end - start) > RATE.bytes) throw tooFast(`${RATE.bytes} bytes`);
      if (lineBreak < 0) {
        this.hold(chunk, start, end);
        this.unfinishedSinceMs ??= nowMs;
        return;
      }
      if (++this.windowLines > RATE.lines) throw tooFast(`${RATE.lines} lines`);
      const line =
        this.heldBytes === 0
          ? chunk.toString('utf8', start, end)
          : this.hold(chunk, start, end).toString('utf8', 0, this.heldBytes);
      this.heldBytes = 0;
      this.unfinishedSinceMs = undefined;
      start = end + 1;
      this.take(line.trim());
    }
  }

  private hold(chunk: Buffer, start: number, end: number): Buffer {
    this.held ??= Buffer.alloc(MAX_LINE_BYTES);
    this.heldBytes += chunk.copy(this.held, this.heldBytes, start, end);
    return this.held;
  }
}

function tooFast(limit: string): BridgeError {
  return new BridgeError('too-fast', `the program sent more than ${limit} in ${RATE.windowMs} ms`);
}
