import { bisect } from '../../core/bisect.ts';
import type { Dynamics } from '../../core/device.ts';
import { createFeel, FEEL } from '../../core/feel.ts';
import { Servo } from '../../haptics/servo.ts';
import { HANDS, Mechanics } from '../../devices/plant/mechanics.ts';

/** Its delay need not be a whole number of periods. */
export interface LinearLoop extends Pick<Dynamics, 'mass' | 'damping' | 'period' | 'delay'> {
  /** N·s/m */
  readonly virtualDamping: number;
}

/** Each trial lasts this many natural periods, and at least this many samples and delays. */
const CYCLES = 60;
const MIN_SAMPLES = 2000;
const MIN_DELAYS = 60;
const MAX_SAMPLES = 4e6;

/** N/m. A limit below the first is reported as 0. */
const SOFTEST = 1e-3;
const STIFFEST = 1e10;

/** This many narrow a ratio of 2 to 1.0002. */
const HALVINGS = 12;

/**
 * The stiffest two-sided spring, N/m, at which the simulated handle's ringing dies away: hands
 * off, with no friction, noise, sensor steps, filter or force limit. It is found by trials.
 */
export function linearLimit(loop: LinearLoop, progress?: (share: number) => void): number {
  // A spring that rings in under two samples cannot be stable, so the search comes down from there.
  const { mass, damping, period } = loop;
  let stable = Math.min((mass * Math.PI ** 2 + 4 * damping * period) / period ** 2, STIFFEST) / 2;
  let trials = 0;
  const holds = (stiffness: number, trialsLeft: number): boolean => {
    progress?.(trials / (trials++ + trialsLeft));
    return ringsDown(loop, stiffness);
  };
  for (; !holds(stable, 1 + HALVINGS); stable /= 2) if (stable < SOFTEST) return 0;
  const last = trials + HALVINGS;
  return bisect(
    [stable, 2 * stable],
    (stiffness) => holds(stiffness, last - trials),
    (low, high) => high / low <= 1.0002,
    (low, high) => Math.sqrt(low * high),
  );
}

/** Plucks the handle, and compares its peak energy in the last third with that in the middle one. */
function ringsDown(loop: LinearLoop, stiffness: number): boolean {
  const { mass, damping, period, delay } = loop;
  const wholeDelays = Math.floor(delay / period + 1e-9);
  const rest = Math.max(0, delay - wholeDelays * period);
  const handle = { mass, damping, friction: 0, travel: Infinity };
  // The force changes part-way through each period, so each part has its own exact step.
  const before = new Mechanics(handle, HANDS.none, rest);
  const after = new Mechanics(handle, HANDS.none, period - rest);
  const servo = new Servo({ dimensions: 1, period, velocityCutoff: Infinity });
  const feel = createFeel();
  feel[FEEL.gain] = 1;
  feel[FEEL.maxForce] = Infinity;
  feel[FEEL.stiffness] = stiffness;
  feel[FEEL.damping] = loop.virtualDamping;
  servo.accept(feel);

  const cycle = (2 * Math.PI * Math.sqrt(mass / stiffness)) / period;
  const wanted = Math.max(CYCLES * cycle, MIN_SAMPLES, MIN_DELAYS * wholeDelays);
  const samples = Math.ceil(Math.min(wanted, MAX_SAMPLES));
  const forces = new Float64Array(wholeDelays + 1);
  const peaks = new Float64Array(3);
  after.position = 1;
  for (let sample = 0; sample < samples; sample++) {
    servo.position[0] = before.position = after.position;
    before.velocity = after.velocity;
    servo.step();
    forces[sample % forces.length] = servo.force[0];
    before.force = after.force;
    before.advance();
    after.position = before.position;
    after.velocity = before.velocity;
    after.force = forces[(sample + 1) % forces.length];
    after.advance();
    // Relative to the energy of the pluck.
    const energy = after.position ** 2 + (mass / stiffness) * after.velocity ** 2;
    if (energy > 1e12) return false;
    if (energy < 1e-24) return true;
    const third = Math.floor((3 * sample) / samples);
    peaks[third] = Math.max(peaks[third], energy);
  }
  return peaks[2] < peaks[1];
}
