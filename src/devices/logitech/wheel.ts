import { createChannel, READING, type Channel } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import { scalar } from '../../core/scalar.ts';
import { frictionStretchFor, HostServo } from '../../haptics/host-servo.ts';
import type { RealDevice } from '../real-device.ts';
import type { Finding } from '../setup/guide.ts';
import { timeOn, type LinkClock } from '../transport/link.ts';
import { ForceSender } from './force-sender.ts';
import type { WheelModel } from './models.ts';
import { INPUT, levelOf, MAX_LEVEL, readInput } from './reports.ts';

/** From the hub to the hand, m. */
const RIM_RADIUS = 0.135;

/** At the rim. All are estimates: nobody has measured a wheel for this project. */
export const RIM = {
  radius: RIM_RADIUS,
  /** 2.1 N·m, in N. */
  maxForce: 2.1 / RIM_RADIUS,
  /** Through USB, the browser and the wheel's own loop, s. */
  delay: 0.01,
  /** Under b / lag, N/m: 2.7 N·s/m of the wheel's own, and 17 ms with the velocity filter. */
  maxStiffness: 150,
  /** N/m */
  maxNegativeStiffness: 100,
  /** More than this turns the sensor's steps into a rattle in the gears, N·s/m. */
  maxDamping: 20,
  /** About three turns a second, m/s. */
  maxSpeed: 2.5,
} as const;

/** Reports come several ticks apart, and the filter must bridge them, Hz. */
const VELOCITY_CUTOFF_HZ = 25;

/** From full brake to full throttle, m. It is nominal: a pedal has no length of its own. */
const PEDAL_TRAVEL = 0.1;

/** The strongest rumble, as a share of the full force. */
export const RUMBLE_SHARE = 0.25;
const RUMBLE_PERIOD_MS = 24;

const WINDOWS_DOUBT: Finding = {
  id: 'wheel-on-windows',
  level: 'warning',
  text:
    'On Windows the wheel may give no force, because Windows lengthens every command to it. ' +
    'If you feel nothing, try Linux or macOS.',
};

/** A wheel in native mode that is open, with no force of its own. */
export class LogitechWheel implements RealDevice {
  readonly hasWatchdog = false;
  readonly readiness = 'ready';
  readonly warnings = /Windows/.test(globalThis.navigator?.userAgent) ? [WINDOWS_DOUBT] : [];
  readonly name: string;
  readonly channels: readonly Channel[];
  readonly wheel: Channel;
  readonly pedals: Channel;
  readonly vibration: Channel;
  /** Right, then left. */
  readonly paddles: readonly Channel[];

  private readonly sender: ForceSender;
  private readonly input = new Float64Array(INPUT.size);
  private readonly servo: HostServo;
  private heard = false;
  private readAtMs = -Infinity;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly device: HIDDevice,
    private readonly model: WheelModel,
    rangeDeg: number,
    private readonly hid: HID | undefined,
    readonly clock: LinkClock,
  ) {
    const { delay } = RIM;
    const travel = (RIM.radius * rangeDeg * Math.PI) / 180;
    const resolution = travel / (2 ** model.steering.bits - 1);
    this.name = `Logitech ${model.name}`;
    const frictionStretch = frictionStretchFor(RIM.maxForce, RIM.maxStiffness);
    this.wheel = createChannel({
      name: 'wheel',
      kind: 'motion',
      travel,
      resolution,
      frictionStretch,
      reportsSentForce: true,
      ...RIM,
    });
    this.servo = new HostServo(this.wheel.spec, { velocityCutoff: VELOCITY_CUTOFF_HZ });
    this.pedals = createChannel({
      name: 'pedals',
      kind: 'motion',
      travel: PEDAL_TRAVEL,
      resolution: PEDAL_TRAVEL / 510,
      delay,
    });
    this.vibration = createChannel({ name: 'wheel vibration', kind: 'rumble', delay });
    this.paddles = ['right paddle', 'left paddle'].map((name) => {
      return createChannel({ name, kind: 'button', delay });
    });
    this.channels = [this.wheel, this.pedals, this.vibration, ...this.paddles];
    this.sender = new ForceSender(device, clock);
    device.addEventListener('inputreport', this.hear);
    hid?.addEventListener('disconnect', this.unplugged);
  }

  /** A wheel reports only when something changes, so silence does not age a reading. */
  read(): void {
    const { input, sender, wheel, pedals, paddles } = this;
    sender.checkFlight();
    if (!this.device.opened) sender.fail('its connection was closed');
    wheel.reading[READING.force] = (sender.level * RIM.maxForce) / MAX_LEVEL;
    if (sender.problem) throw sender.problem;
    wheel.reading[READING.position] = (input[INPUT.steering] * wheel.spec.travel) / 2;
    const pedal = (input[INPUT.pedals] * PEDAL_TRAVEL) / 2;
    const nowMs = timeOn(this.clock).value;
    const elapsed = Math.max(nowMs - this.readAtMs, 1) / 1000;
    this.readAtMs = nowMs;
    pedals.reading[READING.velocity] = (pedal - pedals.reading[READING.position]) / elapsed;
    pedals.reading[READING.position] = pedal;
    paddles[0].reading[READING.position] = input[INPUT.rightPaddle];
    paddles[1].reading[READING.position] = input[INPUT.leftPaddle];
  }

  write(): void {
    // Until the first report the angle is unknown, so there is no force. It ramps in from then.
    if (!this.heard) return;
    const { servo, wheel, vibration } = this;
    const nowMs = timeOn(this.clock).value;
    servo.position[0] = (this.input[INPUT.steering] * wheel.spec.travel) / 2;
    servo.accept(wheel.command);
    servo.step(scalar(nowMs));
    servo.report(wheel.reading);
    const rumble = servo.ramp * vibration.command[FEEL.rumble];
    vibration.reading[READING.force] = rumble;

    // The vibration keeps its share of the limit, so that it is still felt at full torque.
    const amplitude = RUMBLE_SHARE * rumble;
    const wanted = servo.force[0] / RIM.maxForce;
    const steady = Math.min(Math.max(wanted, amplitude - 1), 1 - amplitude);
    if (steady !== wanted) wheel.reading[READING.clipped] = 1;
    const wave = Math.sin((2 * Math.PI * nowMs) / RUMBLE_PERIOD_MS);
    if (wheel.command[FEEL.gain] === 0 && rumble === 0) this.sender.stop();
    else this.sender.offer(levelOf(steady + amplitude * wave));
  }

  close(): Promise<void> {
    this.device.removeEventListener('inputreport', this.hear);
    this.hid?.removeEventListener('disconnect', this.unplugged);
    return (this.closing ??= this.sender.close().then(() => this.device.close()));
  }

  private readonly hear = ({ data }: HIDInputReportEvent): void => {
    if (readInput(this.model, data, this.input)) this.heard = true;
    else this.sender.fail(`it sent a report of ${data.byteLength} bytes, which is not its own`);
  };

  private readonly unplugged = ({ device }: HIDConnectionEvent): void => {
    if (device === this.device) this.sender.fail('it was unplugged');
  };
}
