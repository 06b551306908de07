import { openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchCli } from './support/cli.ts';
import { BackgroundFile, MAX_BACKLOG_BYTES } from '../src/cli/files/background-file.ts';

const { folder, write } = scratchCli();

it('ends a file whose backlog is full, says so once, and still writes the backlog', async () => {
  const [path, problems] = [join(folder, 'slow'), []];
  const file = new BackgroundFile(openSync(path, 'w'), (problem) => problems.push(problem));
  const block = new Uint8Array(MAX_BACKLOG_BYTES / 4);
  // No block can be written whole before this loop ends.
  for (let count = 0; count < 6; count++) file.write(block);
  await file.close();
  expect([problems, statSync(path).size]).toEqual([
    ['it has fallen 64 MB behind'],
    MAX_BACKLOG_BYTES,
  ]);
});

it('tells of a write that fails', async () => {
  write('read-only', '');
  const problems = [];
  const descriptor = openSync(join(folder, 'read-only'), 'r');
  const file = new BackgroundFile(descriptor, (problem) => problems.push(problem));
  file.write(new Uint8Array(1));
  await file.close();
  expect(problems).toEqual([expect.stringMatching(/EBADF|permission/)]);
});
