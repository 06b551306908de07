/** How much logged text may wait for a slow output, in characters. */
export const MAX_LOG_BACKLOG = 1_000_000;

/** Text on its way to an output that may stall. It never waits, and its memory is bounded. */
export class LogQueue {
  private waiting = '';
  private dropped = 0;
  private unfinishedSends = 0;

  /** @param send Calls `done` when the output can take more. */
  constructor(private readonly send: (text: string, done: () => void) => void) {}

  /** Drops the text if more than `most` characters would then wait. */
  add(text: string, most = MAX_LOG_BACKLOG): void {
    if (this.waiting.length + text.length > most) this.dropped += text.length;
    else this.waiting += text;
    if (this.unfinishedSends === 0) this.flush();
  }

  /** Sends what waits, whether or not the output is ready for it. */
  flush(): void {
    const { waiting, dropped } = this;
    if (waiting === '' && dropped === 0) return;
    const note = `tactum: warning: the output fell behind, so ${dropped} characters were dropped\n`;
    this.waiting = '';
    this.dropped = 0;
    this.unfinishedSends++;
    this.send(dropped > 0 ? waiting + note : waiting, () => {
      if (--this.unfinishedSends === 0) this.flush();
    });
  }

  /** Takes over whatever this thread writes to its standard streams, as `console` does. */
  captureStandardStreams(): void {
    const write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      this.add(typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString());
      const done = rest.at(-1);
      if (typeof done === 'function') process.nextTick(done);
      return true;
    };
    process.stdout.write = process.stderr.write = write;
  }
}
