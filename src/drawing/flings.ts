/**
 * Chromium takes a quick swipe for a fling even where `touch-action: none` keeps it from scrolling.
 * The next tap, on any button, then only stops that fling. Cancelling the swipe's moves prevents it.
 */
export function preventFlings(container: HTMLElement, signal?: AbortSignal): void {
  const cancel = (event: TouchEvent): void => {
    if (event.cancelable && isForScene(event.target as Element)) event.preventDefault();
  };
  container.addEventListener('touchmove', cancel, { passive: false, signal });
}

/** A slider, or a part that scrolls, needs its moves whatever the elements round it say. */
function isForScene(element: Element | null): boolean {
  if (!element || element.matches('input')) return false;
  const { touchAction, overflow } = getComputedStyle(element);
  if (touchAction === 'none') return true;
  return !/auto|scroll/.test(overflow) && isForScene(element.parentElement);
}
