import { Random } from '../../src/core/random.ts';

/** Pairs of arguments of every size, and close to where the methods change. No `Math.pow` makes them. */
export function mathsSamples(count) {
  const random = new Random(18);
  const unit = () => random.between(-1, 1) + random.between(0, 2 ** -30);
  const scaled = (least, most) => unit() * Number(`1e${Math.floor(random.between(least, most))}`);
  const kinds = [
    unit,
    () => 10 * unit(),
    () => 800 * unit(),
    () => scaled(-12, 6),
    () => 1 + scaled(-16, 0),
    () => Math.round(80 * unit()) * (Math.PI / 2) * (1 + scaled(-18, 0)),
    () => Math.round(20 * unit()) / 4,
  ];
  return Array.from({ length: count }, (_, at) => {
    return [kinds[at % kinds.length](), at % 2 ? 3 : kinds[at % 5]()];
  });
}
