import { createChannel, READING, type Channel, type ChannelSpec } from '../../core/device.ts';
import { FEEL, type Feel } from '../../core/feel.ts';
import type { Connection } from '../hapkit/driver/connection.ts';
import type { FrameWriter } from '../hapkit/driver/frames.ts';
import { FLAG, FULL_FORCE, MESSAGE } from '../hapkit/driver/protocol.ts';
import { hasMotor, type HandleDescription } from './description.ts';
import { FeelWriter } from './feel-writer.ts';
import { metresPerCountOf, specOf } from './handle-spec.ts';
import type { Motor, Part } from './parts.ts';
import type { PayloadReader } from './payload.ts';
import { PolarityTrial } from './polarity-trial.ts';

/** A servo that falls behind gets the limits of one of these multiples of its stated period. */
export const SLOWDOWNS = [1, 1.25, 1.6, 2, 3, 4.5, 8];

/** The board gives a nudge at most this share of a motor's force. On the wire that is `FULL_NUDGE`. */
export const NUDGE_SHARE = 0.25;
const FULL_NUDGE = 32767;

/** The other bits of a handle's status are those of `FLAG`. */
const SINGULAR = 1;

/** The host's side of an axis or a point. */
export class Handle implements Part, Motor {
  readonly channel: Channel;
  /**
   * A weak push on each motor alone, which the board allows before its polarity is checked. They
   * are not among the device's channels, and only their biases count. A reading is the joint's
   * motion as the hand would meet it at home, from wherever the joint was on connecting.
   */
  readonly nudges: readonly Channel[];
  readonly reportBytes: number;
  readonly motor: Motor | undefined;
  hasRunAway = false;

  private readonly specs: readonly Partial<ChannelSpec>[];
  private readonly writer: FeelWriter;
  private readonly trial: PolarityTrial;
  private readonly metresPerCount: number;
  /** Each joint's count as it was last reported, which wraps. */
  private readonly counts = new Int32Array(3);
  /** An axis's count from its zero, which does not. */
  private unwrapped = 0;
  private isSingular = false;
  private feel: Feel;
  private nudgedJoint = -1;

  /** @param period The servo's, as its sketch states it, s. */
  constructor(
    readonly description: HandleDescription,
    connection: Connection,
    period: number,
  ) {
    const { name, joints } = description;
    this.specs = SLOWDOWNS.map((slowdown) => specOf(description, slowdown * period));
    this.channel = createChannel({ name, kind: 'motion', ...this.specs[0] });
    this.motor = hasMotor(description) ? this : undefined;
    this.nudges = (this.motor ? joints : []).map(({ maxForce, metresPerCount }, at) =>
      createChannel({
        name: joints.length === 1 ? name : `${name}'s joint ${at + 1}`,
        kind: 'motion',
        maxForce: NUDGE_SHARE * maxForce,
        resolution: Math.abs(metresPerCount),
      }),
    );
    this.reportBytes = joints.length === 1 ? 10 : 1 + 10 * joints.length;
    this.metresPerCount = metresPerCountOf(description);
    this.writer = new FeelWriter(connection.out, this.channel.spec, period);
    this.trial = new PolarityTrial(this.channel, connection);
    this.feel = this.channel.command;
  }

  get isOn(): boolean {
    return this.nudgedJoint >= 0 || this.feel[FEEL.gain] > 0;
  }

  /** @param level An index of `SLOWDOWNS`. */
  slowDown(level: number): void {
    Object.assign(this.channel.spec, this.specs[level]);
  }

  /** Call it when the board's count has jumped to a new zero. */
  forgetTurns(): void {
    this.unwrapped = this.counts[0];
  }

  readReport(from: PayloadReader): void {
    const { reading, spec } = this.channel;
    const { counts, nudges, description } = this;
    const status = from.u8();
    this.hasRunAway = (status & FLAG.runaway) !== 0;
    this.isSingular = (status & SINGULAR) !== 0;
    reading[READING.clipped] = status & FLAG.clipped ? 1 : 0;
    reading[READING.hot] = status & FLAG.hot ? 1 : 0;
    const isAxis = spec.dimensions === 1;
    for (let at = 0; at < spec.dimensions; at++) {
      const now = isAxis ? from.i32() : from.i16();
      const moved = isAxis ? (now - counts[at]) | 0 : ((now - counts[at]) << 16) >> 16;
      counts[at] = now;
      if (isAxis) reading[READING.position] = (this.unwrapped += moved) * this.metresPerCount;
      else from.f24Into(reading, READING.position + at);
      if (at >= nudges.length) continue;
      nudges[at].reading[READING.position] += moved * description.joints[at].metresPerCount;
    }
    for (let axis = 0; axis < spec.dimensions; axis++) {
      from.f24Into(reading, READING.velocity + axis);
      reading[READING.force + axis] = (from.i16() / FULL_FORCE) * spec.maxForce;
    }
  }

  prepare(): number {
    this.feel = this.trial.follow(this.isSingular);
    this.nudgedJoint = -1;
    for (let at = 0; at < this.nudges.length; at++) {
      const { command } = this.nudges[at];
      if (command[FEEL.gain] > 0 && command[FEEL.bias] !== 0) this.nudgedJoint = at;
    }
    return this.nudgedJoint < 0 ? MESSAGE.command : MESSAGE.nudge;
  }

  write(out: FrameWriter): void {
    if (this.nudgedJoint < 0) {
      return this.writer.write(this.feel, this.channel.reading, this.counts[0]);
    }
    const { command, spec } = this.nudges[this.nudgedJoint];
    const limit = command[FEEL.maxForce];
    const force = Math.min(Math.max(command[FEEL.gain] * command[FEEL.bias], -limit), limit);
    out.put(this.nudgedJoint, 1);
    out.put(Math.round((FULL_NUDGE * force) / spec.maxForce) | 0, 2);
  }
}
