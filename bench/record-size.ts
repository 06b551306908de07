/** The size of a minute's recording with the autopilot, from the command line and from the page. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { surveyRecording } from '../src/cli/files/open-recording.ts';
import { TICKS_PER_SECOND } from '../src/core/time.ts';
import { SCENE_NAMES } from '../src/scenes/index.ts';
import { launchChromium, startServer } from '../test/support/launch.ts';
import { report } from './report.ts';

const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const SECONDS = 60;
const TARGET_MB = 10;

const megabytes = (file: string): number => statSync(file).size / 2 ** 20;

function fromCommandLine(scene: string, file: string): number {
  const flags = ['--seconds', String(SECONDS), '--seed', '1', '--record', file, '--json'];
  execFileSync(process.execPath, [MAIN, 'run', scene, ...flags], { stdio: 'pipe' });
  return megabytes(file);
}

/** The button ends it a little early or late, so the size is scaled to a minute of ticks. */
async function fromPage(scene: string, file: string): Promise<number> {
  const server = await startServer();
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const press = (name: string | RegExp): Promise<void> =>
      page.getByRole('button', { name }).first().click();
    await page.goto(`${server.url}?scene=${scene}&seed=1`);
    for (const name of ['Play with force', 'Autopilot', /^Record$/]) await press(name);
    await page.waitForTimeout(1000 * SECONDS);
    await press('End recording');
    const [download] = await Promise.all([page.waitForEvent('download'), press('Download')]);
    await download.saveAs(file);
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
  const { ticks } = await surveyRecording(file);
  return (megabytes(file) * SECONDS * TICKS_PER_SECOND) / ticks;
}

const folder = mkdtempSync(join(tmpdir(), 'tactum-bench-'));
try {
  const file = join(folder, 'run.mcap');
  const others = SCENE_NAMES.filter((scene) => scene !== 'race').map(
    (scene) => `${scene} ${fromCommandLine(scene, file).toFixed(1)}`,
  );
  report({
    name: 'a minute of race, recorded by the command line',
    value: fromCommandLine('race', file),
    unit: 'MB',
    atMost: TARGET_MB,
    detail: others.join(', '),
  });
  report({
    name: 'a minute of race, recorded by the page',
    value: await fromPage('race', file),
    unit: 'MB',
    atMost: TARGET_MB,
  });
} finally {
  rmSync(folder, { recursive: true });
}
