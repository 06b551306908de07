import { expect, test } from 'vitest';
import { workbench } from '../../../test/support/workbench.ts';
import { calibrate } from '../../devices/hapkit/setup/calibrate.ts';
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

test.each([
  ['a blank board', { eeprom: 'blank' }, undefined],
  ['a board that only vibrated', { settings: { role: 'vibration' } }, undefined],
  ['a calibrated board', {}, 'racing-2024'],
])('the kit that a person is offered for %s', async (_, options, offered) => {
  const { board, person } = await workbench(options, { role: 'handle', kit: 'racing-2024' });
  await calibrate(board, withAnswers(person, new Map(), false));
  expect(person.asked.find(({ id }) => id === 'kit').offered).toBe(offered);
});

test('a pipe takes a blank board for the racing rig, and says so', async () => {
  const { board, person } = await workbench({ eeprom: 'blank' });
  await calibrate(board, withAnswers(person, new Map(), true));
  expect(person.said).toContain('\nWhich kit is it? racing-2024');
  expect(board.settings.radius).toBeCloseTo(0.09);
});

test('an answer whose question never came up gets a warning', async () => {
  const { board, person } = await workbench({ eeprom: 'blank' });
  const guide = withAnswers(person, readAnswers(['kit=hapkit-3', 'handle-length=70']), true);
  await calibrate(board, guide);
  const text = expect.stringContaining('--answer handle-length was not used');
  expect(guide.unused()).toMatchObject([{ level: 'warning', text }]);
});

test('a bad answer is tried once, and the complaint names the unit', async () => {
  const { board, person } = await workbench({ eeprom: 'blank' });
  const guide = withAnswers(person, readAnswers(['full-force=320g']), true);
  await expect(calibrate(board, guide)).rejects.toThrow('is not a number from 0.3 to 12 N');
  expect(person.said.filter((text) => text.includes('320g'))).toHaveLength(1);
});
