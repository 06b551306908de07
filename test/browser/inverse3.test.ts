import { expect, it, onTestFinished, vi } from 'vitest';
import { until, useSite } from '../support/browser.ts';
import { serveInverse } from '../support/inverse-service.ts';

const site = useSite();

it('the page plays on an Inverse3 once it is asked to, and finds it again', async () => {
  const { address, service, seen, hangUp, close } = await serveInverse();
  onTestFinished(close);
  service.position.z = 0.07;
  const sockets = [];
  const before = (page) => page.on('websocket', (socket) => sockets.push(socket.url()));
  const { page } = await site.open('?scene=touch', {
    before,
    viewport: { width: 1100, height: 620 },
    deviceScaleFactor: 0.25,
  });
  const state = (name) => page.locator(`.connection[data-state=${name}]`).waitFor();
  const connectTo = async (text) => {
    await page.getByLabel('The address of its service').fill(text);
    await page.getByRole('button', { name: 'Connect', exact: true }).click();
  };
  await page.getByText('Connect a Haply Inverse3').click();
  await connectTo(address.replace('ws:', 'http:'));
  await page.getByText("must be a WebSocket's").waitFor();
  expect([sockets, seen.connections]).toEqual([[], 0]);

  await connectTo(address);
  await state('ready');
  await page.locator('.device-name', { hasText: 'Haply Inverse3' }).waitFor();
  expect(sockets).toEqual([`${address}/`]);
  await page
    .getByRole('button', { name: /^(Play|Start|Arm)/ })
    .first()
    .click();
  await until(page, () => window.frame.armed);
  const sinking = setInterval(() => (service.position.z -= 0.0005), 10);
  onTestFinished(() => clearInterval(sinking));
  await vi.waitUntil(() => service.force.z > 0.3, { timeout: 20_000 });
  clearInterval(sinking);
  await page.keyboard.press('Escape');
  await vi.waitUntil(() => service.force.z === 0);

  hangUp();
  await vi.waitUntil(() => seen.connections === 2, { timeout: 20_000 });
  await state('ready');
  // Only the engine's worker may reach it. The page, and so a user's view, still may not.
  const { problems } = site.visit;
  await page.evaluate((to) => new Promise((end) => (new WebSocket(to).onerror = end)), address);
  expect([seen.connections, problems.splice(0).join()]).toEqual([
    2,
    expect.stringMatching(/Policy|Allowlist/),
  ]);
});
