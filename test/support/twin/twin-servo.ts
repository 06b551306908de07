import { FEEL } from '../../../src/core/feel.ts';
import {
  DEAD_BAND_SLOPE,
  FLAG,
  MAX_POSITION_COUNTS,
  MAX_PUSH_S,
  MAX_PUSH_SHARE,
  SERVO_PERIOD_S,
  SOFT_STOP_MARGIN_M,
} from '../../../src/devices/hapkit/driver/protocol.ts';
import { Servo } from '../../../src/haptics/servo.ts';

const ticksOf = (seconds) => Math.round(seconds / SERVO_PERIOD_S);
const clamp = (value, limit) => Math.min(Math.max(value, -limit), limit);
const TIMEOUT = ticksOf(0.06);
const HEAT_BUDGET = 0.735 * ticksOf(10);

/** What firmware/servo.c and firmware/guard.c do, with forces as shares of the full force. */
export class TwinServo {
  position = 0;
  velocity = 0;
  drive = 0;
  rumble = 0;
  heat = 0;
  zero = undefined;

  private model = new Servo({ dimensions: 1, period: SERVO_PERIOD_S, velocityCutoff: 200 });
  private mode = 'off';
  private push = 0;
  private age = TIMEOUT;
  private pushTicks = 0;
  private ceiling = 0;
  private lastCounts = undefined;
  private clipped = false;
  private atStop = false;
  private hot = false;
  private fastTicks = 0;
  private speedAhead = 0;
  private reversals = { count: 0, age: 0, sign: 1 };
  private runaway = undefined;

  constructor(private settings) {}

  configure(settings) {
    this.stop();
    this.settings = settings;
    this.lastCounts = undefined;
  }

  render(feel) {
    const allowed = feel[FEEL.maxForce] > 0 && this.zero !== undefined && this.settings.calibrated;
    this.order(allowed ? 'feel' : 'off');
    this.model.accept(feel);
    const { vibration, maxVibration } = this.settings;
    this.rumble = Math.round(
      Math.min(feel[FEEL.rumble], vibration === 'none' ? 0 : maxVibration) * 255,
    );
  }

  testPush(share) {
    this.order(share === 0 ? 'off' : 'push');
    this.push = clamp(share, MAX_PUSH_SHARE);
  }

  stop() {
    this.order('off');
    this.age = TIMEOUT;
  }

  get flags() {
    return (
      (this.settings.calibrated && FLAG.calibrated) |
      (this.zero !== undefined && FLAG.zeroed) |
      (this.age >= TIMEOUT && FLAG.timedOut) |
      (this.runaway && FLAG.runaway) |
      (this.hot && FLAG.hot) |
      (this.clipped && FLAG.clipped) |
      (this.atStop && FLAG.atStop) |
      (this.pushTicks >= ticksOf(MAX_PUSH_S) && FLAG.pushExpired)
    );
  }

  get heatShare() {
    return this.heat / HEAT_BUDGET;
  }

  tick(counts) {
    const { sensorPolarity, metresPerCount } = this.settings;
    const moved = sensorPolarity * (counts - (this.lastCounts ?? counts));
    this.lastCounts = counts;
    this.position = sensorPolarity * clamp(counts - (this.zero ?? 0), MAX_POSITION_COUNTS);
    this.velocity += (1 - Math.exp(-2 * Math.PI * 200 * SERVO_PERIOD_S)) * (moved - this.velocity);
    this.model.position[0] = this.position * metresPerCount;
    this.model.step();
    this.clipped = this.atStop = false;
    const wanted = this.mode === 'feel' ? this.feelShare() : this.mode === 'push' ? this.push : 0;
    const share = clamp(wanted, this.ceiling);
    const isLinear = this.mode === 'feel' && this.settings.forceLaw === 'linear';
    const duty = isLinear ? Math.abs(share) : Math.sqrt(Math.abs(share));
    this.drive = (Math.sign(share) * Math.floor(255 * duty)) | 0;

    const onTime = this.age < TIMEOUT;
    if (onTime) this.age++;
    else this.rumble = 0;
    if (this.mode === 'push') this.pushTicks++;
    this.guard(onTime && this.mode !== 'off' && this.pushTicks < ticksOf(MAX_PUSH_S), moved);
    if (!onTime && this.ceiling === 0) this.mode = 'off';
  }

  private order(mode) {
    if (mode !== this.mode) this.ceiling = 0;
    if (mode !== 'push') this.pushTicks = 0;
    if (mode === 'off' && this.runaway) this.runaway.acknowledged = true;
    this.mode = mode;
    this.age = this.rumble = 0;
  }

  private feelShare() {
    const { range, centre, maxForce, deadBand, motorPolarity } = this.settings;
    const { position, velocity, force, feel, clipped } = this.model;
    const low = SOFT_STOP_MARGIN_M - centre - position[0];
    const high = position[0] - (range - centre - SOFT_STOP_MARGIN_M);
    const stop = (depth, speed) => (depth > 0 ? Math.max(0, depth / 0.0032 + speed / 1.6) : 0);
    this.atStop = low > 0 || high > 0;
    const stops = maxForce * (stop(low, -velocity[0]) - stop(high, velocity[0]));
    const wanted = force[0] + stops - (force[0] * stops < 0 ? clamp(force[0], Math.abs(stops)) : 0);
    const felt = clamp(wanted, feel[FEEL.maxForce]);
    this.clipped = this.atStop ? felt !== wanted : clipped;
    return (motorPolarity * (felt + clamp(DEAD_BAND_SLOPE * felt, deadBand))) / maxForce;
  }

  private guard(live, moved) {
    const { reversals, drive } = this;
    const { forceLaw, deadBand, maxForce } = this.settings;
    const idle = forceLaw === 'linear' ? deadBand / maxForce : 0;
    const duty = Math.abs(drive) / 256;
    const load = forceLaw === 'linear' ? Math.max(duty - idle, 0) / (1 - idle) : duty ** 2;
    this.heat = Math.min(Math.max(this.heat + load ** 2 - 0.25, 0), HEAT_BUDGET);
    this.hot = this.hot ? this.heat >= HEAT_BUDGET / 2 : this.heat >= HEAT_BUDGET;
    const speed = (Math.abs(moved) * this.settings.metresPerCount) / SERVO_PERIOD_S;
    this.speedAhead = load >= 63 / 256 ? Math.min(Math.max(this.speedAhead + speed - 2, 0), 2) : 0;
    this.fastTicks = this.speedAhead > 0 ? this.fastTicks + 1 : 0;
    if (reversals.age++ >= ticksOf(0.12)) reversals.count = 0;
    if (this.clipped && drive * reversals.sign < 0) {
      Object.assign(reversals, { count: reversals.count + 1, age: 0, sign: -reversals.sign });
    }
    if (this.fastTicks >= ticksOf(0.003) || reversals.count >= 8) {
      this.runaway = { hold: ticksOf(0.1), acknowledged: false };
      reversals.count = 0;
    }
    if (this.runaway) {
      this.ceiling = 0;
      if (this.runaway.hold-- <= 0 && this.runaway.acknowledged) this.runaway = undefined;
      return;
    }
    const goal = !live ? 0 : this.hot ? (1 + idle) / 2 : 1;
    const [least, most] = [this.ceiling - 1 / ticksOf(0.02), this.ceiling + 1 / ticksOf(0.2)];
    this.ceiling = Math.min(Math.max(goal, least), most);
  }
}
