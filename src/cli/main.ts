#!/usr/bin/env node
import { runProgram } from './program.ts';
import { exitAfter } from './terminal/way-out.ts';

// A reader such as `head` may close the pipe early, which is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

await exitAfter(runProgram(process.argv.slice(2)));
