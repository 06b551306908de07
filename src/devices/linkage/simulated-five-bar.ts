import type { Channel, Device } from '../../core/device.ts';
import { Random } from '../../core/random.ts';
import { scalar } from '../../core/scalar.ts';
import { TICK_S } from '../../core/time.ts';
import { SUBSTEP_S, type ServoedPaddle } from '../hapkit/simulation/paddle.ts';
import { reachFor, SimulatedHapkit } from '../hapkit/simulation/simulated-hapkit.ts';
import { HANDS, Mechanics, type HandleModel, type HandModel } from '../plant/mechanics.ts';
import { FiveBar } from './five-bar.ts';
import { Pantograph, RAD_PER_DEGREE } from './pantograph.ts';
import type { FiveBarSettings } from './settings.ts';

const SUBSTEPS = Math.round(TICK_S / SUBSTEP_S);

/** The fingers join the hand's mass to the tip, in N/m and N·s/m. */
const FINGERS = { stiffness: 10_000, damping: 10 };
const NO_HANDLE: HandleModel = { mass: 0, damping: 0, friction: 0, travel: Infinity };

export interface SimulatedFiveBarOptions {
  readonly settings: FiveBarSettings;
  readonly handle: HandleModel;
  readonly hand: HandModel;
  /** The round trip to each board, s. */
  readonly linkDelay: number;
  readonly seed: number;
}

/** Two simulated Hapkits, joined by links with no mass, with a hand at the tip. */
export class SimulatedFiveBar implements Device {
  readonly name = 'Simulated five-bar';
  readonly channels: readonly Channel[];
  readonly fiveBar: FiveBar;
  readonly kits: readonly SimulatedHapkit[];
  /** The true place of the tip, from the middle of its square, m. */
  readonly position = new Float64Array(2);

  private readonly arms: Pantograph;
  private readonly degrees = new Float64Array(2);
  /** Of each arm for one metre of its handle, rad. */
  private readonly gearings: readonly number[];
  /** Each handle's position at the last pose that the links allowed, m. */
  private readonly allowed = new Float64Array(2);
  /** The tip's channel once for each axis, with that axis's aim first. */
  private readonly axisChannels: readonly Channel[];
  private hand: readonly Mechanics[];
  private paddles: ServoedPaddle[] = [];
  private ticks = 0;

  constructor({ settings, handle, hand, linkDelay, seed }: SimulatedFiveBarOptions) {
    this.kits = [1, 2].map((stream) => {
      return new SimulatedHapkit({
        handle,
        hand: HANDS.none,
        linkDelay,
        random: new Random(seed, stream),
      });
    });
    const fiveBar = new FiveBar(
      settings,
      this.kits.map(({ channels }) => channels[0]),
      true,
    );
    const { tip } = (this.fiveBar = fiveBar);
    this.channels = [tip];
    this.arms = new Pantograph(settings);
    this.gearings = [0, 1].map(
      (joint) =>
        (fiveBar.degreesAt(joint, scalar(1)).value - fiveBar.degreesAt(joint, scalar(0)).value) *
        RAD_PER_DEGREE,
    );
    this.axisChannels = [0, 1].map((axis) => ({ ...tip, aim: tip.aim.subarray(axis) }));
    this.hand = hand.mass > 0 ? [0, 1].map(() => new Mechanics(NO_HANDLE, hand, SUBSTEP_S)) : [];
  }

  read(): void {
    if (this.paddles.length === 0) this.switchOn();
    for (let joint = 0; joint < 2; joint++) this.kits[joint].read();
    this.fiveBar.sense(scalar(this.ticks));
  }

  write(): void {
    const { kits, paddles, hand } = this;
    if (paddles.length === 0) return;
    this.fiveBar.drive(scalar(this.ticks++));
    for (let joint = 0; joint < 2; joint++) kits[joint].beginTick();
    for (let axis = 0; axis < hand.length; axis++) reachFor(hand[axis], this.axisChannels[axis]);
    for (let substep = 0; substep < SUBSTEPS; substep++) {
      this.pose();
      this.passHandForce();
      for (let joint = 0; joint < 2; joint++) paddles[joint].advance();
    }
    for (let joint = 0; joint < 2; joint++) kits[joint].endTick();
  }

  place(): void {
    this.paddles = [];
    this.fiveBar.cut();
    this.fiveBar.drive(scalar(this.ticks));
    for (const kit of this.kits) kit.place();
  }

  letGo(): void {
    this.hand = [];
  }

  /** The hand starts at rest where it wants to be. */
  private switchOn(): void {
    const { fiveBar, degrees } = this;
    const { travel, centreDistance } = fiveBar.square;
    const [x, y] = fiveBar.tip.aim.map((aim) => Math.min(Math.max(aim, -travel / 2), travel / 2));
    this.arms.anglesFor(
      Float64Array.of(fiveBar.settings.base / 2 + x, centreDistance + y),
      degrees,
    );
    this.hand.forEach((mechanics, axis) => mechanics.place([x, y][axis]));
    this.paddles = this.kits.map((kit, joint) => {
      const turned = (degrees[joint] - fiveBar.degreesAt(joint, scalar(0)).value) * RAD_PER_DEGREE;
      kit.channels[0].aim[0] = turned / this.gearings[joint];
      return kit.paddle;
    });
  }

  /** The elbows cannot part any further once the outer arms are nearly in line. */
  private pose(): void {
    const { arms, degrees, paddles, allowed, fiveBar } = this;
    for (let joint = 0; joint < 2; joint++) {
      degrees[joint] = fiveBar.degreesAt(
        joint,
        scalar(paddles[joint].paddle.mechanics.position),
      ).value;
    }
    const isAllowed = arms.pose(degrees) && arms.trust > 0;
    for (let joint = 0; joint < 2; joint++) {
      const { mechanics } = paddles[joint].paddle;
      if (isAllowed) allowed[joint] = mechanics.position;
      else {
        mechanics.position = allowed[joint];
        mechanics.velocity = 0;
      }
    }
    this.position[0] = arms.position[0] - fiveBar.settings.base / 2;
    this.position[1] = arms.position[1] - fiveBar.square.centreDistance;
  }

  /** The fingers pull the tip with F, so each joint gets its part of Jᵀ·F, and the hand −F. */
  private passHandForce(): void {
    const { hand, gearings } = this;
    const { jacobian } = this.arms;
    const left = this.paddles[0].paddle;
    const right = this.paddles[1].paddle;
    left.push = right.push = 0;
    for (let axis = 0; axis < hand.length; axis++) {
      const mechanics = hand[axis];
      const byLeft = jacobian[axis] * gearings[0];
      const byRight = jacobian[2 + axis] * gearings[1];
      const speed = byLeft * left.mechanics.velocity + byRight * right.mechanics.velocity;
      const force =
        FINGERS.stiffness * (mechanics.position - this.position[axis]) +
        FINGERS.damping * (mechanics.velocity - speed);
      left.push += byLeft * force;
      right.push += byRight * force;
      mechanics.force = -force;
      mechanics.advance();
      mechanics.aim += mechanics.aimVelocity * SUBSTEP_S;
    }
  }
}
