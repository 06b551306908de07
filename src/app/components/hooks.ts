import { useEffect, useReducer } from 'preact/hooks';
import type { Listeners } from '../client/listeners.ts';

export function useRedraw(): () => void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  return redraw;
}

/** Draws the component again with each of these changes. */
export function useChanges(changes: Listeners | undefined): void {
  const redraw = useRedraw();
  useEffect(() => {
    // Something may have changed between the first drawing and now.
    redraw();
    return changes?.add(redraw);
  }, [changes, redraw]);
}

/** Draws the component again at this interval, for numbers that change with every frame. */
export function useTicker(intervalMs: number): void {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs, redraw]);
}
