/** `tactum/run` in real time in Node, where the loop has a process of its own. */
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { HAPLY_BAUD } from '../../src/devices/haply/haply.ts';
import { defineScene, detents, linearAxis, number } from '../../src/index.ts';
import { startHaptics, startSimulation } from '../../src/runtime/node/index.ts';
import { ROOT, scratchCli } from '../support/cli.ts';
import { HaplyPort } from '../support/haply.ts';
import { serveOnPty } from '../support/pty.ts';

const PRELOAD = new URL('../support/preload.js', import.meta.url).href;

const { write, tactum, folder } = scratchCli();
const until = (holds) => vi.waitUntil(holds, { timeout: 30_000, interval: 5 });
const controls = { handle: linearAxis({ travel: 0.08, terms: { force: {} } }) };

async function closedLater(starting) {
  const started = await starting;
  onTestFinished(() => started.close());
  return started;
}

function everyFrame(frame) {
  const timer = setInterval(frame, 16);
  onTestFinished(() => clearInterval(timer));
  return () => clearInterval(timer);
}

test('a built-in scene follows the hand, takes changes, and records what replays exactly', async () => {
  const params = { stiffness: 100, position: 0.01 };
  const live = await closedLater(startSimulation('wall', { device: 'ideal', params }));
  expect([live.armed, live.real, live.row.handle_device_N]).toEqual([false, false, 0]);
  const [pieces, times] = [[], []];
  const end = live.record((bytes) => pieces.push(bytes));
  live.listen(({ time_s }) => times.push(Math.round(1000 * time_s)));
  live.moveHand({ handle: 0.02 });
  live.setParams({ stiffness: 200 });
  live.arm();
  await until(() => Math.abs(live.row.handle_device_N + 2) < 1e-3);
  expect(times).toEqual(times.map((_, at) => times[0] + at));
  expect(() => live.setParams({ stiffness: -1 })).toThrow('stiffness is -1');
  live.stop();
  expect(live.armed).toBe(false);
  await until(() => live.row.handle_device_N === 0);
  await end();
  write('run.mcap', Buffer.concat(pieces));
  expect(JSON.parse(tactum('replay run.mcap --json').stdout)).toMatchObject({ identical: true });
});

test("the program's own scene steps on its thread, fails to zero force, and restarts", async () => {
  const world = { steps: 0, disposed: 0, fails: false };
  const scene = defineScene({
    controls,
    params: { push: number({ default: 1, min: 0, max: 5, live: true }) },
    start: ({ params }) => ({
      step({ handle }) {
        if (world.fails) throw new Error('broken');
        world.steps++;
        handle.push({ force: params.push });
      },
      results: () => ({ world }),
      dispose: () => world.disposed++,
    }),
  });
  const live = await closedLater(startSimulation(scene, { device: 'ideal', params: { push: 2 } }));
  live.arm();
  await until(() => live.row.handle_device_N === 2);
  expect(live.results).toMatchObject({ world, clippedTicks: 0 });
  world.fails = true;
  await until(() => live.fault && live.row.handle_device_N === 0);
  expect([live.fault, live.armed]).toEqual(['The scene failed: broken', false]);
  world.fails = false;
  const { steps } = world;
  live.restart();
  await until(() => world.steps > steps);
  expect([live.fault, live.armed]).toEqual([undefined, false]);
  await live.close();
  expect(world.disposed).toBe(2);
});

test('a scene that fails to load again can still be restarted, whatever its declarations hold', async () => {
  const world = { steps: 0, fails: false };
  const fail = () => {
    if (world.fails) throw new Error('broken');
  };
  const live = await closedLater(
    startSimulation({
      controls: new Proxy(controls, {}),
      signals: { depth: { format: String } },
      load: async () => fail(),
      start: () => ({ step: () => (fail(), world.steps++) }),
    }),
  );
  world.fails = true;
  await until(() => live.fault);
  live.restart();
  await until(() => live.fault);
  await live.record(() => {})();
  Object.assign(world, { steps: 0, fails: false });
  live.restart();
  await until(() => world.steps > 0);
  expect(live.fault).toBeUndefined();
});

test('a program holds a wall at 60 Hz, hears of softening and lapses, and a mistake stops it', async () => {
  const haptics = await closedLater(startHaptics(new Proxy(controls, {})));
  let [position, stiffness] = [0, 300];
  const frame = () =>
    haptics.update(({ handle }) => {
      position = handle.position;
      handle.wall({ at: 0.01, stiffness });
      detents(handle, { pitch: 0.01, force: 0.01 });
    });
  haptics.update(({ handle }) => expect(handle.limits.maxStiffness).toBeGreaterThan(500));
  const halt = everyFrame(frame);
  haptics.moveHand({ handle: 0.02 });
  await until(() => position > 0.019);
  haptics.arm();
  await until(() => position < 0.018);
  stiffness = 1e5;
  await until(() => haptics.warnings.some((text) => /soften/.test(text)));
  halt();
  await until(() => haptics.warnings.some((text) => /faded/.test(text)));
  expect(haptics.armed).toBe(true);
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  for (const endMs = performance.now() + 600; performance.now() < endMs;) frame();
  expect(warn.mock.calls).toEqual([[expect.stringContaining('Await a timer')]]);
  warn.mockRestore();
  stiffness = NaN;
  expect(frame).toThrow('handle.wall.stiffness is NaN');
  expect([haptics.armed, haptics.fault]).toEqual([false, expect.stringContaining('NaN')]);
});

test.each([
  [{ device: 'simm' }, 'did you mean "sim"'],
  [{ device: join(folder, 'no-such-port') }, 'no-such-port'],
])('%o is refused, and no simulated device stands in', async (options, message) => {
  await expect(startHaptics(controls, options)).rejects.toThrow(message);
});

describe('on a Haply, which holds its last torque for ever', { retry: 0 }, () => {
  const built = (file) => pathToFileURL(join(ROOT, 'dist', file));
  write(
    'program.mjs',
    `import { point } from '${built('index.js')}';
    import { startHaptics } from '${built('runtime/node/index.js')}';
    const controls = { tip: point({ dimensions: 2, travel: 0.08 }) };
    const haptics = await startHaptics(controls, { device: process.argv[2] });
    const timer = setInterval(() => {
      if (!haptics.armed) haptics.arm();
      haptics.update(({ tip }) => tip.push({ force: { x: 1, y: 0 } }));
    }, 16);
    process.on('message', async (what) => {
      if (what === 'hangs') for (;;);
      if (what === 'throws') throw new Error('on purpose');
      if (what === 'is killed') process.kill(process.pid, 'SIGKILL');
      clearInterval(timer);
      await haptics.close();
      process.disconnect();
    });`,
  );

  test.each(['hangs', 'throws', 'is killed', 'closes'])(
    'a program that %s ends at zero force',
    async (what) => {
      const port = new HaplyPort();
      const pty = await serveOnPty(port, HAPLY_BAUD);
      const args = [join(folder, 'program.mjs'), `${pty.path}=haply-v3`];
      const env = { ...process.env, NODE_OPTIONS: `--import ${PRELOAD}`, SKIP_PAUSE: '1' };
      const child = spawn(process.execPath, args, {
        env,
        stdio: ['pipe', 'ignore', 'pipe', 'ipc'],
      });
      // The loop's process shares this stream, so it closes only when both have ended.
      let [ended, said] = [false, ''];
      child.stderr.on('close', () => (ended = true)).on('data', (text) => (said += text));
      onTestFinished(async () => {
        child.kill('SIGKILL');
        await until(() => ended).finally(pty.close);
      });
      await until(() => said.includes('as far as it goes'));
      child.stdin.write('\n');
      await until(() => said.includes('95 mm'));
      port.board.place(0, 0);
      child.stdin.write('\n');
      await until(() => port.torque > 0);
      child.send(what);
      await until(() => port.torque === 0);
      if (what === 'hangs') child.kill('SIGKILL');
      await until(() => ended);
      expect(port.torque).toBe(0);
    },
  );
});
