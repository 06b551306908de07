/** What must work however Tactum was installed. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { SLIDER, SLIDER_MOCK } from '../support/manual-driver.ts';
import { env, run, TSC } from './installation.ts';

export function testBasics(project) {
  const tactum = join(project, 'node_modules/.bin/tactum');
  const json = async (...args) => {
    return JSON.parse(await run(project, 'node_modules/.bin/tactum', ...args, '--json'));
  };

  beforeAll(() => {
    const example = join(project, 'node_modules/tactum/examples/01-wall.ts');
    fs.copyFileSync(example, join(project, 'mine.ts'));
  });

  test('tactum serves the page with its script and its style, and a scene file', async () => {
    const server = spawn(tactum, ['serve', 'mine.ts', '--port', '0'], { cwd: project, env });
    try {
      const [printed] = await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
      const address = String(printed).trim();
      expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
      const page = await fetch(address);
      expect(page.status).toBe(200);
      const html = await page.text();
      for (const [link, type] of [
        [/src="(\.\/[^"]+\.js)"/, /javascript/],
        [/href="(\.\/[^"]+\.css)"/, /css/],
      ]) {
        const { status, headers } = await fetch(new URL(link.exec(html)[1], address));
        expect([status, headers.get('content-type')]).toEqual([200, expect.stringMatching(type)]);
      }
      expect(page.url).toContain('tool=editor');
      const { code } = await (await fetch(`${address}scene-file.json`)).json();
      expect(code).toContain('handle.wall(');
    } finally {
      server.kill();
    }
  });

  test("it runs a built-in scene, and a user's TypeScript file", async () => {
    expect(await json('run', 'stack', '--seconds', '4')).toMatchObject({ blocks: 1, landings: 1 });
    expect(await json('run', 'spheres', '--seconds', '1')).toMatchObject({ escaped: 0 });
    expect(await json('run', 'mine.ts', '--seconds', '1')).toMatchObject({ ticks: 1000 });
  });

  test("it runs the conformance suite on a user's driver", async () => {
    fs.writeFileSync(join(project, 'slider.ts'), SLIDER);
    fs.writeFileSync(join(project, 'slider-mock.ts'), SLIDER_MOCK);
    const report = await json('conform', 'slider-mock.ts', '--only', 'a stop');
    expect(report).toMatchObject({ driver: 'Slider', passed: 2, failed: 0 });
  });

  test('it hands out the Arduino library', async () => {
    const { file } = await json('arduino');
    const names = Object.keys(unzipSync(fs.readFileSync(join(project, file))));
    expect(names).toContain('Tactum/src/Tactum.h');
  });

  test('its import works in Node, and has types that catch a mistake', async () => {
    const script = "import { defineScene } from 'tactum'; console.log(typeof defineScene);";
    expect(await run(project, 'node --input-type=module --eval', script)).toBe('function\n');

    const mine = fs.readFileSync(join(project, 'mine.ts'), 'utf8');
    fs.writeFileSync(
      join(project, 'wrong.ts'),
      mine.replace('params.stiffness', 'params.stifness'),
    );
    fs.writeFileSync(join(project, 'slider.ts'), SLIDER);
    const files = 'mine.ts slider.ts wrong.ts';
    const flags = `--noEmit --strict --module nodenext --lib es2022 ${files}`.split(' ');
    const failure = await run(project, 'node', TSC, ...flags).catch(({ message }) => message);
    expect(failure.match(/^.*error TS.*$/gm)).toEqual([
      expect.stringMatching(/^wrong\.ts.*'stifness' does not exist/),
    ]);
  });
}
