/** Looks at a page as a visitor would, and lists what is in their way. */
import axe from 'axe-core';

/** Returns a sentence for each fault. `axe: false` leaves out axe-core, which takes the longest. */
export async function audit(page, { axe: withAxe = true } = {}) {
  await page.evaluate(`(${WATCH_CANVASES})()`);
  await page.evaluate(`(${SETTLE})()`);
  const faults = await page.evaluate(`(${FIND_FAULTS})()`);
  return [...new Set([...faults, ...(withAxe ? await seriousFaults(page) : [])])];
}

const isSerious = ({ impact }) => impact === 'serious' || impact === 'critical';

/** A rule's faults have its own impact, so the milder rules need not run. */
const AXE_OPTIONS = {
  rules: Object.fromEntries(
    axe._audit.rules
      .filter((rule) => rule.impact && !isSerious(rule))
      .map(({ id }) => [id, { enabled: false }]),
  ),
  resultTypes: ['violations'],
  iframes: false,
  preload: false,
  selectors: false,
};

async function seriousFaults(page) {
  if (!(await page.evaluate('!!window.axe'))) await page.evaluate(`${axe.source};0`);
  const violations = await page.evaluate(
    `axe.run(${JSON.stringify(AXE_OPTIONS)}).then(({ violations }) => violations)`,
  );
  return violations
    .filter(isSerious)
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `axe ${id}: ${html.slice(0, 120)}`));
}

// What follows runs in the page. It is text, so that no compiler adds helpers that the page lacks.

/** Notes the text on a canvas that is too small, and a chart's that runs off its edge. */
export const WATCH_CANVASES = `() => {
  if (window.canvasFaults) return;
  window.canvasFaults = new Map();
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
    const { canvas } = this;
    if (canvas.clientWidth > 0 && String(text).trim()) {
      const { a, b, e } = this.getTransform();
      const scale = Math.hypot(a, b) * (canvas.clientWidth / canvas.width);
      const size = scale * parseFloat(/[\\d.]+px/.exec(this.font)[0]);
      if (size < 10.9) canvasFaults.set(\`"\${text}" is drawn at \${size.toFixed(1)} px\`, canvas);
      const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = this.measureText(text);
      const isCut = e + a * (x - left) < -1 || e + a * (x + right) > canvas.width + 1;
      if (isCut && canvas.closest('.uplot')) canvasFaults.set(\`"\${text}" is cut off in a plot\`, canvas);
    }
    return fillText.call(this, text, x, y, ...rest);
  };
}`;

/** Waits until the layout has followed the window, and every canvas has been drawn in it. */
const SETTLE = `async () => {
  const frame = () => new Promise((resolve) => (requestAnimationFrame(resolve), window.hurryFrame?.()));
  await document.fonts.ready;
  await frame();
  const ending = document.getAnimations().filter((it) => it.effect.getTiming().iterations < Infinity);
  await Promise.allSettled(ending.map((it) => it.finished));
  await frame();
  await frame();
}`;

const FIND_FAULTS = `() => {
  const CONTROLS = 'a[href], button, input, select, textarea, summary, [role=button], [role=slider]';
  const faults = [...canvasFaults].flatMap(([fault, canvas]) => (canvas.isConnected ? [fault] : []));
  canvasFaults.clear();
  const nameOf = (it) =>
    \`"\${(it.getAttribute('aria-label') ?? it.textContent).trim().slice(0, 40) || it.tagName + '.' + it.className}"\`;
  const ancestors = (it) => (it ? [it, ...ancestors(it.parentElement)] : []);
  const isShown = (it) => {
    const { width, height } = it.getBoundingClientRect();
    const isForReaders = ancestors(it).some((each) => getComputedStyle(each).clipPath === 'inset(50%)');
    return it.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && width > 1 && height > 1 && !isForReaders;
  };
  const scrolls = (overflow) => overflow === 'auto' || overflow === 'scroll';

  // What lies under a dialog or an open menu is meant to be covered, but Stop never is.
  const top = document.querySelector('dialog[open], [role=dialog], details.menu[open]') ?? document.body;
  const stops = top.querySelector('button.stop') ? [] : document.querySelectorAll('button.stop');
  const controls = [...top.querySelectorAll(CONTROLS), ...stops].filter((it) => isShown(it) && !it.closest('[inert]'));

  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth + 1) faults.push('the page scrolls sideways');

  /** Scrolls only what a user can scroll, and returns the function that scrolls back. */
  const reveal = (control) => {
    const scrollers = control.matches('.stop') ? [] : ancestors(control.parentElement);
    const before = scrollers.map((it) => [it.scrollLeft, it.scrollTop]);
    for (const scroller of scrollers) {
      const { overflowX, overflowY } = getComputedStyle(scroller);
      const isPage = scroller === page;
      const own = control.getBoundingClientRect();
      const box = isPage ? new DOMRect(0, 0, innerWidth, innerHeight) : scroller.getBoundingClientRect();
      if (isPage || scrolls(overflowY)) scroller.scrollTop += (own.top + own.bottom - box.top - box.bottom) / 2;
      if (scrolls(overflowX)) scroller.scrollLeft += (own.left + own.right - box.left - box.right) / 2;
    }
    return () => scrollers.forEach((it, at) => it.scrollTo(...before[at]));
  };
  for (const control of controls) {
    const back = reveal(control);
    const { left, top, width, height } = control.getClientRects()[0];
    const isTall = control.matches('textarea');
    const points = [[0.5, 0.5], [0.06, 0.5], [0.94, 0.5], ...(isTall ? [] : [[0.5, 0.1], [0.5, 0.9]])];
    for (const [across, down] of points) {
      const hit = document.elementFromPoint(left + across * width, top + down * height);
      if (hit && control.contains(hit)) continue;
      faults.push(\`\${nameOf(control)} is \${hit ? 'cut off or covered by ' + nameOf(hit) : 'off the screen'}\`);
      break;
    }
    if (control.matches('button, summary') && control.scrollWidth > control.clientWidth + 1) {
      faults.push(\`the text of \${nameOf(control)} does not fit\`);
    }
    back();
  }

  /** The part of a rectangle that its ancestors let be seen, and whether one hides some for good. */
  const clip = (element, { left, right, top, bottom }) => {
    let isCut = false;
    let canScroll = false;
    for (const each of ancestors(element)) {
      const { overflowX, position } = getComputedStyle(each);
      if (overflowX !== 'visible' && each.clientWidth > 0) {
        const box = each.getBoundingClientRect();
        canScroll ||= scrolls(overflowX);
        const slack = (bottom - top) / 4;
        isCut ||= !canScroll && (left < box.left - 1 || right > box.right + 1 || top < box.top - slack || bottom > box.bottom + slack);
        [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
        [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
      }
      if (position === 'fixed' || each.matches('.slid-in')) break;
    }
    return { left, right, top, bottom, isCut };
  };
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.bottom - a.top, b.bottom - b.top, 18) / 3 + 1;

  const placed = controls.map((element) => ({ element, box: clip(element.parentElement, element.getClientRects()[0]) }));
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const element = text.parentElement;
    if (!text.data.trim() || !isShown(element) || element.closest('option, textarea')) continue;
    const scale = element.getScreenCTM ? Math.hypot(element.getScreenCTM().a, element.getScreenCTM().b) : 1;
    const size = scale * parseFloat(getComputedStyle(element).fontSize);
    if (size < 10.9) faults.push(\`\${nameOf(element)} is \${size.toFixed(1)} px\`);
    // A code editor lays its own parts over each other, and scrolls them.
    if (element.closest('.cm-editor')) continue;
    const range = new Range();
    range.selectNodeContents(text);
    for (const line of range.getClientRects()) {
      const box = clip(element, line);
      if (box.isCut) faults.push(\`the text \${nameOf(element)} is cut off\`);
      const under = placed.find((it) => !it.element.contains(element) && overlap(box, it.box));
      if (under) faults.push(\`\${nameOf(element)} prints across \${nameOf(under.element)}\`);
      placed.push({ element, box });
    }
  }
  return faults;
}`;
