/** The built program on a simulated Haply, which holds its last torque for ever. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, mkdtempSync, openSync, readFileSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { ReadStream } from 'node:tty';
import { describe, expect, it, onTestFinished } from 'vitest';
import { HAPLY_BAUD } from '../../src/devices/haply/haply.ts';
import { MAIN, scratchCli } from '../support/cli.ts';
import { connectPage } from '../support/engine-page.ts';
import { HaplyPort } from '../support/haply.ts';
import { until } from '../support/links.ts';
import { openPtyPair, serveOnPty } from '../support/pty.ts';

const PRELOAD = new URL('../support/preload.js', import.meta.url).href;
const EXCHANGE_BYTES = 10;

const { folder, write, tactum } = scratchCli();
const newPath = (name) => join(mkdtempSync(join(folder, 'run-')), name);

function pushingScene(name, inStep = '', atTop = '') {
  write(
    name,
    `import { defineScene, point } from 'tactum';
    import * as fs from 'node:fs';
    import { isMainThread } from 'node:worker_threads';
    ${atTop}
    export default defineScene({
      controls: { tip: point({ dimensions: 2, travel: 0.08 }) },
      start: () => ({ step({ tip }) { tip.push({ force: { x: 1, y: 0 } }); ${inStep} } }),
    });`,
  );
  return name;
}

const QUIET = pushingScene('quiet.ts');
const CHATTY = pushingScene(
  'chatty.ts',
  `console.log('o'.repeat(30_000)); console.error('e'.repeat(30_000));`,
);

async function start(args, { env = {}, terminal = undefined } = {}) {
  const port = new HaplyPort();
  const pty = await serveOnPty(port, HAPLY_BAUD);
  const words = ['--import', PRELOAD, MAIN, ...args, '--device', `${pty.path}=haply-v3`];
  const output = terminal?.descriptor ?? 'pipe';
  const stdio = ['pipe', output, output];
  const child = spawn(process.execPath, words, {
    cwd: folder,
    env: { ...process.env, ...env },
    stdio,
  });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    child.stderr?.resume();
    await exited.finally(pty.close);
  });
  let said = '';
  for (const stream of [child.stdout, child.stderr, terminal?.screen]) {
    stream?.on('data', (text) => (said += text));
  }
  const says = (text) =>
    until(() => said.includes(text)).catch(() => expect(said.slice(-2000)).toContain(text));
  return {
    port,
    child,
    says,
    said: () => said,
    /** Waits for this many more ticks, and the force must still be on. */
    async runsOn(ticks) {
      await until(() => port.torque > 0);
      const bytes = port.heard.length + ticks * EXCHANGE_BYTES;
      await until(() => port.heard.length > bytes && port.torque > 0);
    },
    async endsAtZero(code, signal = null) {
      await until(() => child.exitCode !== null || child.signalCode !== null);
      expect(await exited).toEqual([code, signal]);
      await until(() => port.torque === 0);
    },
  };
}

/** A person sets the zero, and the scene pushes. */
async function run(args, { env = {}, terminal = undefined } = {}) {
  const running = await start(['run', ...args], { env: { ...env, SKIP_PAUSE: '1' }, terminal });
  const { port, child, says } = running;
  await says('as far as it goes');
  child.stdin.write('\n');
  await says('95 mm');
  port.board.place(0, 0);
  child.stdin.write('\n');
  await running.runsOn(10);
  return running;
}

/** A named pipe that is full, and whose reader reads nothing until `resume`. */
function stalledPipe() {
  const path = newPath('pipe');
  execFileSync('mkfifo', [path]);
  const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const filler = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
  expect(() => {
    for (;;) writeSync(filler, '\n'.repeat(4096));
  }).toThrow('EAGAIN');
  closeSync(filler);
  let socket;
  onTestFinished(() => void (socket ? socket.destroy() : closeSync(reader)));
  const resume = async () => {
    socket = new Socket({ fd: reader, writable: false });
    return (await socket.toArray()).join('').trim();
  };
  return { path, resume };
}

async function openTerminal() {
  const pair = await openPtyPair();
  execFileSync('stty', ['-F', pair.host, 'ixon']);
  const [descriptor, keys] = [pair.host, pair.board].map((path) =>
    openSync(path, constants.O_RDWR | constants.O_NOCTTY),
  );
  const screen = new ReadStream(keys).on('error', () => undefined);
  onTestFinished(async () => {
    screen.destroy();
    closeSync(descriptor);
    await pair.close();
  });
  return { descriptor, screen, pause: () => writeSync(keys, '\x13') };
}

const ticksOf = (csv) => csv.match(/^[\d.]+/gm).map((time) => Math.round(1000 * time));
const upTo = (count) => Array.from({ length: count }, (_, tick) => tick);

describe('with the Windows transport', { retry: 0 }, () => {
  it.each([
    ['SIGINT', 130, 'Stopped by Ctrl+C'],
    ['SIGHUP', 129, 'Stopped by SIGHUP'],
    ['SIGQUIT', 131, 'Stopped by SIGQUIT'],
    ['SIGTSTP', 148, 'Stopped by SIGTSTP'],
    ['SIGBREAK', 149, 'Stopped by SIGBREAK'],
    ['error', 1, 'a bug'],
    ['rejection', 1, 'a bug'],
    ['tick', 1, 'a bug'],
  ])('%s ends at zero torque, says so, and keeps the files', async (way, code, why) => {
    const [csv, record] = [newPath('out.csv'), newPath('out.mcap')];
    const env = { TRANSPORT: 'win32', TROUBLE: way };
    const args = [QUIET, '--csv', csv, '--record', record];
    const { child, says, endsAtZero } = await run(args, { env });
    await says('Windows transport');
    child.kill(/^SIG(?!BREAK)/.test(way) ? way : 'SIGUSR2');
    await endsAtZero(code);
    await says(`${why}. The force is off.`);
    const ticks = ticksOf(readFileSync(csv, 'utf8'));
    expect(ticks).toEqual(upTo(Math.max(ticks.length, 5)));
    // A whole MCAP file ends with its magic bytes.
    expect(readFileSync(record, 'latin1').slice(-8)).toBe('\x89MCAP0\r\n');
    if (way !== 'tick') return;
    const replayed = JSON.parse(tactum(`replay ${record} --scene ${QUIET} --json`).stdout);
    expect(replayed).toMatchObject({ identical: true, truncated: false });
  });
});

describe('when an output stalls', { retry: 0 }, () => {
  it('runs on behind a paused terminal, and ends on Ctrl+C', async () => {
    const terminal = await openTerminal();
    const scene = pushingScene('logs.ts', `console.log('x'.repeat(1000));`);
    const { child, runsOn, endsAtZero, said } = await run([scene], { terminal });
    terminal.pause();
    await runsOn(50);
    child.kill('SIGINT');
    await endsAtZero(130);
    expect(said()).not.toContain('Stopped');
  });

  it('drops the log past its limit, and says so when the pipe flows again', async () => {
    const { child, runsOn, says, endsAtZero } = await run([CHATTY]);
    child.stderr.pause();
    await runsOn(80);
    child.stderr.resume();
    await says('characters were dropped');
    child.kill('SIGINT');
    await endsAtZero(130);
  });

  it('runs on with --csv and --record stalled, and outlasts a second Ctrl+C', async () => {
    const args = [QUIET, '--csv', stalledPipe().path, '--record', stalledPipe().path];
    const { child, runsOn, says, endsAtZero } = await run(args);
    await runsOn(20);
    child.kill('SIGINT');
    await says('Stopped by Ctrl+C');
    child.kill('SIGINT');
    await endsAtZero(130);
    await says('The CSV ends here.');
    await says('The recording ends here.');
  });

  it('runs on while --csv - is not read, and ends quietly when the pipe is closed', async () => {
    const { child, runsOn, endsAtZero, said, says } = await run([QUIET, '--csv', '-']);
    await says('time_s,');
    child.stdout.pause();
    await runsOn(150);
    child.stdout.destroy();
    await endsAtZero(0);
    expect(said()).toContain('time_s,');
    expect(said()).not.toMatch(/cannot write|Stopped|lateTicks|failed/);
  });

  it('ends the force on time, and loses no row when the reader comes back', async () => {
    const pipe = stalledPipe();
    const { port, child, endsAtZero } = await run([QUIET, '--csv', pipe.path, '--seconds', '0.15']);
    await until(() => port.torque === 0);
    expect(child.exitCode).toBeNull();
    expect(ticksOf(await pipe.resume())).toEqual(upTo(150));
    await endsAtZero(0);
  });

  it("ends on Ctrl+C while the scene's thread is stuck in a write of its own", async () => {
    const [pipe, flag] = [stalledPipe().path, newPath('go')].map((path) => JSON.stringify(path));
    const code = `if (fs.existsSync(${flag})) { console.log('stuck'); fs.writeFileSync(${pipe}, 'x'); }`;
    const { child, says, endsAtZero } = await run([pushingScene('stuck.ts', code)]);
    closeSync(openSync(JSON.parse(flag), 'w'));
    await says('stuck');
    child.kill('SIGINT');
    await endsAtZero(null, 'SIGINT');
  });

  it("keeps a scene file's timers off the motor's thread", async () => {
    const flag = newPath('go');
    const hang = `() => { while (isMainThread && fs.existsSync(${JSON.stringify(flag)})); }`;
    const timers = `const hang = ${hang}; setInterval(hang, 1);
      (function again() { hang(); if (isMainThread) setImmediate(again); })();`;
    const { child, runsOn, endsAtZero } = await run([pushingScene('timers.ts', '', timers)]);
    closeSync(openSync(flag, 'w'));
    await runsOn(20);
    child.kill('SIGTERM');
    await endsAtZero(143);
  });
});

describe('tactum serve', { retry: 0 }, () => {
  /** A page sets the zero if it must, and leans on a wall of `ball`. */
  async function push({ port, said, runsOn }) {
    const page = await connectPage(/http\S+/.exec(said())[0]);
    page.send({ type: 'dock', action: 'scan' });
    const { slots } = await page.devicesWhere(({ slots }) =>
      /unzeroed|ready/.test(slots[0]?.state),
    );
    if (slots[0].state === 'unzeroed') {
      page.send({ type: 'dock', action: 'zero', key: slots[0].key });
      for (const id of ['haply-start-pose', 'haply-middle']) {
        const { task } = await page.devicesWhere(({ task }) => task?.prompt?.id === id);
        await port.guide.ask({ id });
        page.send({ type: 'dock', action: 'answer', serial: task.prompt.serial, answer: '' });
      }
      await page.devicesWhere(({ slots }) => slots[0].state === 'ready');
    }
    port.board.place(0, 0);
    await page.open('ball');
    await page.frameWhere(({ snapshot }) => snapshot?.walled);
    port.board.place(0.043, 0);
    page.send({ type: 'arm' });
    await runsOn(5);
    return page;
  }

  it.each(['rejection', 'tick'])('outlives a bug (%s) at zero torque', async (trouble) => {
    const env = { TRANSPORT: 'win32', TROUBLE: trouble };
    const server = await start(['serve', '--port', '0'], { env });
    await server.says('Open that address');
    const page = await push(server);
    server.child.kill('SIGUSR2');
    await until(
      () =>
        page.socket.readyState === page.socket.CLOSED ||
        page.received.some(({ type, fault }) => type === 'failed' || fault?.includes('a bug')),
    );
    await until(() => server.port.torque === 0);

    await push(server);
    server.child.kill('SIGINT');
    await server.endsAtZero(0);
  });
});
