import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LAB_NAMES, SCENE_NAMES } from '../../src/scenes/index.ts';
import { openPage, screenshot, startServer, until, useSite } from '../support/browser.ts';
import { ROOT, scratchCli } from '../support/cli.ts';
import { dropFiles } from '../support/drop-files.ts';
import { serveFolder } from '../support/file-server.ts';
import { auditOnPhones } from '../support/phones.ts';
import { rowsIn } from '../support/pilot.ts';
import { exported, fileOf, OWN_STUDY } from '../support/study-page.ts';
import { csv, polygon } from '../support/track-files.ts';
import { pressViewButtons } from '../support/view-buttons.ts';

const site = useSite();
const { folder, tactum, write } = scratchCli();
const fixture = (name) => readFileSync(join(ROOT, 'test/fixtures', name), 'utf8');
const press = (page, name) => page.getByRole('button', { name, disabled: false }).click();
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const studyOf = (name, keys) => `version: 1\nname: ${name}\n${keys}\n`;
const trialsIn = async (page) => JSON.parse(await exported(page, 'JSON')).entries;
const idIn = (page) => new URL(page.url()).searchParams.get('tool.study');
const pilotId = (file) => JSON.parse(tactum(`study ${file} --simulate --json`).stdout).studyId;

async function load(page, name, keys) {
  await page.getByLabel('Load a study').setInputFiles(fileOf('a.yaml', studyOf(name, keys)));
  await heading(page, name);
}

async function enrol(page, code?) {
  if (code) await page.getByLabel('Code').fill(code);
  await press(page, 'New participant');
  await heading(page, 'Welcome');
}

/** The smallest screen that shows everything at once. A larger one is slower to draw. */
const SMALL = { viewport: { width: 1100, height: 620 } };

const TWO_PARTS =
  'order: fixed\nconditions: [{ name: a, seconds: 0.5 }, { name: b, seconds: 120 }]';

/** One whole trial, and then one in which the participant presses all that the view shows. */
async function playTwoParts(page, name) {
  await enrol(page);
  await press(page, 'Start');
  await heading(page, 'Part 2');
  const address = page.url();
  await press(page, 'Start');
  await page
    .locator('.session .overlay')
    .waitFor({ state: 'attached' })
    .catch(async () => expect.fail(`${name} shows: ${await page.locator('.session').innerText()}`));
  const { game } = await until(page, () => window.frame.armed && window.frame);
  const pressed = await pressViewButtons(page);
  const { ticks } = await page.evaluate(() => window.frame);
  const after = await until(
    page,
    (since) => window.frame.ticks > since + 100 && window.frame,
    ticks,
  );
  expect({ name, ...after }).toMatchObject({ name, game, armed: true, paused: false });
  expect(page.url()).toBe(address);
  expect(await page.locator('.overlay').textContent()).not.toMatch(/force|weight|torque/i);
  if (pressed.length > 0 || name === 'pointing') await screenshot(page, `study-${name}`);
  await press(page, 'Stop');
  await page.getByText('You stopped.').waitFor();
  await press(page, 'Leave');
  const trials = await trialsIn(page);
  expect(trials.map(({ flags }) => flags.filter((flag) => /stopped|dropout/.test(flag)))).toEqual([
    [],
    ['stopped'],
  ]);
  expect(trials[0].ticks).toBeGreaterThanOrEqual(500);
  return pressed;
}

test("a trial runs on every scene, whichever of its view's buttons are pressed", async () => {
  const pressed = {};
  const playEach = async (names) => {
    const { page } = await site.open('?tool=studies', SMALL);
    for (const name of names) {
      await load(page, name, `scene: ${name}\n${TWO_PARTS}`);
      pressed[name] = await playTwoParts(page, name);
    }
    await page.close();
  };
  // A lab's trial is nearly all waiting, so the labs take their turns beside the games.
  const games = SCENE_NAMES.filter((name) => !LAB_NAMES.includes(name));
  await Promise.all([games, LAB_NAMES].map(playEach));
  expect(pressed.race.length + pressed.spheres.length).toBeGreaterThan(1);
  expect(Object.values(pressed).flat().join()).not.toMatch(/Race|Goal game/);
}, 400_000);

test('an exported site runs a study on a scene of several files, with its own view', async () => {
  expect(tactum('new copy --from race').status).toBe(0);
  write('ring.csv', csv(polygon().points));
  write(
    'copy.yaml',
    studyOf('copy', `scene: copy/scene.ts\nparams: { track: ring.csv }\n${TWO_PARTS}`),
  );
  expect(tactum('export site --study copy.yaml').status).toBe(0);
  const server = await serveFolder(join(folder, 'site'));
  const { page, problems, close } = await openPage(site.browser, server.url, SMALL);
  try {
    await heading(page, 'copy');
    expect(await page.getByRole('button', { name: 'Remove the study' }).count()).toBe(0);
    expect((await playTwoParts(page, 'copy')).length).toBeGreaterThan(0);
    write('site.json', await exported(page, 'JSON'));
    expect(JSON.parse(tactum('results site.json --json').stdout).studyId).toBe(
      pilotId('copy.yaml'),
    );
    expect(problems).toEqual([]);
  } finally {
    await close();
    server.stop();
  }
}, 240_000);

test('a study that is dropped with its scene sets the rig, and is silent when blind', async () => {
  for (const [name, contents] of Object.entries(OWN_STUDY)) write(name, contents);
  const countTones = (page) =>
    page.addInitScript(() => {
      const { start } = AudioScheduledSourceNode.prototype;
      AudioScheduledSourceNode.prototype.start = function (...args) {
        window.tones = (window.tones ?? 0) + 1;
        start.apply(this, args);
      };
    });
  const { page } = await site.open('?rig.gain=0&rig.grip=none', { before: countTones });
  await dropFiles(page, { 'own.yaml': OWN_STUDY['own.yaml'] });
  await page.getByText('own.yaml, line 3: "mine.ts" is missing').waitFor();
  await dropFiles(page, OWN_STUDY);
  await heading(page, 'own');
  await page.getByText('force on, at gain 1').waitFor();
  expect(idIn(page)).toBe(pilotId('own.yaml'));
  expect(page.url()).not.toContain('grip');

  await enrol(page);
  await press(page, 'Start');
  await page.getByText('Which pulled harder?').waitFor();
  await press(page, 'Leave');
  await press(page, 'Resume');
  await page.getByText('The last trial was cut short, and will be repeated.').waitFor();
  await press(page, 'Start');
  await page.getByText('Which pulled harder?').waitFor();
  await page.waitForTimeout(300);
  await press(page, 'second');
  await heading(page, 'Ready?');
  expect(await page.evaluate(() => window.tones)).toBeUndefined();
  await press(page, 'Leave');
  const [left, answered] = await trialsIn(page);
  expect([left.flags.at(-1), answered.attempt, answered.gain]).toEqual(['stopped', 2, 1]);
  expect(answered.rt_s).toBeGreaterThan(0.3);
  const samples = rowsIn(await exported(page, 'trajectories')).filter(
    ({ attempt }) => attempt === '2',
  );
  answered.stimuli.forEach(({ force }, at) => {
    const forces = samples.flatMap((row) => (+row.interval === at + 1 ? +row.handle_device_N : []));
    expect(Math.max(...forces)).toBeCloseTo(force, 1);
  });

  await dropFiles(page, {
    ...OWN_STUDY,
    'own.yaml': `blind: off\n${OWN_STUDY['own.yaml'].replace('name: own', 'name: seen')}`,
  });
  await heading(page, 'seen');
  await enrol(page);
  await press(page, 'Start');
  await until(page, () => window.tones > 0);
});

test('tactum serve lists a study, and a track that is chosen with its file gives the same id', async () => {
  const keys =
    'scene: race\nseconds: 1\nparams: { track: maps/loop.csv }\nconditions: [{ name: a }]';
  write('loop.csv', csv(polygon().points));
  write('loop.yaml', studyOf('loop', keys.replace('maps/', '')));
  const { page } = await site.open('?tool=studies');
  const files = [
    fileOf('loop.csv', csv(polygon().points)),
    fileOf('a.yaml', studyOf('loop', keys)),
  ];
  await page.getByLabel('Load a study').setInputFiles(files);
  await heading(page, 'loop');
  const id = idIn(page);
  const server = await startServer('--study', join(folder, 'loop.yaml'));
  const served = await openPage(site.browser, server.url);
  try {
    await enrol(served.page);
    expect([idIn(served.page), served.problems]).toEqual([id, []]);
  } finally {
    await served.close();
    await server.stop();
  }
});

test('a view that is slow to start has drawn before the force is armed', async () => {
  const slowly = (page) =>
    page.addInitScript(() => {
      const { linkProgram } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.linkProgram = function (program) {
        const end = performance.now() + (window.armedAtFirstDraw === undefined ? 2000 : 0);
        while (performance.now() < end);
        window.armedAtFirstDraw ??= window.frame.armed;
        linkProgram.call(this, program);
      };
    });
  const { page } = await site.open('?tool=studies', { before: slowly });
  await load(page, 'slow', 'scene: touch\nseconds: 0.5\nconditions: [{ name: a }]');
  await enrol(page);
  await press(page, 'Start');
  await heading(page, 'Thank you');
  expect(await page.evaluate(() => window.armedAtFirstDraw)).toBe(false);
  await press(page, 'Leave');
  await page.getByText('1 finished. 1 trial;').waitFor();
});

test('softened walls are named before anyone takes part, and their trials are flagged', async () => {
  const { page } = await site.open('?tool=studies');
  const stimuli =
    'constant: { param: stiffness, reference: 1000, levels: [900, 9000], repeats: 1 }';
  await load(
    page,
    'hard',
    `scene: wall\nseconds: 0.5\nask: Which?\n${stimuli}\nconditions: [{ name: k }]`,
  );
  const warnings = page.locator('.stimulus-warnings li');
  await warnings.waitFor();
  expect(await warnings.textContent()).toMatch(
    /^In "k", with stiffness 9000: .*softened.* not 9000/,
  );
  expect(await page.evaluate(() => window.peaks.handle_device_N)).toEqual({ min: 0, max: 0 });
  await screenshot(page, 'study-warning');
  expect(await auditOnPhones(page)).toEqual([]);
  // The check has not left its last stimulus behind.
  await press(page, /^Arm/);
  const wall = await until(page, () => window.frame.armed && window.frame.motors[0].springs[1]);
  expect(wall.stiffness).toBe(1000);
  await enrol(page);
  for (const answer of ['first', 'second']) {
    await press(page, 'Start');
    await press(page, answer);
  }
  await press(page, 'Leave');
  const flagged = (await trialsIn(page)).filter(({ flags }) => flags.includes('softened'));
  expect(flagged.map(({ level }) => level)).toEqual([9000]);
});

test('imports change nothing that is here, and a study can be removed and brought back', async () => {
  const { page } = await site.open('?tool=studies');
  const bring = (text) => page.getByLabel('Import results').setInputFiles(fileOf('r.json', text));
  const original = fixture('results-v1.json');
  await bring(original);
  await page.getByText('14 new records').waitFor();
  await heading(page, 'Can you feel which way a spring pulls?');
  const [id, before] = [idIn(page), await exported(page, 'CSV')];
  await bring(original.replaceAll('"no force"', '"numb"'));
  await page.locator('li b', { hasText: 'numb' }).waitFor();
  expect(idIn(page)).not.toBe(id);
  await page.getByText('r.json is from another version of this study').waitFor();
  await page.getByText('has 2 participants. It differs in conditions, so').waitFor();
  await screenshot(page, 'study-versions');

  page.on('dialog', (dialog) => dialog.accept());
  const listed = page.locator('.study-list > button', { hasText: 'pull' });
  await press(page, 'Remove the study');
  await page.getByText('Removed pull.').waitFor();
  await expect.poll(() => listed.count(), { timeout: 20_000 }).toBe(1);
  await press(page, 'Undo');
  await page.getByText('2 finished. 8 trials').waitFor();
  await listed.filter({ hasText: id.slice(0, 6) }).click();
  await page.locator('li b', { hasText: 'no force' }).waitFor();
  expect(await exported(page, 'CSV')).toBe(before);

  await bring(original.replaceAll('"sim-', '"sim-b'));
  await page.getByText('4 participants (').waitFor();
  const codes = await page.locator('.participants td:first-child').allTextContents();
  expect(new Set(codes).size).toBe(4);

  write(
    'curve.yaml',
    studyOf(
      'curve',
      `scene: spring\nseconds: 1\nask: Which?\nconditions: [{ name: one }]
constant: { param: stiffness, reference: 50, levels: [20, 35, 50, 65, 80], repeats: 16 }`,
    ),
  );
  await bring(tactum('study curve.yaml --simulate --participants 4 --json').stdout);
  await page.getByText('Point of subjective equality of stiffness, N/m').waitFor();
  expect([
    await page.locator('.curves circle').count(),
    await page.locator('.curves polyline').count(),
  ]).toEqual([5, 5]);
  await screenshot(page, 'study-curve');
  expect(await auditOnPhones(page)).toEqual([]);

  const stairs = [1, 0.05].map(
    (start) => `{ param: stiffness, reference: 50, start: ${start}, trials: 40 }`,
  );
  const keys = `scene: spring\nseconds: 0.5\nask: Which?\nconditions: [{ name: one }]`;
  write('stairs.yaml', studyOf('stairs', `${keys}\nstaircase: [${stairs}]`));
  await bring(tactum('study stairs.yaml --simulate --participants 2 --json').stdout);
  await page.getByLabel('Whose staircases in one').selectOption('SIM-1-2');
  await page.getByText('SIM-1-2 (staircase 2): ').waitFor();
  const lines = page.locator('polyline.stairs');
  expect(await lines.evaluateAll((all) => all.map(({ points }) => points.length))).toEqual([
    40, 40,
  ]);
  await screenshot(page, 'study-staircases');
  expect(await auditOnPhones(page)).toEqual([]);
});

test('what could not be saved is saved when storage recovers, whichever study is shown', async () => {
  const { page } = await site.open('?tool=studies');
  const keys = 'scene: spring\nseconds: 0.5\nconditions: [{ name: a }]';
  await load(page, 'first', keys);
  await page.evaluate(() => {
    const { add } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.add = function (...args) {
      if (!window.hasRoom) throw new DOMException('full', 'QuotaExceededError');
      return add.apply(this, args);
    };
  });
  await enrol(page, 'P01');
  await press(page, 'Start');
  await heading(page, 'Thank you');
  await press(page, 'Leave');
  await load(page, 'second', keys);
  const warning = page.getByText('Results of first are not being saved');
  await warning.waitFor();
  await page.evaluate(() => (window.hasRoom = true));
  await warning.waitFor({ state: 'detached' });
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await press(page, /^first/);
  await page.getByText('1 finished. 1 trial;').waitFor();
});

test('a trial that a closed page left behind is put on record', async () => {
  const before = (page) =>
    page.addInitScript(
      (text) => localStorage.setItem('tactum.trials', text),
      fixture('trials-v1.json'),
    );
  const { page } = await site.open('?tool=studies&tool.study=stiffness-jnd', { before });
  await page.getByText('0 finished. 1 trial; flagged: 1 stopped').waitFor();
  const [{ entry }] = Object.values(JSON.parse(fixture('trials-v1.json')).data);
  expect(await trialsIn(page)).toEqual([entry]);
});
