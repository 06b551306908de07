import { isEndless, isMotion, spanOf } from '../core/controls.ts';
import type { HandSteering, ViewContext, ViewFrame } from '../core/view.ts';
import { uprightOf } from './default-inputs.ts';

/** A drag over this share of the picture's width covers a control's whole travel. */
const FULL_DRAG = 0.8;

/**
 * Lets a finger move the controls in a view that has no drags of its own. With several, a drag moves
 * the one in whose column it starts. Returns the hand for the view: once that has moved an axis
 * itself, these drags end.
 */
export function withFallbackDrags(
  { container, controls, hand, signal }: ViewContext,
  newestFrame: () => ViewFrame | undefined,
): HandSteering {
  const movable = Object.entries(controls).flatMap(([control, spec]) => {
    return isMotion(spec) ? { control, spec } : [];
  });
  const drags = new Map<number, (typeof movable)[number] & { x: number; y: number }>();
  let viewSteers = false;
  const begin = ({ target, button, pointerId, clientX: x, clientY: y }: PointerEvent): void => {
    if (button !== 0 || (target as Element).closest('button, input, select, textarea, a')) return;
    const { left, width } = container.getBoundingClientRect();
    const dragged = movable.at(Math.floor((movable.length * (x - left)) / width));
    if (dragged) drags.set(pointerId, { ...dragged, x, y });
  };
  const move = ({ pointerId, buttons, clientX: x, clientY: y }: PointerEvent): void => {
    if (buttons === 0) drags.delete(pointerId);
    const drag = drags.get(pointerId);
    if (!drag || viewSteers) return;
    const { control, spec } = drag;
    const [right, up] = [x - drag.x, drag.y - y];
    const moves = spec.kind === 'point' ? [right, up] : [uprightOf(spec) ? up : right];
    const perPixel = spanOf(spec) / (FULL_DRAG * container.clientWidth);
    // The autopilot may have taken a knob many turns from the person's last target.
    const frame = newestFrame();
    const from = isEndless(spec) && frame?.byPerson === false ? frame.aims[control][0] : undefined;
    moves.forEach((by, axis) =>
      hand.moveTo(control, (from ?? hand.target(control, axis)) + by * perPixel, axis),
    );
    Object.assign(drag, { x, y });
  };
  container.style.touchAction = 'none';
  signal.addEventListener('abort', () => (container.style.touchAction = ''));
  container.addEventListener('pointerdown', begin, { signal });
  container.addEventListener('pointermove', move, { signal });
  return {
    target: (control, axis) => hand.target(control, axis),
    release: (control) => hand.release(control),
    startAt: (control, value, axis) => hand.startAt(control, value, axis),
    moveTo(control, value, axis) {
      viewSteers ||= movable.some((each) => each.control === control);
      hand.moveTo(control, value, axis);
    },
  };
}
