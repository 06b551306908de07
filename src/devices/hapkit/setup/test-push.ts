import { FEEL } from '../../../core/feel.ts';
import type { Board } from '../driver/board.ts';
import { FULL_DUTY, SERVO_PERIOD_S } from '../driver/protocol.ts';
import { problem } from './errors.ts';
import { countsOf, type Probe, type Scale } from './probe.ts';
import { TimedStage } from './timed-stage.ts';

/** One state during a push, or the coast after it. */
export interface TracePoint {
  /** By the board's clock, s. */
  readonly time: number;
  /** From where the push began, in the direction of rising counts, m. */
  readonly position: number;
  /** The size of the motor's duty, 0 to 255. */
  readonly duty: number;
}

/** A handle coasts until it has not gained this much, m, for a while. */
const GAIN_M = 0.0001;
const COAST_QUIET_MS = 60;
const LONGEST_COAST_MS = 1000;

/** While the sensor snaps back, the board repeats its last reading, from this near an end. */
const SNAP_COUNTS = 12;
const SNAP_SPEED = 0.03;

/** Long enough for the frame that ends a push to reach the board, even in virtual time. */
const LAST_FRAME_MS = 5;

/** The most duty that a board's test push may have, 0 to 255. */
export function mostDuty({ testPush, settings }: Board): number {
  return Math.floor(FULL_DUTY * Math.sqrt(testPush.spec.maxForce / settings.maxForce));
}

/** One push by a board that need not be calibrated, and a trace of what the handle did. */
export class TestPush {
  readonly trace: TracePoint[] = [];
  /** The newest, as in the trace, m. */
  position = 0;

  private readonly origin: number;
  private tick: number;
  private time = 0;

  constructor(
    private readonly probe: Probe,
    private readonly scale: Scale,
  ) {
    this.origin = countsOf(probe.board.status, scale);
    this.tick = probe.board.status.tick;
  }

  /** Gives the motor each signed duty until there is none. It ends at zero force, however it ends. */
  async drive(dutyAt: (elapsedMs: number) => number | undefined): Promise<void> {
    const { board } = this.probe;
    const output = new TimedStage(board.testPush);
    const { wanted, stage } = output;
    try {
      await this.probe.run((elapsedMs) => {
        output.checkTime(elapsedMs);
        this.record();
        const duty = dutyAt(elapsedMs);
        if (duty === undefined) return true;
        // The board takes the square root of a push, and rounds that down.
        const share = (Math.floor(Math.abs(duty)) + 0.5) / FULL_DUTY;
        wanted[FEEL.bias] = Math.sign(duty) * share ** 2 * board.settings.maxForce;
        output.pass(elapsedMs);
        if (!stage.armed) throw problem('link-stalled');
        return false;
      });
    } catch (error) {
      stage.disarm();
      await sendZero(this.probe);
      throw error;
    }
    stage.disarm();
    board.write();
  }

  /** Follows the handle until it has stopped, or turned back. */
  async coast(): Promise<void> {
    let gained = { distance: 0, atMs: 0 };
    await this.probe.run((elapsedMs) => {
      this.record();
      const distance = Math.abs(this.position);
      if (distance > gained.distance + GAIN_M) gained = { distance, atMs: elapsedMs };
      return elapsedMs - gained.atMs >= COAST_QUIET_MS || elapsedMs >= LONGEST_COAST_MS;
    });
  }

  private record(): void {
    const { scale } = this;
    const { status } = this.probe.board;
    if (status.tick === this.tick) return;
    this.time += ((status.tick - this.tick) & 0xffff) * SERVO_PERIOD_S;
    this.tick = status.tick;
    this.position = (countsOf(status, scale) - this.origin) * scale.metresPerCount;
    const fromEnd = Math.min(status.sensor - status.sensorMin, status.sensorMax - status.sensor);
    const speed = (Math.abs(status.velocity) * scale.metresPerCount) / SERVO_PERIOD_S;
    if (scale.positionSource === 'magnetic' && fromEnd < SNAP_COUNTS && speed > SNAP_SPEED) return;
    this.trace.push({ time: this.time, position: this.position, duty: Math.abs(status.drive) });
  }
}

/** The position furthest from the start, m. */
export function reachOf(trace: readonly TracePoint[]): number {
  return trace.reduce(
    (far, { position }) => (Math.abs(position) > Math.abs(far) ? position : far),
    0,
  );
}

export async function sendZero({ board }: Probe): Promise<void> {
  try {
    board.write();
    await board.clock.sleep(LAST_FRAME_MS);
  } catch {
    // The link is gone, and the board's own timeout stops the motor.
  }
}
