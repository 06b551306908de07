/** Runs the conformance suite on a built-in driver, and adds the checks of the bridge's clients. */
import { afterEach, describe, it } from 'vitest';
import { Bench, type MakeMock } from '../../src/analysis/conformance/bench.ts';
import { CHECKS } from '../../src/analysis/conformance/index.ts';
import { testFailingPrograms } from './failing-programs.ts';

export type { MakeMock, Mock } from '../../src/analysis/conformance/bench.ts';

export function describeConformance(name: string, makeMock: MakeMock) {
  const bench = new Bench(makeMock);
  describe(`${name} conforms`, () => {
    afterEach(() => bench.close());
    for (const check of CHECKS) it(check.name, () => check.run(bench));
    testFailingPrograms(() => bench.connect());
  });
}
