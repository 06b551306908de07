/** How long a wait for an element rests between two looks, ms. The last rest repeats. */
const RESTS_MS = [20, 40];

/**
 * After a quarter of a second, Playwright looks for an element only twice a second, and it has no
 * setting for that. Each longer wait would then overrun by 250 ms on average. So this replaces the
 * method that holds those times, for every page of this process.
 */
export function waitEagerly(page) {
  const frames = Object.getPrototypeOf(page._connection.toImpl(page.mainFrame()));
  frames.retryWithProgressAndBackoff = function (progress, look) {
    return this.retryWithProgressAndTimeouts(progress, RESTS_MS, look);
  };
}
