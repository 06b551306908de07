import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { HANDS } from '../../src/devices/plant/mechanics.ts';
import { defineScene, linearAxis } from '../../src/index.ts';
import { readHandTargets } from '../../src/runtime/program/hand.ts';
import { startBridge } from '../support/bridge-process.ts';
import { ROOT } from '../support/cli.ts';
import { mean, openArmed, record } from '../support/simulate.ts';

async function runPython(device, script, ...args) {
  const bridge = startBridge(['--device', device]);
  onTestFinished(() => bridge.stop());
  await bridge.address;
  const env = { ...bridge.env, PYTHONPATH: join(ROOT, 'python') };
  // A busy computer makes any client late now and then. Every other warning fails the test.
  const warnings = ['-W', 'error', '-W', 'ignore:The force faded'];
  const words = ['-B', ...warnings, join(ROOT, 'test/support/python', script), ...args];
  return promisify(execFile)('python3', words, { env });
}

it("passes the Python client's own tests", async () => {
  expect((await runPython('ideal', 'test_client.py')).stderr).toMatch(/Ran 7 tests.*\s+OK\s*$/);
});

// The emulator may run slower than the clock, and a busy computer may make the client late. So this
// compares where the handle rests, after a settling time of the kit's own with the force as asked.
it('a Python client at 60 Hz holds the same wall on the emulated kit as a scene', async () => {
  const [wall, aims, settleS] = [{ at: 0.01, stiffness: 600, damping: 1 }, [0.014, 0.018], 0.6];
  const controls = { handle: linearAxis({ travel: 0.08 }) };
  const step = ({ handle }) => handle.wall(wall);
  const simulation = await openArmed(defineScene({ controls, start: () => ({ step }) }), {
    device: 'emulated',
  });
  const inScene = aims.map((aim) => {
    simulation.steer(readHandTargets(controls, { handle: aim }));
    simulation.step(1000 * settleS);
    return mean(record(simulation.engine, 0.16).handle_m);
  });
  await simulation.close();

  const { stdout } = await runPython(
    'emulated',
    'hold_wall.py',
    JSON.stringify([wall, aims, settleS]),
  );
  const inPython = JSON.parse(stdout);
  aims.forEach((aim, index) => {
    // The hand and the wall are two springs in series. The kit's friction, 0.1 N, is worth 0.09 mm.
    const share = HANDS.firm.stiffness / (HANDS.firm.stiffness + wall.stiffness);
    expect(Math.abs(inScene[index] - wall.at - share * (aim - wall.at))).toBeLessThan(3e-4);
    expect(Math.abs(inPython[index] - inScene[index])).toBeLessThan(2e-4);
  });
});
