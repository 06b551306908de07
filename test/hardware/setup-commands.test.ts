import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { BAUD } from '../../src/devices/hapkit/driver/protocol.ts';
import { handlePrompts } from '../../src/devices/hapkit/setup/wording.ts';
import { twinPort } from '../support/boards.ts';
import { MAIN } from '../support/cli.ts';
import { until } from '../support/links.ts';
import { SimulatedPerson } from '../support/person.ts';
import { serveOnPty } from '../support/pty.ts';

const PROMPTS = [...Object.values(handlePrompts('handle')), { id: 'let-go', text: 'let go' }];
const WAITING = /(press Enter[^\n]*|Type a number): $/;

// These tests mostly wait for a simulated person, so they run two at a time,
// apart from those that a stall would upset.
const it = test.extend({
  serve: ({ onTestFinished }, use) =>
    use(async (options) => {
      const port = twinPort({ bootSilenceMs: 0, encoder: 'none', ...options });
      const { path, close } = await serveOnPty(port, BAUD);
      onTestFinished(close);
      return { port, path };
    }),
});

/** Starts the program. On a terminal, both of its outputs arrive as `stdout`. */
function start(words, { onTerminal = false } = {}) {
  const line = [process.execPath, relative('.', MAIN), ...words];
  const [program, ...args] = onTerminal
    ? ['socat', '-', `EXEC:${line.join(' ')},pty,stderr`]
    : line;
  const child = spawn(program, args, { timeout: 60_000 });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  /** A simulated person reads each prompt, does as it says, and answers. */
  const attend = (port) => {
    const person = new SimulatedPerson(port);
    let screen = '';
    child[onTerminal ? 'stdout' : 'stderr'].on('data', async (text) => {
      if (!WAITING.test((screen += text))) return;
      const prompt = PROMPTS.find((each) => screen.includes(each.text));
      screen = '';
      child.stdin.write(`${await person.respond(prompt?.id)}\n`);
    });
    return ended;
  };
  return { child, output, ended, attend };
}

const idsOf = ({ stdout }) => JSON.parse(stdout).findings.map(({ id }) => id);

it('calibrates with piped answers, after which the doctor finds no problem', async ({ serve }) => {
  const { port, path } = await serve({ eeprom: 'blank', motorPolarity: -1 });
  const before = await start(['doctor', path, '--json']).ended;
  expect([before.code, idsOf(before)]).toEqual([1, expect.arrayContaining(['not-calibrated'])]);

  const words = ['calibrate', path, '--json', '--answer', 'handle-length=70'];
  const { code, stdout } = await start(words).attend(port);
  expect(idsOf({ stdout })).toContain('answer-unused');
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({
    code: 0,
    port: path,
    ok: true,
    settings: { calibrated: true, name: 'Hapkit handle', sensorPolarity: 1, motorPolarity: -1 },
  });

  const after = await start(['doctor', path]).ended;
  expect(after.code).toBe(0);
  expect(after.stdout).toMatch(/^good +"Hapkit handle" is calibrated[^]*^warning +.*left out/m);
});

it.concurrent('on a terminal, the doctor finds that the motor has no power', async ({ serve }) => {
  const { port, path } = await serve({ motorPower: false });
  const { stdout } = await start(['doctor', path], { onTerminal: true }).attend(port);
  expect(stdout).toMatch(/^good +The sensor follows[^]*^problem +.*Plug in the 12 V/m);
});

it.concurrent('refuses a stuck handle with exit code 1', async ({ serve }) => {
  const { port, path } = await serve({ stuck: true });
  const result = await start(['calibrate', path, '--json']).attend(port);
  expect([result.code, idsOf(result)]).toEqual([1, ['stuck-handle']]);
});

it.concurrent('stops at a question on SIGTERM, and holds the port until then', async ({
  serve,
}) => {
  const { path } = await serve({});
  const { child, output, ended } = start(['calibrate', path]);
  await until(() => WAITING.test(output.stderr));
  const second = await start(['doctor', path, '--json']).ended;
  expect([second.code, idsOf(second)]).toEqual([1, ['port-busy']]);
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ code: 143, stdout: expect.stringContaining('Stopped') });
});

it.concurrent('says at which question the input ended', async ({ serve }) => {
  const { path } = await serve({});
  const { child, ended } = start(['calibrate', path]);
  child.stdin.end('wheel\n');
  const stdout = expect.stringContaining('input ended with no answer to "What shall it be called');
  expect(await ended).toMatchObject({ code: 2, stdout });
});

it.concurrent.for([
  ['a terminal', true, 'Enter turns the force on.'],
  ['a pipe', false, 'The force comes on in 2 s.'],
])(
  'after the zero, `run` on %s lets the hand leave the stop',
  async ([, onTerminal, words], { serve }) => {
    const { port, path } = await serve({ settings: { role: 'handle' } });
    const run = ['run', 'spring', '--device', path, '--seconds', '0.3', '--rig', 'guard=false'];
    const { child, output, ended } = start(run, { onTerminal });
    const says = (text) => until(() => (output.stdout + output.stderr).includes(text));
    const person = new SimulatedPerson(port);
    await says('press Enter');
    await person.respond('hold-negative');
    child.stdin.write('\n');
    await says(`Bring each handle to the middle of its travel. ${words}`);
    await person.move('handle', 0);
    // Longer than a pipe's pause, and than the port's buffer lasts.
    if (onTerminal) await person.wait(3000);
    expect(output.stdout + output.stderr).not.toContain('The force is on');
    expect(port.kit.drive).toBe(0);
    if (onTerminal) child.stdin.write('\n');
    const { stdout, stderr } = await ended;
    expect(stdout).toMatch(/ticks\W+300\b/);
    expect(stdout + stderr).toContain('the guard is always on for a real device');
  },
);

it.concurrent('names a port that is not there', async () => {
  const result = await start(['doctor', 'test/no-such-port', '--json']).ended;
  expect([result.code, idsOf(result)]).toEqual([2, ['port-missing']]);
});

it('qualifies a board with what needs no hand, and says what it left out', async ({
  serve,
  onTestFinished,
}) => {
  const { port, path } = await serve();
  const file = join(tmpdir(), `tactum-qualification-${process.pid}.html`);
  onTestFinished(() => rmSync(file, { force: true }));
  const words = ['qualify', 'spring', '--device', path, '--seconds', '1', '--json', '--out', file];
  const { code, stdout, stderr } = await start(words).attend(port);
  expect(code, stderr).toBe(0);
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ simulated: false, repeatability: null, load: null });
  expect(report.corners.map(({ name }) => name)).toEqual(['Letting go']);
  expect(report.leftOut[0]).toMatch(/^Repeatability.*needs a hand/);
  expect(port.kit.drive).toBe(0);
});

it('stops a push on Ctrl+C, and stores nothing', { retry: 0 }, async ({ serve }) => {
  const { port, path } = await serve({ motorPower: false });
  const before = port.eeprom.slice();
  const { child, attend } = start(['calibrate', path, '--json']);
  const ended = attend(port);
  await until(() => port.kit.drive !== 0);
  child.kill('SIGINT');
  const result = await ended;
  expect([result.code, idsOf(result), port.eeprom]).toEqual([130, ['cancelled'], before]);
  await until(() => port.kit.drive === 0);
});

it.concurrent('says that it takes only a port', async () => {
  const { code, stdout } = await start(['doctor', 'test/no-such-port=./driver.ts']).ended;
  expect([code, stdout]).toEqual([2, expect.stringContaining('takes only a port')]);
});
