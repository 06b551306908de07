import { useEffect, useReducer } from 'preact/hooks';
import type { Listeners } from '../client/listeners.ts';
import type { Run } from '../client/run.ts';

const IDLE_POLL_MS = 250;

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

/** A picture asks for the host's frames. Where none is drawn, the header still needs them. */
export function useFramesWithoutPicture(run: Run): void {
  useEffect(() => {
    const timer = setInterval(() => run.send({ type: 'poll' }), IDLE_POLL_MS);
    return () => clearInterval(timer);
  }, [run]);
}
