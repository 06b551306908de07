import { TURN } from '../../core/controls.ts';
import { createChannel, READING, type Channel, type Device } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import { scalar, type Scalar } from '../../core/scalar.ts';
import { TICK_S } from '../../core/time.ts';
import { handLimits, stableStiffness } from '../../haptics/bounds.ts';
import { DelayLine } from '../../haptics/delay-line.ts';
import { Servo } from '../../haptics/servo.ts';
import { reachFor } from '../hapkit/simulation/simulated-hapkit.ts';
import { Mechanics, type HandleModel, type HandModel } from '../plant/mechanics.ts';

const RADIUS = 0.02;
const STEPS_PER_TICK = 5;
const PERIOD = TICK_S / STEPS_PER_TICK;

/**
 * A knob of 40 mm on a small gimbal motor with a 14-bit sensor, as a finger at its rim meets it.
 * All are estimates: 0.06 N·m, 3·10⁻⁵ kg·m², 1.6·10⁻⁴ N·m·s/rad and 1 mN·m of friction.
 */
export const KNOB = {
  radius: RADIUS,
  handle: { mass: 0.075, damping: 0.4, friction: 0.05, travel: Infinity } satisfies HandleModel,
  /** N */
  maxForce: 3,
  /** m */
  resolution: (TURN * RADIUS) / 2 ** 14,
  /** Each force acts one period late. */
  loop: { period: PERIOD, delay: PERIOD, velocityCutoff: 200 },
} as const;

/** Its limits are this share of where theory says that it rings, at these dampings in N·s/m. */
const MARGIN = 0.7;
const DAMPINGS = [0, 2.5, 5, 10, 20];

export interface SimulatedKnobOptions {
  readonly hand: HandModel;
  /** The round trip between the engine and the servo, s. */
  readonly linkDelay: number;
}

/** An endless knob with a servo of its own at 5 kHz, held by a hand. */
export class SimulatedKnob implements Device {
  readonly name = 'Simulated knob';
  readonly channels: readonly Channel[];
  /** The true motion. */
  readonly mechanics: Mechanics;

  /** The reading before it crosses the link. */
  private readonly farReading = new Float64Array(READING.size);
  private readonly up: DelayLine;
  private readonly down: DelayLine;
  private servo: Servo | undefined;

  constructor({ hand, linkDelay }: SimulatedKnobOptions) {
    const ticks = Math.round(linkDelay / TICK_S);
    const { handle, loop, radius, resolution, maxForce } = KNOB;
    const dynamics = {
      mass: handle.mass,
      damping: handle.damping,
      friction: handle.friction,
      ...loop,
    };
    const [undamped, ...dampedLimits] = DAMPINGS.map((damping) => {
      return { damping, stiffness: Math.floor(MARGIN * stableStiffness(dynamics, damping)) };
    });
    this.channels = [
      createChannel({
        name: 'knob',
        kind: 'motion',
        travel: Infinity,
        radius,
        resolution,
        maxForce,
        ...handLimits(radius),
        maxStiffness: undamped.stiffness,
        dampedLimits,
        maxDamping: Math.max(...DAMPINGS),
        delay: ticks * TICK_S,
        dynamics,
      }),
    ];
    this.mechanics = new Mechanics(handle, hand, PERIOD);
    this.up = new DelayLine(Math.ceil(ticks / 2), READING.size);
    this.down = new DelayLine(Math.floor(ticks / 2), FEEL.size);
  }

  read(): void {
    this.servo ??= this.switchOn();
    this.channels[0].reading.set(this.up.pass(this.farReading));
  }

  write(): void {
    const { servo, mechanics, farReading } = this;
    if (!servo) return;
    servo.accept(this.down.pass(this.channels[0].command));
    reachFor(mechanics, this.channels[0]);
    for (let step = 0; step < STEPS_PER_TICK; step++) {
      mechanics.force = servo.force[0];
      servo.position[0] = this.sensed.value;
      servo.step();
      mechanics.advance();
      mechanics.aim += mechanics.aimVelocity * PERIOD;
    }
    farReading[READING.position] = servo.position[0];
    farReading[READING.velocity] = servo.velocity[0];
    farReading[READING.force] = servo.force[0];
    farReading[READING.clipped] = servo.clipped ? 1 : 0;
  }

  place(): void {
    this.servo = undefined;
    this.down.fill(this.channels[0].command);
  }

  letGo(): void {
    this.mechanics.letGo();
  }

  /** Whole counts, so that no error builds up from turn to turn, m. */
  private get sensed(): Scalar {
    return scalar(Math.round(this.mechanics.position / KNOB.resolution) * KNOB.resolution);
  }

  /** The hand starts at rest where it wants to be. */
  private switchOn(): Servo {
    this.mechanics.place(this.channels[0].aim[0]);
    this.farReading.fill(0)[READING.position] = this.sensed.value;
    this.up.fill(this.farReading);
    return new Servo({ dimensions: 1, ...KNOB.loop });
  }
}
