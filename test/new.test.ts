import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findOriginal } from '../src/cli/new/copy-scene.ts';
import { projectFiles } from '../src/cli/new/project-files.ts';
import { writeProject } from '../src/cli/new/write-project.ts';
import { buildScene } from '../src/runtime/node/bundle/build-scene.ts';
import { simulate } from '../src/runtime/node/index.ts';
import { findScene } from '../src/runtime/node/scene-file.ts';
import { SCENE_NAMES } from '../src/scenes/index.ts';
import { ROOT, scratchCli } from './support/cli.ts';

// Loading a user's scene redirects the console.
const { console } = globalThis;
afterAll(() => void (globalThis.console = console));

describe('copies', () => {
  const { folder, read, write } = scratchCli();
  const examples = fs
    .readdirSync(join(ROOT, 'examples'))
    .flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []);
  const sceneOf = (name) => join(folder, name, 'scene.ts');

  beforeAll(() => {
    for (const name of [...SCENE_NAMES, ...examples]) {
      writeProject(join(folder, name), projectFiles(findOriginal(name)));
    }
  });

  test.each(SCENE_NAMES)(
    '%s gives the numbers of the built-in one, and has its view',
    async (name) => {
      const options = { seconds: ['stack', 'race'].includes(name) ? 4 : 1, seed: 3 };
      const copy = await simulate(await findScene(sceneOf(name)), options);
      const builtIn = await simulate(name, options);
      expect({ ...copy.results, scene: name }).toEqual(builtIn.results);
      expect(JSON.stringify(copy.columns) === JSON.stringify(builtIn.columns)).toBe(true);
      const picture = ['pointing', 'maze'].includes(name) ? 'pen.box(' : 'from "tactum/view"';
      expect((await buildScene(sceneOf(name), 'page')).code).toContain(picture);
    },
  );

  test.each(examples)('the example %s runs', async (name) => {
    const { results } = await simulate(await findScene(sceneOf(name)), { seconds: 0.1 });
    expect(results).toMatchObject({ ticks: 100 });
  });

  test('the force that the README points at is the one that the copy runs', async () => {
    const [, file] = /forces .* made in `(.+?)`/.exec(read('stack/README.md'));
    const options = { seconds: 0.01, device: 'ideal' };
    const before = read(`stack/${file}`);
    write(`stack/${file}`, before.replace('= params.damping *', '= 2 * params.damping *'));
    const changed = await simulate(await findScene(sceneOf('stack')), options);
    write(`stack/${file}`, before);
    const usual = await simulate('stack', options);
    expect(changed.columns.damping_Nms.at(-1) / usual.columns.damping_Nms.at(-1)).toBeCloseTo(2);
  });

  test('each lists the packages that it needs, and holds none of our tests', () => {
    const spheres = JSON.parse(read('spheres/package.json'));
    expect(spheres.dependencies).toEqual({
      tactum: expect.stringMatching(/^file:/),
      three: expect.stringMatching(/\d/),
    });
    expect(Object.keys(spheres.devDependencies)).toContain('assemblyscript');
    expect(read('spheres/kernel/index.ts')).toContain('export function');
    const names = fs.readdirSync(join(folder, 'stack'), { recursive: true });
    expect(names.filter((name) => name.includes('test'))).toEqual(['scene.test.ts']);
  });

  test('all pass the type check, with the settings that they are given', () => {
    fs.symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    const settings = { extends: './stack/tsconfig.json', include: ['*/scene.ts'] };
    write('tsconfig.json', JSON.stringify(settings));
    const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--strict'];
    const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: folder, encoding: 'utf8' });
    fs.unlinkSync(join(folder, 'node_modules'));
    expect([status, stdout]).toEqual([0, '']);
  });
});

describe('tactum new', () => {
  const { folder, read, write, tactum, run } = scratchCli();
  const listing = () => fs.readdirSync(folder, { recursive: true }).sort();

  test('writes a game that runs at once, beside the files that are there', () => {
    write('notes.txt', 'mine');
    const { scene, files } = JSON.parse(tactum('new . --json').stdout);
    expect([...files, 'notes.txt'].sort()).toEqual(listing());
    expect(run(`${scene} --seconds 3`).json.score).toBeGreaterThan(0);
  });

  test.each([
    ['new used', 'used already has README.md, which would be replaced'],
    ['new used/README.md', 'README.md is a file, but must be a folder'],
    ['new used/README.md/deeper', 'part of its path is not a folder'],
    ['new fresh --from stak', 'unknown scene "stak": did you mean "stack"?'],
    ['new ', 'must have a name'],
  ])('"%s" is refused, and changes nothing', (words, message) => {
    fs.mkdirSync(join(folder, 'used'), { recursive: true });
    write('used/README.md', 'mine');
    const before = listing();
    expect(tactum(words)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
    expect([listing(), read('used/README.md')]).toEqual([before, 'mine']);
  });

  test.each(['.', 'a/new/folder'])('a write that fails halfway leaves nothing in %s', (path) => {
    const before = listing();
    // The last one cannot be made, since by then a folder has its name.
    const files = new Map(['first.ts', 'view/index.ts', 'view'].map((name) => [name, 'text']));
    expect(() => writeProject(join(folder, path), files)).toThrow('cannot write to');
    expect(listing()).toEqual(before);
  });

  test('an example is found with or without its number', () => {
    expect(findOriginal('detents').file).toBe(findOriginal('02-detents').file);
    expect(findOriginal('wall').file).not.toBe(findOriginal('01-wall').file);
  });
});
