import { expect, it } from 'vitest';
import { LogQueue, MAX_LOG_BACKLOG } from './log-queue.ts';

it('keeps a bounded backlog, with room for a message, and counts what it dropped', () => {
  const sends = [];
  const log = new LogQueue((text, done) => sends.push({ text, done }));
  const half = 'x'.repeat(MAX_LOG_BACKLOG / 2);
  for (const text of ['first\n', half, half, half, 'late']) log.add(text);
  log.add('fault\n', 2 * MAX_LOG_BACKLOG);
  expect(sends.map(({ text }) => text)).toEqual(['first\n']);
  sends[0].done();
  expect(sends[1].text.slice(MAX_LOG_BACKLOG)).toMatch(/^fault\n.* 500004 characters were dropped/);
  sends[1].done();
  expect(sends).toHaveLength(2);
});
