import { isEndless, isMotion, TURN, type ControlSpec, type TermSpec } from '../../core/controls.ts';
import { isKnob, READING, type Channel } from '../../core/device.ts';
import { createFeel, FEEL, KICK, MAX_KICKS, MAX_WALLS, TABLE, WALL } from '../../core/feel.ts';
import { maths } from '../../core/maths/index.ts';
import type { Output } from '../../haptics/safety.ts';
import { ASKED, Copier, SENSED, TERM } from '../frames.ts';
import { KnobWindow } from './knob-window.ts';

/** A fitted control takes this much of an endless knob, rad, as a potentiometer does. */
const FITTED_KNOB_ANGLE = 0.75 * TURN;

/** Scales one control to one channel and back, and applies the floors and caps of its terms. */
export class Mapping implements Output {
  readonly wanted = createFeel();
  /** Metres of the channel for one unit of the control. */
  length = NaN;
  /** The control's position when the channel is at zero. */
  readonly centre = new Float64Array(3);
  /** The rig's: it scales every force. */
  gain = 1;
  isWeakened = false;
  /** The rig's: the host renders the Feel, whether or not the device has a servo. */
  isRenderedOnHost = false;

  /** Newtons at the channel for one unit of the control's force, before the gain. */
  private strength = NaN;
  /** What floors and caps are shares of, in the control's units. Infinity turns them off. */
  private fullScale = NaN;
  /** From end to end, in rad for a rotary control and otherwise in m. */
  private readonly handleTravel: number;
  private readonly floors: Float64Array;
  private readonly caps: Float64Array;
  private readonly rumbleFloor: number;
  private readonly copier = new Copier();
  /** For a bounded control on an endless knob. */
  private readonly window: KnobWindow | undefined;
  /** The scene's own centre, along the first axis. On a knob, `centre` also counts the turns. */
  private fittedCentre = 0;
  /** The whole turns that a knob had made before an endless control got it, m. */
  private turned = 0;
  /** A real knob is at any angle when its scene opens. */
  private isHomingDue: boolean;

  constructor(
    private readonly control: ControlSpec,
    readonly channel: Channel,
    readonly isReal = false,
  ) {
    const motion = isMotion(control) ? control : undefined;
    this.isHomingDue = isReal && isKnob(channel.spec);
    if (motion && !isEndless(motion) && isKnob(channel.spec)) {
      const fitted = FITTED_KNOB_ANGLE * (channel.spec.radius ?? 1);
      const whole = motion.travel * this.lever;
      const least = motion.kind === 'rotary' ? whole : 0;
      const travel = this.isFitted ? Math.max(fitted, least) : whole;
      this.window = new KnobWindow(channel, travel, !motion.inputOnly);
    }
    this.fitAsDeclared();
    this.handleTravel = this.stretch.travel / this.lever;
    const terms: TermSpec[] = Object.values(motion?.terms ?? {});
    this.floors = Float64Array.from(terms, ({ floor = 0 }) => floor);
    this.caps = Float64Array.from(terms, ({ cap = Infinity }) => cap);
    this.rumbleFloor = control.kind === 'rumble' ? (control.floor ?? 0) : 0;
  }

  /** Undoes the scene's own `fit`. */
  fitAsDeclared(): void {
    const { control, lever } = this;
    const { travel } = this.stretch;
    const { maxForce } = this.channel.spec;
    const motion = isMotion(control) ? control : undefined;
    if (!motion || !this.isFitted || travel === Infinity) this.length = lever;
    // A handle that turns less than once is geared up, so that it reaches a whole turn.
    else if (isEndless(motion)) this.length = Math.min(lever, travel / TURN);
    else this.length = travel / motion.travel;
    if (this.channel.spec.kind === 'sensor') this.length = 1;
    this.strength =
      motion?.fullScale && maxForce < Infinity ? maxForce / motion.fullScale : 1 / lever;
    this.fullScale = motion?.fullScale ?? maxForce * lever;
    this.centre.fill(0);
    this.fittedCentre = 0;
    this.placeCentre();
  }

  private get isFitted(): boolean {
    const { control } = this;
    return isMotion(control) && (control.fullScale !== undefined || control.inputOnly === true);
  }

  /** What the control has of the channel, from end to end, m. */
  private get stretch(): { readonly travel: number } {
    return this.window ?? this.channel.spec;
  }

  private placeCentre(): void {
    const origin = this.window ? this.window.middle : this.turned;
    this.centre[0] = this.fittedCentre - origin / this.length;
  }

  /** A bounded control starts where the knob is. An endless one keeps the angle, and drops the turns. */
  private home(): void {
    const { control, window, length } = this;
    const start = 'start' in control && typeof control.start === 'number' ? control.start : 0;
    const away = this.channel.reading[READING.position] - start * length;
    if (!Number.isFinite(away)) return;
    this.isHomingDue = false;
    if (window) window.middle = away;
    else this.turned = TURN * length * Math.round(away / (TURN * length));
    this.placeCentre();
  }

  /** Call it with each new reading, before `sense` and `want`. */
  follow(): void {
    if (this.isHomingDue) this.home();
    if (!this.window) return;
    this.window.follow();
    this.placeCentre();
  }

  /** 1:1, a turn of θ moves the handle r·θ, and a torque τ takes a force τ/r. */
  private get lever(): number {
    return this.control.kind === 'rotary' ? (this.channel.spec.radius ?? 1) : 1;
  }

  /** Writes the channel's reading and limits in the control's units. */
  sense(sensed: Float64Array): void {
    const { reading, spec } = this.channel;
    const { length, centre } = this;
    for (let axis = 0; axis < spec.dimensions; axis++) {
      sensed[SENSED.position + axis] = reading[READING.position + axis] / length + centre[axis];
      sensed[SENSED.velocity + axis] = reading[READING.velocity + axis] / length;
    }
    const newtons = this.strength * this.gain;
    sensed[SENSED.maxForce] = spec.maxForce > 0 ? spec.maxForce / newtons : 0;
    sensed[SENSED.maxStiffness] = (spec.maxStiffness * length) / newtons;
    sensed[SENSED.maxNegativeStiffness] = (spec.maxNegativeStiffness * length) / newtons;
    sensed[SENSED.maxDamping] = (spec.maxDamping * length) / newtons;
    sensed[SENSED.resolution] = spec.resolution / length;
    sensed[SENSED.delay] = spec.delay;
    sensed[SENSED.handleTravel] = this.handleTravel;
  }

  /** Fills `wanted` from the control's part of an answer. */
  want(asked: Float64Array): void {
    const { control, wanted } = this;
    if (control.kind === 'rumble') {
      const level = asked[FEEL.rumble] * this.gain;
      wanted[FEEL.rumble] = level <= 0 ? 0 : this.rumbleFloor + (1 - this.rumbleFloor) * level;
    } else if (control.kind !== 'button' && !control.inputOnly) {
      this.copier.copyStart(asked, wanted);
      this.isWeakened = asked[ASKED.weakened] !== 0;
      wanted[FEEL.gain] = 0;
      if (asked[ASKED.fit] > 0 && control.fullScale !== undefined) this.refit(asked);
      if (control.kind === 'point') this.addLead();
      this.addTerms(asked);
      this.capKicks(asked);
      this.scale();
      this.window?.addStop(wanted, this.gain);
    }
  }

  private refit(asked: Float64Array): void {
    const { travel } = this.stretch;
    const { maxForce } = this.channel.spec;
    this.fullScale = asked[ASKED.fit + 1];
    if (travel < Infinity) {
      this.length = travel / asked[ASKED.fit];
      for (let axis = 0; axis < 3; axis++) this.centre[axis] = asked[ASKED.fit + 2 + axis];
      this.fittedCentre = this.centre[0];
      this.placeCentre();
    }
    if (maxForce < Infinity) this.strength = maxForce / this.fullScale;
  }

  /** A servo on this side of the link sees the position that the scene saw, and so needs no lead. */
  private addLead(): void {
    const { wanted } = this;
    const isBeyondLink = !this.isRenderedOnHost && !this.channel.spec.reportsSentForce;
    for (let axis = 0; axis < 3; axis++) {
      if (isBeyondLink) wanted[FEEL.bias + axis] += wanted[ASKED.lead + axis];
      wanted[ASKED.lead + axis] = 0;
    }
  }

  /** size′ = floor · full · min(1, size/ramp) + (1 − floor) · size: it still grows with the size. */
  private addTerms(asked: Float64Array): void {
    const { fullScale } = this;
    for (let term = 0; term < this.floors.length; term++) {
      const at = ASKED.terms + term * TERM.size;
      const size = Math.sqrt(asked[at] ** 2 + asked[at + 1] ** 2 + asked[at + 2] ** 2);
      if (size === 0) continue;
      let felt = size;
      if (fullScale < Infinity) {
        const floor = this.floors[term];
        const ramp = Math.min(1, size / Math.abs(asked[at + TERM.floorRamp]));
        const cap = this.caps[term] * fullScale;
        felt = floor * fullScale * ramp + (1 - floor) * size;
        if (cap < Infinity) felt = cap * maths.tanh(felt / cap);
      }
      for (let axis = 0; axis < 3; axis++) {
        this.wanted[FEEL.bias + axis] += (asked[at + TERM.force + axis] * felt) / size;
      }
    }
  }

  /** size′ = cap · tanh(size/cap): a harder kick is always stronger, and never clips. */
  private capKicks(asked: Float64Array): void {
    for (let slot = 0; slot < MAX_KICKS; slot++) {
      const term = asked[ASKED.kickTerms + slot] - 1;
      if (!(term >= 0 && term < this.caps.length)) continue;
      const at = FEEL.kicks + slot * KICK.size + KICK.force;
      const size = Math.sqrt(asked[at] ** 2 + asked[at + 1] ** 2 + asked[at + 2] ** 2);
      const cap = this.caps[term | 0] * this.fullScale;
      if (size === 0 || cap === Infinity) continue;
      const kept = (cap * maths.tanh(size / cap)) / size;
      for (let axis = 0; axis < 3; axis++) this.wanted[at + axis] *= kept;
    }
  }

  private scale(): void {
    const { wanted, length, centre } = this;
    const newtons = this.strength * this.gain;
    const stiffness = newtons / length;
    for (let axis = 0; axis < 3; axis++) {
      wanted[FEEL.bias + axis] *= newtons;
      wanted[FEEL.anchor + axis] = (wanted[FEEL.anchor + axis] - centre[axis]) * length;
      for (let slot = 0; slot < MAX_KICKS; slot++) {
        wanted[FEEL.kicks + slot * KICK.size + KICK.force + axis] *= newtons;
      }
    }
    wanted[FEEL.stiffness] *= stiffness;
    wanted[FEEL.damping] *= stiffness;
    wanted[FEEL.friction] *= newtons;
    const wallsEnd = FEEL.walls + Math.min(wanted[FEEL.wallCount], MAX_WALLS) * WALL.size;
    for (let at = FEEL.walls; at < wallsEnd; at += WALL.size) {
      for (let axis = 0; axis < 3; axis++) {
        wanted[at + WALL.offset] -= wanted[at + WALL.normal + axis] * centre[axis];
      }
      wanted[at + WALL.offset] *= length;
      wanted[at + WALL.speed] *= length;
      wanted[at + WALL.stiffness] *= stiffness;
      wanted[at + WALL.damping] *= stiffness;
    }
    if (wanted[FEEL.table + TABLE.count] === 0) return;
    wanted[FEEL.table + TABLE.from] = (wanted[FEEL.table + TABLE.from] - centre[0]) * length;
    wanted[FEEL.table + TABLE.spacing] *= length;
    for (let at = FEEL.table + TABLE.forces; at < FEEL.size; at++) wanted[at] *= newtons;
  }
}
