import { expect, it } from 'vitest';
import { until, useSite } from '../support/browser.ts';
import { touchscreen } from '../support/fingers.ts';
import { endTurn, inPhase, phaseOf, playFor, skipSeconds, startTurn } from '../support/kiosk.ts';
import { storedVisits, withSkippableTime } from '../support/kiosk.ts';

const site = useSite();
const SMALL = { viewport: { width: 400, height: 560 }, before: withSkippableTime };
const STACK = '?tool=kiosk&scene=stack&tool.run=1&tool.survey=true';

const button = (page, name) => page.getByRole('button', { name, exact: true });

/** `window.holds` has the sign's timers. One that is still waiting would open the operator's page. */
function watchHolds(page) {
  return page.addInitScript(() => {
    const { setTimeout: set, clearTimeout: clear } = window;
    window.holds = new Set();
    window.setTimeout = (run, ms) => {
      const id = set(run, ms);
      if (ms === 3000) window.holds.add(id);
      return id;
    };
    window.clearTimeout = (id) => (window.holds.delete(id), clear(id));
  });
}

it('shows visitors no menu when its scene does not load, and lets the operator leave', async () => {
  const { page } = await site.open(STACK, SMALL);
  await page.goto(`${site.server.url}?tool=kiosk&scene=draft.gone&tool.run=1`);
  await page.getByText('no draft named "gone"').waitFor();
  const menu = page.getByRole('navigation');
  expect(await menu.or(page.getByRole('button')).count()).toBe(0);
  await page.keyboard.press('Control+Shift+X');
  await menu.waitFor();
});

it('stays locked on Back and Forward, until the operator leaves', async () => {
  // The operator's page lies behind it twice: as a page of its own, and within this one.
  const { page } = await site.open('?tool=kiosk&scene=wall', SMALL);
  await page.goto(`${site.server.url}?tool=kiosk&scene=spring`);
  await button(page, 'Open the kiosk').click();
  await startTurn(page);
  const { search } = new URL(page.url());
  /** As the browser's own buttons do it, which no page can refuse. */
  const travel = async (steps) => {
    await page.evaluate((by) => {
      window.landed = 0;
      addEventListener('popstate', () => window.landed++);
      history.go(by);
    }, steps);
    await until(page, (to) => window.landed > 1 && location.search === to && history.state, search);
  };
  await travel(-1);
  await travel(-2);
  await page.evaluate(() => history.forward());
  await playFor(page, 200);
  expect([await phaseOf(page), await page.evaluate(() => window.frame.armed)]).toEqual([
    'turn',
    true,
  ]);

  await page.reload();
  await inPhase(page, 'attract');
  expect(await storedVisits(page)).toMatchObject([{ cutShort: 'The kiosk was closed.' }]);
  await travel(-2);
  await Promise.all([page.waitForEvent('load'), page.evaluate(() => history.go(-3))]);
  await inPhase(page, 'attract');
  expect(new URL(page.url()).search).toBe(search);

  await page.keyboard.press('Control+Shift+X');
  await button(page, 'Open the kiosk').waitFor();
  await page.reload();
  await button(page, 'Open the kiosk').waitFor();
  await page.goBack();
  await inPhase(page, 'attract');
});

it("keeps the browser's keys, buttons and zoom from visitors, and opens only for one held finger", async () => {
  const address = '?tool=kiosk&scene=spring&tool.run=1';
  const { page } = await site.open(address, {
    ...SMALL,
    hasTouch: true,
    isMobile: true,
    before: watchHolds,
  });
  const input = await page.context().newCDPSession(page);
  await page.evaluate(() => {
    window.pressed = [];
    for (const type of ['keydown', 'mouseup', 'wheel']) {
      addEventListener(type, (event) => window.pressed.push(event), true);
    }
  });
  for (const keys of ['Alt+ArrowLeft', 'Control+p', 'F1']) await page.keyboard.press(keys);
  for (const type of ['mousePressed', 'mouseReleased']) {
    await input.send('Input.dispatchMouseEvent', {
      type,
      x: 5,
      y: 300,
      button: 'back',
      clickCount: 1,
    });
  }
  const unstopped = () =>
    window.pressed.filter((event) => !event.defaultPrevented).map(({ key, type }) => key ?? type);
  expect(await page.evaluate(unstopped)).toEqual([]);
  await input.send('Input.synthesizePinchGesture', {
    x: 200,
    y: 280,
    scaleFactor: 2,
    gestureSourceType: 'touch',
  });
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);

  const { x, y } = await page.locator('.sign').boundingBox();
  const [one, other] = [10, 60].map((along, id) => ({ x: x + along, y: y + 10, id }));
  const away = { x: 20, y: 400 };
  const touch = await touchscreen(page);
  const expectHolds = (count) =>
    expect.poll(() => page.evaluate(() => window.holds.size), { timeout: 2000 }).toBe(count);
  for (const spoil of [
    () => touch('Start', one, other),
    () => touch('Start', one, { ...other, ...away }),
    () => touch('Move', { ...one, ...away }),
  ]) {
    await touch('Start', one);
    await expectHolds(1);
    await spoil();
    await expectHolds(0);
    await touch('End');
  }
  await touch('Start', one);
  await touch('Cancel');
  await expectHolds(0);
  expect(new URL(page.url()).search).toBe(address);

  await inPhase(page, 'howTo');
  await page.locator('.card :focus').waitFor();
  const start = await button(page, 'Start').boundingBox();
  await touch('Start', { ...away, y: 540, id: 0 }, { x: start.x + 30, y: start.y + 20, id: 1 });
  await touch('End');
  await inPhase(page, 'countdown');
  await page.reload();

  await inPhase(page, 'attract');
  await touch('Start', one);
  await button(page, 'Open the kiosk').waitFor();
  // Whatever has come under the finger, lifting it presses nothing.
  await page.getByRole('button', { name: /^Arm/ }).evaluate((arm) => {
    arm.style.cssText = 'position:fixed;inset:0;z-index:99';
    arm.addEventListener('click', () => (window.wasPressed = true));
    addEventListener('pointerup', () => setTimeout(() => (window.hasLifted = true), 400));
  });
  await touch('End');
  await until(page, () => window.hasLifted);
  expect(await page.evaluate(() => window.wasPressed)).toBeUndefined();

  await page.goto(`${site.server.url}${address}&tool.sign=off`);
  await page.locator('.sign').hover();
  await page.mouse.down();
  await expectHolds(0);
});

it('takes one step for each press of Enter or Space, however long it is held', async () => {
  const { page } = await site.open(STACK, SMALL);
  /** Presses a key, and holds it on until the next card has taken the focus. */
  const holdInto = async (key, phase) => {
    // Space works a button only as it comes up.
    const waitsForRelease = key === 'Space' && (await page.locator('button:focus').count()) > 0;
    await page.keyboard.down(key);
    if (!waitsForRelease) {
      await inPhase(page, phase);
      if (phase !== 'attract') await page.locator('.card :focus').waitFor();
    }
    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down(key);
    await page.keyboard.up(key);
    await inPhase(page, phase);
    if (phase !== 'attract') await page.locator('.card :focus').waitFor();
    await page.waitForTimeout(250);
    expect(await phaseOf(page), key).toBe(phase);
  };
  for (const key of ['Enter', 'Space']) {
    await inPhase(page, 'attract');
    await holdInto(key, 'howTo');
    await page.keyboard.press(key);
    await inPhase(page, 'countdown');
    await skipSeconds(page, 3);
    await inPhase(page, 'turn');
    await page.keyboard.down(key);
    await endTurn(page);
    await holdInto(key, 'name');
    expect(await page.locator('.name input').inputValue()).toBe('');
    if (key === 'Space') await button(page, 'Go on').focus();
    await holdInto(key, 'survey');
    await button(page, 'Continue').focus();
    await holdInto(key, 'board');
    await holdInto(key, 'attract');
  }
  expect((await storedVisits(page)).map(({ answers }) => answers)).toEqual([undefined, undefined]);
});

it('keeps what a visitor has typed and ticked at a timeout, a reload or a full storage', async () => {
  const { page } = await site.open(STACK, SMALL);
  const playAs = async (name) => {
    await startTurn(page);
    await endTurn(page);
    await page.locator('.name input').pressSequentially(name);
  };
  await playAs('Walker');
  await skipSeconds(page, 30);
  await page.getByRole('row', { name: 'Walker' }).waitFor();
  await skipSeconds(page, 15);

  await page.evaluate(() => {
    for (let size = 2 ** 22, at = 0; size >= 1; size /= 2) {
      try {
        for (;;) localStorage[`filler${at++}`] = 'x'.repeat(size);
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await playAs('Ticker');
  const warning = page.getByText('Scores are not being saved');
  await warning.waitFor();
  await page.keyboard.press('Enter');
  await page.getByRole('radio', { name: '4' }).check();
  await page.getByLabel('Anything else?').fill('half a th');
  await skipSeconds(page, 60);
  await inPhase(page, 'board');
  expect(await storedVisits(page)).toHaveLength(1);
  await page.evaluate(() => localStorage.removeItem('filler0'));
  await warning.waitFor({ state: 'detached' });
  await skipSeconds(page, 15);

  await playAs('Reloa');
  await page.reload();
  await page.getByRole('row', { name: 'Reloa' }).waitFor();
  expect((await storedVisits(page)).map(({ name, answers }) => [name, answers])).toEqual([
    ['Walker', undefined],
    ['Ticker', { realism: 4, comment: 'half a th' }],
    ['Reloa', undefined],
  ]);
});

it('lets no late tap answer a new card, and gives the next visitor the view as it was at first', async () => {
  const { page } = await site.open('?tool=kiosk&scene=race&tool.run=1', SMALL);
  const camera = (name) => page.locator(`.picture canvas[aria-label^="${name}"]`).waitFor();
  await startTurn(page);
  await button(page, 'Camera').click();
  await camera('The whole track');
  await page.evaluate(() => {
    new MutationObserver(() => {
      const next = document.querySelector('.card button');
      if (!next) return;
      const { x, y } = next.getBoundingClientRect();
      window.takesTaps ??= document.elementFromPoint(x + 20, y + 20) === next;
    }).observe(document.body, { childList: true, subtree: true });
  });
  await endTurn(page);
  expect(await page.evaluate(() => window.takesTaps)).toBe(false);
  await page.getByText('The turn ended before you had a score.').waitFor();
  await button(page, 'Next player').click();
  await camera('The road ahead');
  await startTurn(page);
  await camera('The road ahead');
});

it('keeps the keys of a game that has just ended out of the nickname, and lets a visitor give up', async () => {
  const { page } = await site.open(STACK, SMALL);
  await startTurn(page);
  await button(page, 'Stop Esc').click();
  await page.evaluate(() => {
    const tap = () => dispatchEvent(new KeyboardEvent('keydown', { key: 'a', code: 'KeyA' }));
    window.tapping = setInterval(tap, 100);
  });
  await button(page, 'End my turn').click();
  await inPhase(page, 'name');
  await page.waitForTimeout(1200);
  expect(await page.locator('.card :focus').count()).toBe(0);
  await page.locator('.name input:focus').waitFor();
});

it('teaches no pedals with the automatic throttle', async () => {
  const { page } = await site.open('?tool=kiosk&scene=race&autoThrottle=true&tool.run=1', SMALL);
  await inPhase(page, 'attract');
  await page.keyboard.press('Enter');
  await inPhase(page, 'howTo');
  expect(await page.locator('.how-to dt').allTextContents()).toEqual([
    'Steer',
    'Back on track',
    'Camera',
  ]);
});

it('turns the force on only once a slow picture keeps up', async () => {
  const { page } = await site.open('?tool=kiosk&scene=spring&tool.run=1', SMALL);
  await page.evaluate(() => {
    const request = window.requestAnimationFrame;
    let hasStalled = false;
    // As a view does that has to compile its shaders, it holds up the page for longer than the host allows.
    window.requestAnimationFrame = (draw) => {
      if (!hasStalled && document.querySelector('[data-phase=starting], [data-phase=turn]')) {
        hasStalled = true;
        for (const endMs = Date.now() + 1800; Date.now() < endMs;);
      }
      return request(draw);
    };
  });
  await startTurn(page);
  await playFor(page, 500);
  expect([await phaseOf(page), await storedVisits(page)]).toEqual(['turn', []]);
});
