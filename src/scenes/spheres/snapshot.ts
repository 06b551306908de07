/** What the view knows of the world, and the packing that keeps it small. Places are in m. */
import type { Sphere } from './declarations.ts';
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
const decoder = new TextDecoder();

/** Base64 of big-endian 16-bit numbers, for −range to range. A triple is then eight letters. */
function pack({ kernel, count }: World, word: number, range: number): string {
  return decoder.decode(new Uint8Array(kernel.memory.buffer, kernel.pack(word, range), 8 * count));
}

/** The same for a number from −1 to 1, before it is made base64. */
function bytesOf(share: number): string {
  const level = Math.round(STEPS * (1 + share));
  return String.fromCharCode(level >> 8, level & 255);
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

export function packPlaces(world: World, boxSize: number): string {
  return pack(world, BODY.place, PLACE_RANGE * boxSize);
}

export function packSpins(world: World): string {
  return world.count > MOST_SPINNING ? '' : pack(world, BODY.spin, SPIN_RANGE);
}

export function looksOf(spheres: readonly Sphere[]): Looks {
  const masses = spheres.map(({ mass }) => mass);
  const maxMass = Math.max(0, ...masses);
  const minMass = Math.min(maxMass, ...masses);
  const maxRadius = Math.max(0, ...spheres.map(({ radius }) => radius));
  const triples = spheres.flatMap(({ radius, mass }) => {
    return [radius / maxRadius, (mass - minMass) / (maxMass - minMass || 1), 0];
  });
  return { packed: btoa(triples.map(bytesOf).join('')), maxRadius, minMass, maxMass };
}
