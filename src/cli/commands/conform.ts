import { Bench } from '../../analysis/conformance/bench.ts';
import { checkMock, DeclaredMock } from '../../analysis/conformance/declared-mock.ts';
import { CHECKS } from '../../analysis/conformance/index.ts';
import { InputError, messageOf, quote } from '../../core/errors.ts';
import { locate } from '../../engine/scene/locate.ts';
import { loadUserFile } from '../../runtime/node/scene-file.ts';
import { print, printable, printResult } from '../terminal/output.ts';

interface ConformFlags {
  readonly only?: string;
  readonly json?: boolean;
}

/** `tactum conform`. Its exit code is 1 if any check fails. */
export async function conform(file: string, { only = '', json }: ConformFlags): Promise<number> {
  const { mock, places } = await loadUserFile(file, (given, places) => {
    return { mock: checkMock(given), places };
  });
  const located = (thrown: unknown): unknown => locate(thrown, places);
  const chosen = CHECKS.filter(
    ({ name, needsStops }) =>
      name.includes(only) && !(needsStops && mock.handle.travel === Infinity),
  );
  if (chosen.length === 0) throw new InputError(`no check has ${quote(only)} in its name`);
  const bench = new Bench((build) => new DeclaredMock(mock, build, located));
  const problemOf = async (work: Promise<unknown>): Promise<string | undefined> => {
    const problem = await work.then(() => undefined, located);
    await bench.close().catch(() => undefined);
    return problem === undefined ? undefined : messageOf(problem);
  };

  // Every check would fail in the same way.
  const unopened = await problemOf(bench.connect());
  if (unopened !== undefined) throw new InputError(`the mock did not connect. ${unopened}`);
  const checks = [];
  for (const check of chosen) {
    const { name } = check;
    const problem = await problemOf(check.run(bench));
    checks.push({ name, passed: problem === undefined, problem });
    if (json) continue;
    print(
      problem === undefined ? `pass  ${name}\n` : `FAIL  ${name}\n      ${printable(problem)}\n`,
    );
  }
  const passed = checks.filter((check) => check.passed).length;
  const { name: driver } = mock.driver;
  if (json) printResult({ driver, passed, failed: checks.length - passed, checks }, true);
  else print(`\n${driver} passed ${passed} of ${checks.length} checks.\n`);
  return passed === checks.length ? 0 : 1;
}
