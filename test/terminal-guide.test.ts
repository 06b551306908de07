import { PassThrough } from 'node:stream';
import { expect, it, onTestFinished } from 'vitest';
import { terminalGuide } from '../src/cli/terminal/terminal-guide.ts';
import { InputError } from '../src/core/errors.ts';
import { ROLES } from '../src/devices/hapkit/setup/roles.ts';

const ROLE = { id: 'role', text: 'Which?', choices: ROLES, offered: 'pedal' };
const NAME = { id: 'name', text: 'Name?', typed: 'Kit' };
const GO = { id: 'let-go', text: 'Let go.' };
const turn = () => new Promise((resolve) => setImmediate(resolve));

function open(isTTY = false) {
  const input = Object.assign(new PassThrough(), { isTTY });
  const shown = [];
  const stopKey = new AbortController();
  const guide = terminalGuide(input, (text) => shown.push(text), stopKey.signal);
  onTestFinished(guide.close);
  return { input, guide, stopKey, shown: () => shown.join('') };
}

it.each([
  ['3', 'wheel'],
  [' WHEEL \r', 'wheel'],
  ['\uFEFF2.', 'balance'],
  ['vib', 'vibration'],
  ['', 'pedal'],
])('reads the choice %j as %s', async (line, id) => {
  const { input, guide, shown } = open();
  input.end(`${line}\n`);
  expect(await guide.ask(ROLE)).toBe(id);
  expect(shown()).toMatch(/3\. The steering wheel[^]*Enter for 4/);
});

it('takes piped answers in turn, and names the question at which they end', async () => {
  const { input, guide } = open();
  input.write('\nanything\nZo');
  input.end('ë');
  expect([await guide.ask(NAME), await guide.ask(GO), await guide.ask(NAME)]).toEqual([
    'Kit',
    '',
    'Zoë',
  ]);
  await expect(guide.ask(GO)).rejects.toEqual(
    new InputError('the input ended with no answer to "Let go."'),
  );
});

it.each([
  ['0\n', /"0" is not a number from 1 to 5/],
  ['the\n', /"the" is not a number/],
  ['x'.repeat(2000), /at most 1000 characters/],
])('refuses a bad piped answer (%#)', async (text, words) => {
  const { input, guide } = open();
  input.write(text);
  await expect(guide.ask(ROLE)).rejects.toThrow(words);
});

it('on a terminal asks again, and ignores what was typed before the question', async () => {
  const { input, guide, shown } = open(true);
  const role = guide.ask(ROLE);
  input.write('9\n');
  await turn();
  input.write('1\n\n');
  expect([await role, shown()]).toEqual(['handle', expect.stringContaining('"9" is not')]);
  input.write('\n');
  await turn();
  const going = guide.ask(GO);
  expect(await Promise.race([going, turn().then(() => 'waiting')])).toBe('waiting');
  input.write('\n');
  expect(await going).toBe('');
});

it('gives up a question at a stop', async () => {
  const { guide, stopKey } = open();
  const going = guide.ask(GO);
  stopKey.abort(new Error('stopped'));
  await expect(going).rejects.toThrow('stopped');
});
