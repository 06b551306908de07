import { expect, test } from 'vitest';
import { Arming } from './arming.ts';
import { Run } from './run.ts';

const REQUEST = { scene: 'wall', overrides: {}, rig: {}, seed: 1 };

/** A run whose host is played by the test. `answer` is about the newest scene, unless given an id. */
function setUp() {
  const sent = [];
  const told = [];
  const send = (message) => sent.push(message);
  const arming = new Arming(send, () => {});
  const run = new Run({ send, tell: (text) => told.push(text), changed() {} }, arming, () => {});
  const newestId = () => sent.filter(({ type }) => type === 'open').at(-1).id;
  const answer = (message) => run.receive({ id: newestId(), ...message });
  return { run, arming, told, answer, newestId };
}

const frame = (armed) => ({ type: 'frame', armed, rows: [], scene: 'running' });

test('what the host says of an earlier scene is dropped', () => {
  const { run, arming, told, answer, newestId } = setUp();
  run.open(REQUEST);
  const id = newestId();
  run.open(REQUEST);
  answer({ ...frame(true), id });
  answer({ type: 'failed', message: 'Too late.', id });
  expect([run.frame, arming.armed, told]).toEqual([undefined, false, []]);
  answer(frame(true));
  expect(arming.armed).toBe(true);
});

test('after a stop, the force counts as on until the host says that it is off', () => {
  const { run, arming, answer } = setUp();
  run.open(REQUEST);
  answer(frame(true));
  arming.stop();
  expect(arming.armed).toBe(true);
  answer(frame(false));
  expect(arming.armed).toBe(false);
});

test.each([
  ['a stop', ({ arming }) => arming.stop()],
  ['a frame with no force', ({ answer }) => answer(frame(false))],
  ['a failure to open', ({ answer }) => answer({ type: 'failed', message: 'No.' })],
  ['another scene', ({ run }) => run.open(REQUEST)],
  ['closing the scene', ({ run }) => run.close()],
  ['losing the host', ({ run }) => run.lose()],
])('the force counts as on while an edit opens, until %s', (_, end) => {
  const page = setUp();
  page.run.open({ ...REQUEST, keepArmed: true });
  expect(page.arming.armed).toBe(true);
  end(page);
  expect(page.arming.armed).toBe(false);
});
