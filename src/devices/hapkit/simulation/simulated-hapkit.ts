import { createChannel, READING, type Channel, type Device } from '../../../core/device.ts';
import { FEEL } from '../../../core/feel.ts';
import type { Random } from '../../../core/random.ts';
import { TICK_S } from '../../../core/time.ts';
import { handLimits } from '../../../haptics/bounds.ts';
import { DelayLine } from '../../../haptics/delay-line.ts';
import { dynamicsOf, HAPKIT, PWM_STEPS, RAIL } from './hapkit-model.ts';
import { HANDS, Mechanics, type HandleModel, type HandModel } from '../../plant/mechanics.ts';
import { Paddle, ServoedPaddle, SUBSTEP_S } from './paddle.ts';
import { limitsForHandle, specLimits } from './stiffness-limits.ts';

const SUBSTEPS_PER_TICK = Math.round(TICK_S / SUBSTEP_S);

/** A hand reaches for a far aim no faster than this, m/s. */
export const MAX_AIM_SPEED = 2;

export interface SimulatedHapkitOptions {
  readonly handle?: HandleModel;
  readonly hand: HandModel;
  /** The round trip, s. */
  readonly linkDelay: number;
  readonly random: Random;
}

/** A channel as the board sees it: on the far side of the link. */
class BoardChannel {
  readonly reading = new Float64Array(READING.size);
  readonly down: DelayLine;
  readonly up: DelayLine;

  constructor(
    readonly host: Channel,
    roundTripTicks: number,
  ) {
    this.down = new DelayLine(Math.floor(roundTripTicks / 2), FEEL.size);
    this.up = new DelayLine(Math.ceil(roundTripTicks / 2), READING.size);
  }
}

/** A Hapkit held by a hand, with a rail and vibration motors, behind a link with a delay. */
export class SimulatedHapkit implements Device {
  readonly name = 'Simulated Hapkit';
  readonly channels: readonly Channel[];

  private readonly handle: BoardChannel;
  private readonly rail: BoardChannel;
  private readonly vibration: BoardChannel;
  private readonly board: readonly BoardChannel[];
  private readonly carriage = new Mechanics(RAIL.handle, HANDS.firm, TICK_S);
  private driven: ServoedPaddle | undefined;
  private hand: HandModel;

  constructor(private readonly options: SimulatedHapkitOptions) {
    this.hand = options.hand;
    const ticks = Math.round(options.linkDelay / TICK_S);
    const delay = ticks * TICK_S;
    const { handle = HAPKIT.handle } = options;
    this.channels = [
      createChannel({
        name: 'handle',
        kind: 'motion',
        travel: handle.travel,
        radius: HAPKIT.radius,
        resolution: HAPKIT.metresPerCount,
        maxForce: HAPKIT.maxForce,
        ...handLimits(HAPKIT.radius),
        ...specLimits(limitsForHandle(handle)),
        delay,
        dynamics: dynamicsOf(handle),
      }),
      createChannel({
        name: 'rail',
        kind: 'motion',
        travel: RAIL.handle.travel,
        resolution: RAIL.metresPerCount,
        delay,
      }),
      createChannel({ name: 'vibration motor', kind: 'rumble', delay }),
    ];
    this.board = this.channels.map((channel) => new BoardChannel(channel, ticks));
    [this.handle, this.rail, this.vibration] = this.board;
  }

  read(): void {
    this.driven ??= this.switchOn();
    for (let index = 0; index < this.board.length; index++) {
      const channel = this.board[index];
      channel.host.reading.set(channel.up.pass(channel.reading));
    }
  }

  write(): void {
    if (!this.driven) return;
    this.beginTick();
    for (let substep = 0; substep < SUBSTEPS_PER_TICK; substep++) this.driven.advance();
    this.endTick();
  }

  /** A linkage advances this itself, between `beginTick` and `endTick`. */
  get paddle(): ServoedPaddle {
    return (this.driven ??= this.switchOn());
  }

  beginTick(): void {
    const { host, down } = this.handle;
    const { servo, paddle } = this.paddle;
    servo.accept(down.pass(host.command));
    reachFor(paddle.mechanics, host);
  }

  endTick(): void {
    const { reading } = this.handle;
    const { servo, paddle } = this.paddle;
    reading[READING.position] = servo.position[0];
    reading[READING.velocity] = servo.velocity[0];
    reading[READING.force] = paddle.force;
    reading[READING.clipped] = servo.clipped ? 1 : 0;
    this.advanceRail();
    const rumble = this.vibration.down.pass(this.vibration.host.command)[FEEL.rumble];
    this.vibration.reading[READING.force] = Math.round(rumble * PWM_STEPS) / PWM_STEPS;
  }

  place(): void {
    this.driven = undefined;
    for (const { host, down, reading } of this.board) {
      down.fill(host.command);
      reading.fill(0);
    }
  }

  letGo(): void {
    this.hand = HANDS.none;
    this.driven?.paddle.mechanics.letGo();
    this.carriage.letGo();
  }

  /** The hand starts at rest where it wants to be. */
  private switchOn(): ServoedPaddle {
    const { handle = HAPKIT.handle, random } = this.options;
    for (const { host, reading, up } of [this.handle, this.rail]) {
      const end = host.spec.travel / 2;
      reading[READING.position] = Math.min(Math.max(host.aim[0], -end), end);
      up.fill(reading);
    }
    this.carriage.place(this.rail.reading[READING.position]);
    const position = this.handle.reading[READING.position];
    return new ServoedPaddle(new Paddle(handle, this.hand, random, position));
  }

  private advanceRail(): void {
    const { carriage } = this;
    const { host, reading } = this.rail;
    reachFor(carriage, host);
    carriage.advance();
    carriage.aim += carriage.aimVelocity * TICK_S;
    const position = Math.round(carriage.position / RAIL.metresPerCount) * RAIL.metresPerCount;
    reading[READING.velocity] = (position - reading[READING.position]) / TICK_S;
    reading[READING.position] = position;
  }
}

/** Sets the speed that brings the hand's aim to the channel's within a tick, if a hand could. */
export function reachFor(mechanics: Mechanics, { aim, spec }: Channel): void {
  const goal = Math.min(Math.max(aim[0], -0.6 * spec.travel), 0.6 * spec.travel);
  const speed = (goal - mechanics.aim) / TICK_S;
  mechanics.aimVelocity = Math.min(Math.max(speed, -MAX_AIM_SPEED), MAX_AIM_SPEED);
}
