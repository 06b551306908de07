/** The motor's law and dead band, from how far taps of different duties send a free handle. */
import { leastSquares, mean, median } from '../../../core/statistics.ts';
import { HANDS, Mechanics } from '../../plant/mechanics.ts';
import { shareOfDuty, type ForceLaw } from '../driver/settings.ts';
import { reachOf, type TracePoint } from './test-push.ts';

/** One tap from rest. Its direction and positions are those of rising counts. */
export interface Tap {
  /** 0 to 255. */
  readonly duty: number;
  readonly seconds: number;
  readonly direction: 1 | -1;
  /** From the middle of the travel, m. */
  readonly start: number;
  /** From the start, until the handle has stopped. */
  readonly trace: readonly TracePoint[];
}

export interface MotorFit {
  readonly law: ForceLaw;
  /** As a share of the law's force at full duty. */
  readonly deadBandShare: number;
  /** Whether more taps would hardly change it. */
  readonly isSure: boolean;
}

/** What acts on a coasting handle, over its mass: a = −friction·sign(v) − damping·v − spring·x + weight. */
interface Coasting {
  readonly friction: number;
  readonly damping: number;
  readonly spring: number;
  readonly weight: number;
}

/** The handle is surely sliding from this far after its start to this far before its end, m. */
const SLIDING_M = 0.00015;
/** Each coast's first position and speed. */
const OWN_UNKNOWNS = 2;
const SPARE_POINTS = { least: 12, enough: 25 };
const LEAST_TAPS = 4;

/**
 * A law's score is its negative log likelihood. Behind a large dead band the two differ little.
 * Such a dead band comes from a bridge that is linear beyond it, and taking it for linear errs toward
 * weak forces. So the square law starts behind.
 */
const SQUARE_HANDICAP = 3;
const CLEAR_LEAD = 8;
/** With more of the taps' force unexplained, something else was pushing. */
const WORST_MISFIT = 0.15;

/** The sensor lags by less than this, s. */
const SENSOR_LAG_S = 0.001;

const STEP_S = 0.0005;
const LONGEST_GLIDE_S = 2;

/**
 * The force at which a handle gives way is the dead band plus friction, and adding friction back
 * would make every force too strong. They differ in that friction goes on after the push. So the
 * coasts give the friction, each tap's reach then gives its acceleration, and those give the law:
 *
 *   a = (F/m) · (law(duty) − deadBandShare)
 *
 * It is undefined if the taps do not show it.
 */
export function fitMotor(taps: readonly Tap[], laws: readonly ForceLaw[]): MotorFit | undefined {
  const coasting =
    taps.length >= LEAST_TAPS && sparePoints(taps) >= SPARE_POINTS.least
      ? fitCoasting(taps)
      : undefined;
  if (!coasting) return undefined;
  const accelerations = taps.map((tap) => accelerationOf(tap, coasting));
  const fits = laws.map((law) => {
    // Each row is divided by its acceleration, since a tap's error is a share of it.
    const rows = taps.map(({ duty }, at) =>
      [shareOfDuty(duty, law), -1].map((term) => term / accelerations[at]),
    );
    const ones = rows.map(() => 1);
    const [gain, lost] = leastSquares(rows, ones);
    const misfit = Math.sqrt(mean(rows.map((row) => (gain * row[0] + lost * row[1] - 1) ** 2)));
    const score = taps.length * Math.log(misfit) + (law === 'square' ? SQUARE_HANDICAP : 0);
    return { law, deadBandShare: Math.max(lost / gain, 0), gain, misfit, score };
  });
  const [best, other] = fits.sort((one, another) => one.score - another.score);
  if (!(best.gain > 0 && best.misfit < WORST_MISFIT)) return undefined;
  const isClear = fits.length === 1 || other.score - best.score >= CLEAR_LEAD;
  const isSure = isClear && sparePoints(taps) >= SPARE_POINTS.enough;
  return { law: best.law, deadBandShare: best.deadBandShare, isSure };
}

/** How many states the taps' coasts have, beyond those that their own unknowns use up. */
function sparePoints(taps: readonly Tap[]): number {
  return taps.reduce((sum, tap) => sum + Math.max(coastOf(tap).length - OWN_UNKNOWNS, 0), 0);
}

/** Integrated twice, the motion is linear in the four terms, and in each coast's start and speed. */
function fitCoasting(taps: readonly Tap[]): Coasting | undefined {
  const coasts = taps
    .map((tap) => ({ tap, points: coastOf(tap) }))
    .filter(({ points }) => points.length > OWN_UNKNOWNS);
  const rows: number[][] = [];
  const positions: number[] = [];
  coasts.forEach(({ tap, points }, index) => {
    let [area, volume] = [0, 0];
    points.forEach(({ time, position }, at) => {
      const last = points[Math.max(at - 1, 0)];
      const step = time - last.time;
      volume += (area + ((tap.start + (2 * last.position + position) / 3) * step) / 2) * step;
      area += (tap.start + (last.position + position) / 2) * step;
      const since = time - points[0].time;
      const own = coasts.flatMap((_, other) => (other === index ? [1, since] : [0, 0]));
      rows.push([(-tap.direction * since ** 2) / 2, -area, -volume, since ** 2 / 2, ...own]);
      positions.push(position);
    });
  });
  const [friction, damping, spring, weight] = leastSquares(rows, positions);
  return Number.isFinite(friction) ? { friction, damping, spring, weight } : undefined;
}

/** To where the handle stopped, m. The median of the states there leaves out the sensor's noise. */
function glideLength(trace: readonly TracePoint[]): number {
  const furthest = Math.abs(reachOf(trace));
  const distances = trace.map(({ position }) => Math.abs(position));
  return median(distances.filter((distance) => distance > furthest - SLIDING_M));
}

/** The states after the tap in which the handle was sliding. */
function coastOf({ trace, duty }: Tap): readonly TracePoint[] {
  const reach = glideLength(trace);
  const began = trace.findIndex(({ position }) => Math.abs(position) > SLIDING_M);
  const ended = trace.findIndex(({ position }) => Math.abs(position) > reach - SLIDING_M);
  // The sensor lags, so the first state after the tap may still show it.
  const lastDriven = trace.findLast((point) => point.duty >= duty - 1);
  const from = (lastDriven?.time ?? 0) + SENSOR_LAG_S;
  const points = trace.slice(began, ended).filter(({ time }) => time > from);
  if (points.length < 2) return points;
  // A slow link shows few states, so the stop is worth adding. Under steady braking the root of the
  // distance left falls in a line. At rest, a small error in the time makes none in the position.
  const [first, last] = [points[Math.floor((points.length - 2) * 0.7)], points[points.length - 1]];
  const [far, near] = [first, last].map(({ position }) => Math.sqrt(reach - Math.abs(position)));
  if (far <= near) return points;
  const time = last.time + ((last.time - first.time) * near) / (far - near);
  return [...points, { time, position: Math.sign(last.position) * reach, duty: 0 }];
}

/** The motor's force over the mass that makes a model glide as far as the handle did, m/s². */
function accelerationOf(tap: Tap, coasting: Coasting): number {
  const reach = glideLength(tap.trace);
  let [low, high] = [0.01, 1000];
  while (high / low > 1.0005) {
    const middle = Math.sqrt(low * high);
    if (glideOf(tap, coasting, middle) < reach) low = middle;
    else high = middle;
  }
  return low;
}

/** In m. */
function glideOf(tap: Tap, coasting: Coasting, acceleration: number): number {
  const { friction, damping, spring, weight } = coasting;
  const steps = Math.ceil(tap.seconds / STEP_S);
  const step = tap.seconds / steps;
  const model = new Mechanics(
    { mass: 1, damping: 0, friction: 0, travel: Infinity },
    HANDS.none,
    step,
  );
  for (let index = 0; index * step < LONGEST_GLIDE_S; index++) {
    const pull = tap.direction * (weight - spring * tap.start) - spring * model.position;
    model.force = (index < steps ? acceleration : 0) + pull - friction - damping * model.velocity;
    model.advance();
    if (model.velocity <= 0) break;
  }
  return model.position;
}
