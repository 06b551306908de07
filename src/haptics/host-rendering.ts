/** `render=host`: the host turns a Feel into one force, which then acts a link delay late. */
import { READING, type Channel, type ChannelSpec, type Dynamics } from '../core/device.ts';
import { FEEL, type Feel } from '../core/feel.ts';
import { scalar } from '../core/scalar.ts';
import { TICK_S } from '../core/time.ts';
import { lateDamping, stableStiffness } from './bounds.ts';
import { Servo } from './servo.ts';
import { stiffnessLimit, type LoopLimits } from './softening.ts';

/** The pole of the velocity's filter, Hz. */
const VELOCITY_CUTOFF = 200;

/** The limits are this share of what theory gives, since the handle's figures are estimates. */
const MARGIN = 0.7;

/** The loop of a force that the host computes, behind a link with this round trip, s. */
export function hostLoop(servo: Dynamics, linkDelay: number): Dynamics {
  // A reading is a servo period old when it leaves, and the servo's own lag comes on top.
  const delay = linkDelay + servo.period + servo.delay;
  return { ...servo, period: TICK_S, delay, velocityCutoff: VELOCITY_CUTOFF };
}

/** What that loop holds. A device with no `dynamics` has its servo on the host in any case. */
function hostLimits(spec: ChannelSpec): LoopLimits {
  if (!spec.dynamics) return spec;
  const loop = hostLoop(spec.dynamics, spec.delay);
  const maxDamping = Math.min(spec.maxDamping, lateDamping(loop.mass, loop.delay + loop.period));
  const [undamped, ...dampedLimits] = [0, maxDamping / 2, maxDamping].map((damping) => {
    const stable = MARGIN * stableStiffness(loop, damping);
    return { damping, stiffness: Math.min(stable, stiffnessLimit(spec, damping)) };
  });
  return { ...spec, maxStiffness: undamped.stiffness, dampedLimits, maxDamping };
}

export class HostRendering {
  private readonly servo: Servo;
  private known: { readonly delay: number; readonly limits: LoopLimits } | undefined;

  constructor(private readonly channel: Channel) {
    const { dimensions, frictionStretch } = channel.spec;
    const velocityCutoff = VELOCITY_CUTOFF;
    this.servo = new Servo({ dimensions, period: TICK_S, velocityCutoff, frictionStretch });
  }

  /** They are worked out again when the link's delay has changed. */
  get limits(): LoopLimits {
    const { spec } = this.channel;
    if (this.known?.delay !== spec.delay) {
      this.known = { delay: spec.delay, limits: hostLimits(spec) };
    }
    return this.known.limits;
  }

  /**
   * Leaves only a bias in `feel`: its force at the newest reading. A real device's readings come in
   * lumps, and only its driver knows when they were taken, so its own velocity is used.
   */
  collapse(feel: Feel, isReal: boolean): void {
    const { servo } = this;
    const { reading } = this.channel;
    feel[FEEL.gain] = 1;
    feel[FEEL.maxForce] = Infinity;
    servo.accept(feel);
    for (let axis = 0; axis < 3; axis++) {
      servo.position[axis] = reading[READING.position + axis];
      if (isReal) servo.velocity[axis] = reading[READING.velocity + axis];
    }
    if (isReal) servo.render(scalar(1));
    else servo.step();
    feel.fill(0);
    feel.set(servo.force, FEEL.bias);
  }
}
