import { CallChecker } from '../../core/call-checker.ts';
import { CALL } from '../../core/calls.ts';
import { dimensionsOf, type MotionSpec } from '../../core/controls.ts';
import { unknownName } from '../../core/errors.ts';
import { FEEL, KICK, MAX_KICK_ID, MAX_KICKS, MAX_WALLS, WALL } from '../../core/feel.ts';
import type {
  ControlLimits,
  Damper,
  Fit,
  Friction,
  Kick,
  Push,
  Spring,
  Wall,
} from '../../core/live-controls.ts';
import { scalar, type Scalar } from '../../core/scalar.ts';
import { TICK_S } from '../../core/time.ts';
import { KickPlayer } from '../../haptics/kick-player.ts';
import { ASKED, SENSED, TERM } from '../frames.ts';

/** A kick is dropped after this many decay times, when 0.005% of it is left. */
const KICK_LIFETIMES = 10;

/** Zeros for what a scene asks for afresh in each tick: all that lies before and after the kicks. */
const NO_SPRINGS = new Float64Array(FEEL.kicks);
const NO_TABLE_OR_TERMS = new Float64Array(ASKED.kickTerms - FEEL.table);

/** A control's parts of the two frames. */
export interface ControlFrames {
  readonly sensed: Float64Array;
  readonly inPlane?: Float64Array;
  readonly asked: Float64Array;
  /** The control's terms, as physical signals. */
  readonly signals: Float64Array;
}

/** Turns what a scene asks of one control into its part of the answer. */
export interface ControlWriter {
  /** Forgets everything, as at a restart. */
  reset(): void;
  /** Call it when the readings have changed. */
  sense?(): void;
  beginTick(): void;
  endTick(): void;
}

/**
 * What axes and points share. Each call does two things: it adds to the Feel for the servo, and it
 * adds the force that it means, at the newest position, to its term's signal.
 *
 * Each call also makes one test of a sum of its numbers, which is finite only if they all are.
 */
export abstract class MotionWriter<Value> implements ControlWriter {
  /** Plain numbers, so that any console shows them. */
  readonly limits = {
    maxForce: NaN,
    maxStiffness: NaN,
    maxNegativeStiffness: NaN,
    maxDamping: NaN,
    resolution: NaN,
    delay: NaN,
    handleTravel: NaN,
  } satisfies ControlLimits;
  /** Effects use it too. */
  readonly checker: CallChecker;

  protected readonly sensed: Float64Array;
  protected readonly asked: Float64Array;
  /** Scratch: the argument that `load` unpacked. */
  protected readonly vector = new Float64Array(3);
  /** Scratch: the force that `report` adds to a signal. */
  protected readonly force = new Float64Array(3);
  /** Scratch: the unit normal that `addWall` uses. */
  protected readonly normal = new Float64Array(3);

  private readonly signals: Float64Array;
  private readonly dimensions: number;
  private readonly termNames: string[];
  private readonly termSignalAt: number[] = [];
  private readonly termShowsDamping: boolean[];
  private readonly kickPlayer = new KickPlayer(TICK_S);
  private kickCount = 0;

  constructor(name: string, spec: MotionSpec, frames: ControlFrames) {
    ({ sensed: this.sensed, asked: this.asked, signals: this.signals } = frames);
    this.dimensions = dimensionsOf(spec);
    this.checker = new CallChecker(name, this.dimensions);
    this.sense();
    this.termNames = Object.keys(spec.terms ?? {});
    this.termShowsDamping = Object.values(spec.terms ?? {}).map((t) => t.signal === 'damping');
    let at = 0;
    for (const showsDamping of this.termShowsDamping) {
      this.termSignalAt.push(at);
      at += showsDamping ? 1 : this.dimensions;
    }
  }

  /** Unpacks one field of an argument into `vector`. A missing one must be NaN, and not zero. */
  protected abstract load(value: Value): void;

  reset(): void {
    // Ids count on, but the next kick takes the first slot, as in a new run.
    this.kickCount = MAX_KICKS * Math.ceil(this.kickCount / MAX_KICKS);
    this.asked.fill(0);
    this.signals.fill(0);
  }

  sense(): void {
    const { limits, sensed } = this;
    limits.maxForce = sensed[SENSED.maxForce];
    limits.maxStiffness = sensed[SENSED.maxStiffness];
    limits.maxNegativeStiffness = sensed[SENSED.maxNegativeStiffness];
    limits.maxDamping = sensed[SENSED.maxDamping];
    limits.resolution = sensed[SENSED.resolution];
    limits.delay = sensed[SENSED.delay];
    limits.handleTravel = sensed[SENSED.handleTravel];
    // A control that no device serves has no handle, and so no limit.
    if (!limits.handleTravel) limits.handleTravel = Infinity;
  }

  /** For an effect, so that the run counts this tick as softened. */
  noteWeakened(): void {
    this.asked[ASKED.weakened] = 1;
  }

  beginTick(): void {
    this.checker.beginTick();
    // `fill` takes longer than either of these ways.
    this.asked.set(NO_SPRINGS);
    this.asked.set(NO_TABLE_OR_TERMS, FEEL.table);
    for (let at = 0; at < this.signals.length; at++) this.signals[at] = 0;
  }

  endTick(): void {
    const { asked, kickPlayer } = this;
    // So far the anchor holds Σ K·at. Springs whose stiffnesses cancel leave a constant force.
    const stiffness = asked[FEEL.stiffness];
    for (let axis = 0; axis < this.dimensions; axis++) {
      if (Math.abs(stiffness) > 1e-9) asked[FEEL.anchor + axis] /= stiffness;
      else {
        asked[FEEL.bias + axis] += asked[FEEL.anchor + axis];
        asked[FEEL.anchor + axis] = 0;
      }
    }
    kickPlayer.advance(asked);
    for (let slot = 0; slot < MAX_KICKS; slot++) {
      const at = FEEL.kicks + slot * KICK.size;
      if (asked[at + KICK.id] === 0) continue;
      for (let axis = 0; axis < this.dimensions; axis++) {
        this.force[axis] = kickPlayer.wave[slot] * asked[at + KICK.force + axis];
      }
      this.report(asked[ASKED.kickTerms + slot] - 1);
      if (kickPlayer.age[slot] * TICK_S > KICK_LIFETIMES * asked[at + KICK.decayTime]) {
        asked.fill(0, at, at + KICK.size);
      }
    }
  }

  push(push: Push<Value>): void {
    this.checker.admit(CALL.push, push);
    const term = this.termIndex(push.term);
    const at = term < 0 ? FEEL.bias : ASKED.terms + term * TERM.size + TERM.force;
    const steepness = push.negativeStiffness ?? 0;
    const limit = this.sensed[SENSED.maxNegativeStiffness];
    const softening = steepness <= limit ? 1 : limit / steepness;
    this.load(push.force);
    for (let axis = 0; axis < this.dimensions; axis++) {
      this.force[axis] = this.vector[axis];
      this.asked[at + axis] += softening * this.vector[axis];
    }
    if (term >= 0) this.asked[at + TERM.floorRamp] += push.floorRamp ?? 0;
    const floorRamp = term < 0 ? 0 : this.asked[at + TERM.floorRamp];
    if (!Number.isFinite(sumOf(this.force).value + softening + floorRamp))
      this.checker.refuse(CALL.push, push);
    this.report(term);
  }

  spring(spring: Spring<Value>): void {
    this.checker.admit(CALL.spring, spring);
    const { stiffness } = spring;
    this.load(spring.at);
    this.asked[FEEL.stiffness] += stiffness;
    for (let axis = 0; axis < this.dimensions; axis++) {
      this.asked[FEEL.anchor + axis] += stiffness * this.vector[axis];
      this.force[axis] = stiffness * (this.vector[axis] - this.sensed[SENSED.position + axis]);
    }
    if (!Number.isFinite(sumOf(this.force).value)) this.checker.refuse(CALL.spring, spring);
    this.report(this.termIndex(spring.term));
  }

  damper(damper: Damper): void {
    this.checker.admit(CALL.damper, damper);
    const term = this.termIndex(damper.term);
    if (damper.damping < 0) throw new RangeError('a damper cannot be negative');
    this.asked[FEEL.damping] += damper.damping;
    if (term >= 0 && this.termShowsDamping[term]) {
      this.signals[this.termSignalAt[term]] += damper.damping;
    }
    for (let axis = 0; axis < this.dimensions; axis++) {
      this.force[axis] = -damper.damping * this.sensed[SENSED.velocity + axis];
    }
    if (!Number.isFinite(sumOf(this.force).value)) this.checker.refuse(CALL.damper, damper);
    this.report(term);
  }

  friction(friction: Friction): void {
    this.checker.admit(CALL.friction, friction);
    if (friction.force < 0) throw new RangeError('a friction force cannot be negative');
    const { sensed } = this;
    const at = SENSED.velocity;
    const speed = Math.sqrt(sensed[at] ** 2 + sensed[at + 1] ** 2 + sensed[at + 2] ** 2);
    this.asked[FEEL.friction] += friction.force;
    if (!Number.isFinite(this.asked[FEEL.friction])) this.checker.refuse(CALL.friction, friction);
    for (let axis = 0; axis < this.dimensions; axis++) {
      this.force[axis] = speed > 0 ? (-friction.force * sensed[at + axis]) / speed : 0;
    }
    this.report(this.termIndex(friction.term));
  }

  kick(kick: Kick<Value>): void {
    this.checker.admit(CALL.kick, kick);
    this.load(kick.force);
    if (!Number.isFinite(sumOf(this.vector).value - kick.decayTime - (kick.frequency ?? 0))) {
      this.checker.refuse(CALL.kick, kick);
    }
    if (kick.decayTime <= 0) throw new RangeError("a kick's decayTime must be above 0 s");
    const slot = this.kickCount % MAX_KICKS;
    const at = FEEL.kicks + slot * KICK.size;
    this.asked[at + KICK.id] = 1 + (this.kickCount++ % MAX_KICK_ID);
    this.asked.set(this.vector, at + KICK.force);
    this.asked[at + KICK.decayTime] = kick.decayTime;
    this.asked[at + KICK.frequency] = kick.frequency ?? 0;
    this.asked[ASKED.kickTerms + slot] = 1 + this.termIndex(kick.term);
  }

  fit(fit: Fit<Value>): void {
    this.checker.admit(CALL.fit, fit);
    if (fit.centre === undefined) this.vector.fill(0);
    else this.load(fit.centre);
    if (!Number.isFinite(sumOf(this.vector).value - fit.travel - fit.fullScale)) {
      this.checker.refuse(CALL.fit, fit);
    }
    if (fit.travel <= 0 || fit.fullScale <= 0) {
      throw new RangeError("a fit's travel and fullScale must be above 0");
    }
    this.asked[ASKED.fit] = fit.travel;
    this.asked[ASKED.fit + 1] = fit.fullScale;
    this.asked.set(this.vector, ASKED.fit + 2);
  }

  /** Adds a wall that faces along `normal`. */
  protected addWall(wall: Wall<Value>): void {
    const { asked, normal, sensed, vector } = this;
    if (asked[FEEL.wallCount] === MAX_WALLS) {
      throw new RangeError(`a control takes at most ${MAX_WALLS} walls in a tick`);
    }
    const damping = wall.damping ?? 0;
    if (wall.stiffness < 0 || damping < 0) throw new RangeError('a wall cannot be negative');
    const at = FEEL.walls + asked[FEEL.wallCount]++ * WALL.size;
    asked.set(normal, at + WALL.normal);
    asked[at + WALL.stiffness] = wall.stiffness;
    asked[at + WALL.damping] = damping;
    this.load(wall.at);
    asked[at + WALL.offset] = normal[0] * vector[0] + normal[1] * vector[1] + normal[2] * vector[2];
    if (wall.velocity === undefined) vector.fill(0);
    else this.load(wall.velocity);
    asked[at + WALL.speed] = normal[0] * vector[0] + normal[1] * vector[1] + normal[2] * vector[2];
    let depth = asked[at + WALL.offset];
    let sinking = asked[at + WALL.speed];
    for (let axis = 0; axis < this.dimensions; axis++) {
      depth -= normal[axis] * sensed[SENSED.position + axis];
      sinking -= normal[axis] * sensed[SENSED.velocity + axis];
    }
    if (!Number.isFinite(depth + sinking - wall.stiffness - damping)) {
      this.checker.refuse(CALL.wall, wall);
    }
    const push = depth > 0 ? Math.max(0, wall.stiffness * depth + damping * sinking) : 0;
    for (let axis = 0; axis < this.dimensions; axis++) this.force[axis] = push * normal[axis];
    this.report(this.termIndex(wall.term));
  }

  /** −1 when there is no name. */
  protected termIndex(name: string | undefined): number {
    if (name === undefined) return -1;
    const index = this.termNames.indexOf(name);
    if (index < 0) {
      const how = this.termNames.length > 0 ? '' : `: give the control terms: { ${name}: {} }`;
      throw new RangeError(unknownName('term', name, this.termNames) + how);
    }
    return index;
  }

  /** Adds `force` to a term's signal. */
  protected report(term: number): void {
    if (term < 0 || this.termShowsDamping[term]) return;
    for (let axis = 0; axis < this.dimensions; axis++) {
      this.signals[this.termSignalAt[term] + axis] += this.force[axis];
    }
  }
}

function sumOf(vector: Float64Array): Scalar {
  return scalar(vector[0] + vector[1] + vector[2]);
}
