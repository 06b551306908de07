import { createChannel, READING, type Channel, type Device } from '../../core/device.ts';
import { messageOf } from '../../core/errors.ts';
import { FEEL } from '../../core/feel.ts';
import { scalar, type Scalar } from '../../core/scalar.ts';
import { HostServo } from '../../haptics/host-servo.ts';
import { rampLimit } from '../../haptics/ramp.ts';
import { timeOn, type LinkClock } from '../transport/link.ts';
import { Pantograph, RAD_PER_DEGREE } from './pantograph.ts';
import { commonTorque, rateTip } from './ratings.ts';
import { describeLengths, restDegrees, squareOf, type FiveBarSettings } from './settings.ts';
import { leversIn, type Levers, type Square } from './workspace.ts';

/** Angles that fit no pose for this long are no passing error, ms. */
const ASTRAY_MS = 100;

/**
 * Two handles that turn, joined as a five-bar, as one point. Seen with the pivots nearest, x is to
 * the right and y away. Each joint knows only its own angle, so the servo runs here, on the host: it
 * renders the safety stage's command for the tip, and each joint is sent its share, τ = Jᵀ·F.
 */
export class FiveBar {
  readonly tip: Channel;
  readonly square: Square;
  readonly arms: Pantograph;

  private readonly levers: Levers;
  private readonly maxTorque: number;
  private readonly servo: HostServo;
  /** Of each arm, anticlockwise, for one metre of its handle, rad. */
  private readonly radPerMetre: readonly number[];
  /** Each arm's angle with its handle in the middle, degrees. */
  private readonly atRest: readonly number[];
  private readonly degrees = new Float64Array(2);
  private readonly torques = new Float64Array(2);
  /** How far ahead the servo looks, s. */
  private lead: number;
  private astraySinceMs = Infinity;

  /** @param joints The left one, and then the right one. */
  constructor(
    readonly settings: FiveBarSettings,
    readonly joints: readonly Channel[],
    simulated = false,
  ) {
    const specs = joints.map(({ spec }) => spec);
    const swings = specs.map(({ travel, radius = 1 }) => travel / 2 / radius / RAD_PER_DEGREE);
    this.square = squareOf(settings, swings);
    this.levers = leversIn({ ...settings, ...this.square });
    this.maxTorque = commonTorque(specs);
    this.arms = new Pantograph(settings);
    // A handle counts to the right, which turns an arm that points away clockwise.
    this.radPerMetre = specs.map(({ radius = 1 }, joint) => {
      const isReversed = settings.switches.includes(joint === 0 ? 'reverse-left' : 'reverse-right');
      return (isReversed ? 1 : -1) / radius;
    });
    this.atRest = [0, 1].map((joint) => restDegrees(settings, joint));
    const { spec, lead } = rateTip(specs, this.levers);
    this.lead = lead;
    this.tip = createChannel({
      name: 'five-bar tip',
      kind: 'motion',
      dimensions: 2,
      travel: this.square.travel,
      ...spec,
    });
    // The joints measure their speeds better than lumpy readings could. With no pole, the servo keeps those.
    this.servo = new HostServo(this.tip.spec, { velocityCutoff: 0, simulated });
  }

  /** A joint's arm at a position of its handle, degrees. */
  degreesAt(joint: number, { value: position }: Scalar): Scalar {
    return scalar(this.atRest[joint] + (position * this.radPerMetre[joint]) / RAD_PER_DEGREE);
  }

  /** Fills the tip's reading from the joints'. It throws while their angles fit no pose. */
  sense({ value: nowMs }: Scalar): void {
    const { arms, joints, servo, degrees, radPerMetre } = this;
    const { reading } = this.tip;
    const left = joints[0].reading;
    const right = joints[1].reading;
    degrees[0] = this.degreesAt(0, scalar(left[READING.position])).value;
    degrees[1] = this.degreesAt(1, scalar(right[READING.position])).value;
    const isPosed = arms.pose(degrees);
    if (isPosed) this.astraySinceMs = Infinity;
    else this.astraySinceMs = Math.min(this.astraySinceMs, nowMs);
    reading[READING.position] = arms.position[0] - this.settings.base / 2;
    reading[READING.position + 1] = arms.position[1] - this.square.centreDistance;
    for (let axis = 0; axis < 2; axis++) {
      reading[READING.velocity + axis] = servo.velocity[axis] =
        arms.jacobian[axis] * left[READING.velocity] * radPerMetre[0] +
        arms.jacobian[2 + axis] * right[READING.velocity] * radPerMetre[1];
      servo.position[axis] = reading[READING.position + axis] + this.lead * servo.velocity[axis];
    }
    reading[READING.age] = Math.max(left[READING.age], right[READING.age]);
    if (nowMs - this.astraySinceMs <= ASTRAY_MS) return;
    throw new Error(
      `its angles fit no pose of arms of ${describeLengths(this.settings)} mm. Check the ` +
        'lengths, the splay and which board is on the left',
    );
  }

  /** Turns the tip's command into the joints'. With no gain in it, theirs are zero at once. */
  drive({ value: nowMs }: Scalar): void {
    const { arms, joints, servo, torques } = this;
    const { command, reading, spec } = this.tip;
    if (Math.max(joints[0].spec.delay, joints[1].spec.delay) !== spec.delay) this.rateAgain();
    servo.accept(command);
    if (servo.polarity) servo.polarity.isSingular = arms.isSingular;
    servo.step(scalar(nowMs));
    servo.report(reading);
    const { force } = servo;
    const share = arms.torquesFor(force, scalar(this.maxTorque), torques).value;
    for (let axis = 0; axis < 2; axis++) reading[READING.force + axis] *= share;
    if (share < 1 && (force[0] !== 0 || force[1] !== 0)) reading[READING.clipped] = 1;
    const gain = Math.min(command[FEEL.gain], servo.ramp);
    for (let index = 0; index < 2; index++) {
      const joint = joints[index];
      joint.command.fill(0);
      for (let slot = READING.hot; slot <= READING.polarity; slot++) {
        reading[slot] = Math.max(reading[slot], joint.reading[slot]);
      }
      if (gain === 0) continue;
      if (joint.reading[READING.clipped] !== 0) reading[READING.clipped] = 1;
      // The ramp is in the torque already.
      joint.command[FEEL.gain] = 1;
      joint.command[FEEL.maxForce] = rampLimit(joint.spec.maxForce, gain);
      joint.command[FEEL.bias] = torques[index] * this.radPerMetre[index];
    }
  }

  /** For when the joints have jumped. */
  cut(): void {
    this.servo.cut();
  }

  /** A board's link has turned out slower, or faster, than it was. */
  private rateAgain(): void {
    const specs = this.joints.map(({ spec }) => spec);
    const { frictionStretch } = this.tip.spec;
    const { spec, lead } = rateTip(specs, this.levers);
    Object.assign(this.tip.spec, spec, { frictionStretch });
    this.lead = lead;
  }
}

/** The boards of a five-bar as one device, so that the loss of either ends the force on both. */
export class JoinedBoards implements Device {
  readonly name: string;
  readonly channels: readonly Channel[];
  readonly calibration: object;

  constructor(
    private readonly fiveBar: FiveBar,
    private readonly boards: readonly Device[],
    private readonly clock: LinkClock,
  ) {
    const { tip, joints, settings } = fiveBar;
    const [left, right] = joints.map(
      (joint) => boards.find(({ channels }) => channels.includes(joint))?.name,
    );
    this.name = `Five-bar of ${describeLengths(settings)} mm (left: ${left}; right: ${right})`;
    const others = boards.flatMap(({ channels }) =>
      channels.filter((each) => !joints.includes(each)),
    );
    this.channels = [tip, ...others];
    this.calibration = { fiveBar: settings, boards: boards.map(({ calibration }) => calibration) };
  }

  read(): void {
    const failure = this.callEach('read');
    if (failure) throw failure;
    this.fiveBar.sense(timeOn(this.clock));
  }

  write(): void {
    this.fiveBar.drive(timeOn(this.clock));
    const failure = this.callEach('write');
    if (!failure) return;
    // One motor alone would push the tip the wrong way, so the other does not wait for the next tick.
    for (const { command } of this.fiveBar.joints) command.fill(0);
    this.callEach('write');
    throw failure;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.boards.map(async (board) => board.close?.()));
  }

  /** A board that fails does not keep the call from the other. */
  private callEach(call: 'read' | 'write'): Error | undefined {
    let failure: Error | undefined;
    for (let index = 0; index < this.boards.length; index++) {
      try {
        this.boards[index][call]();
      } catch (thrown) {
        failure ??= new Error(`${this.boards[index].name}: ${messageOf(thrown)}`);
      }
    }
    return failure;
  }
}
