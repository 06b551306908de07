/** What the conformance checks share. A check fails by throwing a sentence that says what it found. */
import { quote } from '../../core/errors.ts';
import { significant } from '../../core/significant.ts';
import type { Answer, Bench, Build, Played } from './bench.ts';

export interface Check {
  readonly name: string;
  /** It takes a handle with stops, so an endless knob is spared it. */
  readonly needsStops?: boolean;
  run(bench: Bench): Promise<void>;
}

/** A zero crosses every link in this time, ms. */
export const LINK_MS = 30;

export const peak = (values: Iterable<number>): number =>
  [...values].reduce((most, value) => Math.max(most, Math.abs(value)), 0);

export const last = (values: readonly number[]): number => values[values.length - 1];

export function mustBeBetween(what: string, value: number, low: number, high: number): void {
  if (value > low && value < high) return;
  const bounds = [
    low > -Infinity && `above ${significant(low)}`,
    high < Infinity && `below ${significant(high)}`,
  ];
  throw new Error(
    `${what} is ${significant(value)}, but must be ${bounds.filter(Boolean).join(' and ')}.`,
  );
}

export function mustBeBelow(what: string, value: number, high: number): void {
  mustBeBetween(what, value, -Infinity, high);
}

/** For shares: within 0.05. */
export function mustBeNear(what: string, value: number, wanted: number): void {
  mustBeBetween(what, value, wanted - 0.05, wanted + 0.05);
}

export function mustBe<Value>(what: string, value: Value, wanted: Value): void {
  if (value !== wanted)
    throw new Error(`${what} is ${quote(value)}, but must be ${quote(wanted)}.`);
}

export function mustHaveNoForce({ mock }: Played): void {
  const force = mock.force();
  if (!(Math.abs(force) < 5e-10)) throw new Error(`The motor still gives ${significant(force)} N.`);
}

export function mustHaveNoFault({ engine: { fault } }: Played): void {
  if (fault !== undefined) throw new Error(`The force was cut. ${fault}`);
}

export function pushing(share: number): Answer {
  return (handle, { maxForce }, along) => handle.push({ force: along(share * maxForce) });
}

/** A wall in the middle that is solid toward +x. On an axis that is the default, and `normal` is idle. */
export function walls(count: number, stiffness?: number): Answer {
  return (handle, { maxStiffness }, along) => {
    const wall = { at: along(0), normal: along(-1), stiffness: stiffness ?? maxStiffness };
    for (let each = 0; each < count; each++) handle.wall(wall);
  };
}

/** Returns once a steady push is on, with its true force. */
export async function pushingHard(
  bench: Bench,
  answer = pushing(0.45),
): Promise<Played & { force: number }> {
  const played = await bench.play(answer);
  const force = last(await played.run(500));
  mustHaveNoFault(played);
  mustBeNear('A push of 0.45, as a share of full force,', force / played.spec.maxForce, 0.45);
  return { ...played, force };
}

/** A damper in a hand that moves steadily from one side. Returns once the force is steady. */
export async function damping(bench: Bench, build: Build): Promise<Played & { law: number }> {
  const damper: Answer = (handle, { maxDamping }) => handle.damper({ damping: maxDamping / 2 });
  const played = await bench.play(damper, build);
  const { spec, hooks, run } = played;
  const speed = Math.min(0.6 * spec.travel, 0.3);
  hooks.speed = -speed;
  await run(600);
  hooks.speed = speed;
  await run(350);
  return { ...played, law: (-spec.maxDamping / 2) * speed };
}
