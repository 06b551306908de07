import { timeOn, type SerialLink } from '../../transport/link.ts';
import { BoardError } from './errors.ts';
import { FrameReader, FrameWriter } from './frames.ts';
import { LinkPace } from './link-pace.ts';
import { BAUD, FLAG, MESSAGE, REPLY_HEADER_BYTES, RESULT } from './protocol.ts';
import { BoardStatus, BRIEF_STATE_BYTES, REPORT_HEAD_BYTES, STATE_BYTES } from './status.ts';

const POLL_MS = 2;
const RESEND_MS = 50;
const REPLY_TIMEOUT_MS = 2000;

/** It is longer than a bootloader's silence after a reset. */
const LOST_AFTER_MS = 3000;

/** A byte takes ten bits. The tenth more keeps a queue from ever building up on the wire. */
const WIRE_MS_PER_BYTE = 1.1 * ((10 * 1000) / BAUD);

/** A long Feel also keeps the servo busy, so each byte past these counts twice. */
const SHORT_FRAME_BYTES = 45;

/** A frame may be queued this long before the wire is free, so that jitter costs no frame. */
const QUEUE_AHEAD_MS = 0.5;

/** A request for another pace is repeated this often, until a state shows it. */
const PACE_RESEND_MS = 4;

/** A little under a tick, so that every tick sends one. */
const PADDING_MS = 0.75;

interface Pending {
  readonly type: number;
  readonly sequence: number;
  reply?: Uint8Array;
}

/** Frames to and from one board: the newest state, and requests with their replies. */
export class Connection {
  readonly out = new FrameWriter();
  readonly status = new BoardStatus();
  readonly pace: LinkPace = new LinkPace(this);
  /** When `receive` last ran, and when it last found a state, on the link's clock. */
  nowMs = NaN;
  heardAtMs = NaN;
  /** From sending a frame to reading the first state that echoes it, ms. NaN until one has. */
  roundTripMs = NaN;
  bytesHeard = 0;
  framesHeard = 0;
  /** Once the board has been greeted, a state that says otherwise means that it has rebooted. */
  greeted = false;
  /** The newest frame said that the board's sketch is still setting itself up. */
  isStarting = false;
  /** The board has sent a frame that only the Arduino library sends. */
  runsLibrary = false;
  /** Its servo's mean period in the newest report, µs. It is 0 until one has come. */
  periodMicros = 0;
  /** For a board built with the Arduino library: who reads its reports, and the time that it needs for each byte, ms. */
  onReport: ((reader: FrameReader) => void) | undefined;
  msPerByte: number | undefined;
  /** Why nothing more can be sent or read. */
  failure: Error | undefined;

  private readonly reader = new FrameReader();
  private readonly chunk = new Uint8Array(1024);
  private readonly sentAtMs = new Float64Array(256).fill(NaN);
  private sequence = 0;
  private wireFreeAtMs = -Infinity;
  private paceSentAtMs = -Infinity;
  private pending: Pending | undefined;
  private lastRequest: Promise<unknown> = Promise.resolve();

  constructor(readonly link: SerialLink) {
    this.nowMs = this.heardAtMs = link.clock.nowMs();
  }

  /** Damaged frames from the board. */
  get rejectedFrames(): number {
    return this.reader.rejected;
  }

  /** When the frame that the newest state echoes was sent. */
  get echoSentAtMs(): number {
    return this.sentAtMs[this.status.echo];
  }

  /** Takes in everything that is waiting. */
  receive(): void {
    if (this.failure) throw this.failure;
    const { chunk, reader, status, bytesHeard } = this;
    const { samples } = status;
    this.nowMs = timeOn(this.link.clock).value;
    try {
      for (let count = this.link.read(chunk); count > 0; count = this.link.read(chunk)) {
        this.bytesHeard += count;
        for (let at = 0; at < count; at++) if (reader.add(chunk[at])) this.take();
      }
    } catch (thrown) {
      throw this.fail(thrown);
    }
    if (this.pace.canPace === undefined) return;
    this.pace.observe(this.bytesHeard - bytesHeard, status.samples - samples, status.paced);
    if (this.isPaceDue()) this.sendPace();
  }

  /** Sends a frame that gets an echo and no reply. To older firmware that is a push of zero. */
  ping(): void {
    if (this.pace.canPace) return this.sendPace();
    this.begin(MESSAGE.push);
    this.out.put(0, 2);
    this.send();
  }

  /** Whether a frame sent now would go out at once. */
  wireIsFree(): boolean {
    return timeOn(this.link.clock).value >= this.wireFreeAtMs - QUEUE_AHEAD_MS;
  }

  /** Starts a frame in `out`. */
  begin(type: number): void {
    this.sequence = (this.sequence + 1) & 255;
    this.out.begin(type, this.sequence);
  }

  /** Sends the frame in `out`, unless the port is backed up. */
  send(): boolean {
    return this.transmit(this.out.wire, this.out.finish(), this.sequence);
  }

  /** Asks until the board answers, and returns the answer's data. Requests take turns. */
  request(type: number, payload: Uint8Array = new Uint8Array()): Promise<Uint8Array> {
    const answer = this.lastRequest.then(() => this.ask(type, payload));
    this.lastRequest = answer.catch(() => undefined);
    return answer;
  }

  /** Reads until `done`. Returns false if the time runs out first. */
  async waitFor(done: () => boolean, timeoutMs: number): Promise<boolean> {
    const { clock } = this.link;
    const deadline = clock.nowMs() + timeoutMs;
    for (this.receive(); !done(); this.receive()) {
      if (this.nowMs >= deadline) return false;
      await clock.sleep(POLL_MS);
    }
    return true;
  }

  /** Waits for a state from after the last reply. The first may have been sampled before it. */
  async refresh(): Promise<void> {
    const fresh = this.status.samples + 2;
    if (!(await this.waitFor(() => this.status.samples >= fresh, LOST_AFTER_MS))) {
      throw this.silent();
    }
  }

  /** Call it after `receive`. It throws, for good, if the board has been quiet for too long. */
  checkHeard(): void {
    if (this.nowMs - this.heardAtMs > LOST_AFTER_MS) throw this.fail(this.silent());
  }

  /** Keeps the first failure, and returns it. */
  fail(thrown: unknown): Error {
    return (this.failure ??= thrown instanceof Error ? thrown : new Error(String(thrown)));
  }

  private sendPace(): void {
    this.begin(MESSAGE.pace);
    this.out.put(this.pace.wantsPaced ? 1 : 0, 1);
    this.send();
    this.paceSentAtMs = this.nowMs;
  }

  private isPaceDue(): boolean {
    const { pace } = this;
    const sinceMs = this.nowMs - this.paceSentAtMs;
    if (pace.canPace) return !pace.isObeyed && sinceMs >= PACE_RESEND_MS;
    // Older firmware cannot slow down, but it answers each of these with "unknown". Those bytes
    // fill the USB driver's buffer in 86 ms and not 113, which is soon enough to stay armed.
    return pace.hasLongGaps && sinceMs >= PADDING_MS;
  }

  private async ask(type: number, payload: Uint8Array): Promise<Uint8Array> {
    this.begin(type);
    this.out.putBytes(payload);
    // The leading zero ends whatever noise the board has heard.
    const wire = Uint8Array.of(0, ...this.out.wire.subarray(0, this.out.finish()));
    const pending: Pending = { type, sequence: this.sequence };
    this.pending = pending;
    for (let waited = 0; !pending.reply && waited < REPLY_TIMEOUT_MS; waited += RESEND_MS) {
      this.transmit(wire, wire.length, pending.sequence);
      await this.waitFor(() => pending.reply !== undefined, RESEND_MS);
    }
    this.pending = undefined;
    if (!pending.reply) throw this.silent('does not answer');
    const result = pending.reply[REPLY_HEADER_BYTES - 1];
    if (result === RESULT.done) return pending.reply.subarray(REPLY_HEADER_BYTES);
    const why = result === RESULT.failed ? 'could not write its EEPROM' : 'refused a request';
    throw new BoardError('refused', `the board on ${this.link.name} ${why}`, this.runsLibrary);
  }

  private transmit(wire: Uint8Array, length: number, sequence: number): boolean {
    if (this.failure) throw this.failure;
    try {
      if (!this.link.write(wire, length)) return false;
    } catch (thrown) {
      throw this.fail(thrown);
    }
    const now = timeOn(this.link.clock).value;
    this.sentAtMs[sequence] = now;
    const cost = length + Math.max(0, length - SHORT_FRAME_BYTES);
    const busyMs = this.msPerByte === undefined ? cost * WIRE_MS_PER_BYTE : length * this.msPerByte;
    this.wireFreeAtMs = Math.max(now, this.wireFreeAtMs) + busyMs;
    return true;
  }

  private silent(how = 'stopped sending'): BoardError {
    return new BoardError('silent', `the board on ${this.link.name} ${how}`, this.runsLibrary);
  }

  private restarted(): BoardError {
    return new BoardError('rebooted', `the board on ${this.link.name} restarted`);
  }

  private take(): void {
    const { reader, status, pending } = this;
    this.framesHeard++;
    const isWhole = reader.type === MESSAGE.state && reader.payloadLength >= STATE_BYTES;
    const isBrief = reader.type === MESSAGE.briefState && reader.payloadLength >= BRIEF_STATE_BYTES;
    const isReport = reader.type === MESSAGE.report && reader.payloadLength >= REPORT_HEAD_BYTES;
    this.isStarting = reader.type === MESSAGE.starting;
    this.runsLibrary ||= isReport || this.isStarting;
    if (isReport) this.periodMicros = reader.payload.getUint16(REPORT_HEAD_BYTES - 2, true);
    if (this.isStarting && this.greeted) throw this.restarted();
    if (isWhole || isBrief || isReport) {
      const lastEcho = status.echo;
      const { payload } = reader;
      let flags: number;
      if (isReport) flags = status.decodeHead(payload);
      else flags = isWhole ? status.decode(payload) : status.decodeBrief(payload);
      this.heardAtMs = this.nowMs;
      if (!this.greeted) return;
      if (status.echo !== lastEcho) this.roundTripMs = this.nowMs - this.sentAtMs[status.echo];
      if ((flags & FLAG.greeted) === 0) throw this.restarted();
      if (isReport) this.onReport?.(reader);
    } else if (
      reader.type === MESSAGE.reply &&
      reader.payloadLength >= REPLY_HEADER_BYTES &&
      reader.payload.getUint8(0) === pending?.type &&
      reader.payload.getUint8(1) === pending.sequence
    ) {
      pending.reply = reader.copyPayload();
    }
  }
}
