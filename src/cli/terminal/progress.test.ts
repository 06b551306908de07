import { expect, onTestFinished, test, vi } from 'vitest';
import { warn } from './output.ts';
import { describeProgress, withProgress } from './progress.ts';

/** Runs a job against a made-up clock and screen. `step` says when it is how far. */
async function watch(isTTY, job) {
  const { stderr } = process;
  const before = { isTTY: stderr.isTTY, write: stderr.write };
  const stdoutWrite = process.stdout.write;
  onTestFinished(() => {
    Object.assign(stderr, before);
    process.stdout.write = stdoutWrite;
    vi.unstubAllEnvs();
  });
  let [nowMs, screen] = [0, ''];
  const views = [];
  const write = (text) => {
    const [first, ...overWiped] = text.split('\r\x1b[K');
    screen += first;
    for (const part of overWiped) screen = screen.replace(/.*$/, '') + part;
  };
  Object.assign(stderr, { isTTY, write });
  vi.stubEnv('TERM', 'xterm');
  vi.spyOn(performance, 'now').mockImplementation(() => nowMs);
  await withProgress('Running', (progress) =>
    job((seconds, share) => {
      nowMs = 1000 * seconds;
      progress(share);
      views.push(screen);
    }),
  );
  vi.restoreAllMocks();
  return [...views, screen];
}

test('it shows the time left after a second, below all other text, and then goes', async () => {
  const views = await watch(true, (step) => {
    step(0.5, 0.05);
    step(2, 0.2);
    warn('hot');
    step(5, 0.5);
    process.stderr.write('half a ');
    step(6, 0.6);
    process.stderr.write('line\n');
    step(9, 0.9);
  });
  const warning = 'tactum: warning: hot\n';
  expect(views).toEqual([
    '',
    'Running: 20%, about 8 s left',
    `${warning}Running: 50%, about 5 s left`,
    `${warning}half a `,
    `${warning}half a line\nRunning: 90%, about 1 s left`,
    `${warning}half a line\n`,
  ]);
});

test('a slow start does not spoil the time left', async () => {
  const views = await watch(true, (step) => [step(5, 0.01), step(6, 0.11)]);
  expect(views[1]).toBe('Running: 11%, about 9 s left');
});

test('it writes only to a terminal', async () => {
  expect(await watch(false, (step) => step(5, 0.5))).toEqual(['', '']);
});

test.each([
  [600, '10 min'],
  [7500, '2 h 5 min'],
])('%d s are called %s', (seconds, words) => {
  expect(describeProgress('Running', 0.5, seconds)).toBe(`Running: 50%, about ${words} left`);
});
