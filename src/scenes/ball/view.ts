/** The box from above, with the ball, the handle, the hand that pulls it, and the force on it. */
import {
  COLOURS,
  COVERED_TOP,
  drawArrow,
  drawDisc,
  drawLabel,
  drawLabelsWithin,
  drawLine,
  followDrags,
  formatFixed,
  Surface,
  type Point,
  type View,
  type ViewContext,
  type ViewFrame,
  type ViewModule,
  type ViewStatus,
} from '../../view.ts';
import type { BallParams } from './declarations.ts';
import { HANDLE_RADIUS, type Snapshot } from './table.ts';

type Frame = ViewFrame<Snapshot, BallParams>;

/** How much of the plane is shown, from end to end, m. */
const SHOWN = 0.1;
const WALL_THICKNESS = 0.005;
const GRID = 0.01;
/** The length of a force's arrow, m/N. */
const ARROW = 0.016;
const OUTSIDE = 'Move the handle into the box, and the walls come on.';

const TRAIL_FRAMES = 30;
const [FORCE_COLOUR, , BALL_COLOUR] = COLOURS.series;

class BallView implements View<Snapshot, BallParams> {
  private readonly surface: Surface;
  private readonly trail: Point[] = [];

  constructor({ container, hand, signal }: ViewContext) {
    const surface = (this.surface = new Surface(
      container,
      'A square box from above, with a ball and your handle in it.',
    ));
    const move = ([{ x, y }]: readonly Point[]): void => {
      hand.moveTo('handle', (x - this.centre.x) / this.scale, 0);
      hand.moveTo('handle', (this.centre.y - y) / this.scale, 1);
    };
    followDrags(surface.canvas, signal, { grab: move, move });
  }

  /** Pixels for a metre. */
  private get scale(): number {
    return Math.max(1, Math.min(this.surface.width, this.surface.height - COVERED_TOP)) / SHOWN;
  }

  private get centre(): Point {
    return { x: this.surface.width / 2, y: (this.surface.height + COVERED_TOP) / 2 };
  }

  draw(frame: Frame): ViewStatus {
    const { snapshot, values } = frame;
    const pen = this.surface.begin(frame.detail);
    const handle = { x: values.handle_x_m, y: values.handle_y_m };
    const force = { x: values.handle_device_x_N, y: values.handle_device_y_N };
    this.drawBox(pen, snapshot);
    this.drawBall(pen, frame);
    this.drawHandle(pen, handle, frame.aims.handle);
    if (frame.hideForces) return { note: snapshot.walled ? undefined : OUTSIDE };
    const tip = { x: handle.x + ARROW * force.x, y: handle.y + ARROW * force.y };
    drawArrow(pen, this.place(handle), this.place(tip), FORCE_COLOUR, 6);

    const size = Math.hypot(force.x, force.y);
    return {
      readouts: [
        { label: 'Force', value: `${formatFixed(size, 2)} N` },
        { label: 'Stiffness', value: `${formatFixed(snapshot.stiffness, 0)} N/m` },
      ],
      note: snapshot.walled ? shortfall(frame, size) : OUTSIDE,
    };
  }

  private place({ x, y }: Point): Point {
    const { centre, scale } = this;
    return { x: centre.x + x * scale, y: centre.y - y * scale };
  }

  private drawBox(pen: CanvasRenderingContext2D, { half, walled }: Snapshot): void {
    const square = (reach: number, rounding: number, colour: string): void => {
      const { x, y } = this.place({ x: -reach, y: reach });
      pen.fillStyle = colour;
      pen.beginPath();
      pen.roundRect(x, y, 2 * reach * this.scale, 2 * reach * this.scale, rounding);
      pen.fill();
    };
    pen.fillStyle = COLOURS.ground;
    pen.fillRect(0, 0, this.surface.width, this.surface.height);
    square(half + WALL_THICKNESS, 14, walled ? '#465779' : '#222c41');
    square(half, 2, '#172136');
    const lines = Math.ceil(half / GRID - 1e-9) - 1;
    for (let line = -lines; line <= lines; line++) {
      const at = line * GRID;
      drawLine(pen, this.place({ x: at, y: -half }), this.place({ x: at, y: half }), COLOURS.grid);
      drawLine(pen, this.place({ x: -half, y: at }), this.place({ x: half, y: at }), COLOURS.grid);
    }
    const below = this.place({ x: 0, y: -half - WALL_THICKNESS / 2 });
    drawLabel(pen, `${formatFixed(2000 * half, 0)} mm`, below, { size: 12 });
  }

  private drawBall(pen: CanvasRenderingContext2D, { snapshot, params, paused }: Frame): void {
    const { trail } = this;
    if (!paused && trail.push(snapshot.ball) > TRAIL_FRAMES) trail.shift();
    for (let age = 1; age < trail.length; age++) {
      pen.globalAlpha = (0.5 * age) / trail.length;
      drawLine(pen, this.place(trail[age - 1]), this.place(trail[age]), BALL_COLOUR, 3);
    }
    pen.globalAlpha = 1;
    const centre = this.place(snapshot.ball);
    const radius = params.radius * this.scale;
    const { x, y } = centre;
    const shine = pen.createRadialGradient(x - radius / 3, y - radius / 3, 0, x, y, radius);
    shine.addColorStop(0, 'rgba(255, 255, 255, 0.6)');
    shine.addColorStop(0.5, 'rgba(255, 255, 255, 0)');
    shine.addColorStop(1, 'rgba(10, 40, 90, 0.5)');
    drawDisc(pen, { x: x + radius / 10, y: y + radius / 7 }, radius, 'rgba(0, 0, 0, 0.3)');
    drawDisc(pen, centre, radius, BALL_COLOUR);
    pen.fillStyle = shine;
    pen.fill();
  }

  private drawHandle(
    pen: CanvasRenderingContext2D,
    handle: Point,
    [x, y]: readonly number[],
  ): void {
    const radius = HANDLE_RADIUS * this.scale;
    const hand = this.place({ x, y });
    drawDisc(pen, hand, 1.5 * radius, 'rgba(238, 242, 248, 0.16)');
    const above = { x: hand.x, y: hand.y - 1.5 * radius - 12 };
    const label = { ...above, text: 'your hand', colour: COLOURS.faint, size: 12 };
    drawLabelsWithin(pen, this.surface.width, [label]);
    drawDisc(pen, this.place(handle), radius, COLOURS.text);
  }
}

/** Why the hand does not get what the settings ask for, when it gets a force of this size, N. */
function shortfall({ snapshot, params }: Frame, force: number): string | undefined {
  if (force >= 0.999 * (snapshot.maxForce ?? Infinity)) {
    return 'The force clips: this is all that the device can give.';
  }
  const softened = (given: number, asked: number, unit: string): string | undefined =>
    given < asked
      ? `Softened: the device holds ${Number(given.toPrecision(3))} ${unit}, not ${asked}.`
      : undefined;
  return (
    softened(snapshot.stiffness, params.stiffness, 'N/m') ??
    softened(snapshot.damping, params.damping, 'N·s/m')
  );
}

const STEERING = { control: 'handle', speed: 0.08, acceleration: 5 };

const view: ViewModule<Snapshot, BallParams> = {
  howTo: [
    {
      action: 'Move the handle',
      control: 'handle',
      keys: ['←', '→', '↑', '↓'],
      pointer: 'drag',
      touch: 'drag a finger in the box',
      gamepad: 'left stick',
    },
  ],
  inputs: [
    {
      ...STEERING,
      axis: 0,
      keys: { less: ['ArrowLeft', 'KeyA'], more: ['ArrowRight', 'KeyD'] },
      gamepad: { stick: 0 },
    },
    {
      ...STEERING,
      axis: 1,
      keys: { less: ['ArrowDown', 'KeyS'], more: ['ArrowUp', 'KeyW'] },
      gamepad: { stick: 1, reversed: true },
    },
  ],
  create: (context) => new BallView(context),
};

export default view;
