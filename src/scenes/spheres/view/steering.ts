import { MathUtils, Vector3 } from 'three';
import {
  followDrags,
  wheelPixels,
  type AxisInput,
  type HowTo,
  type Point,
  type ViewContext,
} from '../../../view.ts';
import type { SpheresFrame } from './frame.ts';
import type { Orbit } from './orbit.ts';
import { TwoFingers } from './two-fingers.ts';

export const HOW_TO: readonly HowTo[] = [
  {
    action: 'Move',
    control: 'cursor',
    keys: ['←', '↑', '↓', '→'],
    pointer: 'drag',
    touch: 'drag one finger',
    gamepad: 'left stick',
  },
  {
    action: 'Up, down',
    control: 'cursor',
    keys: ['W', 'S'],
    pointer: 'scroll',
    touch: 'drag two fingers up or down',
    gamepad: 'right stick',
  },
  {
    action: 'Hold a ball',
    keys: ['Space'],
    pointer: 'the Hold button',
    touch: 'tap Hold, in the sandbox',
    gamepad: 'A',
  },
  {
    action: 'Look round',
    keys: ['A', 'D', 'Q', 'E'],
    pointer: 'drag with Shift or the right button',
    touch: 'drag two fingers sideways, then any way',
  },
  { action: 'Look closer', keys: ['+', '−'], pointer: 'scroll with Ctrl', touch: 'pinch' },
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

/** For each press or repeat of a key: the turn and the tilt by its place, and the zoom by its sign. */
const KEY_TURN = 0.1;
const TURN_KEYS: Record<string, readonly [number, number] | undefined> = {
  KeyA: [-KEY_TURN, 0],
  KeyD: [KEY_TURN, 0],
  KeyQ: [0, -KEY_TURN],
  KeyE: [0, KEY_TURN],
};
const ZOOM_KEYS: Record<string, number | undefined> = { '+': 1.1, '=': 1.1, '-': 1 / 1.1 };

const UP = new Vector3(0, 1, 0);

/** On the floor, near the front wall. */
function startOf({ snapshot: { cursor, boxSize } }: SpheresFrame): Vector3 {
  return new Vector3(0, 2 * cursor.radius, 0.4 * boxSize);
}

/** Moves the hand as the picture faces: right is right, and up the screen is away. */
export class Steering {
  /** Whether the Hold button is on. */
  latched = false;

  private readonly target = new Vector3();
  private frame: SpheresFrame | undefined;
  private last: readonly Point[] = [];
  private fingers: TwoFingers | undefined;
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
    context.container.addEventListener('keydown', this.pressKey, { signal });
    followDrags(canvas, signal, { grab: this.grab, move: this.drag });
  }

  follow(frame: SpheresFrame): void {
    const { game, snapshot } = this.frame ?? frame;
    // The time alone would miss a game that has already outlasted the one before.
    const restarted = frame.game !== game || frame.snapshot.time < snapshot.time;
    this.frame = frame;
    // The hand must set off with the restart. Later, the cursor would plough through the balls.
    const start = startOf(frame).toArray();
    start.forEach((value, axis) => this.context.hand.startAt('cursor', value, axis));
    if (this.latched && (restarted || !frame.byPerson)) this.latch(false);
    this.followFingers();
    if (frame.byPerson) this.nudge(new Vector3(), restarted);
  }

  latch(on: boolean): void {
    this.latched = on;
    if (on) this.context.hand.moveTo('hold', 1);
    else this.context.hand.release('hold');
  }

  private readonly grab = (points: readonly Point[]): void => {
    this.followFingers();
    this.last = points;
    this.fingers = points.length > 1 ? new TwoFingers(points) : undefined;
  };

  /** Drags are relative, so that taking hold never jerks the cursor. */
  private readonly drag = (points: readonly Point[]): void => {
    const { last, orbit } = this;
    this.last = points;
    if (this.looking || this.fingers) return;
    const [right, down] = [points[0].x - last[0].x, points[0].y - last[0].y];
    const nearer = down / Math.max(0.4, Math.sin(orbit.pitch));
    this.nudge(new Vector3(right, 0, nearer).multiplyScalar(orbit.metresAPixel));
  };

  private followFingers(): void {
    const { orbit } = this;
    const gesture = this.fingers?.take(this.last);
    if (!gesture) return;
    const { kind, right, down, spread } = gesture;
    if (kind === 'pinch') orbit.zoom(spread);
    else if (kind === 'turn') orbit.turn(-DRAG_TURN * right, DRAG_TURN * down);
    else this.nudge(new Vector3(0, -down * orbit.metresAPixel, 0));
  }

  private readonly pressKey = ({ code, key, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
    if (ctrlKey || metaKey || altKey) return;
    this.orbit.turn(...(TURN_KEYS[code] ?? [0, 0]));
    this.orbit.zoom(ZOOM_KEYS[key] ?? 1);
  };

  private readonly scroll = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = wheelPixels(event);
    if (event.ctrlKey) this.orbit.zoom(Math.exp(-WHEEL_ZOOM * MathUtils.clamp(pixels, -40, 40)));
    else this.nudge(new Vector3(0, -pixels * WHEEL_RISE * (this.frame?.snapshot.boxSize ?? 0), 0));
  };

  /** Adds a move, and whatever keys and sticks have done since the last one. */
  private nudge(by: Vector3, fromStart = false): void {
    if (!this.frame) return;
    const { hand } = this.context;
    const { target } = this;
    const { boxSize, cursor } = this.frame.snapshot;
    // Taking over from the autopilot resets the page's targets, so that comes first.
    hand.moveTo('hold', hand.target('hold'));
    if (!this.latched) hand.release('hold');
    const pages = new Vector3().fromArray([0, 1, 2].map((axis) => hand.target('cursor', axis)));
    const keyed = pages.clone().sub(target);
    if (fromStart || (pages.y === 0 && pages.length() <= LONGEST_KEY_STEP)) {
      target.copy(startOf(this.frame));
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
