/**
 * Installs Tactum in an empty project, as a user would. That is slow, so it is done once from git
 * and once from a tarball. Other tests of the package are functions that take the project's folder.
 */
import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll } from 'vitest';
import { ROOT } from '../support/cli.ts';

export const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');

// A git hook's variables, or those of `npm test`, would point these commands back at the checkout.
export const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => {
    return !/^(git_|npm_(package|lifecycle|config_local_prefix)|node_(env|path)$)/i.test(name);
  }),
);

/** Runs a command, and returns what it printed. `words` is split at its spaces. */
export async function run(cwd, words, ...more) {
  const [program, ...args] = words.split(' ');
  try {
    return (await promisify(execFile)(program, [...args, ...more], { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** The install from git builds from nothing, so this one packs the build that is there. */
export async function fromTarball(source) {
  fs.cpSync(join(ROOT, 'dist'), join(source, 'dist'), { recursive: true });
  const manifest = JSON.parse(fs.readFileSync(join(source, 'package.json'), 'utf8'));
  fs.writeFileSync(join(source, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const printed = await run(source, 'npm pack --silent');
  return join(source, printed.trim().split('\n').at(-1));
}

export async function fromGit(source) {
  await run(source, 'git init --quiet');
  await run(source, 'git add --all');
  const settings = '-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false';
  await run(source, `git ${settings} commit --quiet --no-verify --message=test`);
  return `git+${pathToFileURL(source)}`;
}

/**
 * Installs the working tree, with all that is not yet committed, and returns the project's folder.
 * `publish` turns a copy of the tree into something that npm can install.
 */
export function useInstallation(publish) {
  const scratch = fs.mkdtempSync(join(tmpdir(), 'tactum-package-'));
  const [source, project] = [join(scratch, 'source'), join(scratch, 'project')];
  beforeAll(async () => {
    const files = await run(ROOT, 'git ls-files -z --cached --others --exclude-standard');
    for (const file of files.split('\0')) {
      if (file && fs.existsSync(join(ROOT, file))) fs.cpSync(join(ROOT, file), join(source, file));
    }
    fs.mkdirSync(project);
    fs.writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "commonjs" }');
    await run(project, 'npm install --prefer-offline --no-audit --no-fund', await publish(source));
  });
  afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));
  return project;
}

/** A copy of an example, with these packages linked from the checkout. */
export function copyOfExample(project, name, ...packages) {
  const folder = fs.mkdtempSync(join(project, `${name}-`));
  fs.cpSync(join(project, 'node_modules/tactum/examples', name), folder, { recursive: true });
  fs.mkdirSync(join(folder, 'node_modules'));
  for (const each of packages) {
    fs.symlinkSync(
      join(ROOT, 'node_modules', each),
      join(folder, 'node_modules', each),
      'junction',
    );
  }
  return folder;
}
