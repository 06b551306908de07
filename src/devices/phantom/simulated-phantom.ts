import { READING, type Channel, type Device } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import { scalar } from '../../core/scalar.ts';
import { TICK_S } from '../../core/time.ts';
import { HostServo } from '../../haptics/host-servo.ts';
import { DelayLine } from '../../haptics/delay-line.ts';
import { Mechanics, type HandModel } from '../plant/mechanics.ts';
import { reachFor } from '../hapkit/simulation/simulated-hapkit.ts';
import { PHANTOM } from './phantom-model.ts';
import { createStylusChannels, VELOCITY_CUTOFF_HZ } from './stylus.ts';

/** Friction and the hand's spring are held over a substep, so it must be short beside a tick. */
const SUBSTEPS = 5;
const SUBSTEP_S = TICK_S / SUBSTEPS;

export interface SimulatedPhantomOptions {
  readonly dimensions: 2 | 3;
  readonly hand: HandModel;
  /** The round trip between the engine and the servo, s. */
  readonly linkDelay: number;
}

function createServo({ spec }: Channel): HostServo {
  const { continuousForce } = PHANTOM;
  return new HostServo(spec, {
    velocityCutoff: VELOCITY_CUTOFF_HZ,
    continuousForce,
    simulated: true,
  });
}

/** A Phantom held by a hand. Its servo runs at 1 kHz, and each force acts one period late. */
export class SimulatedPhantom implements Device {
  readonly name = 'Simulated Phantom';
  readonly channels: readonly Channel[];
  /** The true motion along each axis. */
  readonly axes: readonly Mechanics[];
  /** A push on the tip from outside, N. */
  readonly push = new Float64Array(3);

  /** The tip's channel once for each axis, with that axis's aim first. */
  private readonly axisChannels: readonly Channel[];
  /** Each channel's reading before it crosses the link. */
  private readonly farReadings: readonly Float64Array[];
  private readonly up: readonly DelayLine[];
  private readonly down: DelayLine;
  private servo: HostServo;
  private ticks = 0;
  private started = false;

  constructor({ dimensions, hand, linkDelay }: SimulatedPhantomOptions) {
    const ticks = Math.round(linkDelay / TICK_S);
    const { axis, resolution, maxForce, maxStiffness, maxDamping } = PHANTOM;
    this.channels = createStylusChannels(dimensions, {
      travel: axis.travel,
      resolution,
      maxForce,
      maxStiffness,
      maxDamping,
      delay: ticks * TICK_S,
      dynamics: { ...axis, period: TICK_S, delay: TICK_S, velocityCutoff: VELOCITY_CUTOFF_HZ },
    });
    const [tip] = this.channels;
    this.axes = Array.from({ length: dimensions }, () => new Mechanics(axis, hand, SUBSTEP_S));
    this.axisChannels = this.axes.map((_, index) => ({ ...tip, aim: tip.aim.subarray(index) }));
    this.farReadings = this.channels.map(() => new Float64Array(READING.size));
    this.up = this.channels.map(() => new DelayLine(Math.ceil(ticks / 2), READING.size));
    this.down = new DelayLine(Math.floor(ticks / 2), FEEL.size);
    this.servo = createServo(tip);
  }

  read(): void {
    const { channels, farReadings } = this;
    if (!this.started) this.switchOn();
    for (let button = 1; button < channels.length; button++) {
      farReadings[button][READING.position] = channels[button].aim[0] >= 0.5 ? 1 : 0;
    }
    for (let index = 0; index < channels.length; index++) {
      channels[index].reading.set(this.up[index].pass(farReadings[index]));
    }
  }

  write(): void {
    if (!this.started) return;
    const { axes, servo } = this;
    for (let axis = 0; axis < axes.length; axis++) {
      const mechanics = axes[axis];
      mechanics.force = servo.force[axis] + this.push[axis];
      reachFor(mechanics, this.axisChannels[axis]);
    }
    servo.accept(this.down.pass(this.channels[0].command));
    servo.step(scalar(this.ticks++));
    servo.report(this.farReadings[0]);
    for (let axis = 0; axis < axes.length; axis++) {
      const mechanics = axes[axis];
      for (let substep = 0; substep < SUBSTEPS; substep++) {
        mechanics.advance();
        mechanics.aim += mechanics.aimVelocity * SUBSTEP_S;
      }
    }
    this.sense();
  }

  place(): void {
    const [tip] = this.channels;
    this.servo = createServo(tip);
    this.down.fill(tip.command);
    this.farReadings[0].fill(0);
    this.started = false;
  }

  letGo(): void {
    for (const axis of this.axes) axis.letGo();
  }

  /** The hand starts at rest where it wants to be. */
  private switchOn(): void {
    const end = PHANTOM.axis.travel / 2;
    const { aim } = this.channels[0];
    this.axes.forEach((mechanics, axis) => {
      mechanics.place(Math.min(Math.max(aim[axis], -end), end));
    });
    this.sense();
    this.up[0].fill(this.farReadings[0]);
    this.started = true;
  }

  private sense(): void {
    for (let axis = 0; axis < this.axes.length; axis++) {
      const counts = Math.round(this.axes[axis].position / PHANTOM.resolution);
      this.servo.position[axis] = counts * PHANTOM.resolution;
      this.farReadings[0][READING.position + axis] = this.servo.position[axis];
    }
  }
}
