// Installs and builds whatever is missing or out of date. It needs no dependency itself.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { hashOf, holds, run, runNode, sourceHash, STAMP } from './shared.js';

const INSTALLED = 'node_modules/.installed-from';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Tactum needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

/** Whether a plain `npm install` or `npm ci` has already put the locked versions in place. */
function matchesLock() {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  return Object.entries(packages).every(([folder, { version, optional }]) => {
    if (folder === '' || optional) return true;
    const manifest = `${folder}/package.json`;
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  });
}

const lock = hashOf(['package-lock.json']);
if (!holds(INSTALLED, lock)) {
  if (!matchesLock()) {
    console.error('Installing dependencies…');
    // No dependency needs its install script, and the build is the next step.
    run('npm ci --include=dev --ignore-scripts --no-audit --no-fund', [], { shell: true });
  }
  writeFileSync(INSTALLED, lock);
}
if (!holds(STAMP, sourceHash())) {
  console.error('Building…');
  runNode('scripts/build.js');
}
