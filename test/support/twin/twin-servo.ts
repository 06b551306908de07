import { FEEL, FRICTION_STRETCH_M } from '../../../src/core/feel.ts';
import {
  DEAD_BAND_SLOPE,
  FLAG,
  FULL_FORCE,
  MAX_POSITION_COUNTS,
  MAX_PUSH_S,
  MAX_PUSH_SHARE,
  SERVO_PERIOD_S,
  SOFT_STOP_MARGIN_M,
} from '../../../src/devices/hapkit/driver/protocol.ts';
import { FeelWriter } from '../../../src/devices/sketch/feel-writer.ts';
import { loadLibrary } from '../library/instance.ts';

const MAX_PUSH_TICKS = Math.round(MAX_PUSH_S / SERVO_PERIOD_S);
const clamp = (value, limit) => Math.min(Math.max(value, -limit), limit);

/** An axis's Feel has its limit and its origin first. */
const LAYOUT_AT = 7;

/**
 * Stands for firmware/servo.c. The compiled Arduino library renders the Feel, and keeps the timeout,
 * the ramp, the heat budget and the runaway cut-off. This adds what only a Hapkit has: soft stops,
 * a dead band, a force law and the test push. Forces are shares of the full force.
 */
export class TwinServo {
  position = 0;
  velocity = 0;
  drive = 0;
  rumble = 0;
  zero = undefined;

  private library = loadLibrary();
  private memory = new Uint8Array(this.library.memory.buffer);
  private written = 0;
  private writer = new FeelWriter(
    {
      put: (value, bytes) => {
        for (let byte = 0; byte < bytes; byte++) this.memory[this.written++] = value >> (8 * byte);
      },
    },
    { dimensions: 1, frictionStretch: FRICTION_STRETCH_M },
    SERVO_PERIOD_S,
  );
  private origin = new Float64Array(1);
  private limit = 0;
  private mode = 'off';
  private push = 0;
  private pushTicks = 0;
  private ceiling = 0;
  private lastCounts = undefined;
  private clipped = false;
  private atStop = false;
  private speedAhead = 0;
  private lastClipSign = 1;

  constructor(private settings) {}

  configure(settings) {
    this.stop();
    this.settings = settings;
    this.lastCounts = undefined;
  }

  render(feel) {
    const { calibrated, vibration, maxVibration, metresPerCount } = this.settings;
    this.limit = feel[FEEL.maxForce];
    this.order(this.limit > 0 && this.zero !== undefined && calibrated ? 'feel' : 'off');
    this.rumble = Math.round(
      Math.min(feel[FEEL.rumble], vibration === 'none' ? 0 : maxVibration) * 255,
    );
    if (this.mode === 'off') return;
    const layout = (this.written = this.library.feelBuffer()) + LAYOUT_AT;
    this.origin[0] = this.position * metresPerCount;
    this.writer.write(feel, this.origin, 0);
    if (!this.library.accept(layout, this.written - layout)) throw new Error('a Feel was refused');
  }

  testPush(share) {
    this.order(share === 0 ? 'off' : 'push');
    this.push = clamp(share, MAX_PUSH_SHARE);
  }

  stop() {
    this.order('off');
    this.library.expire();
  }

  get flags() {
    const { library } = this;
    return (
      (this.settings.calibrated && FLAG.calibrated) |
      (this.zero !== undefined && FLAG.zeroed) |
      (library.hasExpired() && FLAG.timedOut) |
      (library.hasRunAway() && FLAG.runaway) |
      (library.isHot() && FLAG.hot) |
      (this.clipped && FLAG.clipped) |
      (this.atStop && FLAG.atStop) |
      (this.pushTicks >= MAX_PUSH_TICKS && FLAG.pushExpired)
    );
  }

  get heatShare() {
    return this.library.heat();
  }

  tick(counts) {
    const { sensorPolarity, metresPerCount, forceLaw } = this.settings;
    const moved = sensorPolarity * (counts - (this.lastCounts ?? counts)) * metresPerCount;
    this.lastCounts = counts;
    this.position = sensorPolarity * clamp(counts - (this.zero ?? 0), MAX_POSITION_COUNTS);
    const speed = this.library.track(moved);
    this.velocity = (speed * SERVO_PERIOD_S) / metresPerCount;
    this.clipped = this.atStop = false;
    const { mode } = this;
    const wanted = mode === 'feel' ? this.feelShare(speed) : mode === 'push' ? this.push : 0;
    const share = clamp(wanted, this.ceiling);
    const isLinear = mode === 'feel' && forceLaw === 'linear';
    const duty = isLinear ? Math.abs(share) : Math.sqrt(Math.abs(share));
    this.drive = (Math.sign(share) * Math.floor(255 * duty)) | 0;

    const onTime = !this.library.hasExpired();
    if (!onTime) this.rumble = 0;
    if (mode === 'push') this.pushTicks++;
    this.guard(mode !== 'off' && this.pushTicks < MAX_PUSH_TICKS, moved);
    if (!onTime && this.ceiling === 0) this.mode = 'off';
  }

  private order(mode) {
    const { library } = this;
    if (mode !== this.mode) {
      library.restartRamp();
      library.clear();
      this.ceiling = 0;
    }
    if (mode !== 'push') this.pushTicks = 0;
    if (mode === 'off') library.acknowledge();
    library.feed();
    this.mode = mode;
    this.rumble = 0;
  }

  private feelShare(speed) {
    const { range, centre, maxForce, deadBand, motorPolarity, metresPerCount } = this.settings;
    const position = this.position * metresPerCount;
    const asked = this.library.render(position - this.origin[0]);
    const force = clamp(asked, this.limit);
    const low = SOFT_STOP_MARGIN_M - centre - position;
    const high = position - (range - centre - SOFT_STOP_MARGIN_M);
    const stop = (depth, speed) => (depth > 0 ? Math.max(0, depth / 0.0032 + speed / 1.6) : 0);
    this.atStop = low > 0 || high > 0;
    const stops = maxForce * (stop(low, -speed) - stop(high, speed));
    const wanted = force + stops - (force * stops < 0 ? clamp(force, Math.abs(stops)) : 0);
    const felt = clamp(wanted, this.limit);
    // The firmware counts force in whole units, and a float can pass the limit by less than one.
    const isOver = Math.abs(asked - force) > maxForce / FULL_FORCE;
    this.clipped = this.atStop ? felt !== wanted : isOver;
    return (motorPolarity * (felt + clamp(DEAD_BAND_SLOPE * felt, deadBand))) / maxForce;
  }

  private guard(isOn, moved) {
    const { library, drive } = this;
    const { forceLaw, deadBand, maxForce } = this.settings;
    // Under the linear law a dead band is duty that the bridge swallows, so it makes no heat.
    const idle = forceLaw === 'linear' ? deadBand / maxForce : 0;
    const duty = Math.abs(drive) / 255;
    const load = forceLaw === 'linear' ? Math.max(duty - idle, 0) / (1 - idle) : duty ** 2;
    // The sensor updates at its own rate, so up to a period's worth of motion is carried over.
    const ahead = this.speedAhead + Math.abs(moved) / SERVO_PERIOD_S - 2;
    this.speedAhead = Math.min(Math.max(ahead, 0), 2);
    const hasReversed = this.clipped && drive * this.lastClipSign < 0;
    if (hasReversed) this.lastClipSign *= -1;
    const ceiling = library.guard(isOn, load, ahead > 0, hasReversed);
    this.ceiling = library.isHot() ? Math.min(ceiling * (1 + idle), 1) : ceiling;
  }
}
