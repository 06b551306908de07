import { HapticProxy } from '../../../touch/haptic-proxy.ts';

/** The methods that do a task's work. An answer may still draw with the others. */
const WORK = ['apply', 'cast'] as const;

/** Runs an answer, and notes whether the library's proxy worked for it, under whatever name. */
export function watchingLibrary<Result>(run: () => Result): [result: Result, isUsed: boolean] {
  const prototype: Record<(typeof WORK)[number], (...given: never[]) => unknown> =
    HapticProxy.prototype;
  const methods = WORK.map((name) => [name, prototype[name]] as const);
  let isUsed = false;
  for (const [name, method] of methods) {
    prototype[name] = function (...given) {
      isUsed = true;
      return method.apply(this, given);
    };
  }
  try {
    return [run(), isUsed];
  } finally {
    for (const [name, method] of methods) prototype[name] = method;
  }
}
