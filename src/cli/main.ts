#!/usr/bin/env node
import { watchStandardStreams } from './files/write-all.ts';
import { runProgram } from './program.ts';
import { exitAfter } from './terminal/way-out.ts';

watchStandardStreams();
await exitAfter(runProgram(process.argv.slice(2)));
