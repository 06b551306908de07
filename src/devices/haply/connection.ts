import { scalar, type Scalar } from '../../core/scalar.ts';
import { timeOn, type SerialLink } from '../transport/link.ts';
import { encodeSetUp, EXCHANGE_BYTES, ExchangeWriter, ReplyReader } from './codec.ts';
import type { Joint } from './versions.ts';

const NO_TORQUE = new Float64Array(2);

/** Exchanges that may wait for replies, beyond those of a round trip. More would queue old force. */
const SPARE_EXCHANGES = 4;

/** An exchange that has had no reply for this long beyond a round trip is given up, ms. */
const PATIENCE_MS = 20;

/** A board that is asked and says nothing for this long is gone, ms. */
const SILENCE_MS = 1000;

/** How long a backed-up port gets to take the last zero, ms. */
const LAST_ZERO_MS = 500;

/** Exchanges with one board, which speaks only when spoken to and holds its last torque for ever. */
export class HaplyConnection {
  readonly reader: ReplyReader;

  private readonly writer: ExchangeWriter;
  private readonly chunk = new Uint8Array(1024);
  /** Exchanges since the last reply. */
  private unanswered = 0;
  private sentAtMs = -Infinity;
  /** When it was first asked after its last reply. */
  private askedAtMs = Infinity;
  /** Whether a motor may be on. Another program may have left one so. */
  private live = true;
  private owesZero = false;
  private closing: Promise<void> | undefined;

  constructor(
    readonly link: SerialLink,
    private readonly joints: readonly Joint[],
    private readonly roundTripMs: number,
  ) {
    this.reader = new ReplyReader(joints);
    this.writer = new ExchangeWriter(joints);
  }

  /** For how long it has been asked without answering, ms. */
  get waitedMs(): Scalar {
    return scalar(Math.max(0, timeOn(this.link.clock).value - this.askedAtMs));
  }

  /** Whether the newest angles are too old to work out a force from. */
  get overdue(): boolean {
    return this.waitedMs.value > this.roundTripMs + PATIENCE_MS;
  }

  /** Takes in what is waiting, and returns whether there are new angles. */
  receive(): boolean {
    const { link, chunk } = this;
    // No further tick may come, but the device manager reads an idle device.
    if (this.owesZero) this.send(NO_TORQUE);
    const replies = this.reader.feed(chunk, link.read(chunk), timeOn(link.clock));
    if (replies > 0) {
      this.unanswered = 0;
      this.askedAtMs = Infinity;
    }
    if (this.waitedMs.value > SILENCE_MS) {
      throw new Error(`no Haply answers on ${link.name}: check the port, and the board's firmware`);
    }
    return replies > 0;
  }

  /** @param torques By joint, N·m. A stop does not wait its turn. */
  send(torques: Float64Array): void {
    const { link, writer } = this;
    const nowMs = timeOn(link.clock).value;
    const pushes = !this.closing && (torques[0] !== 0 || torques[1] !== 0);
    this.owesZero = this.live && !pushes;
    this.askedAtMs = Math.min(this.askedAtMs, nowMs);
    if (nowMs - this.sentAtMs > this.roundTripMs + PATIENCE_MS) this.unanswered = 0;
    if (this.unanswered >= this.roundTripMs + SPARE_EXCHANGES && !this.owesZero) return;
    writer.compose(pushes ? torques : NO_TORQUE);
    if (!link.write(writer.bytes, EXCHANGE_BYTES)) return;
    this.live = pushes;
    this.owesZero = false;
    this.sentAtMs = nowMs;
    this.unanswered++;
  }

  /** Has the board take where the arms are now for their start pose. */
  setUp(): void {
    const message = encodeSetUp(this.joints);
    if (!this.link.write(message, message.length)) {
      throw new Error(`${this.link.name} is not taking anything: plug the board in again`);
    }
    this.reader.restart();
  }

  /** Stops the motors, and lets every reply that is on its way come and go. */
  async settle(): Promise<void> {
    this.send(NO_TORQUE);
    await this.link.clock.sleep(this.roundTripMs + 2 * PATIENCE_MS);
    this.link.read(this.chunk);
    this.askedAtMs = Infinity;
  }

  /** Waits for fresh angles, with the motors off. */
  async ask(): Promise<void> {
    await this.settle();
    do {
      this.send(NO_TORQUE);
      await this.link.clock.sleep(1);
    } while (!this.receive());
  }

  /** The zero goes out before this returns, unless the port is backed up. */
  close(): Promise<void> {
    return (this.closing ??= this.zeroAndClose());
  }

  private async zeroAndClose(): Promise<void> {
    const { link } = this;
    const deadlineMs = link.clock.nowMs() + LAST_ZERO_MS;
    try {
      for (this.send(NO_TORQUE); this.live; this.send(NO_TORQUE)) {
        if (link.clock.nowMs() >= deadlineMs) break;
        await link.clock.sleep(1);
      }
    } catch {
      // The link is lost, so nothing more can reach the board.
    }
    await link.close();
  }
}
