/** Turns the scene's parameters into the numbers that the kernel steps with. */
import { maths } from '../../index.ts';
import type { Sphere, SpheresParams } from './declarations.ts';

/** In the order of `Law` in kernel/state.ts. */
export class ContactLaw {
  /** s */
  step = 0;
  gravity = 0;
  sphereStiffness = 0;
  wallStiffness = 0;
  /** A contact is softened until k/m is no more than this, 1/s². */
  maxRateSquared = 0;
  /** ζ, the share of critical damping in every contact. */
  dampingRatio = 0;
  friction = 0;
  rollingFriction = 0;
  /** How fast the air slows a sphere, 1/s. */
  drag = 0;
  /** 1 keeps every centre inside the box, however soft its walls are. */
  backstop = 0;
  /** Of a bounce off that backstop. */
  restitution = 0;
  /** 1 makes a hit rigid if it is too fast for the springs. */
  rigidHits = 0;
  /** Of such a hit. It is what the springs would give. */
  rigidRestitution = 0;
}

/** The light damping of `classic`: ζ in a contact, and the air's drag in 1/s. */
const CLASSIC_DAMPING_RATIO = 0.01;
const CLASSIC_DRAG = 0.5;

/** Past this many steps a tick, `stable` softens its stiffest contacts instead. */
const MAX_STEPS_A_TICK = 64;

/** ω·h for an accurate bounce: about nine steps in contact. */
const MAX_PHASE_A_STEP = 0.35;

/** The fastest mode of a close-packed pile with friction, over one contact's, in ω² and in c/m. */
const PACKING = 8;

/** The range of ζ. The least outweighs the energy that an unlucky step can add to a bounce. */
const LEAST_DAMPING_RATIO = 0.005;
const MOST_DAMPING_RATIO = 3;

/** What the step depends on, of a set of spheres. */
export interface Mix {
  /** 1/m of the lightest sphere, and 1/m₁ + 1/m₂ of the lightest pair, 1/kg. */
  readonly wallPerMass: number;
  readonly pairPerMass: number;
  /** How many times more neighbours one sphere can have than among equal spheres. */
  readonly crowding: number;
}

export function mixOf(spheres: readonly Sphere[]): Mix {
  const [first = Infinity, second = Infinity] = spheres.map((s) => s.mass).sort((a, b) => a - b);
  const radii = spheres.map((sphere) => sphere.radius);
  const ratio = Math.max(0, ...radii) / Math.min(...radii);
  return {
    wallPerMass: 1 / first,
    pairPerMass: second < Infinity ? 1 / first + 1 / second : 0,
    crowding: Math.max(1, Math.min(((1 + ratio) / 2) ** 2, spheres.length / 12)),
  };
}

/** Fills `law` for a world that advances by `tick` s at a time. */
export function setLaw(law: ContactLaw, params: SpheresParams, mix: Mix, tick: number): void {
  const stable = params.model === 'stable';
  law.gravity = params.gravity;
  law.sphereStiffness = params.sphereStiffness;
  law.wallStiffness = params.wallStiffness;
  law.restitution = params.restitution;
  law.dampingRatio = stable ? dampingRatioFor(params.restitution) : CLASSIC_DAMPING_RATIO;
  law.rigidRestitution = restitutionOf(law.dampingRatio);
  law.friction = stable ? params.friction : 0;
  law.rollingFriction = stable ? params.rollingFriction : 0;
  law.drag = stable ? 0 : CLASSIC_DRAG;
  law.backstop = Number(stable);
  law.rigidHits = Number(stable && params.rigidHits);
  law.step = params.dt;
  law.maxRateSquared = Infinity;
  if (!stable) return;

  // With x = ω·h, semi-implicit Euler holds a pile while Z·(x² + 4ζx) < 4.
  const ratio = law.dampingRatio;
  const bound = 2 * (Math.sqrt(ratio ** 2 + 1 / (PACKING * mix.crowding)) - ratio);
  const phase = Math.min(bound, MAX_PHASE_A_STEP);
  const rate = Math.sqrt(
    Math.max(params.wallStiffness * mix.wallPerMass, params.sphereStiffness * mix.pairPerMass),
  );
  const needed = Math.min(Math.ceil((rate * tick) / phase), MAX_STEPS_A_TICK);
  law.step = tick / Math.max(needed, Math.ceil(tick / params.dt - 1e-9));
  law.maxRateSquared = (phase / law.step) ** 2;
}

/**
 * The restitution of a spring and damper that never pull, so that the ball leaves as soon as
 * the force is zero (Schwager and Pöschel, Phys. Rev. E 78, 051304, 2008).
 */
function restitutionOf(ratio: number): number {
  const root = Math.sqrt(Math.abs(1 - ratio ** 2));
  const angle = ratio < 1 ? maths.acos(ratio) : maths.acosh(ratio);
  return maths.exp(-2 * ratio * (root > 0 ? angle / root : 1));
}

function dampingRatioFor(restitution: number): number {
  let low = LEAST_DAMPING_RATIO;
  let high = MOST_DAMPING_RATIO;
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (restitutionOf(middle) > restitution) low = middle;
    else high = middle;
  }
  return low;
}
