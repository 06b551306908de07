/** Loads the contact kernel, whose source is in kernel/ at the top of the project. */
import { readAsset } from '../../index.ts';

/** Each field of a `Body` of kernel/state.ts has an array of its own, of so many 4-byte words. */
const FIELD = 4 * 10_028;

/** In words: where the first body has each part, and the `size` from one body to the next. */
export const BODY = {
  place: 0,
  radius: 3,
  velocity: FIELD,
  spin: 2 * FIELD,
  perMass: 2 * FIELD + 3,
  size: 4,
} as const;

/** In words from the start of a `Push`. */
export const PUSH = { force: 0, turn: 4, sphere: 8, size: 12 } as const;
export const MAX_PUSHES = 32;

/** The same for `Slots`. A number that a call into the kernel took or gave would be garbage. */
export const SLOT = { point: 0, reach: 3, kineticEnergy: 4, size: 5 } as const;

/** What kernel/index.ts exports. A boolean comes back as 0 or 1. */
export interface Kernel {
  readonly memory: WebAssembly.Memory;
  reset(
    spheres: number,
    boxSize: number,
    minRadius: number,
    meanRadius: number,
    maxRadius: number,
    maxMass: number,
  ): void;
  bodiesAddress(): number;
  slotsAddress(): number;
  lawAddress(): number;
  pushesAddress(): number;
  foundAddress(): number;
  setPushCount(count: number): void;
  followLaw(): void;
  addSteps(steps: number): void;
  run(budget: number): number;
  crowded(): number;
  findNear(): number;
  pack(word: number, range: number): number;
  forgetNeighbours(): void;
}

const WASM = new URL('../../../dist/spheres.wasm', import.meta.url);

let compiling: Promise<WebAssembly.Module> | undefined;

/** A kernel with its own memory, which holds one world at a time. */
export async function loadKernel(): Promise<Kernel> {
  compiling ??= readAsset(WASM).then((bytes) => WebAssembly.compile(bytes));
  return (await WebAssembly.instantiate(await compiling)).exports as unknown as Kernel;
}
