import { ContactLaw, mixOf, setLaw, type Mix } from './contact-law.ts';
import type { Sphere, SpheresParams } from './declarations.ts';
import { BODY, MAX_PUSHES, PUSH, SLOT, type Kernel } from './kernel.ts';
import { forEachOverlap } from './layout.ts';
import { by, Vec, type Scalar } from './vec.ts';

/** The kernel's units of work in a slice, which then takes some tens of microseconds. */
const SLICE_BUDGET = 2000;

/** A world that falls further behind than this many ticks drops the time, and so runs slow. */
const MOST_TICKS_OWED = 2;

/** `classic` has diverged when it moves with this many times all the energy that it was given. */
const DIVERGED_ENERGY_RATIO = 10;

/** It is left to blow up until this ratio, and then stands still, long before a number overflows. */
const STOPPED_ENERGY_RATIO = 1e4;

/** Each sphere counts as given at least a fall of this many radii, so that a small hop is none. */
const LEAST_FALL = 0.2;

/** The time constant of the world's measured speed, s. */
const PACE_S = 0.5;

/** The spheres in their box. It owns a kernel until another world is made with that kernel. */
export class World {
  readonly count: number;
  readonly law = new ContactLaw();
  /** Laid out as `BODY`. */
  readonly bodies: Float32Array;
  /** Forces from outside, laid out as `PUSH`, in two views of the same memory. */
  readonly pushes: Float32Array;
  readonly pushedSpheres: Int32Array;
  /** What `findNear` found. */
  readonly found: Int32Array;
  /** s */
  time = 0;
  /** Its speed, as a share of real time. */
  pace = 1;
  /** How long a force from outside is held, s. */
  period = 0;
  /** Of motion and spin, J. */
  kineticEnergy = 0;
  /** What there was at the start, and all that has been put in since, J. */
  givenEnergy = 0;
  diverged = false;

  /** Laid out as `SLOT`. */
  private readonly slots: Float32Array;
  private readonly lawSlots: Float32Array;
  private readonly scratch = new Vec();
  private readonly mix: Mix;
  private readonly totalMass: number;
  /** Time that is due, and time that the kernel is working on, s. */
  private owed = 0;
  private underWay = 0;
  private stopped = false;
  /** The live parameters that the law was set from. */
  private readonly lawFrom = new Float64Array(4).fill(NaN);

  /** @param tick What `allow` adds, s. */
  constructor(
    readonly kernel: Kernel,
    private readonly params: SpheresParams,
    readonly start: readonly Sphere[],
    private readonly tick: number,
  ) {
    const sumOf = (part: (sphere: Sphere) => number): number =>
      start.reduce((sum, sphere) => sum + part(sphere), 0);
    this.count = start.length;
    const radii = start.map(({ radius }) => radius);
    const [minRadius, maxRadius] = [Math.min(...radii), Math.max(0, ...radii)];
    const maxMass = Math.max(0, ...start.map(({ mass }) => mass));
    const meanRadius = sumOf(({ radius }) => radius) / this.count || 1;
    kernel.reset(this.count, params.boxSize, minRadius, meanRadius, maxRadius, maxMass);
    const { buffer } = kernel.memory;
    this.bodies = new Float32Array(
      buffer,
      kernel.bodiesAddress(),
      BODY.spin + this.count * BODY.size,
    );
    this.pushes = new Float32Array(buffer, kernel.pushesAddress(), MAX_PUSHES * PUSH.size);
    this.pushedSpheres = new Int32Array(buffer, kernel.pushesAddress(), MAX_PUSHES * PUSH.size);
    this.found = new Int32Array(buffer, kernel.foundAddress(), MAX_PUSHES);
    this.slots = new Float32Array(buffer, kernel.slotsAddress(), SLOT.size);
    this.lawSlots = new Float32Array(buffer, kernel.lawAddress(), Object.keys(this.law).length);
    start.forEach(({ x, y, z, radius, mass, vx, vy, vz }, index) => {
      const at = index * BODY.size;
      this.bodies.set([x, y, z, radius], at);
      this.bodies.set([vx, vy, vz], at + BODY.velocity);
      this.bodies[at + BODY.perMass] = 1 / mass;
    });
    this.mix = mixOf(start);
    this.totalMass = sumOf(({ mass }) => mass);
    this.followParams();
    this.kineticEnergy = sumOf(
      ({ mass, vx, vy, vz }) => (mass * (vx ** 2 + vy ** 2 + vz ** 2)) / 2,
    );
    this.givenEnergy = this.kineticEnergy + sumOf((sphere) => this.energyToFall(sphere));
    if (params.model === 'stable') return;
    forEachOverlap(start, params.boxSize, (overlap, _, second) => {
      const stiffness = second === undefined ? params.wallStiffness : params.sphereStiffness;
      this.givenEnergy += (stiffness * overlap ** 2) / 2;
    });
  }

  /** Whether the kernel is in the middle of its steps. */
  get busy(): boolean {
    return this.underWay > 0;
  }

  massOf(sphere: number): Scalar {
    return by(1 / this.bodies[sphere * BODY.size + BODY.perMass]);
  }

  /** Finds the spheres whose surface is within `reach` of a point, nearest first. Returns how many. */
  findNear(point: Vec, reach: Scalar): number {
    this.slots[SLOT.reach] = reach.value;
    point.write(this.slots, SLOT.point);
    return this.kernel.findNear();
  }

  /** Counts the most that a tick of a force from outside can give a sphere. */
  noteWork(sphere: number, force: Vec): void {
    const speed = this.scratch.read(this.bodies, sphere * BODY.size + BODY.velocity).norm().value;
    const gained = (force.norm().value * this.period) / this.massOf(sphere).value;
    this.givenEnergy += force.norm().value * (speed + gained) * this.tick;
  }

  /** Lets it advance by one more tick, or by as much of that as it can take on. */
  allow(): void {
    const most = Math.max(MOST_TICKS_OWED * this.tick, this.law.step + this.tick);
    const taken = Math.min(this.tick, most - this.owed);
    this.owed += taken;
    this.pace += (taken - this.pace * this.tick) / PACE_S;
  }

  /** Does a bounded piece of the work that is due, and says whether there is more. */
  slice(): boolean {
    if (!this.busy && !this.begin()) return false;
    if (this.kernel.run(SLICE_BUDGET)) return true;
    this.time += this.underWay;
    this.underWay = 0;
    this.kineticEnergy = this.slots[SLOT.kineticEnergy];
    if (this.params.model === 'classic') {
      this.diverged ||= this.kineticEnergy > DIVERGED_ENERGY_RATIO * this.givenEnergy;
      this.stopped = this.kineticEnergy > STOPPED_ENERGY_RATIO * this.givenEnergy;
    }
    return this.stepsDue() > 0;
  }

  /** One whole tick, for a caller that has no deadline. */
  advance(): void {
    this.allow();
    while (this.slice());
  }

  /** Puts a sphere at rest somewhere else. The world must not be busy. */
  put(sphere: number, place: Vec): void {
    const at = sphere * BODY.size;
    this.bodies.fill(0, at + BODY.velocity, at + BODY.velocity + 3);
    this.bodies.fill(0, at + BODY.spin, at + BODY.spin + 3);
    place.write(this.bodies, at);
    this.givenEnergy += this.params.gravity * place.y * this.start[sphere].mass;
    this.kernel.forgetNeighbours();
  }

  /** The spheres as they are now, in the form that the `spheres` parameter takes. */
  state(): Sphere[] {
    return this.start.map(({ radius, mass }, index) => {
      const [x, y, z] = this.bodies.subarray(index * BODY.size);
      const [vx, vy, vz] = this.bodies.subarray(index * BODY.size + BODY.velocity);
      return { x, y, z, radius, mass, vx, vy, vz };
    });
  }

  /** Classic steps run one at a time, so that each is checked. */
  private stepsDue(): number {
    if (this.stopped) return 0;
    const { step } = this.law;
    if (this.params.model === 'classic') return Number(this.owed > step * (1 - 1e-6));
    return this.owed > this.tick / 2 ? Math.round(this.tick / step) : 0;
  }

  private begin(): boolean {
    this.followParams();
    const steps = this.stepsDue();
    if (steps === 0) return false;
    this.underWay = steps * this.law.step;
    this.owed -= this.underWay;
    this.kernel.addSteps(steps);
    return true;
  }

  private followParams(): void {
    const { params, lawFrom, law } = this;
    const { gravity, friction, rollingFriction, restitution } = params;
    const sameGrip = lawFrom[1] === friction && lawFrom[2] === rollingFriction;
    if (sameGrip && lawFrom[0] === gravity && lawFrom[3] === restitution) return;
    this.givenEnergy += Math.abs(gravity - law.gravity) * this.totalMass * params.boxSize;
    lawFrom.set([gravity, friction, rollingFriction, restitution]);
    setLaw(law, params, this.mix, this.tick);
    this.lawSlots.set(Object.values(law));
    this.kernel.followLaw();
    this.period = Math.max(this.tick, law.step);
  }

  /** To the floor, into it as far as its weight sinks, and the speed that one step of falling adds. */
  private energyToFall({ y, radius, mass }: Sphere): number {
    const { gravity, wallStiffness, step } = this.law;
    const weight = mass * gravity;
    return (
      weight *
      (Math.max(LEAST_FALL * radius, y - radius) + weight / wallStiffness + gravity * step ** 2)
    );
  }
}
