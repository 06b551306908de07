/** Where a five-bar's tip can be used, and what leverage its motors have there. */
import { bisect } from '../../core/bisect.ts';
import { maths } from '../../core/maths/index.ts';
import { Pantograph, type Linkage } from './pantograph.ts';

/** A square on the centre line: its side, and its centre's distance from the motors, m. */
export interface Square {
  readonly travel: number;
  readonly centreDistance: number;
}

/** How far the tip moves, at most, anywhere in a square, m/rad. */
export interface Levers {
  /** For a turn of one joint. It is also the most torque per N. */
  readonly ofJoint: number;
  /** For any turn of both, which is the Jacobian's larger singular value. The tip is lightest there. */
  readonly ofBoth: number;
}

const GRID_STEPS = 8;
const CENTRE_STEPS = 40;

/** A smaller square than this is of no use, m. */
export const LEAST_TRAVEL = 0.01;

/** In a square, the tip moves no further than this many times as far as an elbow. */
const MOST_GEARING = 1.6;

/** Poses the arms at each point of a grid on the square, for as long as `holds` does. */
function holdsAllOver(
  linkage: Linkage & Square,
  holds: (arms: Pantograph, degrees: Float64Array) => boolean,
): boolean {
  const arms = new Pantograph(linkage);
  const degrees = new Float64Array(2);
  const offset = (step: number): number => linkage.travel * (step / GRID_STEPS - 0.5);
  for (let row = 0; row <= GRID_STEPS; row++) {
    for (let column = 0; column <= GRID_STEPS; column++) {
      const [x, y] = [linkage.base / 2 + offset(column), linkage.centreDistance + offset(row)];
      if (!arms.anglesFor(Float64Array.of(x, y), degrees) || !arms.pose(degrees)) return false;
      // The same angles also fit the linkage turned inside out.
      const isThere = maths.hypot(arms.position[0] - x, arms.position[1] - y) < 1e-6;
      if (!isThere || !holds(arms, degrees)) return false;
    }
  }
  return true;
}

function leverOfBoth({ jacobian: [x1, y1, x2, y2] }: Pantograph): number {
  return (maths.hypot(x1 + y2, y1 - x2) + maths.hypot(x1 - y2, y1 + x2)) / 2;
}

export function leversIn(linkage: Linkage & Square): Levers {
  let [ofJoint, ofBoth] = [0, 0];
  holdsAllOver(linkage, (arms) => {
    const [x1, y1, x2, y2] = arms.jacobian;
    ofJoint = Math.max(ofJoint, maths.hypot(x1, y1), maths.hypot(x2, y2));
    ofBoth = Math.max(ofBoth, leverOfBoth(arms));
    return true;
  });
  return { ofJoint, ofBoth };
}

/** The largest square, in whole mm, that is far from every singular pose and that the joints allow. */
export function largestSquare(
  linkage: Linkage,
  allows: (degrees: Float64Array) => boolean = () => true,
): Square {
  const reach = linkage.upperArm + linkage.forearm;
  const isUsable = (arms: Pantograph, degrees: Float64Array): boolean =>
    !arms.isSingular && leverOfBoth(arms) <= MOST_GEARING * linkage.upperArm && allows(degrees);
  let best = { travel: 0, centreDistance: 0 };
  for (let step = 1; step < CENTRE_STEPS; step++) {
    const centreDistance = Math.round((1000 * reach * step) / CENTRE_STEPS) / 1000;
    const fits = (travel: number): boolean =>
      holdsAllOver({ ...linkage, travel, centreDistance }, isUsable);
    if (!fits(best.travel + 0.001)) continue;
    const side = bisect([best.travel + 0.001, reach], fits, (low, high) => high - low < 1e-4);
    best = { travel: Math.floor(1000 * side + 1e-9) / 1000, centreDistance };
  }
  return best;
}
