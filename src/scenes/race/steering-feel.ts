import { maths } from '../../index.ts';
import type { Car } from './car/car.ts';
import { SteadyTurn } from './car/steady-turn.ts';
import type { RaceControls, RaceParams } from './declarations.ts';
import { clamp } from './maths.ts';

/** In a steady turn, peak torque takes at least this much of the handle, rad: 14°. */
const HANDLE_AT_PEAK = 0.245;

/** The gain is fitted for a corner at this speed, m/s, which matters to a car with wings. */
const FAST_CORNER = 55;

/** The soft lock is this far inside the handle's stop, rad, which leaves room to feel it. */
const LOCK_MARGIN = 0.12;

/** The ratio follows the speed with this time constant, s, and is worked out this often, ticks. */
const RATIO_LAG_S = 0.2;
const RATIO_EVERY = 10;

/** Shares of the full force: for each rad of the handle, and for each rad/s at full damping. */
const LOCK_STIFFNESS = 14;
const CENTRING_STIFFNESS = 0.35;
const DAMPING = 0.25;

/** On a wheel that turns far, the centring spring stops growing at this share of the full force. */
const MOST_CENTRING = 0.12;

/** Past this ratio, damping grows no more against the road wheels, or it would hold them back. */
const MOST_DAMPED_RATIO = 5;

/** Between which speeds it fades in, m/s, and shares of the full force: for a rad/s, and at most. */
const STEADYING = { from: 20, to: 45, gain: 0.8, most: 0.2 };

/** What the hand feels of the front tyres, and how the handle is geared to them. */
export class SteeringFeel {
  /** The handle's angle over the road wheels'. */
  ratio = 0;
  /** The aligning torque over the most that the device gives. Past ±1 it clips. */
  demand = 0;

  /** The road wheels' angle at the soft lock, rad. */
  private lock = 0;
  private wantedRatio = 0;
  /** How far the handle may turn from its centre, rad. */
  private usable = NaN;
  private ticks = 0;
  /** The greatest aligning torque at the rim in a fast corner, N·m, and the turn that gives it. */
  private readonly peakTorque: number;
  private readonly peakTurn: SteadyTurn;
  private readonly fit = { travel: 1, fullScale: 1 };
  private readonly aligning = { term: 'aligning' as const, force: 0 };
  private readonly slope = { term: 'aligning' as const, at: 0, stiffness: 0 };
  private readonly centring = { term: 'centring' as const, at: 0, stiffness: 0 };
  private readonly steadying = { term: 'centring' as const, force: 0 };
  private readonly damper = { term: 'damping' as const, damping: 0 };
  private readonly stop = {
    term: 'lock' as const,
    at: 0,
    stiffness: 0,
    damping: 0,
    fills: 'above' as 'above' | 'below',
  };

  constructor(
    private readonly car: Car,
    private readonly params: RaceParams,
    private readonly dt: number,
  ) {
    const { spec, topSpeed } = car.chassis;
    this.lock = spec.maxSteer;
    let [peak, gripAtPeak] = [0, 1];
    for (let sliding = 0.01; sliding < 1; sliding += 0.01) {
      const grip = 1 - maths.pow(1 - sliding, 3);
      const lever = grip * (spec.mechanicalTrail + spec.pneumaticTrail * (1 - sliding));
      if (lever > peak) [peak, gripAtPeak] = [lever, grip];
    }
    this.peakTurn = new SteadyTurn(car.chassis).at(Math.min(FAST_CORNER, topSpeed));
    this.peakTurn.share = gripAtPeak;
    // A car with no trail has no torque, and still needs a scale.
    this.peakTorque = (this.peakTurn.frontLimit * Math.max(peak, 0.001)) / spec.steeringRatio;
  }

  answer(steer: RaceControls['steer']): void {
    const { car, fit } = this;
    const { maxForce } = steer.limits;
    fit.fullScale = this.peakTorque / this.params.cornerForce;
    this.gear(steer);
    const most = maxForce > 0 && maxForce < Infinity ? maxForce : fit.fullScale;
    this.demand = car.aligningTorque / most;
    this.align(steer);
    this.centre(steer);
    this.limit(steer);
  }

  /**
   * A torque that arrives late pumps energy into the handle. So the servo also gets its slope
   * against the steering angle, as a spring from here, and answers a motion at once.
   */
  private align(steer: RaceControls['steer']): void {
    const { car, aligning, slope, damper } = this;
    const { limits } = steer;
    const { front } = car;
    const { mechanicalTrail, pneumaticTrail, steeringRatio } = car.chassis.spec;
    const slip = Math.abs(front.across) / Math.max(Math.abs(front.along), front.slowest);
    const steepest = (front.stiffness * (mechanicalTrail + pneumaticTrail)) / steeringRatio;
    const secant = slip > 1e-4 ? Math.abs(car.aligningTorque) / slip : steepest * car.torqueFade;
    aligning.force = car.aligningTorque;
    slope.at = steer.position;
    slope.stiffness = Math.min(secant, limits.maxStiffness / 2);
    steer.push(aligning);
    steer.spring(slope);

    // A spring k that is T late is a damper of −kT, so what the servo could not take is paid for.
    const late = 1.5 * (secant - slope.stiffness) * limits.delay;
    const geared = this.fit.fullScale * Math.min(this.ratio, MOST_DAMPED_RATIO);
    damper.damping = Math.min(
      this.params.steeringDamping * DAMPING * geared + late,
      limits.maxDamping,
    );
    steer.damper(damper);
  }

  /**
   * A fast car whose wheel is let go weaves, since the wheel trails the tail's swing late. A torque
   * with the rate of body slip, β′ = a/v − r, damps the swing, and is zero in a steady turn.
   */
  private centre(steer: RaceControls['steer']): void {
    const { car, centring, steadying } = this;
    const { fullScale } = this.fit;
    const most = (MOST_CENTRING * fullScale) / Math.abs(steer.position);
    centring.stiffness = Math.min(CENTRING_STIFFNESS * fullScale * this.ratio, most);
    steer.spring(centring);
    const fast = clamp((car.forward - STEADYING.from) / (STEADYING.to - STEADYING.from), 0, 1);
    if (fast === 0) return;
    const swing = STEADYING.gain * (car.lateralAcceleration / car.forward - car.yawRate);
    steadying.force = fast * fullScale * clamp(swing, -STEADYING.most, STEADYING.most);
    steer.push(steadying);
  }

  private limit(steer: RaceControls['steer']): void {
    const { stop } = this;
    stop.at = steer.position < 0 ? -this.lock : this.lock;
    stop.fills = steer.position < 0 ? 'below' : 'above';
    stop.stiffness = LOCK_STIFFNESS * this.fit.fullScale * this.ratio;
    stop.damping = this.damper.damping;
    steer.wall(stop);
  }

  private gear(steer: RaceControls['steer']): void {
    const { steeringRatio, maxSteer } = this.car.chassis.spec;
    const { handleTravel } = steer.limits;
    if (handleTravel === Infinity) {
      this.ratio = steeringRatio;
      return;
    }
    this.usable = Math.max(handleTravel / 2 - LOCK_MARGIN, handleTravel / 3);
    if (this.ticks++ % RATIO_EVERY === 0) this.chooseRatio();
    const blend = this.ratio === 0 ? 1 : this.dt / RATIO_LAG_S;
    this.ratio += blend * (this.wantedRatio - this.ratio);
    this.lock = clamp(this.usable / this.ratio, 0, maxSteer);
    this.fit.travel = handleTravel / this.ratio;
    steer.fit(this.fit);
  }

  /** Full lock fits the handle at rest. With speed the ratio rises, since less angle does more. */
  private chooseRatio(): void {
    const { car, usable, peakTurn } = this;
    const { steeringRatio, maxSteer } = car.chassis.spec;
    peakTurn.speed = car.speed;
    const atRest = Math.min(steeringRatio, usable / maxSteer);
    const atPeak = Math.min(HANDLE_AT_PEAK, usable) / peakTurn.weigh().steerAtGrip().steer;
    this.wantedRatio = this.params.adaptiveSteering ? Math.max(atRest, atPeak) : atRest;
  }
}
