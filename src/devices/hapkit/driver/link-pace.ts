/** At the full rate, a link that delivers nothing for this long is holding bytes back. */
const MAX_QUIET_MS = 7;

/** The full rate must work for this long before the link counts as prompt. */
const PROOF_MS = 40;

/**
 * Behind a 16 ms timer, most paced states arrive in pairs. After this many have come singly, the
 * full rate is tried again. Each failed try doubles the number.
 */
const FIRST_RETRY_STATES = 24;
const LAST_RETRY_STATES = 8192;

/** A busy computer can hold bytes back for a moment. After this long it is the link's fault. */
const SLOW_AFTER_MS = 2000;

/** A silence this long comes near to the age at which a reading is too stale to use. */
const LONG_QUIET_MS = 50;

/**
 * Judges a link by when its bytes arrive, and chooses the rate of the board's states.
 *
 * An FTDI chip's driver hands bytes over only when its buffer is full, or after a packet of under
 * 62 bytes. A fast stream fills every packet before a 16 ms timer ends, so it arrives in lumps up
 * to 113 ms apart. A paced stream fills none, so it arrives every 16 ms.
 */
export class LinkPace {
  /** Whether the firmware knows the `pace` message. It is undefined until that is known. */
  canPace: boolean | undefined;
  /** Whether states at the full rate arrive as they are sent. */
  isPrompt = false;
  /** Whether the board should send few states. */
  wantsPaced = false;
  /** Whether a state has shown that pace since it was chosen. */
  isObeyed = true;
  /** Whether the bytes come so rarely that a rig would disarm. */
  hasLongGaps = false;

  private promptAtMs = -Infinity;
  private quietSinceMs = Infinity;
  private steadySinceMs = Infinity;
  private singleStates = 0;
  private retryStates = FIRST_RETRY_STATES / 2;

  /** @param lastRead Holds the time of the last read. As an argument, each would be allocated. */
  constructor(private readonly lastRead: { readonly nowMs: number }) {}

  /** Whether the link's timer is to blame, and not a passing delay. */
  get isSlow(): boolean {
    return !this.isPrompt && this.lastRead.nowMs - this.promptAtMs > SLOW_AFTER_MS;
  }

  /** Takes what one read of the link found. `paced` is what the newest state says. */
  observe(bytes: number, states: number, paced: boolean): void {
    const { nowMs } = this.lastRead;
    // Only reads that found nothing count as silence, so a host that was away blames no link.
    if (bytes > 0) this.quietSinceMs = Infinity;
    else this.quietSinceMs = Math.min(this.quietSinceMs, nowMs);
    const quietMs = nowMs - this.quietSinceMs;
    if (quietMs >= LONG_QUIET_MS) this.hasLongGaps = true;
    if (states > 0) this.isObeyed = paced === this.wantsPaced;
    if (this.wantsPaced) {
      this.singleStates = states > 1 ? 0 : this.singleStates + states;
      if (this.singleStates >= this.retryStates) this.wantsPaced = this.isObeyed = false;
    } else if (quietMs >= MAX_QUIET_MS) {
      this.fallBack();
    } else if (bytes > 0 && !paced) {
      this.steadySinceMs = Math.min(this.steadySinceMs, nowMs);
      this.isPrompt = nowMs - this.steadySinceMs >= PROOF_MS;
      if (this.isPrompt) this.promptAtMs = nowMs;
      this.hasLongGaps &&= !this.isPrompt;
    }
  }

  private fallBack(): void {
    const doubled = Math.min(2 * this.retryStates, LAST_RETRY_STATES);
    this.retryStates = this.isPrompt ? FIRST_RETRY_STATES : doubled;
    this.wantsPaced = this.canPace === true;
    this.isPrompt = this.isObeyed = false;
    this.steadySinceMs = Infinity;
    this.singleStates = 0;
  }
}
