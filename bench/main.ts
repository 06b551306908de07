/** `npm run bench -- [--soak] [NAME]` runs the benches whose name holds NAME. */
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

/** Each is a script in this folder that measures, and hands its figures to `report`. */
const BENCHES = [
  // Every scene and driver.
  'tick-garbage',
  // The stack scene.
  'stack-tick',
  'stack-memory',
  // The race scene.
  'race-tick',
  // The spheres scene.
  'spheres-rapier',
  'spheres-stirred',
  // The proxy.
  'touch-rapier',
  // Recordings.
  'record-tick',
  'record-size',
  // The bridge.
  'bridge-round-trip',
  // The page.
  'browser-loop',
  'browser-frames',
];

/** These take minutes each, so they run only with `--soak`, and then alone. */
const SOAKS = [
  // Recordings.
  'record-soak',
  // The kiosk.
  'kiosk-soak',
];

const args = process.argv.slice(2);
const listed = args.includes('--soak') ? SOAKS : BENCHES;
const [filter = ''] = args.filter((arg) => arg !== '--soak');
const chosen = listed.filter((name) => name.includes(filter));
if (chosen.length === 0) {
  console.error(`No bench is named "${filter}". Choose from: ${listed.join(', ')}`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus().at(0)?.model}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  // A process each, so that no bench inherits another's heap or compiled code.
  const script = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  const { status } = spawnSync(process.execPath, [...process.execArgv, script], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
