import type { Random } from '../../../core/random.ts';
import { scalar } from '../../../core/scalar.ts';
import { Servo } from '../../../haptics/servo.ts';
import { forceOfPwm, HAPKIT, PWM_STEPS, pwmOfScalar } from './hapkit-model.ts';
import { COUNTS_PER_WRAP, MagneticSensor, SENSOR_LAG_S, Unwrapper } from './magnetic-sensor.ts';
import { Mechanics, type HandleModel, type HandModel } from '../../plant/mechanics.ts';

/** The mechanics are integrated, and the sensor is sampled, this often, s. */
export const SUBSTEP_S = 1e-4;

/** The force of each signed PWM value, from the lowest up, N. */
const FORCES = Float64Array.from({ length: 2 * PWM_STEPS + 1 }, (_, at) =>
  forceOfPwm(at - PWM_STEPS),
);

/** A Hapkit's handle, with its sensor and its motor, and no controller. */
export class Paddle {
  readonly mechanics: Mechanics;
  /** The signed PWM value, −255 to 255. */
  pwm = 0;
  /** A push from outside, N. */
  push = 0;

  private readonly sensor: MagneticSensor;
  private readonly unwrapper: Unwrapper;

  /** It starts at rest at `position`, m, with its zero already set. */
  constructor(
    handle: HandleModel,
    hand: HandModel,
    random: Random,
    position: number,
    sensorLag = SENSOR_LAG_S,
  ) {
    this.mechanics = new Mechanics(handle, hand, SUBSTEP_S);
    this.mechanics.position = this.mechanics.aim = position;
    this.sensor = new MagneticSensor(random, COUNTS_PER_WRAP, sensorLag);
    const counts = Math.round(position / HAPKIT.metresPerCount) | 0;
    this.unwrapper = new Unwrapper(this.sensor.cleanReading(counts), counts);
  }

  /** The position as the board knows it, in counts from the centre. */
  get counts(): number {
    return this.unwrapper.counts + this.unwrapper.coast;
  }

  /** The motor's, N. */
  get force(): number {
    return FORCES[this.pwm + PWM_STEPS];
  }

  /** Advances by one substep. */
  advance(): void {
    const { mechanics } = this;
    mechanics.force = this.force + this.push;
    mechanics.advance();
    mechanics.aim += mechanics.aimVelocity * SUBSTEP_S;
    // `Math.round` branches, and the processor cannot guess which way.
    const counts = Math.floor(mechanics.position / HAPKIT.metresPerCount + 0.5) | 0;
    this.unwrapper.add(this.sensor.sample(counts));
  }
}

/** A paddle with the board's servo closed round it. */
export class ServoedPaddle {
  readonly servo: Servo;

  private readonly substepsPerPeriod = Math.round(HAPKIT.servoPeriod / SUBSTEP_S);
  private readonly lagSubsteps = Math.ceil(HAPKIT.outputLag / SUBSTEP_S - 1e-9);
  private substep = 0;

  constructor(readonly paddle: Paddle) {
    const { servoPeriod: period, velocityCutoff } = HAPKIT;
    this.servo = new Servo({ dimensions: 1, period, velocityCutoff });
    this.servo.position[0] = paddle.counts * HAPKIT.metresPerCount;
  }

  /** Advances by one substep. */
  advance(): void {
    const { paddle, servo } = this;
    if (this.substep === 0) {
      servo.position[0] = paddle.counts * HAPKIT.metresPerCount;
      servo.step();
    }
    if (this.substep === this.lagSubsteps) paddle.pwm = pwmOfScalar(scalar(servo.force[0]));
    paddle.advance();
    if (++this.substep === this.substepsPerPeriod) this.substep = 0;
  }
}
