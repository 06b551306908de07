/** A Phantom or Touch, as the engine sees it. Node only. */
import { READING, type Channel } from '../../core/device.ts';
import { InputError } from '../../core/errors.ts';
import { STALL_TICKS } from '../../haptics/ramp.ts';
import type { Readiness, RealDevice } from '../real-device.ts';
import type { Finding, Guide } from '../setup/guide.ts';
import { timeOn } from '../transport/link.ts';
import { createRatedChannels, type Ratings } from './hd-ratings.ts';
import { HD } from './hdapi.ts';
import {
  COMMAND,
  STATE,
  type ServoLink,
  type ServoListener,
  type ServoMessage,
  type StartServo,
} from './servo-link.ts';
import { spawnServo } from './spawn-servo.ts';

/** How often a wait for the servo looks again, ms. */
const POLL_MS = 10;

/** What the servo has sent. */
class Inbox implements ServoListener {
  readonly state = new Float64Array(STATE.size);
  hasNewState = false;
  ratings: Ratings | undefined;
  forceError: Error | undefined;
  /** The first one, which any later ones follow from. */
  problem: Error | undefined;

  onState(state: Float64Array): void {
    this.state.set(state);
    this.hasNewState = true;
  }

  onMessage(message: ServoMessage): void {
    if ('ratings' in message) this.ratings = message.ratings;
    else if ('forceError' in message) this.forceError = new Error(message.forceError);
    else this.problem ??= new Error(message.problem);
  }
}

export class Phantom implements RealDevice {
  /** The servo's own process fades the force. */
  readonly hasWatchdog = true;
  readonly name: string;
  readonly channels: readonly Channel[];
  readiness: Readiness;

  private readonly command = new Float64Array(COMMAND.size);
  private ageMs = 0;
  private readAtMs = -Infinity;

  constructor(
    private readonly link: ServoLink,
    private readonly inbox: Inbox,
    private readonly ratings: Ratings,
    dimensions: 2 | 3,
  ) {
    this.name = ratings.model;
    this.channels = createRatedChannels(dimensions, ratings);
    this.readiness = inbox.state[STATE.homed] ? 'ready' : 'unzeroed';
  }

  get stillConnected(): boolean {
    return this.inbox.problem === undefined;
  }

  /** Tells a person how to let the device calibrate itself, and waits for as long as that takes. */
  async waitForHoming(guide: Guide): Promise<Finding[]> {
    const { inbox, link, ratings } = this;
    const advice =
      ratings.calibrationStyle === HD.CALIBRATION_INKWELL
        ? 'Put the stylus in its inkwell'
        : 'Move the stylus slowly left and right, up and down, and in and out';
    guide.say(`${advice}. The motors stay off until the device has calibrated itself.`);
    while (!inbox.state[STATE.homed]) {
      await link.clock.sleep(POLL_MS);
      guide.signal.throwIfAborted();
      if (inbox.problem) throw inbox.problem;
    }
    this.readiness = 'ready';
    return [{ id: 'zeroed', level: 'good', text: 'The device is calibrated.' }];
  }

  /** It throws for good once the servo has ended, and once for each force error, to disarm the rig. */
  read(): void {
    const { inbox, channels } = this;
    const { state, problem, forceError } = inbox;
    const { reading } = channels[0];
    if (problem) {
      reading.fill(0, READING.velocity, READING.age);
      throw problem;
    }
    for (let slot = 0; slot < READING.size; slot++) reading[slot] = state[slot];
    this.advanceAge();
    reading[READING.age] = this.ageMs / 1000;
    for (let button = 1; button < channels.length; button++) {
      channels[button].reading[READING.position] = (state[STATE.buttons] >> (button - 1)) & 1;
    }
    if (!forceError) return;
    inbox.forceError = undefined;
    this.command[COMMAND.forceErrors]++;
    throw forceError;
  }

  write(): void {
    this.command.set(this.channels[0].command);
    this.link.send(this.command);
  }

  close(): Promise<void> {
    return this.link.close();
  }

  /** A stall of the engine itself does not count, since newer frames are then waiting in the pipe. */
  private advanceAge(): void {
    const nowMs = timeOn(this.link.clock).value;
    const elapsedMs = nowMs - this.readAtMs;
    this.readAtMs = nowMs;
    if (this.inbox.hasNewState) this.ageMs = 0;
    else if (elapsedMs <= STALL_TICKS) this.ageMs += elapsedMs;
    this.inbox.hasNewState = false;
  }
}

/** The stylus, for a point in a plane or in space, and its two buttons. */
export async function openPhantom(
  dimensions: 2 | 3,
  startServo: StartServo = spawnServo,
): Promise<Phantom> {
  const inbox = new Inbox();
  const link = startServo(dimensions, inbox);
  while (!inbox.problem) {
    if (inbox.ratings && inbox.hasNewState) {
      return new Phantom(link, inbox, inbox.ratings, dimensions);
    }
    await link.clock.sleep(POLL_MS);
  }
  await link.close();
  throw new InputError(`cannot open the Phantom: ${inbox.problem.message}`);
}
