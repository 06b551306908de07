/** What the view knows of the world, and the packing that keeps it small. Places are in m. */
import { MAX_SPHERES, type Sphere } from './declarations.ts';
import { BODY } from './kernel.ts';
import type { World } from './world.ts';

export type Triple = readonly [number, number, number];

export interface SpheresSnapshot {
  /** The world's, s, and its speed as a share of real time. */
  readonly time: number;
  readonly pace: number;
  readonly boxSize: number;
  /** Packed triples, one for each sphere: its centre; its spin times its radius; and its looks. */
  readonly places: string;
  /** Empty in a pile so large that no spin could be seen. */
  readonly spins: string;
  readonly looks: Looks;
  readonly kineticEnergy: number;
  readonly diverged: boolean;
  readonly crowded: boolean;
  readonly cursor: {
    readonly place: Triple;
    readonly radius: number;
    readonly ghost: boolean;
    /** The ball that it holds and the one that it presses, or −1. */
    readonly held: number;
    readonly pressed: number;
  };
  /** The newest tap. A new `count` means a new one. `speed` is in m/s. */
  readonly tap: { readonly count: number; readonly speed: number };
  readonly game?: {
    readonly rings: readonly Triple[];
    readonly ringRadius: number;
    readonly lastGoal: Triple;
    readonly score: number;
    readonly timeLeft: number;
  };
}

/** What never changes in a run. */
export interface Looks {
  /** Triples: the radius over `maxRadius`, the mass's place from `minMass` to `maxMass`, and 0. */
  readonly packed: string;
  readonly maxRadius: number;
  readonly minMass: number;
  readonly maxMass: number;
}

/** The size of a place that packs, in box sizes, and of a spin, in m/s. */
export const PLACE_RANGE = 1.5;
export const SPIN_RANGE = 30;

const MOST_SPINNING = 1000;
const STEPS = 32767;
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** The two letters for each 12 bits. */
const LETTER_PAIRS = new Uint16Array(
  new TextEncoder().encode([...DIGITS].flatMap((a) => [...DIGITS].map((b) => a + b)).join(''))
    .buffer,
);
const letters = new Uint16Array(4 * MAX_SPHERES);
const decoder = new TextDecoder();

function level(value: number): number {
  return value < -STEPS ? 0 : value > STEPS ? 2 * STEPS : (value + STEPS + 0.5) | 0;
}

/** Base64 of big-endian 16-bit numbers, for −range to range. A triple is then eight letters. */
function pack(values: Float32Array, stride: number, range: number): string {
  const pairs = letters.subarray(0, (4 * values.length) / stride);
  const scale = STEPS / range;
  for (let at = 0, to = 0; to < pairs.length; at += stride, to += 4) {
    const x = level(scale * values[at]);
    const y = level(scale * values[at + 1]);
    const z = level(scale * values[at + 2]);
    pairs[to] = LETTER_PAIRS[x >> 4];
    pairs[to + 1] = LETTER_PAIRS[((x & 15) << 8) | (y >> 8)];
    pairs[to + 2] = LETTER_PAIRS[((y & 255) << 4) | (z >> 12)];
    pairs[to + 3] = LETTER_PAIRS[z & 4095];
  }
  return decoder.decode(pairs);
}

export function unpack(packed: string, range: number): Float32Array {
  const bytes = atob(packed);
  const values = new Float32Array(bytes.length / 2);
  for (let at = 0; at < values.length; at++) {
    const level = (bytes.charCodeAt(2 * at) << 8) | bytes.charCodeAt(2 * at + 1);
    values[at] = ((level - STEPS) * range) / STEPS;
  }
  return values;
}

export function packPlaces({ bodies, count }: World, boxSize: number): string {
  return pack(bodies.subarray(BODY.place, count * BODY.size), BODY.size, PLACE_RANGE * boxSize);
}

export function packSpins({ bodies, count }: World): string {
  return count > MOST_SPINNING ? '' : pack(bodies.subarray(BODY.spin), BODY.size, SPIN_RANGE);
}

export function looksOf(spheres: readonly Sphere[]): Looks {
  const masses = spheres.map(({ mass }) => mass);
  const maxMass = Math.max(0, ...masses);
  const minMass = Math.min(maxMass, ...masses);
  const maxRadius = Math.max(0, ...spheres.map(({ radius }) => radius));
  const triples = spheres.flatMap(({ radius, mass }) => {
    return [radius / maxRadius, (mass - minMass) / (maxMass - minMass || 1), 0];
  });
  return { packed: pack(Float32Array.from(triples), 3, 1), maxRadius, minMass, maxMass };
}
