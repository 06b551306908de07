import type { Random } from '../../core/random.ts';
import type { Condition, Study } from '../definition/study.ts';

/**
 * Williams's design: each of `count` things stands in each place equally often, and follows each
 * other one equally often. That takes `count` rows, and for an odd count their mirror images too.
 */
export function balancedOrders(count: number): number[][] {
  const first = Array.from({ length: count }, (_, at) =>
    at % 2 === 1 ? (at + 1) / 2 : (count - at / 2) % count,
  );
  const rows = first.map((_, shift) => first.map((item) => (item + shift) % count));
  return count % 2 === 0 || count === 1 ? rows : [...rows, ...rows.map((row) => row.toReversed())];
}

/** Every order in which a participant may meet the conditions. Practice comes first. */
export function ordersOf({ order, conditions }: Study): Condition[][] {
  const practice = conditions.filter((condition) => condition.practice);
  const main = conditions.filter((condition) => !condition.practice);
  const rows = order === 'fixed' ? [[...main.keys()]] : balancedOrders(main.length);
  return rows.map((row) => [...practice, ...row.map((at) => main[at])]);
}

/** How many of `taken` are order 1, order 2, and so on. */
export function countOrders(study: Study, taken: readonly number[]): number[] {
  return ordersOf(study).map((_, at) => taken.filter((order) => order === at + 1).length);
}

/** The least used order, from 1. Ties go by chance, so that several computers favour none. */
export function nextOrder(study: Study, taken: readonly number[], random: Random): number {
  const counts = countOrders(study, taken);
  const fewest = Math.min(...counts);
  return 1 + shuffled([...counts.keys()], random).filter((at) => counts[at] === fewest)[0];
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const result = [...items];
  for (let at = result.length - 1; at > 0; at--) {
    const other = Math.floor(random.between(0, at + 1));
    [result[at], result[other]] = [result[other], result[at]];
  }
  return result;
}
