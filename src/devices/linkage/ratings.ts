/** What the tip of a five-bar can render, from what its joints can. */
import { bisect } from '../../core/bisect.ts';
import type { ChannelSpec, Dynamics } from '../../core/device.ts';
import { HAPKIT_ESTIMATE } from '../../core/rig.ts';
import { TICK_S } from '../../core/time.ts';
import {
  filterLag,
  handLimits,
  lagOf,
  lateDamping,
  stableStiffness,
} from '../../haptics/bounds.ts';
import { hostLoop } from '../../haptics/host-rendering.ts';
import { frictionStretchFor } from '../../haptics/host-servo.ts';
import type { Levers } from './workspace.ts';

/** Theory must hold the limits with the loop's gain divided by this, since the handles' figures are estimates. */
const MARGIN = 0.7;

/** The servo looks this many lags ahead. The first cancels the lag, and the second damps. */
const LEAD_LAGS = 2;

/** For a joint that does not know its own. */
const USUAL_DYNAMICS = { ...HAPKIT_ESTIMATE, period: TICK_S, delay: 0, velocityCutoff: 200 };

export interface TipRatings {
  readonly spec: Partial<ChannelSpec>;
  /** Springs and walls are rendered at where the tip will be after this time, s. */
  readonly lead: number;
}

/** The torque that the weaker joint gives, N·m. */
export function commonTorque(joints: readonly ChannelSpec[]): number {
  return Math.min(...joints.map(({ maxForce, radius = 1 }) => maxForce * radius));
}

/**
 * The tip where it is lightest. A handle of mass m at the radius r has the inertia m·r², and gives the
 * tip the mass m·r²/lever². Damping scales alike. The links' own mass is left out, to be safe.
 */
function lightestTip(joints: readonly ChannelSpec[], lever: number): Dynamics {
  const tips = joints.map(({ dynamics = USUAL_DYNAMICS, radius = 1 }) => {
    const { mass, damping, friction } = dynamics;
    const ratio = radius / lever;
    return {
      ...dynamics,
      mass: mass * ratio ** 2,
      damping: damping * ratio ** 2,
      friction: friction * ratio,
    };
  });
  return tips.reduce((lightest, each) => (each.mass < lightest.mass ? each : lightest));
}

/**
 * The tip has so little damping of its own that a late spring of some 10 N/m would ring. So the servo
 * looks ahead: K·(x + lead·v) is a spring with a damper of K·lead, which only acts where the spring does.
 */
export function rateTip(joints: readonly ChannelSpec[], levers: Levers): TipRatings {
  const delay = Math.max(...joints.map((joint) => joint.delay));
  const dynamics = lightestTip(joints, levers.ofBoth);
  const loop = hostLoop(dynamics, delay);
  const lead = LEAD_LAGS * lagOf(loop);
  const maxDamping = lateDamping(loop.mass, lagOf(loop) + filterLag(loop.velocityCutoff));
  const [{ stiffness: maxStiffness }, ...dampedLimits] = [0, 0.5, 1].map((share) => {
    const damping = share * maxDamping;
    const holds = (stiffness: number): boolean =>
      stableStiffness(loop, (damping + lead * stiffness) / MARGIN) >= stiffness / MARGIN;
    const stiffness = bisect(
      [0, loop.mass / lagOf(loop) ** 2],
      holds,
      (low, high) => high - low < 0.5,
    );
    return { damping, stiffness };
  });
  const maxForce = commonTorque(joints) / levers.ofJoint;
  const { maxSpeed, maxNegativeStiffness } = handLimits();
  const steps = joints.map(({ resolution, radius = 1 }) => resolution / radius);
  const spec = {
    resolution: levers.ofJoint * Math.max(...steps),
    maxForce,
    maxStiffness,
    dampedLimits,
    maxNegativeStiffness: Math.min(maxNegativeStiffness, maxStiffness),
    maxDamping,
    frictionStretch: frictionStretchFor(maxForce, maxStiffness),
    maxSpeed,
    delay,
    reportsSentForce: true,
    dynamics,
  };
  return { spec, lead };
}
