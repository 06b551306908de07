import { READING, type Channel } from '../../core/device.ts';
import { maths } from '../../core/maths/index.ts';
import { scalar } from '../../core/scalar.ts';
import { HostServo } from '../../haptics/host-servo.ts';
import type { Readiness, RealDevice } from '../real-device.ts';
import { timeOn, type SerialLink, type SerialPortRef } from '../transport/link.ts';
import type { Finding, Guide } from '../setup/guide.ts';
import { MAX_TORQUE } from './codec.ts';
import { HaplyConnection } from './connection.ts';
import { Pantograph } from '../linkage/pantograph.ts';
import { createHandleChannel, VELOCITY_CUTOFF_HZ } from './ratings.ts';
import type { HaplyModel } from './versions.ts';

/** Native USB ignores it, but the link paces its writes by it. 1200 would start the bootloader. */
export const HAPLY_BAUD = 230_400;

/** Assumed for USB: a frame each way, s. */
const USB_ROUND_TRIP = 0.002;

/** Stops whatever torque was left on, and waits until the board answers as a Haply does. */
export async function openHaply(port: SerialPortRef, model: HaplyModel): Promise<Haply> {
  const haply = new Haply(await port.open(HAPLY_BAUD), model, USB_ROUND_TRIP);
  try {
    await haply.greet();
    return haply;
  } catch (error) {
    await haply.close();
    throw error;
  }
}

/**
 * A Haply pantograph with its own firmware, so its servo runs here, on the host. With the motors on
 * the far side, a person's right and forward are the linkage's −x and −y.
 */
export class Haply implements RealDevice {
  readonly hasWatchdog = false;
  readonly name: string;
  readonly channels: readonly Channel[];
  /** Until the arms have been at their start pose, every angle is wrong, and it gives no force. */
  zeroed = false;

  private readonly connection: HaplyConnection;
  private readonly arms: Pantograph;
  private readonly servo: HostServo;
  /** In the linkage's directions, N. */
  private readonly armsForce = new Float64Array(2);
  private readonly torques = new Float64Array(2);
  /** When the angles began to fit no pose. */
  private astraySinceMs = Infinity;

  /** @param roundTrip From sending an exchange to reading its reply, s. */
  constructor(
    link: SerialLink,
    private readonly model: HaplyModel,
    roundTrip: number,
    simulated = false,
  ) {
    this.name = `Haply on ${link.name}`;
    this.channels = [createHandleChannel(model, roundTrip)];
    this.connection = new HaplyConnection(link, model.joints, Math.round(1000 * roundTrip));
    this.arms = new Pantograph(model);
    const velocityCutoff = VELOCITY_CUTOFF_HZ;
    this.servo = new HostServo(this.channels[0].spec, { velocityCutoff, simulated });
  }

  get readiness(): Readiness {
    return this.zeroed ? 'ready' : 'unzeroed';
  }

  /** A board obeys and answers only once it is set up, wherever its arms are. */
  async greet(): Promise<void> {
    const { connection } = this;
    await connection.settle();
    connection.setUp();
    await connection.ask();
    this.locate();
  }

  /** Takes where the arms are now for their start pose. */
  takeStartPose(): void {
    this.connection.setUp();
    this.zeroed = true;
  }

  /** Asks for the angles, with the motors off. */
  poll(): void {
    this.connection.send(this.torques.fill(0));
  }

  /** Leads a person to the start pose, and then checks that the angles follow the handle. */
  async setZero(guide: Guide): Promise<Finding[]> {
    const { connection, model } = this;
    const mm = (length: number): string => `${Math.round(1000 * length)} mm`;
    this.zeroed = false;
    await guide.ask({ id: 'haply-start-pose', text: `${model.startPose} Hold it there.` });
    await this.greet();
    await guide.ask({
      id: 'haply-middle',
      text: `Now hold the handle on the centre line, about ${mm(model.centreDistance)} from the motors.`,
    });
    await connection.ask();
    const posed = this.locate();
    const off = maths.hypot(this.servo.position[0], this.servo.position[1]);
    if (!posed || off > 0.4 * model.travel) {
      const seen = posed ? `put the handle ${mm(off)} from the middle` : 'fit no pose of the arms';
      throw new Error(
        `the Haply's angles ${seen}. Set the zero again. If this repeats, connect it as another ` +
          'version, or with its ports swapped or its encoders reversed',
      );
    }
    this.zeroed = true;
    const text = 'The zero is set. A crash can leave the force on: keep the power plug in reach.';
    return [{ id: 'zeroed', level: 'good', text }];
  }

  read(): void {
    const { connection, servo } = this;
    const { reading } = this.channels[0];
    if (connection.receive()) this.locate();
    reading.set(servo.position, READING.position);
    // The board is silent while it is not asked, so only a wait for an answer ages a reading.
    const astrayMs = timeOn(connection.link.clock).value - this.astraySinceMs;
    reading[READING.age] = Math.max(connection.waitedMs.value, astrayMs) / 1000;
  }

  write(): void {
    const { connection, servo, torques, arms, armsForce } = this;
    const { command, reading } = this.channels[0];
    const { force } = servo;
    servo.accept(command);
    if (!this.zeroed || connection.overdue) servo.cut();
    if (servo.polarity) servo.polarity.isSingular = arms.isSingular;
    servo.step(timeOn(connection.link.clock));
    servo.report(reading);
    for (let axis = 0; axis < 2; axis++) armsForce[axis] = -force[axis];
    const share = arms.torquesFor(armsForce, scalar(MAX_TORQUE), torques).value;
    for (let axis = 0; axis < 2; axis++) reading[READING.force + axis] *= share;
    if (share < arms.trust) reading[READING.clipped] = 1;
    connection.send(torques);
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  /** Gives the servo the newest position. Returns false if the angles fit no pose. */
  private locate(): boolean {
    const { arms, model, servo, connection } = this;
    const posed = arms.pose(connection.reader.degrees);
    const nowMs = timeOn(connection.link.clock).value;
    if (posed) this.astraySinceMs = Infinity;
    else this.astraySinceMs = Math.min(this.astraySinceMs, nowMs);
    servo.position[0] = model.base / 2 - arms.position[0];
    servo.position[1] = model.centreDistance - arms.position[1];
    return posed;
  }
}
