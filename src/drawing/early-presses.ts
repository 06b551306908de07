/**
 * A canvas has no size or scale until it is first drawn, so a press would aim the hand at the wrong
 * place. This holds such presses back. Call what it returns after a draw, and those still down go on.
 */
export function holdEarlyPresses(container: HTMLElement, signal: AbortSignal): () => void {
  const held = new Map<number, { canvas: HTMLCanvasElement; press: PointerEvent }>();
  let isDrawn = false;
  const hold = (press: PointerEvent): void => {
    if (isDrawn || !(press.target instanceof HTMLCanvasElement)) return;
    press.stopPropagation();
    held.set(press.pointerId, { canvas: press.target, press });
  };
  const forget = ({ pointerId }: PointerEvent): void => void held.delete(pointerId);
  const first = { signal, capture: true };
  container.addEventListener('pointerdown', hold, first);
  container.ownerDocument.addEventListener('pointerup', forget, first);
  container.ownerDocument.addEventListener('pointercancel', forget, first);
  return () => {
    isDrawn = true;
    for (const { canvas, press } of held.values()) {
      canvas.dispatchEvent(new PointerEvent('pointerdown', press));
    }
    held.clear();
  };
}
