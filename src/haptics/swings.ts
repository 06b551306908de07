import { READING, type Channel } from '../core/device.ts';
import { FEEL, TABLE, type Feel } from '../core/feel.ts';
import { scalar, type Scalar } from '../core/scalar.ts';
import { tableForce, tableWork } from './force-table.ts';
import type { PassivityObserver } from './passivity.ts';

/** The handle has turned round once it is this far back: m, and at least this many sensor steps. */
const TURN_M = 0.0002;
const TURN_STEPS = 6;

/** The least and the most that each part of a vector has been. */
class Range {
  private readonly least = new Float64Array(3);
  private readonly most = new Float64Array(3);

  clear(): void {
    this.least.fill(Infinity);
    this.most.fill(-Infinity);
  }

  add(values: Float64Array): void {
    for (let axis = 0; axis < 3; axis++) {
      this.least[axis] = Math.min(this.least[axis], values[axis]);
      this.most[axis] = Math.max(this.most[axis], values[axis]);
    }
  }

  /** The diagonal of the box round both ranges. */
  spanWith({ least, most }: Range): Scalar {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      sum += (Math.max(most[axis], this.most[axis]) - Math.min(least[axis], this.least[axis])) ** 2;
    }
    return scalar(Math.sqrt(sum));
  }
}

/** A turning point of the handle, and what happened on the swing that led to it. */
class Turn {
  readonly position = new Float64Array(3);
  readonly force = new Float64Array(3);
  readonly drive = new Float64Array(3);
  readonly forces = new Range();
  readonly drives = new Range();
  tick = 0;
  energy = 0;
  doubt = 0;
  path = 0;
  speedSquaredTime = 0;
  /** From the turn before, m. */
  length = 0;
  clipped = false;

  clear(): void {
    this.forces.clear();
    this.drives.clear();
    this.length = 0;
    this.clipped = false;
  }
}

/** Cuts a handle's motion into swings, and measures the cycle that each makes with the one before. */
export class Swings {
  /** The newest cycle. */
  readonly cycle = {
    /** The area of its loop of force against position, J: no spring or weight adds to that. */
    gained: 0,
    /** As the observer counts them. */
    doubt: 0,
    path: 0,
    speedSquaredTime: 0,
    /** Twice its newer swing, since the older one may have begun with a rest. */
    ticks: 0,
    /** Its shorter swing, m. */
    length: 0,
    /** From least to most, N: of the applied force, and of the part that the scene drives. */
    forceSpan: 0,
    driveSpan: 0,
    clipped: false,
  };

  private first = new Turn();
  private middle = new Turn();
  private last = new Turn();
  private turns = 0;
  private tick = 0;

  constructor(
    private readonly channel: Channel,
    private readonly observer: PassivityObserver,
  ) {}

  reset(): void {
    this.turns = this.tick = 0;
  }

  /**
   * Call it every tick, after the observer. `cycle` is new when the handle has `turned` round, and
   * before that when a swing has `outrun` the one before it.
   */
  follow(drive: Float64Array, model: Feel): 'turned' | 'outrun' | undefined {
    const { reading, spec } = this.channel;
    const { middle, last } = this;
    if (this.tick++ === 0) {
      this.mark(middle, drive);
      last.clear();
    }
    last.forces.add(this.observer.force);
    last.drives.add(drive);
    last.clipped ||= reading[READING.clipped] !== 0;
    let distanceSquared = 0;
    for (let axis = 0; axis < spec.dimensions; axis++) {
      distanceSquared += (this.observer.position[axis] - middle.position[axis]) ** 2;
    }
    const distance = Math.sqrt(distanceSquared);
    if (distance > last.length) {
      const outruns = this.turns > 0 && last.length <= middle.length && distance > middle.length;
      last.length = distance;
      this.mark(last, drive);
      if (outruns) this.measure(model);
      return outruns ? 'outrun' : undefined;
    }
    if (last.length - distance < Math.max(TURN_M, TURN_STEPS * spec.resolution)) return undefined;

    const isWhole = ++this.turns >= 2;
    if (isWhole) this.measure(model);
    this.last = this.first;
    this.first = middle;
    this.middle = last;
    this.last.clear();
    // The new swing began at the turning point, a little before the turn was noticed.
    this.last.forces.add(last.force);
    this.last.drives.add(last.drive);
    return isWhole ? 'turned' : undefined;
  }

  private mark(turn: Turn, drive: Float64Array): void {
    const { observer } = this;
    for (let axis = 0; axis < 3; axis++) {
      turn.position[axis] = observer.position[axis];
      turn.force[axis] = observer.force[axis];
    }
    turn.drive.set(drive);
    turn.tick = this.tick;
    turn.energy = observer.energy;
    turn.doubt = observer.doubt;
    turn.path = observer.path;
    turn.speedSquaredTime = observer.speedSquaredTime;
  }

  /** A table is no straight line: a snap into the next detent gives back more work than a spring's. */
  private bendOfTable(model: Feel): Scalar {
    const { command } = this.channel;
    // The command has the table as the guard has weakened it, unless the host has made a force of it.
    const feel = command[FEEL.table + TABLE.count] > 0 ? command : model;
    const from = this.first.position[0];
    const to = this.last.position[0];
    const ends = tableForce(feel, scalar(from)).value + tableForce(feel, scalar(to)).value;
    const work = tableWork(feel, scalar(to)).value - tableWork(feel, scalar(from)).value;
    return scalar(command[FEEL.gain] * (work - (ends / 2) * (to - from)));
  }

  private measure(model: Feel): void {
    const { first, middle, last, cycle } = this;
    cycle.gained = last.energy - first.energy;
    cycle.doubt = last.doubt - first.doubt;
    // A straight line closes the loop, and so takes out what a spring stored or gave up.
    for (let axis = 0; axis < this.channel.spec.dimensions; axis++) {
      const meanForce = (first.force[axis] + last.force[axis]) / 2;
      cycle.gained -= meanForce * (last.position[axis] - first.position[axis]);
    }
    cycle.gained -= this.bendOfTable(model).value;
    cycle.path = last.path - first.path;
    cycle.speedSquaredTime = last.speedSquaredTime - first.speedSquaredTime;
    cycle.ticks = 2 * (last.tick - middle.tick);
    cycle.length = Math.min(middle.length, last.length);
    cycle.forceSpan = last.forces.spanWith(middle.forces).value;
    cycle.driveSpan = last.drives.spanWith(middle.drives).value;
    cycle.clipped = middle.clipped && last.clipped;
  }
}
