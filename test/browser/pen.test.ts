import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchChromium, openPage, screenshot, startServer, until } from '../support/browser.ts';
import { touchscreen } from '../support/fingers.ts';
import { scratchCli } from '../support/cli.ts';

const png = encode({ width: 1, height: 1, data: Uint8Array.of(255, 0, 255, 255) });
const svg =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="cyan"/></svg>';

/** Its picture is flat, and 3D while the key 3 is down. A square of 2 cm has one colour. */
const SCENE = `import { button, defineScene, linearAxis, point } from 'tactum';
export default defineScene({
  controls: {
    handle: linearAxis({ travel: 0.05, keys: ['q', 'e'] }),
    tip: point({ dimensions: 3, travel: 0.1 }),
    fire: button({ label: 'Fire!' }),
    solid: button({ key: '3' }),
  },
  signals: { shots: {} },
  assets: {
    dot: 'data:image/png;base64,${Buffer.from(png).toString('base64')}',
    square: 'data:image/svg+xml;base64,${btoa(svg)}',
    broken: 'data:image/png;base64,AAAA',
  },
  start({ signals }) {
    let was = false;
    return {
      step({ fire }) {
        if (fire.pressed && !was) signals.shots++;
        was = fire.pressed;
      },
      draw(pen, { solid }) {
        pen.background({ colour: '#000080' });
        if (solid.pressed) {
          pen.camera({ size: 0.1, yaw: 0, pitch: 0 });
          pen.sphere({ z: 0.03, radius: 0.01, colour: '#f00' });
          pen.cuboid({ z: -0.03, width: 0.06, height: 0.06, depth: 0.01, colour: '#0f0' });
          return;
        }
        const size = { width: 0.02, height: 0.02 };
        pen.view({ width: 0.2, height: 0.2 });
        pen.drag({ control: 'handle', from: { x: -0.08, y: -0.08 }, to: { x: -0.08, y: 0.08 } });
        pen.box({ ...size, x: -0.04, color: 'hsl(60 100% 50%)' });
        pen.box({ ...size, x: -0.02, colour: '#f00', opacity: 0.2 });
        pen.polygon({ points: [{ x: -0.01, y: -0.01 }, { x: 0.01, y: -0.01 }, { y: 0.01 }], colour: 'orange' });
        ['dot', 'square', 'broken'].forEach((asset, at) => pen.image({ ...size, asset, x: 0.02 * (at + 1) }));
      },
    };
  },
});
`;

const { folder, write } = scratchCli();
let browser, server, visit, page, touch;
beforeAll(async () => {
  write('pen.ts', SCENE);
  [browser, server] = await Promise.all([launchChromium(), startServer(join(folder, 'pen.ts'))]);
  const phone = { viewport: { width: 400, height: 760 }, hasTouch: true, isMobile: true };
  ({ page } = visit = await openPage(browser, server.url, phone));
  touch = await touchscreen(page);
  await page.getByRole('button', { name: 'Play without' }).tap();
  await until(page, () => window.values.shots === 0);
});
afterAll(async () => {
  await Promise.all([browser?.close(), server?.stop()]);
  expect(visit.problems).toEqual([]);
});

const fire = () => page.getByRole('button', { name: 'Fire!' });
const reads = (name, value) => {
  return until(page, ([name, value]) => Math.abs(window.values[name] - value) < 0.002, [
    name,
    value,
  ]);
};

/** The place on the page that is this many pixels from the middle of the drawing. */
async function fromMiddle(x, y) {
  const [stage, button] = [
    await page.locator('.picture').boundingBox(),
    await fire().boundingBox(),
  ];
  return { x: stage.x + stage.width / 2 + x, y: (stage.y + 100 + button.y) / 2 + y };
}

async function colourAt(x, y = 0) {
  const clip = { ...(await fromMiddle(x, y)), width: 1, height: 1 };
  return [...decode(await page.screenshot({ clip })).data.slice(0, 3)];
}

it('paints colours, opacity and images over the whole stage, and names a broken image', async () => {
  await page.getByText('The image "broken" is not a PNG').waitFor();
  await screenshot(page, 'pen-flat');
  const colours = [];
  for (const x of [-80, -40, 0, 40, 80, 120]) colours.push((await colourAt(x)).join());
  expect(colours).toEqual([
    '255,255,0',
    '51,0,102',
    '255,181,71',
    '255,0,255',
    '0,255,255',
    '0,0,128',
  ]);
  const [stage, canvas] = ['.stage', '.picture canvas'].map((part) => page.locator(part));
  expect(await canvas.boundingBox()).toEqual(await stage.boundingBox());
  expect(visit.requests.filter((url) => /space|three/.test(url))).toEqual([]);
});

it('holds a button with one finger while another drags, and counts a short tap', async () => {
  const box = await fire().boundingBox();
  expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(44);
  const thumb = { x: box.x + 20, y: box.y + 20 };
  const [low, high] = [await fromMiddle(-160, 0), await fromMiddle(-160, -80)];
  await touch('Start', low);
  await touch('Start', low, thumb);
  await touch('Move', high, thumb);
  await reads('handle_m', 0.0125);
  await reads('fire', 1);
  await touch('End');
  await reads('fire', 0);
  await fire().tap();
  await reads('shots', 2);
});

it('presses the button with its key, and with Enter once it has the focus', async () => {
  await page.keyboard.press('Space');
  await reads('shots', 3);
  await reads('fire', 0);
  await fire().focus();
  await page.keyboard.down('Enter');
  await reads('shots', 4);
  await page.keyboard.up('Enter');
  await reads('fire', 0);
  await page.locator('.picture').focus();
  await page.keyboard.down('Shift');
  await page.keyboard.down('KeyQ');
  await until(page, () => window.values.handle_m < 0);
  await page.keyboard.up('Shift');
  await page.keyboard.up('KeyQ');
});

it('hides what is behind in 3D, turns the camera, and moves the point by its ring', async () => {
  const strongest = async (x) => {
    const colour = await colourAt(x);
    return ['red', 'green', 'blue'][colour.indexOf(Math.max(...colour))];
  };
  const swipe = async (from, to) => {
    await touch('Start', await fromMiddle(...from));
    await touch('Move', await fromMiddle(...to));
    await touch('End');
  };
  await page.keyboard.down('3');
  await expect.poll(() => strongest(0), { timeout: 20_000 }).toBe('red');
  await expect.poll(() => strongest(50), { timeout: 20_000 }).toBe('green');
  await screenshot(page, 'pen-3d');
  // Half a turn puts the board in front of the ball.
  await swipe([-196, -150], [196, -150]);
  await expect.poll(() => strongest(0), { timeout: 20_000 }).toBe('green');
  await swipe([0, 0], [80, -80]);
  await until(page, () => window.values.tip_x_m < -0.02 && window.values.tip_y_m > 0.02);
});
