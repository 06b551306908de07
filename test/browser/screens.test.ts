/** Every scene and tool, on every kind of screen, with a finger, a mouse, or the keyboard alone. */
import { expect, it } from 'vitest';
import { TOOL_NAMES, TOOLS } from '../../src/app/shell/tool-list.ts';
import { labelOf } from '../../src/core/params.ts';
import { LAB_NAMES, SCENE_NAMES } from '../../src/scenes/index.ts';
import { audit, WATCH_CANVASES } from '../support/audit.ts';
import { screenshot, until, useSite, withoutTypeChecker } from '../support/browser.ts';
import { missedByTab, tabTo } from '../support/keyboard.ts';
import { swipe } from '../support/fingers.ts';

const site = useSite();

/** Set SCREENSHOTS to keep a picture of every step, and ONLY to a pattern of scenes and tools. */
const { SCREENSHOTS, ONLY = '' } = process.env;
const [scenes, tools] = [SCENE_NAMES, TOOL_NAMES].map((names) =>
  names.filter((name) => new RegExp(ONLY).test(name)),
);

/** The labs share one card and one set of panels, so one of them stands for the rest. */
const isLikeOthers = (scene) => LAB_NAMES.includes(scene) && scene !== 'wall';

const PRESSES = {
  finger: (control) => control.tap(),
  mouse: (control) => control.click(),
  keyboard: async (control) => (await tabTo(control), control.page().keyboard.press('Enter')),
};

async function visit({ width, height, by, axe = false }) {
  const { page } = await site.open('?scene=damper', {
    viewport: { width, height },
    hasTouch: by === 'finger',
    isMobile: by === 'finger',
    reducedMotion: 'reduce',
    before: (page) =>
      Promise.all([
        page.addInitScript({ content: `(${WATCH_CANVASES})()` }),
        withoutTypeChecker(page),
      ]),
  });
  const press = PRESSES[by];
  const faults = [];
  const look = async (step, options = {}) => {
    const found = await audit(page, { axe, ...options });
    faults.push(...found.map((fault) => `${step}: ${fault}`));
    if (SCREENSHOTS) await screenshot(page, `screens/${width}-${step}`);
  };
  const choose = async (menu, label) => {
    const summary = page.locator('header summary', { hasText: new RegExp(`^(Menu|${menu})$`) });
    if (await summary.count()) await press(summary);
    await press(page.locator('header nav button', { hasText: new RegExp(`^${label}`) }));
    const isShown = (label) =>
      document.querySelector('header [aria-current]')?.textContent.startsWith(label);
    await until(page, isShown, label);
    await page.getByText('Loading…').waitFor({ state: 'hidden' });
  };
  return {
    page,
    faults,
    look,
    press,
    chooseScene: (name) => choose(LAB_NAMES.includes(name) ? 'Labs' : 'Games', labelOf(name)),
    async chooseTool(name) {
      await choose('Tools', TOOLS[name].label);
      // These buttons are disabled until the tool has loaded a scene, and Tab would pass them by.
      if (['editor', 'studies'].includes(name)) {
        await page.locator('.force-switch .primary:enabled').waitFor();
      }
      if (name === 'studies') {
        await page.getByRole('button', { name: 'New participant', disabled: false }).waitFor();
      }
    },
    async play() {
      await press(page.getByRole('button', { name: 'Play without' }));
      await page.locator('[aria-pressed=false]', { hasText: 'Autopilot' }).waitFor();
    },
    async lookAtPanels(name) {
      for (const button of await page
        .locator('.button-bar [aria-expanded=false]')
        .elementHandles()) {
        await press(button);
        await look(`${name}-${(await button.textContent()).toLowerCase()}`);
      }
    },
  };
}

const LONG = { timeout: 400_000 };

it.each([
  { width: 360, height: 740, by: 'finger', axe: true },
  { width: 780, height: 380, by: 'finger' },
  { width: 820, height: 1180, by: 'finger' },
  { width: 1440, height: 900, by: 'mouse', axe: true },
])('nothing is in the way at $width by $height', LONG, async (screen) => {
  const visitor = await visit(screen);
  const { page, look } = visitor;
  await visitor.press(page.locator('header summary').first());
  await look('menu');
  await page.keyboard.press('Escape');
  for (const scene of scenes) {
    const options = isLikeOthers(scene) ? { axe: false } : {};
    await visitor.chooseScene(scene);
    await look(`${scene}-card`, options);
    await visitor.play();
    await look(scene, options);
    if (!isLikeOthers(scene)) await visitor.lookAtPanels(scene);
  }
  for (const tool of tools) {
    await visitor.chooseTool(tool);
    await look(tool);
    await visitor.lookAtPanels(tool);
  }
  expect(visitor.faults).toEqual([]);
});

it('the keyboard alone plays every scene and reaches every control', LONG, async () => {
  // The smallest screen that shows everything at once.
  const visitor = await visit({ width: 1100, height: 620, by: 'keyboard' });
  const { page, look } = visitor;
  const aim = () => page.evaluate(() => String(window.frame.aims));
  for (const scene of scenes) {
    await visitor.chooseScene(scene);
    await visitor.play();
    const before = await aim();
    await page.keyboard.down('ArrowRight');
    await expect.poll(aim, { timeout: 30_000, message: scene }).not.toBe(before);
    await page.keyboard.up('ArrowRight');
    if (isLikeOthers(scene)) continue;
    await look(scene);
    expect(await missedByTab(page), scene).toEqual([]);
  }
  for (const tool of tools) {
    await visitor.chooseTool(tool);
    await look(tool);
    expect(await missedByTab(page), tool).toEqual([]);
  }
  expect(visitor.faults).toEqual([]);
});

it('a small window takes the keyboard into a panel, and keeps it through a resize', async () => {
  const { page, faults, look, press, chooseScene, play } = await visit({
    width: 1000,
    height: 600,
    by: 'keyboard',
  });
  await chooseScene('stack');
  await play();
  await press(page.getByRole('button', { name: 'Settings' }));
  await until(page, () => document.activeElement.matches('aside'));
  await press(page.getByRole('button', { name: 'Moon' }));
  await page.waitForURL(/environment=moon/);
  await look('settings');
  await page.setViewportSize({ width: 1024, height: 650 });
  await look('resized');
  expect(await page.getByRole('button', { name: 'Moon' }).isVisible()).toBe(true);
  expect(faults).toEqual([]);
});

it("the knob's own display is legible on the smallest phone, held sideways", async () => {
  const { faults, look, chooseScene, play } = await visit({
    width: 568,
    height: 320,
    by: 'finger',
  });
  await chooseScene('knob');
  await play();
  await look('knob');
  expect(faults).toEqual([]);
});

it('on a phone, the game has most of the screen, and a swipe on the card stays there', async () => {
  const { page, chooseScene, play } = await visit({ width: 360, height: 740, by: 'finger' });
  await chooseScene('stack');
  const card = page.locator('.invitation');
  expect(await card.locator('kbd').count()).toBe(0);
  const { x, y } = await card.getByRole('heading').boundingBox();
  // The card can scroll, so the tap after a flick on it would only stop its fling.
  await swipe(page, { x, y: y + 10 }, { right: 150, restS: 0.2 });
  const ticks = await page.evaluate(() => window.frame.ticks);
  await until(page, (ticks) => window.frame.ticks > ticks + 200, ticks);
  expect(await card.isVisible()).toBe(true);
  await play();
  const { width, height } = await page.locator('.picture').boundingBox();
  expect((width * height) / (360 * 740)).toBeGreaterThan(0.85);

  // The menu hides the game, so the game waits.
  for (const paused of [true, false]) {
    await page.locator('header summary').tap();
    await until(page, (paused) => window.frame.paused === paused, paused);
  }
});
