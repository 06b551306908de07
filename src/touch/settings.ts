/** Checks what a user hands to a shape or a proxy, once, when it is made. */
import { quote } from '../core/errors.ts';
import { describeUnknown, unknownKeys, warnOnce } from '../core/misspelling.ts';
import type { Place } from '../core/pen.ts';
import { Vector3 } from '../effects/vector.ts';

export class Settings<Given extends object> {
  /** @param where Names the call in a message. */
  constructor(
    private readonly where: string,
    readonly given: Given,
    known: readonly string[],
  ) {
    if (typeof given !== 'object' || (given as unknown) === null) {
      const example = known.slice(0, 2).join(', ');
      throw new TypeError(
        `${where} needs an object such as { ${example} }, and not ${quote(given)}`,
      );
    }
    // One object may serve the pen too, so only a likely slip is pointed out.
    for (const unknown of unknownKeys(Object.keys(given), known)) {
      if (unknown.meant !== undefined) warnOnce(describeUnknown(where, unknown));
    }
  }

  refuse(key: string, value: unknown, right: string): never {
    if (value instanceof Promise) {
      throw new TypeError(
        `in ${this.where}, ${key} is still loading: await it in the scene's load`,
      );
    }
    const shown = value === undefined ? 'missing' : quote(value);
    throw new RangeError(`in ${this.where}, ${key} is ${shown}, but must be ${right}`);
  }

  positive(key: keyof Given & string, fallback?: number): number {
    const value: unknown = this.given[key] ?? fallback;
    if (typeof value === 'number' && value > 0) return value;
    return this.refuse(key, value, 'a number above 0');
  }

  /** A coordinate that is left out is 0. */
  vector(key: string, value: unknown): Vector3 {
    const { x = 0, y = 0, z = 0 } = Object(value) as Place;
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    if (isObject && [x, y, z].every(Number.isFinite)) return new Vector3().set(x, y, z);
    return this.refuse(key, value, 'a point such as { x: 0.01, y: 0 }');
  }
}
