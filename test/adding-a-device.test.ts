/** The manual's driver and its mock, in a folder of their own, through the built program. */
import { expect, test } from 'vitest';
import { CHECKS } from '../src/analysis/conformance/index.ts';
import { scratchCli } from './support/cli.ts';
import { SLIDER, SLIDER_MOCK } from './support/manual-driver.ts';

const { write, tactum } = scratchCli();
write('slider-mock.ts', SLIDER_MOCK);

test("the manual's driver passes every check", () => {
  write('slider.ts', SLIDER);
  const { status, stdout } = tactum('conform slider-mock.ts --json');
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { passed: CHECKS.length, failed: 0 }]);
});

test.each([
  [
    'port.write(sent);',
    'if (sent[0] !== 0) port.write(sent);',
    'a stop cuts',
    /still gives 1.12 N/,
  ],
  ['read() {', 'hasWatchdog: true, read() {', 'watchdog', /still gives 1.12 N/],
  ['x / 0.02', 'x / 0.04', 'until it is armed', /is 0.224, but must be above 0.4/],
  ['maxStiffness: 80', 'maxStiffness: 800', 'nobody holds', /maxStiffness is too high/],
  ['maxDamping: 3', 'maxDamping: 90', 'nobody holds', /maxDamping is too high/],
])('it fails if %s becomes %s', (right, wrong, check, problem) => {
  write('slider.ts', SLIDER.replace(right, wrong));
  const { status, stdout } = tactum('conform slider-mock.ts --only', check);
  expect([status, stdout]).toEqual([1, expect.stringMatching(problem)]);
});

test.each([
  ['conform slider-mock.ts', /slider.ts, line 7: the slider's maxForce is 250, but must be/],
  ['conform slider.ts', /slider.ts: the default export must be a mock/],
  ['run wall --device slider-mock.ts', /slider-mock.ts: the default export must be a driver/],
  ['run wall --device slider.ts', /line 6: the driver needs a serial port, as in --device COM3=/],
  ['run wall --device slider.ts=COM3', /the address goes first, as in --device COM3=slider.ts/],
  [
    'run ball --device five-bar,splay=25',
    /lengths come first, as in five-bar=129\/152\/82,splay=25/,
  ],
  ['run wall --device nonsense=inverse3', /is "nonsense", but must be a WebSocket's/],
])('%s is refused with its cause', (words, message) => {
  write('slider.ts', SLIDER.replace('2.5', '250'));
  const { status, stderr } = tactum(words);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
