/** The built program and the Node driver, over a real pty pair to the firmware's twin. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { BAUD } from '../../src/devices/hapkit/driver/protocol.ts';
import { HANDS } from '../../src/devices/plant/mechanics.ts';
import { readyBoard, twinPort } from '../support/boards.ts';
import { MAIN, scratchCli } from '../support/cli.ts';
import { connectPage } from '../support/engine-page.ts';
import { startServer } from '../support/launch.ts';
import { until } from '../support/links.ts';
import { SimulatedPerson } from '../support/person.ts';
import { serveOnPty } from '../support/pty.ts';

const { folder, read, write, tactum } = scratchCli();
let twin, pty, child;

async function plugIn({ zeroed }) {
  const options = { hand: HANDS.firm, resetOnOpen: false };
  twin = twinPort({ ...options, settings: { name: 'Kit', role: 'handle' } });
  if (zeroed) await (await readyBoard(twin)).close();
  pty = await serveOnPty(twin, BAUD);
}

function run(...args) {
  child = spawn(process.execPath, [MAIN, 'run', ...args, '--device', pty.path], { cwd: folder });
  const printed = { stdout: '', stderr: '' };
  for (const name in printed) child[name].on('data', (text) => (printed[name] += text));
  return once(child, 'close').then(([status]) => ({ status, ...printed }));
}

beforeEach(() => (child = undefined));
afterEach(async () => {
  child?.kill('SIGKILL');
  await pty.close();
});

const pushes = () => twin.kit.drive > 50;
const isOff = () => twin.kit.drive === 0;

it('serves a board to a page, which sets its zero; the force ends with the page', async () => {
  await plugIn({ zeroed: false });
  const server = await startServer('--device', pty.path);
  ({ child } = server);
  const page = await connectPage(server.url);
  page.send({ type: 'dock', action: 'scan' });
  const { slots } = await page.devicesWhere((view) => view.slots[0]?.state === 'unzeroed');
  expect((await page.open('spring')).real).toBe(false);

  page.send({ type: 'dock', action: 'zero', key: slots[0].key });
  const person = new SimulatedPerson(twin);
  for (let serial = 0; ;) {
    const { task } = await page.devicesWhere(
      ({ task }) => task?.findings || task?.prompt?.serial > serial,
    );
    if (task.findings) break;
    ({ serial } = task.prompt);
    page.send({
      type: 'dock',
      action: 'answer',
      serial,
      answer: await person.respond(task.prompt.id),
    });
  }
  await person.move('handle', 0);
  expect(await page.open('spring', { position: 0.02 })).toMatchObject({
    real: true,
    devices: ['Kit'],
  });
  page.send({ type: 'arm' });
  // 100 N/m toward 20 mm, against a hand of 500 N/m at 0, rests at 20 · 100/600 mm.
  await page.frameWhere(({ rows }) => Math.abs(page.newest(rows, 'handle_m') - 0.02 / 6) < 0.0005);
  expect(pushes()).toBe(true);
  page.socket.terminate();
  await until(isOff);
});

it('runs in real time, and keeps the rows when Ctrl+C ends it', { retry: 0 }, async () => {
  await plugIn({ zeroed: true });
  const outputs = ['--csv', 'out.csv', '--record', 'out.mcap'];
  const ended = run('spring', '--set', 'position=0.02', '--seconds', '60', ...outputs);
  await until(pushes);
  child.kill('SIGINT');
  expect((await ended).status).toBe(130);
  await until(isOff);
  expect(read('out.csv').split('\n').length).toBeGreaterThan(10);
  const replayed = JSON.parse(tactum('replay out.mcap --json --csv again.csv').stdout);
  expect(replayed).toMatchObject({ identical: true, truncated: false });
  expect(read('again.csv')).toBe(read('out.csv'));
});

it("ends the force of a user's scene that hangs, and says so", async () => {
  write(
    'hangs.ts',
    `import { defineScene, linearAxis } from 'tactum';
    export default defineScene({
      controls: { handle: linearAxis({ travel: 0.1 }) },
      start: () => ({ step({ handle }) { handle.push({ force: 1 }); while (handle.position > 0.001); } }),
    });`,
  );
  await plugIn({ zeroed: true });
  const ended = run('hangs.ts', '--json');
  await until(pushes);
  await until(isOff);
  const { status, stdout } = await ended;
  expect([status, JSON.parse(stdout).fault]).toEqual([1, expect.stringContaining('endless')]);
});
