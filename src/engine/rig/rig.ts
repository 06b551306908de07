import {
  declaresStart,
  dimensionsOf,
  isMotion,
  startsOf,
  type ControlSpecs,
} from '../../core/controls.ts';
import type { Device } from '../../core/device.ts';
import { messageOf } from '../../core/errors.ts';
import type { RigPlan, RigSettings } from '../../core/rig.ts';
import { TICK_S } from '../../core/time.ts';
import { SafetyStage } from '../../haptics/safety.ts';
import { ReadingInterpolator } from './catch-up.ts';
import {
  ANSWER,
  ASKED,
  askedPart,
  Copier,
  createReadings,
  inPlaneSlot,
  SENSED,
  sensedPart,
  signalsAt,
} from '../frames.ts';
import { Mapping } from './mapping.ts';
import { reportMotor, type MotorReport } from './motor-report.ts';

/** Says where a person's hand wants the controls to be. A real device has a real hand instead. */
export interface Hand {
  /** Called once a tick. `aims` has three slots for each control, and holds the last aims. */
  update(aims: Float64Array): void;
  /** Hears that a new game will begin with the controls at `starts`. */
  restart?(starts: readonly number[]): void;
}

interface Served {
  readonly dimensions: number;
  readonly sensed: Float64Array;
  readonly asked: Float64Array;
  /** The first is the one that is read. None means that the autopilot serves the control. */
  readonly mappings: readonly Mapping[];
  /** Where it is put for each game. Without one it stays where it is, as a real handle must. */
  readonly start: readonly number[] | undefined;
}

/** The half of the engine that owns the devices and the safety stage. It never throws. */
export class Rig {
  readonly readings: Float64Array;
  readonly safety: SafetyStage;
  readonly served: readonly Served[];
  /** Where the hand wants each control, in the scene's units. */
  readonly aims: Float64Array;
  /** Without one, the scene's autopilot moves the simulated hand. */
  hand: Hand | undefined;
  /** Three slots for each control, if the scene declares any start. */
  readonly starts: readonly number[] | undefined;

  private readonly devices: readonly Device[];
  private readonly real: boolean;
  private readonly answer: Float64Array;
  private readonly copier = new Copier();
  private readonly interpolator: ReadingInterpolator;
  private answerAgeTicks = 0;
  /** As of the last `read`. It stays 1 on simulated devices, which live through every tick. */
  private ticksDue = 1;
  private hasRead = false;
  private isHeldAtStart = false;
  private isPlacingDue = false;

  constructor(controls: ControlSpecs, plan: RigPlan, settings: RigSettings) {
    this.devices = plan.devices;
    this.real = plan.real ?? false;
    this.readings = createReadings(controls);
    this.answer = new Float64Array(signalsAt(controls));
    this.starts = declaresStart(controls) ? startsOf(controls) : undefined;
    this.served = Object.entries(controls).map(([name, spec], index) => {
      const mappings = (plan.bindings[name] ?? []).map(
        (channel) => new Mapping(spec, channel, this.real),
      );
      const inPlane = mappings.at(0)?.channel.spec.dimensions === 2;
      inPlaneSlot(this.readings, controls, name)?.fill(Number(inPlane));
      const canBeMoved = isMotion(spec) && !(this.real && mappings.length > 0);
      return {
        dimensions: dimensionsOf(spec),
        sensed: sensedPart(this.readings, index).fill(Infinity, SENSED.maxForce, SENSED.resolution),
        asked: askedPart(this.answer, index),
        mappings,
        start: canBeMoved ? this.starts?.slice(3 * index, 3 * index + 3) : undefined,
      };
    });
    this.aims = new Float64Array(3 * this.served.length);
    this.safety = new SafetyStage(this.served.flatMap(({ mappings }) => mappings));
    this.interpolator = new ReadingInterpolator(plan.devices.flatMap(({ channels }) => channels));
    this.configure(settings);
    this.holdAtStart();
  }

  /** Puts the controls at their starts in the next tick, and keeps them there until `leaveStart`. */
  holdAtStart(): void {
    if (!this.starts) return;
    this.isHeldAtStart = this.isPlacingDue = true;
    this.forgetOldGame();
    for (const { start, mappings } of this.served) {
      if (start) for (const mapping of mappings) mapping.fitAsDeclared();
    }
  }

  /** Call it before the new game's first answer is accepted. */
  leaveStart(answer: Float64Array): void {
    if (!this.isHeldAtStart) return;
    this.isHeldAtStart = this.isPlacingDue = false;
    // A scene's own fit moves the start to another place on the device.
    for (let index = 0; index < this.served.length; index++) {
      this.isPlacingDue ||= askedPart(answer, index)[ASKED.fit] > 0;
    }
  }

  /** Applies the settings that are live. The force fades, and ramps in again. */
  configure({ gain, guard, render }: RigSettings): void {
    for (const mapping of this.served.flatMap(({ mappings }) => mappings)) {
      mapping.gain = gain;
      mapping.isRenderedOnHost = render === 'host';
    }
    const isFree = render === 'host' && !this.real;
    this.safety.release();
    this.safety.settings = {
      guard: guard || this.real,
      render: isFree ? 'unlimited host' : render,
    };
  }

  /** How each motor's loop is doing. It allocates, so it is not for the tick. */
  motors(): MotorReport[] {
    const state = { real: this.real, armed: this.safety.armed };
    return this.safety.outputs
      .filter(({ channel }) => channel.spec.maxForce > 0)
      .map((output) => reportMotor(output, this.safety.limitsOf(output), state));
  }

  /**
   * Starts a tick: refreshes `readings`. After a late wake-up `ticksDue` counts down to 1. Real
   * devices are then read in the first of those ticks, and written in the last.
   */
  read(ticksDue = 1): void {
    const { served, interpolator } = this;
    const isCatchingUp = ticksDue < this.ticksDue;
    this.ticksDue = this.real ? ticksDue : 1;
    this.aimHand();
    if (this.isPlacingDue) this.place();
    if (isCatchingUp) interpolator.advance(ticksDue);
    else if (this.ticksDue === 1) this.readDevices();
    else {
      if (!this.hasRead) this.readDevices();
      interpolator.keepStart();
      this.readDevices();
      interpolator.keepEnd();
      interpolator.advance(ticksDue);
    }
    for (let index = 0; index < served.length; index++) {
      const { mappings, sensed, asked, dimensions } = served[index];
      for (let output = 0; output < mappings.length; output++) mappings[output].follow();
      if (mappings.length > 0) {
        mappings[0].sense(sensed);
        // A key still presses a button that a real device serves. The autopilot does not.
        const isKeyed = this.real && this.hand && mappings[0].channel.spec.kind === 'button';
        if (isKeyed && this.aims[3 * index] > 0.5) sensed[SENSED.position] = 1;
        continue;
      }
      for (let axis = 0; axis < dimensions; axis++) {
        const aim = asked[ASKED.aim + axis];
        sensed[SENSED.velocity + axis] = (aim - sensed[SENSED.position + axis]) / TICK_S;
        sensed[SENSED.position + axis] = aim;
      }
    }
  }

  /** Takes the scene's newest answer, whenever it comes. */
  accept(answer: Float64Array, ageTicks = 0): void {
    const own = this.answer;
    if (answer[ANSWER.epoch] !== own[ANSWER.epoch]) this.safety.release();
    this.copier.copyStart(answer, own);
    if (this.isHeldAtStart) this.forgetOldGame();
    this.answerAgeTicks = ageTicks;
  }

  /** Ends a tick: passes the newest answer through the safety stage to the devices. */
  write(): void {
    const { served, safety } = this;
    const wasArmed = safety.armed;
    // A scene that is being left may end before its force has faded.
    if (this.answer[ANSWER.failed] !== 0 && !safety.isFadingOut) safety.disarm('The scene failed.');
    for (let index = 0; index < served.length; index++) {
      const { mappings, asked } = served[index];
      for (let output = 0; output < mappings.length; output++) mappings[output].want(asked);
    }
    safety.pass(this.answerAgeTicks);
    if (this.answerAgeTicks < 2 ** 30) this.answerAgeTicks++;
    if (this.ticksDue === 1 || safety.armed !== wasArmed) this.writeDevices();
  }

  /** Sends zero force now, without waiting for a tick. */
  stop(fault?: string): void {
    this.safety.disarm(fault);
    this.writeDevices();
  }

  async close(): Promise<void> {
    this.stop();
    await Promise.allSettled(this.devices.map(async (device) => device.close?.()));
  }

  private aimHand(): void {
    const { aims, served, hand } = this;
    hand?.update(aims);
    for (let index = 0; index < served.length; index++) {
      const { mappings, asked, dimensions, start } = served[index];
      for (let axis = 0; axis < dimensions; axis++) {
        if (start && (this.isHeldAtStart || this.isPlacingDue))
          aims[3 * index + axis] = start[axis];
        else if (!hand) aims[3 * index + axis] = asked[ASKED.aim + axis];
        if (mappings.length === 0) continue;
        const { channel, centre, length } = mappings[0];
        channel.aim[axis] = (aims[3 * index + axis] - centre[axis]) * length;
      }
    }
  }

  /** A scene on another thread goes on answering for its old game until it hears of the new one. */
  private forgetOldGame(): void {
    for (const { asked, start } of this.served) if (start) asked.fill(0).set(start, ASKED.aim);
  }

  private place(): void {
    this.isPlacingDue = false;
    for (const { sensed, start, mappings } of this.served) {
      // A flat device never writes z.
      const dimensions = mappings.at(0)?.channel.spec.dimensions;
      if (start) sensed.set(start.slice(0, dimensions), SENSED.position);
    }
    if (this.real) return;
    this.safety.noteJump();
    for (const device of this.devices) {
      try {
        device.place?.();
      } catch (thrown) {
        this.lose(device, thrown);
      }
    }
  }

  private readDevices(): void {
    this.hasRead = true;
    for (let index = 0; index < this.devices.length; index++) {
      try {
        this.devices[index].read();
      } catch (thrown) {
        this.lose(this.devices[index], thrown);
      }
    }
  }

  private writeDevices(): void {
    for (let index = 0; index < this.devices.length; index++) {
      try {
        this.devices[index].write();
      } catch (thrown) {
        this.lose(this.devices[index], thrown);
      }
    }
  }

  private lose(device: Device, thrown: unknown): void {
    this.safety.disarm(`${device.name} failed: ${messageOf(thrown)}`);
  }
}
