/** Reads the mouse, the fingers and the keys that turn the camera. */
import { MathUtils } from 'three';
import { followDrags, wheelPixels, type Point, type ViewContext } from '../../../view.ts';
import type { Camera } from './camera.ts';

/** rad and e-folds for a pixel. */
const DRAG_TURN = 0.008;
const WHEEL_ZOOM = 0.003;

/** The yaw and the pitch for each press of a key, in tenths of a radian. */
const TURN_KEYS = new Map([
  ['KeyA', [-1, 0]],
  ['KeyD', [1, 0]],
  ['KeyQ', [0, -1]],
  ['KeyE', [0, 1]],
]);
const ZOOM_KEYS = new Map([
  ['+', 1.1],
  ['=', 1.1],
  ['-', 1 / 1.1],
]);

export class Gestures {
  /** Where the mouse or a single finger points, until it leaves or `forget` is called. */
  pointer: Point | undefined;
  isPressed = false;

  private last: readonly Point[] = [];
  private isLooking = false;

  /** @param onPress Hears each press at once, since it may be over before the next frame. */
  constructor(
    canvas: HTMLElement,
    { container, signal, realDevice }: ViewContext,
    private readonly camera: Camera,
    onPress: () => void,
  ) {
    const listen = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (event: HTMLElementEventMap[Type]) => void,
    ): void => canvas.addEventListener(type, handle, { signal, passive: false });
    listen('pointerdown', ({ shiftKey, button, pointerId }) => {
      this.isLooking = shiftKey || button !== 0 || realDevice === true;
      canvas.setPointerCapture(pointerId);
    });
    listen('pointermove', ({ buttons, offsetX: x, offsetY: y, movementX, movementY }) => {
      if (buttons === 0) this.pointer = { x, y };
      else if (this.last.length === 0) camera.turn(-DRAG_TURN * movementX, DRAG_TURN * movementY);
    });
    listen('pointerleave', () => this.forget());
    listen('contextmenu', (event) => event.preventDefault());
    listen('wheel', (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-WHEEL_ZOOM * MathUtils.clamp(wheelPixels(event), -60, 60)));
    });
    container.addEventListener('keydown', this.pressKey, { signal });
    followDrags(canvas, signal, {
      grab: (points) => {
        // The finger that is left after a pinch must not jerk the cursor.
        this.isLooking ||= points.length > 1;
        this.move((this.last = points));
        if (this.isPressed) onPress();
      },
      move: (points) => this.move(points),
      release: () => {
        this.isPressed = false;
        this.last = [];
      },
    });
  }

  forget(): void {
    this.pointer = undefined;
  }

  private move(points: readonly Point[]): void {
    const { last, camera } = this;
    this.last = points;
    this.isPressed = !this.isLooking;
    this.pointer = this.isLooking ? undefined : points[0];
    if (!this.isLooking) return;
    const moved = (axis: 'x' | 'y'): number =>
      points.reduce((sum, point, at) => sum + point[axis] - last[at][axis], 0) / points.length;
    camera.turn(-DRAG_TURN * moved('x'), DRAG_TURN * moved('y'));
    const [now, before] = [points, last].map(([a, b = a]) => Math.hypot(a.x - b.x, a.y - b.y) + 1);
    camera.zoom(now / before);
  }

  private readonly pressKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [yaw, pitch] = TURN_KEYS.get(event.code) ?? [0, 0];
    this.camera.turn(yaw / 10, pitch / 10);
    this.camera.zoom(ZOOM_KEYS.get(event.key) ?? 1);
  };
}
