/** Calls `stop` on Esc, and whenever a person can no longer reach that key or see the page. */
export function onStopEvents(stop: () => void, signal?: AbortSignal): void {
  // On the window and in the capture phase, so that no field, dialog or game can swallow them.
  const first = { capture: true, signal };
  addEventListener('keydown', ({ key }) => key === 'Escape' && stop(), first);
  addEventListener('pagehide', stop, first);
  // In full screen, or with the pointer locked, the browser keeps Esc, and these are its only signs.
  addEventListener('fullscreenchange', () => !document.fullscreenElement && stop(), first);
  addEventListener('pointerlockchange', () => !document.pointerLockElement && stop(), first);
  addEventListener('visibilitychange', () => document.hidden && stop(), first);
}
