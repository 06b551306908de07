import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { HAPLY_BAUD } from '../../src/devices/haply/haply.ts';
import { MAIN, scratchCli } from '../support/cli.ts';
import { HaplyPort } from '../support/haply.ts';
import { until } from '../support/links.ts';
import { serveOnPty } from '../support/pty.ts';

/** The built program, with a person who sets the zero and then leans on the right wall. */
async function leanOnWall() {
  const port = new HaplyPort();
  const pty = await serveOnPty(port, HAPLY_BAUD);
  const child = spawn(process.execPath, [MAIN, 'run', 'ball', '--device', `${pty.path}=haply-v3`]);
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited.finally(pty.close);
  });
  let said = '';
  child.stderr.on('data', (text) => (said += text));
  await until(() => said.includes('as far as it goes'));
  child.stdin.write('\n');
  await until(() => said.includes('95 mm'));
  port.board.place(0, 0);
  child.stdin.write('\n');
  await until(() => said.includes('The force is on'));
  const [x] = port.board.axes;
  const askedBefore = port.heard.length;
  await until(() => port.heard.length > askedBefore + 1000);
  x.aimVelocity = 0.2;
  port.clock.listeners.push(() => x.aim > 0.043 && (x.aimVelocity = 0));
  await until(() => x.force < -0.8 || child.exitCode !== null);
  expect(child.exitCode, said).toBeNull();
  return { port };
}

// A machine that stalls the simulated board for 0.1 s rightly ends the run, hence the retries.
it('renders a wall over a pty', { retry: 2 }, async () => {
  const { port } = await leanOnWall();
  expect(port.torque).toBeGreaterThan(0);
});

const { tactum } = scratchCli();

it('asks for the port of a Haply', () => {
  const { status, stderr } = tactum('run ball --device haply');
  expect([status, stderr]).toEqual([2, expect.stringContaining('COM3=haply-v3')]);
});
