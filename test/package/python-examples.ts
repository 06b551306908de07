import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { startBridge } from '../support/bridge-process.ts';

/** @param project Where Tactum is installed. */
export function testPythonExamples(project) {
  test('the Python examples run, one after the other, on one bridge', async () => {
    const examples = join(project, 'node_modules/tactum/examples/python');
    expect(readdirSync(examples).sort()).toEqual(['ball.py', 'wall.py']);
    const bridge = startBridge([], { program: [join(project, 'node_modules/.bin/tactum')] });
    onTestFinished(() => bridge.stop());
    await bridge.address;
    const run = async (name, seconds) => {
      const options = { cwd: project, env: bridge.env };
      return (await promisify(execFile)('python3', [join(examples, name), seconds], options))
        .stdout;
    };

    expect(await run('wall.py', '2.2')).toMatch(/mm {2}in the wall[^]*-\d+\.\d mm {2}free/);
    const kicks = [...(await run('ball.py', '1.5')).matchAll(/a kick of ([\d.]+) N/g)];
    expect(kicks.length).toBeGreaterThanOrEqual(2);
    // The first fall is about 0.4 m: F = m·(1 + e)·√(2·g·h)/τ = 2 N.
    expect(Number(kicks[0][1])).toSatisfy((force) => force > 1.4 && force < 3);
  });
}
