/** Joins strokes into one path, which has the handle's position in every tick. */
import { TICK_S } from '../../../core/time.ts';
import { lengthOf, minus, plus, scaled, type Solid, type Triple } from './laws.ts';
import type { Stroke } from './strokes.ts';
import { START_HEIGHT } from './tasks.ts';

export interface Route {
  /** m */
  readonly places: readonly Triple[];
  /** One tick of each rest, well away from the motion before and after it. */
  readonly rests: readonly number[];
}

/** m/s */
const SPEEDS = { inStroke: 0.2, betweenStrokes: 1 };

/** An answer may be this many ticks early or late, as a proxy is that takes one face in each tick. */
export const TICK_SLACK = 4;

const SETTLE_TICKS = 8;

/** Between strokes, the handle goes round the solid at least this far from it, m. */
const BERTH = 0.003;

export function routeThrough(strokes: readonly Stroke[], { centre, half }: Solid): Route {
  const places: Triple[] = [];
  const rests: number[] = [];
  let here = minus([0, START_HEIGHT, 0], centre);
  const go = (to: Triple, speed: number): void => {
    const back = minus(here, to);
    const ticks = Math.ceil(lengthOf(back) / (speed * TICK_S));
    const end = plus(centre, to);
    for (let left = ticks - 1; left >= 0; left--) places.push(plus(end, back, left / ticks));
    here = to;
  };
  const rest = (): void => {
    rests.push(places.length + SETTLE_TICKS);
    places.push(...Array<Triple>(SETTLE_TICKS + 1 + TICK_SLACK).fill(plus(centre, here)));
  };
  const orbit = lengthOf(half) + BERTH;
  const onOrbit = (place: Triple): Triple => scaled(place, orbit / lengthOf(place));
  const goRound = (to: Triple): void => {
    // A chord c of the orbit dips c² / (8 · orbit) below it, which here is an eighth of the berth.
    if (lengthOf(minus(to, here)) ** 2 < orbit * BERTH) return go(to, SPEEDS.betweenStrokes);
    goRound(onOrbit(plus(here, to)));
    goRound(to);
  };
  rest();
  for (const [first, ...others] of strokes) {
    go(onOrbit(here), SPEEDS.betweenStrokes);
    goRound(onOrbit(first));
    go(first, SPEEDS.betweenStrokes);
    rest();
    for (const place of others) {
      go(place, SPEEDS.inStroke);
      rest();
    }
  }
  return { places, rests };
}
