// Finds the programs that some test suites need, and installs them where that takes no password.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function succeeds(command, args) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, args, { stdio: ['ignore', 2, 2], env, timeout: 300_000 }).status === 0;
}

/** Tries Debian's package manager, as root or through a sudo that asks nothing. */
export function installPackages(...packages) {
  if (!findOnPath('apt-get')) return;
  const asRoot = process.getuid?.() === 0;
  if (!asRoot && !(findOnPath('sudo') && succeeds('sudo', ['-n', 'true']))) return;
  console.error(`Installing ${packages.join(', ')}…`);
  const apt = (...args) =>
    asRoot ? succeeds('apt-get', args) : succeeds('sudo', ['-n', 'apt-get', ...args]);
  apt('update', '-qq');
  apt('install', '-y', '-qq', '--no-install-recommends', '-o=Dpkg::Use-Pty=0', ...packages);
}

/** The browser that TACTUM_CHROMIUM names, or else one in a usual place. */
export function findChromium() {
  const named = process.env.TACTUM_CHROMIUM;
  if (named) return existsSync(named) ? named : undefined;
  return (
    findOnPath('chromium', 'google-chrome', 'google-chrome-stable', 'chromium-browser') ??
    [
      chromium.executablePath(),
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ].find(existsSync)
  );
}

export function ensureChromium() {
  if (process.env.TACTUM_CHROMIUM) return findChromium();
  if (!findChromium()) installPackages('chromium', 'fonts-dejavu-core');
  if (!findChromium()) {
    const playwright = 'node_modules/playwright-core/cli.js';
    succeeds(process.execPath, [playwright, 'install', '--no-shell', 'chromium']);
  }
  return findChromium();
}

/** The tools that build the firmware and a mock library, check the bootloader and make ptys. */
export function ensureBoardTools() {
  const present = () => ['avr-gcc', 'avrdude', 'socat', 'cc'].every((name) => findOnPath(name));
  if (!present()) installPackages('gcc-avr', 'avr-libc', 'avrdude', 'socat', 'gcc', 'libc6-dev');
  return present();
}

/** The tools that build the Arduino library: for boards, for this computer and as WebAssembly. */
export function ensureLibraryTools() {
  const present = () =>
    ['arduino-builder', 'c++', 'clang++', 'wasm-ld'].every((name) => findOnPath(name)) &&
    ['/usr/share/arduino/hardware', '/usr/lib/wasm32-wasi', '/usr/include/newlib'].every(
      existsSync,
    );
  if (!present()) {
    const arduino = ['arduino-builder', 'arduino-core-avr'];
    installPackages(...arduino, 'g++', 'clang', 'lld', 'wasi-libc', 'libnewlib-dev');
  }
  return present();
}

/** For the bridge's Python client. */
export function ensurePython() {
  if (!findOnPath('python3')) installPackages('python3');
  return findOnPath('python3');
}
