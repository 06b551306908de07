import { messageOf } from '../../core/errors.ts';
import { timeOn, type LinkClock } from '../transport/link.ts';
import { reportFor, STOP_ALL_FORCES, writeForce } from './reports.ts';

/** The wheel's own loop runs at about 500 Hz, so reports come two ticks apart, jitter aside, ms. */
const REPORT_GAP_MS = 1.5;

/** A report that has not left after this many ticks is stuck. A stall of the host is not counted. */
const STUCK_TICKS = 100;

const STOP_TRIES = 3;

/** Closing waits this long for the last stop to leave, ms. */
const CLOSING_MS = 500;

/**
 * Keeps at most one report in flight, so that the newest force wins. A wheel holds its last force,
 * so every failure is followed by a stop, and nothing but stops.
 */
export class ForceSender {
  /** What the wheel was last sent; 0 when it is stopped. */
  level = 0;
  problem: Error | undefined;

  private readonly forceReport: Uint8Array<ArrayBuffer>;
  private readonly stopReport: Uint8Array<ArrayBuffer>;
  private inFlight: Promise<void> | undefined;
  private stopping: Promise<void> | undefined;
  private playing = false;
  private stopWanted = false;
  private ticksSinceSend = 0;
  private sentAtMs = -Infinity;

  constructor(
    private readonly device: HIDDevice,
    private readonly clock: LinkClock,
  ) {
    this.forceReport = reportFor([]);
    this.stopReport = reportFor(STOP_ALL_FORCES);
  }

  /** Call it once a tick. */
  checkFlight(): void {
    if (this.ticksSinceSend < STUCK_TICKS) this.ticksSinceSend++;
    else if (this.inFlight) this.fail('it stopped taking commands');
  }

  /** A level that cannot go now is dropped: the next tick brings a newer one. */
  offer(level: number): void {
    if (this.problem || this.inFlight || level === this.level) return;
    if (timeOn(this.clock).value - this.sentAtMs < REPORT_GAP_MS) return;
    writeForce(this.forceReport, level, this.playing);
    this.level = level;
    this.playing = true;
    this.send(this.forceReport);
  }

  /** A stop is never dropped. It goes when the report in flight has, even with no further tick. */
  stop(): void {
    this.stopWanted = this.playing;
    if (!this.stopWanted || this.inFlight) return;
    this.level = 0;
    this.playing = this.stopWanted = false;
    this.send(this.stopReport);
  }

  /** Stops the force for good. This stop does not wait for a report that may be stuck. */
  fail(reason: string): void {
    this.problem ??= new Error(reason);
    this.level = 0;
    this.playing = this.stopWanted = false;
    this.stopping ??= this.insistOnStop();
  }

  async close(): Promise<void> {
    this.problem ??= new Error('it was closed');
    this.playing = this.stopWanted = false;
    await withinClosingTime(this.inFlight);
    await withinClosingTime(this.stopping?.then(() => this.insistOnStop()) ?? this.insistOnStop());
  }

  private send(report: Uint8Array<ArrayBuffer>): void {
    this.ticksSinceSend = 0;
    this.sentAtMs = timeOn(this.clock).value;
    this.inFlight = this.device.sendReport(0, report).then(this.sent, this.refused);
  }

  private readonly sent = (): void => {
    this.inFlight = undefined;
    if (this.stopWanted) this.stop();
  };

  private readonly refused = (error: unknown): void => {
    this.inFlight = undefined;
    this.fail(`a command did not reach it (${messageOf(error)})`);
  };

  private async insistOnStop(): Promise<void> {
    for (let tries = 0; tries < STOP_TRIES; tries++) {
      try {
        return await this.device.sendReport(0, this.stopReport);
      } catch {
        // The fault has been reported, and another try is all that is left.
      }
    }
  }
}

function withinClosingTime(work: Promise<void> | undefined): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, CLOSING_MS);
    void Promise.resolve(work).then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}
