import { READING } from '../core/device.ts';
import { FEEL, type Feel } from '../core/feel.ts';

/** The averages follow this many ticks. */
const MEMORY_TICKS = 300;

/** mean(ΔF²)/mean(|ΔF|)² is 1.23 for a sine. A push that switches between levels has more than this. */
const LEAST_ABRUPTNESS = 2;

/** The push has switched once it is this share of its last excursion beyond its mean. */
const SWITCH_SHARE = 0.25;

/** A switch that a clock times comes within this many ticks of its place. */
const STEADY_TICKS = 1.1;

/** After this many ticks with no switch it starts afresh. An unsteady period is remembered longer. */
const SILENCE_TICKS = 600;
const UNSTEADY_MEMORY_TICKS = 1500;

/**
 * Readings that come in lumps, this far apart in s, give a relay a steady period too. It then shows
 * by switching within this many ticks of a lump, this many times in a row.
 */
const LUMP_GAP_S = 0.01;
const LUMP_TICKS = 2;
const LUMP_RUN = 4;

/** Tells whether one fixed period fits every event since the first. */
class Beat {
  sinceUnsteady = UNSTEADY_MEMORY_TICKS;

  private events = 0;
  private ticks = 0;
  private shortest = NaN;
  private longest = Infinity;

  /** The next event is the first. */
  restart(): void {
    this.events = -1;
  }

  tick(): void {
    this.ticks++;
    if (this.sinceUnsteady < UNSTEADY_MEMORY_TICKS) this.sinceUnsteady++;
  }

  add(): void {
    if (++this.events > 0) {
      this.shortest = Math.max(this.shortest, (this.ticks - STEADY_TICKS) / this.events);
      this.longest = Math.min(this.longest, (this.ticks + STEADY_TICKS) / this.events);
      if (this.shortest <= this.longest) return;
      this.sinceUnsteady = this.events = 0;
    }
    this.ticks = this.shortest = 0;
    this.longest = Infinity;
  }
}

/**
 * Recognises a relay: a push that the handle's own motion switches between two levels, as a clamped
 * spring's is, or friction's with the wrong sign. Such a push never grows, however wide the swing.
 * A square wave that a scene means looks the same, except that a clock keeps its period steady.
 */
export class RelayWatch {
  /** From one level to the other, N. */
  span = 0;

  private readonly last = new Float64Array(3);
  private readonly mean = new Float64Array(3);
  /** The push less its mean, where it was furthest since the last switch. */
  private readonly side = new Float64Array(3);
  private meanChange = 0;
  private meanSquareChange = 0;
  private sinceSwitch = SILENCE_TICKS;
  private readingAge = 0;
  private sinceLump = LUMP_TICKS + 1;
  private switchesAtLumps = 0;
  /** Of the switches each way. A sawtooth has a sharp time for only one. */
  private nextBeat = new Beat();
  private lastBeat = new Beat();

  get isRelay(): boolean {
    const isAbrupt = this.meanSquareChange > LEAST_ABRUPTNESS * this.meanChange ** 2;
    const steadyTicks = Math.max(this.nextBeat.sinceUnsteady, this.lastBeat.sinceUnsteady);
    return isAbrupt && (steadyTicks < UNSTEADY_MEMORY_TICKS || this.switchesAtLumps >= LUMP_RUN);
  }

  /** Call it every tick. */
  follow(model: Feel, reading: Float64Array): void {
    const isLump = reading[READING.age] < this.readingAge - LUMP_GAP_S;
    this.sinceLump = isLump ? 0 : Math.min(this.sinceLump, LUMP_TICKS) + 1;
    this.readingAge = reading[READING.age];

    const { last, mean, side } = this;
    let squareChange = 0;
    let along = 0;
    let sideSquared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const push = model[FEEL.bias + axis];
      squareChange += (push - last[axis]) ** 2;
      last[axis] = push;
      mean[axis] += (push - mean[axis]) / MEMORY_TICKS;
      along += (push - mean[axis]) * side[axis];
      sideSquared += side[axis] ** 2;
    }
    this.meanChange += (Math.sqrt(squareChange) - this.meanChange) / MEMORY_TICKS;
    this.meanSquareChange += (squareChange - this.meanSquareChange) / MEMORY_TICKS;
    this.nextBeat.tick();
    this.lastBeat.tick();

    const isSilent = this.sinceSwitch >= SILENCE_TICKS;
    if (isSilent) {
      this.nextBeat.restart();
      this.lastBeat.restart();
    } else this.sinceSwitch++;
    const hasSwitched = isSilent ? along < 0 : along < -SWITCH_SHARE * sideSquared;
    if (hasSwitched) this.timeSwitch();
    if (hasSwitched || isSilent || along >= sideSquared) {
      for (let axis = 0; axis < 3; axis++) side[axis] = last[axis] - mean[axis];
    }
    if (hasSwitched) this.span = 2 * Math.sqrt(sideSquared);
  }

  private timeSwitch(): void {
    const { nextBeat } = this;
    nextBeat.add();
    this.nextBeat = this.lastBeat;
    this.lastBeat = nextBeat;
    this.sinceSwitch = 0;
    this.switchesAtLumps = this.sinceLump <= LUMP_TICKS ? this.switchesAtLumps + 1 : 0;
  }
}
