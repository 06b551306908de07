import type { StiffnessLimit } from '../../../core/device.ts';
import { Random } from '../../../core/random.ts';
import {
  DEFAULT_SETTINGS,
  formatId,
  MAX_STORED_LIMIT,
  type BoardSettings,
  type Polarity,
} from '../driver/settings.ts';
import { HAPKIT, RAIL } from '../simulation/hapkit-model.ts';
import { COUNTS_PER_WRAP, MagneticSensor, SENSOR_LAG_S } from '../simulation/magnetic-sensor.ts';
import { HANDS, Mechanics, type HandleModel, type HandModel } from '../../plant/mechanics.ts';
import { SUBSTEP_S } from '../simulation/paddle.ts';
import { MAX_AIM_SPEED } from '../simulation/simulated-hapkit.ts';
import { limitsForHandle } from '../simulation/stiffness-limits.ts';
import { FAST_PWM, MOTOR_BRIDGES } from './motor-bridge.ts';

/** How a simulated kit was built, and what is wrong with it. */
export const KIT_DEFAULTS = {
  seed: 1,
  /** These mean what the board's settings of the same names do. */
  sensorPolarity: 1 as Polarity,
  motorPolarity: 1 as Polarity,
  railPolarity: 1 as Polarity,
  countsPerWrap: COUNTS_PER_WRAP,
  metresPerCount: HAPKIT.metresPerCount as number,
  /** The time constant of the magnetic sensor's output, s. */
  sensorLag: SENSOR_LAG_S,
  /** From the pivot to the hand, m. */
  radius: HAPKIT.radius as number,
  /** Between the hard stops, m. Without it, the `handle`'s own travel counts. */
  travel: undefined as number | undefined,
  /** The motor's stall force at the handle, N. */
  maxForce: HAPKIT.maxForce as number,
  bridge: 'ideal' as keyof typeof MOTOR_BRIDGES,
  /** Lost on top of what the bridge loses, N. */
  deadBand: 0,
  /** The duty that its vibration motors can bear, 0 to 1. */
  maxVibration: 1,
  /** What turns the encoder on D2 and D3. */
  encoder: 'rail' as 'rail' | 'handle' | 'none',
  /** Where the handle and the rail start, from their centres, m. */
  position: 0,
  railPosition: 0,
  handle: HAPKIT.handle,
  hand: HANDS.none as HandModel,
  stuck: false,
  motorPower: true,
  frozenSensor: false,
};

export type KitOptions = typeof KIT_DEFAULTS;

function storable({ damping, stiffness }: StiffnessLimit): StiffnessLimit {
  return { damping, stiffness: Math.min(stiffness, MAX_STORED_LIMIT.stiffness) };
}

/** Everything on the far side of a board's pins: handle, rail, sensors, motors and a hand. */
export class Kit {
  handle: Mechanics;
  readonly rail = new Mechanics(RAIL.handle, HANDS.firm, SUBSTEP_S);
  /** Where the hand is heading, m, and how fast it may go, m/s. */
  readonly goal = { handle: 0, rail: 0, speed: MAX_AIM_SPEED };
  /** When set, the handle is exactly here at each time, in m and s, whatever pushes it. */
  motion: ((time: number) => number) | undefined;
  /** A push from outside, N. */
  push = 0;
  /** How far the cable has slipped on the motor's shaft, m of handle. */
  slip = 0;
  stuck: boolean;
  motorPower: boolean;
  frozenSensor: boolean;
  /** Motor 1's duty, −255 to 255, positive with the direction pin high. */
  drive = 0;
  /** The processor sets this from its timer. */
  pwm = FAST_PWM;
  /** The duty on each vibration output, 0 to 1. */
  readonly vibration = { m2: 0, d9: 0, d10: 0 };
  timeMs = 0;

  private readonly model: HandleModel;
  private readonly sensor: MagneticSensor;
  private lastSample: number;

  constructor(readonly options: KitOptions) {
    this.model = { ...options.handle, travel: options.travel ?? options.handle.travel };
    this.handle = new Mechanics(this.model, options.hand, SUBSTEP_S);
    this.handle.position = this.handle.aim = this.goal.handle = options.position;
    this.rail.position = this.rail.aim = this.goal.rail = options.railPosition;
    this.stuck = options.stuck;
    this.motorPower = options.motorPower;
    this.frozenSensor = options.frozenSensor;
    this.sensor = new MagneticSensor(
      new Random(options.seed, 1),
      options.countsPerWrap,
      options.sensorLag,
    );
    this.lastSample = this.sensor.cleanReading(this.motorCounts());
  }

  /** The motor's force on the handle, N. */
  get force(): number {
    const { bridge, maxForce, deadBand, motorPolarity } = this.options;
    const size = maxForce * MOTOR_BRIDGES[bridge].share(Math.abs(this.drive), this.pwm) - deadBand;
    return this.motorPower && size > 0 ? motorPolarity * Math.sign(this.drive) * size : 0;
  }

  /** The settings that a perfect calibration would find. */
  trueSettings(): BoardSettings {
    const { options } = this;
    const railEnd = options.encoder === 'rail' ? RAIL.handle.travel / 2 : 0;
    const motor = MOTOR_BRIDGES[options.bridge].fit(this.pwm);
    return {
      ...DEFAULT_SETTINGS,
      id: formatId(new Random(options.seed, 2).bits() + 1),
      calibrated: true,
      sensorPolarity: options.sensorPolarity,
      motorPolarity: options.motorPolarity,
      railPolarity: options.railPolarity,
      positionSource: options.encoder === 'handle' ? 'encoder' : 'magnetic',
      vibration: 'm2',
      countsPerWrap: options.countsPerWrap,
      centreReading: this.sensor.cleanReading(0),
      metresPerCount: options.metresPerCount,
      range: this.model.travel,
      centre: this.model.travel / 2,
      radius: options.radius,
      forceLaw: motor.law,
      maxForce: motor.gain * options.maxForce,
      deadBand: motor.deadBand * options.maxForce + options.deadBand,
      forceMeasured: true,
      motorMeasured: true,
      maxVibration: options.maxVibration,
      stiffnessLimits: limitsForHandle(this.model, options.maxForce).map(storable),
      railMetresPerCount: RAIL.metresPerCount,
      railMin: -railEnd,
      railMax: railEnd,
    };
  }

  /** Takes hold of the handle where it is. `HANDS.none` lets go. */
  grip(hand: HandModel): void {
    const { position, velocity } = this.handle;
    this.handle = new Mechanics(this.model, hand, SUBSTEP_S);
    this.handle.position = this.handle.aim = this.goal.handle = position;
    this.handle.velocity = velocity;
  }

  /** The motor's angle from the centre, in the sensor's counts and direction. */
  motorCounts(): number {
    const { sensorPolarity, metresPerCount } = this.options;
    return Math.round((sensorPolarity * (this.handle.position + this.slip)) / metresPerCount) | 0;
  }

  /** What the ADC reads on A2. */
  sampleSensor(): number {
    if (!this.frozenSensor) this.lastSample = this.sensor.sample(this.motorCounts());
    return this.lastSample;
  }

  /** The encoder's angle from the centre, in its counts and direction. */
  encoderCounts(): number {
    const { encoder, railPolarity } = this.options;
    if (encoder === 'handle') return this.motorCounts();
    if (encoder === 'none') return 0;
    return Math.round((railPolarity * this.rail.position) / RAIL.metresPerCount) | 0;
  }

  advanceTo(timeMs: number): void {
    const { handle, rail, goal } = this;
    const steps = Math.ceil((timeMs - this.timeMs) / 1000 / SUBSTEP_S - 1e-3);
    if (steps <= 0) return;
    const step = (timeMs - this.timeMs) / 1000 / steps;
    handle.force = this.force + this.push;
    handle.setStep(step);
    rail.setStep(step);
    for (let index = 0; index < steps; index++) {
      if (!this.stuck && !this.motion) this.move(handle, goal.handle, step);
      this.move(rail, goal.rail, step);
    }
    this.timeMs = timeMs;
    if (this.motion) handle.position = this.motion(timeMs / 1000);
  }

  /** The hand's aim closes on its goal with a time constant of a millisecond. */
  private move(mechanics: Mechanics, goal: number, step: number): void {
    const { speed } = this.goal;
    mechanics.aimVelocity = Math.min(Math.max((goal - mechanics.aim) * 1000, -speed), speed);
    mechanics.advance();
    mechanics.aim += mechanics.aimVelocity * step;
  }
}
