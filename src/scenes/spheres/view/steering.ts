import { MathUtils, Vector3 } from 'three';
import type { Point } from '../../../drawing/canvas.ts';
import { followDrags, wheelPixels } from '../../../drawing/drag.ts';
import type { AxisInput, HowTo, ViewContext } from '../../../drawing/view.ts';
import type { SpheresFrame } from './frame.ts';
import type { Orbit } from './orbit.ts';

export const HOW_TO: readonly HowTo[] = [
  {
    action: 'Move',
    control: 'cursor',
    keys: ['←', '↑', '↓', '→'],
    pointer: 'drag',
    gamepad: 'left stick',
  },
  {
    action: 'Up, down',
    control: 'cursor',
    keys: ['W', 'S'],
    pointer: 'scroll; two fingers',
    gamepad: 'right stick',
  },
  { action: 'Hold a ball', keys: ['Space'], pointer: 'the Hold button', gamepad: 'A' },
  { action: 'Look round', pointer: 'drag with Shift or the right button; two fingers sideways' },
  { action: 'Look closer', pointer: 'pinch, or scroll with Ctrl' },
];

/** The page moves the hand along the world's axes at this speed, m/s. `Steering` then converts it. */
const KEY_SPEED = 1;

/** What it becomes, in box sizes a second. */
const CROSSINGS_A_SECOND = 0.4;

/** The most that keys move the hand in the longest frame, m. A larger change is a reset. */
const LONGEST_KEY_STEP = 0.2 * KEY_SPEED;

const move = { control: 'cursor', speed: KEY_SPEED, acceleration: 80 };

export const INPUTS: readonly AxisInput[] = [
  { ...move, axis: 0, keys: { less: ['ArrowLeft'], more: ['ArrowRight'] }, gamepad: { stick: 0 } },
  {
    ...move,
    axis: 1,
    keys: { less: ['KeyS', 'PageDown'], more: ['KeyW', 'PageUp'] },
    gamepad: { stick: 3, reversed: true },
  },
  { ...move, axis: 2, keys: { less: ['ArrowUp'], more: ['ArrowDown'] }, gamepad: { stick: 1 } },
  { control: 'hold', keys: { more: ['Space'] }, gamepad: { more: 0 }, speed: 1 },
];

/** rad, box sizes and e-folds for a pixel. */
const DRAG_TURN = 0.006;
const WHEEL_RISE = 0.0005;
const WHEEL_ZOOM = 0.004;

const UP = new Vector3(0, 1, 0);

/** Moves the hand as the picture faces: right is right, and up the screen is away. */
export class Steering {
  /** Whether the Hold button is on. */
  latched = false;

  private readonly target = new Vector3();
  private frame: SpheresFrame | undefined;
  private last: readonly Point[] = [];
  private looking = false;

  constructor(
    canvas: HTMLElement,
    private readonly context: ViewContext,
    private readonly orbit: Orbit,
  ) {
    const { signal } = context;
    const press = (event: PointerEvent): void => {
      this.looking = event.shiftKey || event.button !== 0;
      if (this.looking) canvas.setPointerCapture(event.pointerId);
    };
    const look = ({ buttons, movementX, movementY }: PointerEvent): void => {
      if (this.looking && buttons) orbit.turn(-DRAG_TURN * movementX, DRAG_TURN * movementY);
    };
    canvas.addEventListener('pointerdown', press, { signal });
    canvas.addEventListener('pointermove', look, { signal });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
    canvas.addEventListener('wheel', this.scroll, { signal, passive: false });
    followDrags(canvas, signal, { grab: (points) => (this.last = points), move: this.drag });
  }

  follow(frame: SpheresFrame): void {
    const restarted = frame.snapshot.time < (this.frame?.snapshot.time ?? 0);
    this.frame = frame;
    if (this.latched && (restarted || !frame.byPerson)) this.latch(false);
    if (frame.byPerson) this.nudge(new Vector3());
  }

  latch(on: boolean): void {
    this.latched = on;
    if (on) this.context.hand.moveTo('hold', 1);
    else this.context.hand.release('hold');
  }

  /** Drags are relative, so that taking hold never jerks the cursor. */
  private readonly drag = (points: readonly Point[]): void => {
    const { last, orbit } = this;
    this.last = points;
    if (this.looking) return;
    const mean = (axis: 'x' | 'y'): number =>
      points.reduce((sum, point, at) => sum + point[axis] - last[at][axis], 0) / points.length;
    const [right, down] = [mean('x') * orbit.metresAPixel, mean('y') * orbit.metresAPixel];
    if (points.length === 1) {
      this.nudge(new Vector3(right, 0, down / Math.max(0.4, Math.sin(orbit.pitch))));
      return;
    }
    const span = ([a, b]: readonly Point[]): number => Math.hypot(a.x - b.x, a.y - b.y) + 1;
    orbit.turn(-DRAG_TURN * mean('x'), 0);
    orbit.zoom(span(points) / span(last));
    this.nudge(new Vector3(0, -down, 0));
  };

  private readonly scroll = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = wheelPixels(event);
    if (event.ctrlKey) this.orbit.zoom(Math.exp(-WHEEL_ZOOM * MathUtils.clamp(pixels, -40, 40)));
    else this.nudge(new Vector3(0, -pixels * WHEEL_RISE * (this.frame?.snapshot.boxSize ?? 0), 0));
  };

  /** Adds a move, and whatever keys and sticks have done since the last one. */
  private nudge(by: Vector3): void {
    if (!this.frame) return;
    const { hand } = this.context;
    const { target } = this;
    const { boxSize, cursor } = this.frame.snapshot;
    // Taking over from the autopilot resets the page's targets, so that comes first.
    hand.moveTo('hold', hand.target('hold'));
    if (!this.latched) hand.release('hold');
    const pages = new Vector3().fromArray([0, 1, 2].map((axis) => hand.target('cursor', axis)));
    const keyed = pages.clone().sub(target);
    if (pages.y === 0 && pages.length() <= LONGEST_KEY_STEP) {
      target.set(0, 2 * cursor.radius, 0.4 * boxSize);
    } else if (keyed.length() > LONGEST_KEY_STEP) target.copy(pages);
    else by.addScaledVector(keyed, (CROSSINGS_A_SECOND * boxSize) / KEY_SPEED);
    target.add(by.applyAxisAngle(UP, this.orbit.yaw));
    // The hand stops just short of each wall's surface, which presses the cursor on it. So only a
    // restart puts it at y = 0.
    const room = boxSize / 2 - 0.1 * cursor.radius;
    target.y -= boxSize / 2;
    target.clampScalar(-room, room).y += boxSize / 2;
    target.toArray().forEach((value, axis) => hand.moveTo('cursor', value, axis));
  }
}
