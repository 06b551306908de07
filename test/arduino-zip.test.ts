import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { MAIN, ROOT, scratchCli } from './support/cli.ts';

const { folder, tactum } = scratchCli();
const bytesOf = (name) => readFileSync(join(folder, name));

test('tactum arduino writes the library under one top folder, file for file', () => {
  expect(tactum('arduino').stdout).toContain('Wrote Tactum.zip');
  const files = unzipSync(bytesOf('Tactum.zip'));
  const names = Object.keys(files);
  expect(new Set(names.map((name) => name.split('/')[0]))).toEqual(new Set(['Tactum']));
  const needed = ['library.properties', 'src/Tactum.h', 'examples/DcMotor/DcMotor.ino'];
  expect(names).toEqual(expect.arrayContaining(needed.map((name) => `Tactum/${name}`)));
  const differing = names.filter(
    (name) => !readFileSync(join(ROOT, 'firmware', name)).equals(files[name]),
  );
  expect(differing).toEqual([]);
});

test('standard output and an exported site get the same zip, and a bad path is refused', () => {
  const piped = execFileSync(process.execPath, [MAIN, 'arduino', '--out', '-'], { stdio: 'pipe' });
  expect(tactum('export site').status).toBe(0);
  expect(Object.keys(unzipSync(piped))).toContain('Tactum/library.properties');
  expect(piped.equals(bytesOf('site/Tactum.zip'))).toBe(true);
  const { status, stderr } = tactum('arduino --out nowhere/a.zip');
  expect([status, stderr]).toEqual([2, expect.stringContaining('cannot write nowhere/a.zip')]);
});
