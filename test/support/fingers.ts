/**
 * Returns a function that sends a touch's 'Start', 'Move', 'End' or 'Cancel', with a point `{ x, y }`
 * for each finger. A finger without an `id` is known by its place in the list.
 */
export async function touchscreen(page) {
  const session = await page.context().newCDPSession(page);
  return (phase, ...points) =>
    session.send('Input.dispatchTouchEvent', {
      type: `touch${phase}`,
      touchPoints: points.map((point, id) => ({ id, ...point })),
    });
}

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
