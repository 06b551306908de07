/** The channels that a `tactum/driver` driver declares. What it says is checked, since it may be untyped. */
import { createChannel, READING, type Channel } from '../../core/device.ts';
import { InputError, quote, unknownName } from '../../core/errors.ts';
import { readNumber } from '../../core/param-values.ts';
import { scalar, type Scalar } from '../../core/scalar.ts';
import { isRecord } from '../../core/stored-format.ts';
import type { MotionChannel } from '../../driver/driver.ts';
import { handLimits } from '../../haptics/bounds.ts';
import { frictionStretchFor, HostServo } from '../../haptics/host-servo.ts';

const RANGES = {
  dimensions: { min: 1, max: 3, integer: true },
  travel: { min: 0.001, max: 10, unit: 'm' },
  radius: { min: 0.001, max: 1, unit: 'm' },
  resolution: { min: 0, max: 0.01, unit: 'm' },
  maxForce: { min: 0, max: 50, unit: 'N' },
  maxStiffness: { min: 1, max: 10_000, unit: 'N/m' },
  maxDamping: { min: 0, max: 100, unit: 'N·s/m' },
  delay: { min: 0.001, max: 0.09, unit: 's' },
};

/** A position this many travels from the middle is in another unit, or has another zero. */
const REACH = 3;

/** A position that is awaited for this long beyond the delay is too old to give a force, ms. */
const PATIENCE_MS = 20;

/** The velocity's filter smooths over about two round trips, within these poles, Hz. */
const CUTOFF_HZ = { min: 10, max: 40 };

export function readName(what: string, given: unknown): string {
  if (typeof given === 'string' && /^[^\p{Cc}]{1,60}$/u.test(given)) return given;
  throw new InputError(`${what} is ${quote(given)}, but must be a text of 1 to 60 characters`);
}

function createMotionChannel(options: unknown): Channel {
  if (!isRecord(options)) throw new InputError('host.motion needs an object of options');
  const known = ['name', ...Object.keys(RANGES)];
  const stray = Object.keys(options).find((key) => !known.includes(key));
  if (stray !== undefined) throw new InputError(unknownName('option', stray, known));
  const name = readName("a channel's name", options.name);
  const read = (key: keyof typeof RANGES, usual?: number): number =>
    readNumber(`the ${name}'s ${key}`, RANGES[key], options[key] ?? usual);
  const isEndless = options.travel === Infinity;
  const dimensions = read('dimensions', 1);
  const radius = isEndless || options.radius !== undefined ? read('radius') : undefined;
  if (radius !== undefined && dimensions > 1) {
    throw new InputError(`the ${name} has a radius, so it must have 1 dimension`);
  }
  const maxForce = read('maxForce', 0);
  const hasMotor = maxForce > 0;
  const maxStiffness = hasMotor ? read('maxStiffness') : Infinity;
  const { maxSpeed, maxNegativeStiffness } = handLimits();
  return createChannel({
    name,
    kind: 'motion',
    dimensions,
    travel: isEndless ? Infinity : read('travel'),
    radius,
    resolution: read('resolution', 0),
    maxForce,
    maxStiffness,
    maxNegativeStiffness: Math.min(maxNegativeStiffness, maxStiffness),
    maxDamping: hasMotor ? read('maxDamping') : Infinity,
    frictionStretch: frictionStretchFor(maxForce, maxStiffness),
    maxSpeed,
    delay: read('delay', hasMotor ? undefined : RANGES.delay.min),
    reportsSentForce: true,
  });
}

/** One handle and its servo. The driver gets only `forDriver`, and so cannot reach the limits. */
export class HostedMotion {
  readonly channel: Channel;
  readonly forDriver: MotionChannel;
  hasReported = false;

  private readonly servo: HostServo;
  private readonly force = { x: 0, y: 0, z: 0 };
  /** Of the first write since the last position. A device may speak only when it is spoken to. */
  private askedAtMs = Infinity;

  /** @param refuse Hears of a position that cannot be used. */
  constructor(
    options: unknown,
    private readonly refuse: (message: string) => void,
  ) {
    this.channel = createMotionChannel(options);
    const { spec } = this.channel;
    const cutoff = 1 / (4 * Math.PI * spec.delay);
    const velocityCutoff = Math.min(Math.max(cutoff, CUTOFF_HZ.min), CUTOFF_HZ.max);
    this.servo = new HostServo(spec, { velocityCutoff });
    this.forDriver = {
      force: this.force,
      report: (x, y, z) => {
        // The plain case makes no call, which would allocate each number.
        const reach = REACH * spec.travel;
        const isPlain =
          Number.isFinite(x) &&
          Math.abs(x) <= reach &&
          (spec.dimensions < 2 || (Number.isFinite(y) && Math.abs(y ?? 0) <= reach)) &&
          (spec.dimensions < 3 || (Number.isFinite(z) && Math.abs(z ?? 0) <= reach));
        if (!isPlain)
          return void (this.isUsable(0, x) && this.isUsable(1, y) && this.isUsable(2, z));
        const { position } = this.servo;
        position[0] = x;
        if (spec.dimensions > 1) position[1] = y ?? 0;
        if (spec.dimensions > 2) position[2] = z ?? 0;
        this.hasReported = true;
        this.askedAtMs = Infinity;
      },
    };
  }

  get isPushing(): boolean {
    const { x, y, z } = this.force;
    return x !== 0 || y !== 0 || z !== 0;
  }

  waitedMs({ value: nowMs }: Scalar): Scalar {
    return scalar(Math.max(0, nowMs - this.askedAtMs));
  }

  fillReading({ value: nowMs }: Scalar): void {
    const { reading } = this.channel;
    reading.set(this.servo.position, READING.position);
    reading[READING.age] = this.waitedMs(scalar(nowMs)).value / 1000;
  }

  /** Works out the force from the channel's command. With `isOff` it is zero, whatever that says. */
  render({ value: nowMs }: Scalar, isOff: boolean): void {
    const { servo, force } = this;
    const { command, reading, spec } = this.channel;
    servo.accept(command);
    if (isOff || this.waitedMs(scalar(nowMs)).value > 1000 * spec.delay + PATIENCE_MS) servo.cut();
    servo.step(scalar(nowMs));
    servo.report(reading);
    // Adding zero turns −0 into 0.
    force.x = servo.force[0] + 0;
    force.y = servo.force[1] + 0;
    force.z = servo.force[2] + 0;
    this.askedAtMs = Math.min(this.askedAtMs, nowMs);
  }

  private isUsable(axis: number, value: unknown): boolean {
    const { name, dimensions, travel } = this.channel.spec;
    if (axis >= dimensions) return true;
    const isNumber = typeof value === 'number' && Number.isFinite(value);
    if (isNumber && Math.abs(value) <= REACH * travel) return true;
    const reported = `the ${name}'s ${'xyz'[axis]} was reported as ${quote(value)}`;
    this.refuse(
      isNumber
        ? `${reported}, far outside its travel of ${travel} m. Report metres from the middle`
        : `${reported}, but must be a finite number`,
    );
    return false;
  }
}
