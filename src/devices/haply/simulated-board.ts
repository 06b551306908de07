import { TICK_S } from '../../core/time.ts';
import { ByteQueue } from '../transport/byte-queue.ts';
import { Mechanics, type HandModel } from '../plant/mechanics.ts';
import { COMMAND, MAX_TORQUE, REPLY_BYTES } from './codec.ts';
import { Pantograph } from '../linkage/pantograph.ts';
import { EDGES_PER_STEP, handleOf } from './ratings.ts';
import type { HaplyModel } from './versions.ts';

const SUBSTEPS = 5;
const SUBSTEP_S = TICK_S / SUBSTEPS;
const DUTY_STEPS = 1023;

/** A set-up for two motors and two encoders, the only kind that this board knows. */
const SET_UP = { motorDirections: 3, encoderDirections: 6, floats: 10, size: 26 } as const;

/**
 * A Haply's M0 board and its arms, held by a hand. As the firmware does, it keeps its last torque
 * through silence and through a reset, and runs the torques for an unknown id as commands.
 */
export class SimulatedHaplyBoard {
  readonly replies = new ByteQueue(1024);
  /** The true motion to the right and forward, from the middle of the square. */
  readonly axes: readonly Mechanics[];
  /** What each joint's motor gives, N·m. */
  readonly torques = new Float64Array(2);

  private readonly arms: Pantograph;
  private readonly tip = new Float64Array(2);
  private readonly degrees = new Float64Array(2);
  private readonly degreesAtSetUp = new Float64Array(2);
  private readonly message = new Uint8Array(SET_UP.size);
  private readonly messageView = new DataView(this.message.buffer);
  private readonly setUp = new Uint8Array(SET_UP.size);
  private readonly setUpView = new DataView(this.setUp.buffer);
  private readonly reply = new Uint8Array(REPLY_BYTES);
  private readonly replyView = new DataView(this.reply.buffer);
  private length = 0;
  private id = -1;

  /** @param model How it is truly built and wired, whatever a set-up says. */
  constructor(
    private readonly model: HaplyModel,
    hand: HandModel,
  ) {
    this.arms = new Pantograph(model);
    this.axes = [0, 1].map(() => new Mechanics(handleOf(model), hand, SUBSTEP_S));
    this.placeAtStart();
  }

  /** Has the hand hold the handle still at a point within reach, m. */
  place(x: number, y: number): void {
    this.axes[0].place(x);
    this.axes[1].place(y);
    this.follow();
  }

  placeAtStart(): void {
    const { arms, model } = this;
    arms.pose(model.joints.map((joint) => joint.startDegrees));
    this.place(model.base / 2 - arms.position[0], model.centreDistance - arms.position[1]);
  }

  hear(byte: number): void {
    const { message } = this;
    message[this.length++] = byte;
    const command = message[0];
    const mine = message[1] === this.id;
    let size = command === COMMAND.reset ? 2 : 1;
    if (command === COMMAND.setUp) size = SET_UP.size;
    if (command === COMMAND.exchange) size = mine ? 10 : 2;
    if (this.length < size) return;
    this.length = 0;
    if (command === COMMAND.reset) this.id = -1;
    if (command === COMMAND.setUp) {
      this.id = message[1];
      this.setUp.set(message);
      this.degreesAtSetUp.set(this.degrees);
    }
    if (command !== COMMAND.exchange) return;
    this.reply[0] = message[1];
    if (mine) for (let joint = 0; joint < 2; joint++) this.exchange(joint);
    this.replies.push(this.reply, mine ? REPLY_BYTES : 1);
  }

  /** Moves on by one tick. */
  advance(): void {
    const { torques, axes } = this;
    const { jacobian } = this.arms;
    const x = axes[0];
    const y = axes[1];
    // F = J⁻ᵀ·τ, turned half round. A stretched arm's leverage is bounded, as play bounds it.
    const exact = jacobian[0] * jacobian[3] - jacobian[1] * jacobian[2];
    const determinant = (exact < 0 ? -1 : 1) * Math.max(Math.abs(exact), 1e-4);
    x.force = (jacobian[1] * torques[1] - jacobian[3] * torques[0]) / determinant;
    y.force = (jacobian[2] * torques[0] - jacobian[0] * torques[1]) / determinant;
    const fromX = x.position;
    const fromY = y.position;
    for (let step = 0; step < 2 * SUBSTEPS; step++) {
      const axis = axes[step % 2];
      axis.advance();
      axis.aim += axis.aimVelocity * SUBSTEP_S;
    }
    if (this.follow()) return;
    // The arms reach no further.
    x.position = fromX;
    y.position = fromY;
    x.velocity = y.velocity = 0;
    this.follow();
  }

  private follow(): boolean {
    const { arms, model, axes, tip, degrees } = this;
    tip[0] = model.base / 2 - axes[0].position;
    tip[1] = model.centreDistance - axes[1].position;
    return arms.anglesFor(tip, degrees) && arms.pose(degrees);
  }

  private exchange(index: number): void {
    const { setUp, setUpView } = this;
    const joint = this.model.joints[index];
    const port = joint.port - 1;
    const asked = this.messageView.getFloat32(2 + 4 * port, true);
    const duty = Math.trunc(DUTY_STEPS * Math.min(Math.max(asked / MAX_TORQUE, -1), 1));
    const motorSign = setUp[SET_UP.motorDirections + port] === joint.motorDirection ? 1 : -1;
    this.torques[index] = (motorSign * MAX_TORQUE * duty) / DUTY_STEPS || 0;

    const start = setUpView.getFloat32(SET_UP.floats + 8 * port, true);
    const told = setUpView.getFloat32(SET_UP.floats + 8 * port + 4, true) / EDGES_PER_STEP;
    const sign = setUp[SET_UP.encoderDirections + port] === joint.encoderDirection ? 1 : -1;
    const turns = (sign * (this.degrees[index] - this.degreesAtSetUp[index])) / 360;
    const steps =
      Math.trunc((start * told) / 360) + Math.round((turns * joint.countsPerTurn) / EDGES_PER_STEP);
    this.replyView.setFloat32(1 + 4 * port, (360 * steps) / told, true);
  }
}
