import { DelayLine } from './delay-line.ts';
import { READING, type Channel } from '../core/device.ts';
import { TICK_S } from '../core/time.ts';

/** A move of fewer sensor steps than this may be noise, which damping would turn into false work. */
const NOISE_STEPS = 2.5;

/**
 * The passivity observer (Hannaford and Ryu, 2002). It adds up the work that a motor does on its
 * handle, from the force that the device says it applied, so a link's delay is in the count. The
 * force of a step is the one held before it: the newer one would hide the leak of sampling.
 */
export class PassivityObserver {
  /** What the motor has put into handle and hand, J. A passive scene gives back at most what it got. */
  energy = 0;
  /** How much of that may be wrong, J, because the force between two readings was not seen. */
  doubt = 0;
  /** How far the handle has gone, m, and ∫v²·dt, m²/s. Friction and damping take these times c and b. */
  path = 0;
  speedSquaredTime = 0;
  /** Where the handle was when it last moved, m. */
  readonly position = new Float64Array(3);
  /** The force that acted when the newest position was measured, N. */
  readonly force = new Float64Array(3);

  private readonly impulse = new Float64Array(3);
  private ticks = 0;
  /** The last reading, and for how many ticks no newer one has come. */
  private readonly held = new Float64Array(READING.size);
  private heldTicks = 0;

  private readonly link: DelayLine | undefined;

  constructor(private readonly channel: Channel) {
    const { reportsSentForce, delay } = channel.spec;
    // A reading's force was sent in the tick before it.
    const ticks = Math.max(0, Math.round(delay / TICK_S) - 1);
    this.link = reportsSentForce ? new DelayLine(ticks, 3) : undefined;
  }

  reset(): void {
    this.energy = this.doubt = this.path = this.speedSquaredTime = this.ticks = 0;
    this.impulse.fill(0);
  }

  /** Call it every tick. */
  observe(): void {
    const { position, force, impulse } = this;
    const { reading, spec } = this.channel;
    if (spec.dynamics) this.bridgeGap();
    let distanceSquared = 0;
    let work = 0;
    for (let axis = 0; axis < spec.dimensions; axis++) {
      if (this.ticks === 0) position[axis] = reading[READING.position + axis];
      const moved = reading[READING.position + axis] - position[axis];
      distanceSquared += moved * moved;
      work += impulse[axis] * moved;
    }
    if (distanceSquared > (NOISE_STEPS * spec.resolution) ** 2) {
      this.energy += work / this.ticks;
      this.path += Math.sqrt(distanceSquared);
      this.speedSquaredTime += distanceSquared / (this.ticks * TICK_S);
      for (let axis = 0; axis < 3; axis++) position[axis] = reading[READING.position + axis];
      impulse.fill(0);
      this.ticks = 0;
    }
    for (let axis = 0; axis < 3; axis++) force[axis] = reading[READING.force + axis];
    if (this.link) force.set(this.link.pass(force));
    for (let axis = 0; axis < 3; axis++) impulse[axis] += force[axis];
    this.ticks++;
  }

  /** A device's own servo did not hold its force between two readings, so a line joins them. */
  private bridgeGap(): void {
    const { held, heldTicks } = this;
    const { reading } = this.channel;
    const isHeld = reading[READING.age] > held[READING.age];
    for (let axis = 0; axis < 3 && !isHeld && heldTicks > 0 && this.ticks > 0; axis++) {
      const change = reading[READING.force + axis] - held[READING.force + axis];
      const moved = reading[READING.position + axis] - held[READING.position + axis];
      this.impulse[axis] += (change * heldTicks) / 2;
      // The force may have changed at once, or only at the end.
      this.doubt += (Math.abs(change * moved) * (heldTicks - 1)) / (2 * heldTicks);
    }
    held.set(reading);
    this.heldTicks = isHeld ? heldTicks + 1 : 0;
  }
}
