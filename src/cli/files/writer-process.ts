/**
 * Does the writing for a process that owns a motor, and ends with its own input. It is a process
 * because a thread that is stuck in a write would keep its owner from exiting.
 */
import { closeSync, existsSync, renameSync, writeSync } from 'node:fs';
import { fileProblem } from '../../io/node-files.ts';
import { PIPE_CLOSED_CODE, STOP_CODES } from '../terminal/signal-codes.ts';
import { isClosedPipe, watchStandardStreams, writeAll } from './write-all.ts';

/** One line of a `terminal` job's input, as JSON. */
export type TerminalText = readonly [stream: 'stdout' | 'stderr', text: string];

/** A `file` job copies its input to standard output, and then may rename that file. */
export type WriterJob =
  | readonly ['terminal']
  | readonly ['file']
  | readonly ['file', draft: string, target: string];

async function writeTerminal(): Promise<void> {
  watchStandardStreams();
  let unfinished = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    const lines = (unfinished + String(chunk)).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const [stream, text] = JSON.parse(line) as TerminalText;
      await new Promise((resolve) => process[stream].write(text, resolve));
    }
  }
}

async function writeFile(draft?: string, target?: string): Promise<void> {
  let whole = false;
  try {
    for await (const chunk of process.stdin) writeAll(1, chunk as Buffer);
    closeSync(1);
    whole = true;
  } finally {
    // A part is better than nothing, but it does not replace an older file.
    if (draft && target && (whole || !existsSync(target))) renameSync(draft, target);
  }
}

// The last words and rows come after the stop key.
for (const signal of Object.keys(STOP_CODES)) process.on(signal, () => undefined);

const [job, ...paths] = process.argv.slice(2);
if (job === 'terminal') await writeTerminal();
else {
  await writeFile(...paths).catch((thrown: unknown) => {
    writeSync(2, fileProblem(thrown));
    process.exitCode = isClosedPipe(thrown) ? PIPE_CLOSED_CODE : 1;
  });
}
