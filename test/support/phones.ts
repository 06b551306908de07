import { audit } from './audit.ts';

/** Audits what a page shows on a phone either way round, and then gives it back its own size. */
export async function auditOnPhones(page) {
  const own = page.viewportSize();
  await page.setViewportSize({ width: 780, height: 380 });
  const sideways = await audit(page, { axe: false });
  await page.setViewportSize({ width: 360, height: 740 });
  const upright = await audit(page);
  await page.setViewportSize(own);
  return [...sideways, ...upright];
}
