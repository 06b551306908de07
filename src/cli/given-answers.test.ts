import { expect, test } from 'vitest';
import { workbench } from '../../test/support/workbench.ts';
import { calibrate } from '../devices/hapkit/setup/calibrate.ts';
import { readAnswers, withAnswers } from './given-answers.ts';

const MOVES = ['hold-negative', 'hold-positive', 'let-go'];

test('a pipe is asked only what the released command asked', async () => {
  const options = { usb: 'windows', encoder: 'none', settings: { motorMeasured: false } };
  const { board, person, asked } = await workbench(options);
  await calibrate(board, withAnswers(person, new Map(), true));
  expect(asked()).toEqual(['role', 'name', 'parts', ...MOVES]);
  expect(person.said[0]).toMatch(/latency timer/);
});

test('--answer takes the place of a question, on a terminal too', async () => {
  const { board, person, asked } = await workbench({ eeprom: 'blank' });
  const given = readAnswers(['kit=Hapkit 3', 'full_force=6,5 N', 'name=a=b']);
  await calibrate(board, withAnswers(person, given, false));
  expect(asked()).toEqual(['role', 'parts', ...MOVES]);
  expect(board.settings).toMatchObject({ name: 'a=b', radius: 0.065659, forceMeasured: true });
});

test.each([
  ['kit', 'must be written as id=text'],
  ['kti=hapkit-3', 'did you mean "kit"?'],
  ['let-go=', 'unknown question'],
])('--answer %s is refused', (assignment, words) => {
  expect(() => readAnswers([assignment])).toThrow(words);
});
