/** Moves about a page with Tab alone. */

const MOST_TABS = 200;

/** Presses Tab, or Shift+Tab if that is the way, until this control has the focus. */
export async function tabTo(control) {
  const way = (target) => {
    const { activeElement } = document;
    if (target === activeElement) return undefined;
    if (!target.isConnected) return 'gone';
    const isBefore =
      activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
    return isBefore ? 'Shift+Tab' : 'Tab';
  };
  // A locator would look for its element again before each press.
  let target = await control.elementHandle();
  for (let tabs = 0; tabs < MOST_TABS; tabs++) {
    const key = await target.evaluate(way);
    if (!key) return;
    if (key === 'gone') target = await control.elementHandle();
    else await control.page().keyboard.press(key);
  }
  throw new Error(`Tab never reaches ${control}`);
}

/** The controls that Tab never gives the focus to. */
export async function missedByTab(page) {
  // A control may be enabled just after Tab has passed it, as the clip's button is by the first ticks.
  const missed = await missedInOneRound(page);
  return missed.length > 0 ? missedInOneRound(page) : missed;
}

async function missedInOneRound(page) {
  await page.evaluate(() => {
    window.focused = [];
    window.noteFocus ??= ({ target }) => window.focused.push(target);
    addEventListener('focusin', window.noteFocus);
  });
  const isRound = () => window.focused.lastIndexOf(window.focused[0]) > 0;
  for (let tabs = 0; tabs < MOST_TABS && !(await page.evaluate(isRound)); tabs += 10) {
    // As a held key repeats, which takes half as many messages.
    for (let tab = 0; tab < 10; tab++) await page.keyboard.down('Tab');
    await page.keyboard.up('Tab');
  }
  return page.evaluate(() =>
    [...document.querySelectorAll('a[href], button, input, select, textarea, summary')]
      .filter((it) => it.checkVisibility({ visibilityProperty: true }) && !it.disabled)
      .filter((it) => !it.closest('[inert]') && !window.focused.includes(it))
      .map((it) => it.outerHTML.slice(0, 100)),
  );
}
