/** A linkage as a person describes it, such as `five-bar=129/152/82,splay=30,swap`. */
import { InputError, matchName, quote, unknownName } from '../../core/errors.ts';
import { readNumber } from '../../core/param-values.ts';
import type { Linkage } from './pantograph.ts';
import { largestSquare, LEAST_TRAVEL, type Square } from './workspace.ts';

export const FIVE_BAR = 'five-bar';

/** Those of one Stanford project, mm. The simulated five-bar has them, unless it is given others. */
export const USUAL_LENGTHS = '129/152/82';
export const USUAL_SPLAY = 30;

export const FIVE_BAR_SWITCHES = ['swap', 'reverse-left', 'reverse-right'] as const;

export interface FiveBarSettings extends Linkage {
  /** How far each driven arm leans outward when its handle is centred, degrees. */
  readonly splay: number;
  readonly switches: readonly (typeof FIVE_BAR_SWITCHES)[number][];
}

/** A Hapkit's handle turns this far each way before its soft stop, degrees. */
const HAPKIT_SWING = 42;

/** Reads three lengths in mm. `what` names them in an error. */
export function readLengths(what: string, text: string): Linkage {
  const parts = text.split('/');
  if (parts.length !== 3) {
    throw new InputError(
      `${what} is ${quote(text)}, but must be three lengths in mm, as in ${USUAL_LENGTHS}: ` +
        'the driven arms, the outer arms and the distance between the pivots',
    );
  }
  const metres = (name: string, min: number, given: string): number =>
    readNumber(`${what}: ${name}`, { min, max: 1000, unit: 'mm' }, given) / 1000;
  return {
    upperArm: metres('the driven arm', 10, parts[0]),
    forearm: metres('the outer arm', 10, parts[1]),
    base: metres('the distance between the pivots', 0, parts[2]),
  };
}

export function describeLengths({ upperArm, forearm, base }: Linkage): string {
  return [upperArm, forearm, base].map((length) => Number((1000 * length).toFixed(3))).join('/');
}

/** Reads what follows `five-bar=`. It refuses a linkage that two Hapkits could not work. */
export function readFiveBar(text: string): FiveBarSettings {
  const [lengths, ...options] = text.split(',');
  const linkage = readLengths(FIVE_BAR, lengths);
  const names = ['splay', ...FIVE_BAR_SWITCHES];
  const given = new Map<string, string | undefined>();
  for (const option of options.filter((each) => each.trim() !== '')) {
    const [key, value] = option.split(/=(.*)/s) as [string, string?];
    const name = matchName(key, names);
    if (name === undefined) throw new InputError(unknownName('five-bar option', key, names));
    if (given.has(name))
      throw new InputError(`the five-bar option ${name} is given twice; keep one`);
    if (name !== 'splay' && value !== undefined) {
      throw new InputError(`the five-bar option ${name} takes no value`);
    }
    given.set(name, value);
  }
  const range = { min: -45, max: 90, unit: 'degrees' };
  const splay = given.has('splay')
    ? readNumber('splay', range, given.get('splay') ?? '')
    : USUAL_SPLAY;
  const settings = {
    ...linkage,
    splay,
    switches: FIVE_BAR_SWITCHES.filter((name) => given.has(name)),
  };
  squareOf(settings, [HAPKIT_SWING, HAPKIT_SWING]);
  return settings;
}

/** The angle of a driven arm when its handle is centred, in degrees anticlockwise from the right. */
export function restDegrees({ splay }: FiveBarSettings, joint: number): number {
  return joint === 0 ? 90 + splay : 90 - splay;
}

/** @param swings How far each joint turns each way, degrees. */
export function squareOf(settings: FiveBarSettings, swings: readonly number[]): Square {
  const square = largestSquare(settings, (degrees) =>
    swings.every(
      (swing, joint) => Math.abs(degrees[joint] - restDegrees(settings, joint)) <= swing,
    ),
  );
  if (square.travel >= LEAST_TRAVEL) return square;
  throw new InputError(
    `a five-bar of ${describeLengths(settings)} mm with a splay of ${settings.splay}° has no ` +
      'room to work in. Check the order: driven arms, outer arms, distance between the pivots',
  );
}
