/**
 * One finger goes from a place by `right` and `up`, px, in 50 ms. It lifts at once, which is a flick,
 * or after resting for `restS`. The events carry those times, however slow the computer is.
 */
export async function swipe(page, { x, y }, { right = 0, up = 0, restS = 0 }) {
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000 - 0.05 - restS;
  const send = (type, afterS, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: start + afterS });
  await send('touchStart', 0, { x, y });
  for (const share of [0.25, 0.5, 0.75, 1]) {
    await send('touchMove', 0.05 * share, { x: x + share * right, y: y - share * up });
  }
  await send('touchEnd', 0.05 + restS);
}
