// Runs every suite whose tools are here or can be installed, and names those that it leaves out.
import { spawnSync } from 'node:child_process';
import './shared.js';
import {
  ensureBoardTools,
  ensureChromium,
  ensureLibraryTools,
  ensurePython,
} from './system-tools.js';

const SUITES = [
  { name: 'unit', ready: () => true },
  {
    name: 'hardware',
    ready: () => ensureBoardTools() && ensurePython(),
    needs:
      "avr-gcc, avrdude, socat, cc and python3, from Debian's gcc-avr, avr-libc, avrdude, socat, gcc, libc6-dev and python3",
  },
  {
    name: 'arduino',
    ready: () => ensureBoardTools() && ensureLibraryTools(),
    needs:
      "Debian's gcc-avr, avr-libc, arduino-builder, arduino-core-avr, g++, clang, lld, wasi-libc and libnewlib-dev",
  },
  { name: 'package', ready: () => true },
  {
    name: 'examples',
    ready: () => ensurePython() && ensureChromium(),
    needs: 'Chromium, and python3 of version 3.8 or newer',
  },
  {
    name: 'browser',
    ready: ensureChromium,
    needs: 'Chromium; install it, or set TACTUM_CHROMIUM to a Chrome or Chromium program',
  },
];

const leftOut = SUITES.filter(({ ready }) => !ready());
const projects = SUITES.filter((suite) => !leftOut.includes(suite)).map(({ name }) => name);
const { status } = spawnSync(
  process.execPath,
  [
    'node_modules/vitest/vitest.mjs',
    'run',
    ...projects.map((name) => `--project=${name}`),
    ...process.argv.slice(2),
  ],
  { stdio: 'inherit' },
);
for (const { name, needs } of leftOut) {
  console.error(`LEFT OUT: the "${name}" suite. It needs ${needs}.`);
}
const inCi = !['', '0', 'false'].includes(process.env.CI ?? '');
process.exit(status !== 0 || (inCi && leftOut.length > 0) ? 1 : 0);
