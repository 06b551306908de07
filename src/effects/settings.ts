/** Stops a scene whose effect would otherwise divide by zero, or push the wrong way. */
export function needPositive(name: string, value: number): void {
  if (!(value > 0)) throw new RangeError(`an effect's ${name} is ${value}, but must be above 0`);
}
