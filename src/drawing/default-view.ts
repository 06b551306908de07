/**
 * The view of a scene that has none: a lane for each axis, under what the scene draws or, if it
 * draws nothing, under a plot of force against position.
 */
import { positionColumns, type Column } from '../core/columns.ts';
import { dimensionsOf, isMotion, type ControlSpecs } from '../core/controls.ts';
import { readDrawing } from '../core/pen.ts';
import { COLOURS, drawArrow, drawDisc, drawLabel, drawLine, formatFixed } from './canvas.ts';
import { Surface, type Pen, type Point } from './canvas.ts';
import { followDrags } from './drag.ts';
import { drawForcePlot, TRACE_TICKS } from './charts/force-plot.ts';
import { Camera, paintDrawing } from './paint-drawing.ts';
import type { AxisInput, HowTo, View, ViewContext, ViewFrame, ViewModule } from './view.ts';

const KEY_PAIRS = [
  { less: ['ArrowLeft'], more: ['ArrowRight'], printed: ['←', '→'] },
  { less: ['ArrowDown'], more: ['ArrowUp'], printed: ['↓', '↑'] },
  { less: ['KeyA'], more: ['KeyD'], printed: ['A', 'D'] },
  { less: ['KeyS'], more: ['KeyW'], printed: ['S', 'W'] },
];

const MARGIN = 64;
/** A lane's rail with its labels takes this height, px. */
const RAIL_HEIGHT = 150;
/** The page's buttons cover this much of the top, px. */
const BUTTONS_HEIGHT = 56;
const FORCE_COLOUR = COLOURS.series[0];

/** One axis of a control. */
interface Lane {
  readonly control: string;
  readonly axis: number;
  readonly position: Column;
  /** Half of its travel. */
  readonly reach: number;
}

function lanesOf(controls: ControlSpecs): Lane[] {
  return Object.entries(controls).flatMap(([control, spec]) =>
    positionColumns({ [control]: spec })
      .slice(0, isMotion(spec) ? dimensionsOf(spec) : 0)
      .map((position, axis) => {
        return { control, axis, position, reach: isMotion(spec) ? spec.travel / 2 : 1 };
      }),
  );
}

export function defaultView(controls: ControlSpecs): ViewModule {
  const lanes = lanesOf(controls);
  const inputs = lanes.map(({ control, axis, reach }, index): AxisInput => {
    const gamepad = { stick: index, reversed: index % 2 === 1 };
    const keys = KEY_PAIRS.at(index);
    return { control, axis, keys, gamepad, speed: reach, acceleration: 100 * reach };
  });
  const howTo = lanes.map(({ control, position }, index): HowTo => {
    return {
      action: `Move the ${position.label.toLowerCase()}`,
      control,
      keys: KEY_PAIRS.at(index)?.printed,
      pointer: 'drag sideways',
      gamepad: index < 4 ? `${index < 2 ? 'left' : 'right'} stick` : undefined,
    };
  });
  return { inputs, howTo, create: (context) => new LaneView(context, lanes) };
}

class LaneView implements View {
  private readonly surface: Surface;
  /** For each lane, the column of its force at the device. */
  private readonly forces: (string | undefined)[];
  private readonly controls: ControlSpecs;
  /** The index of a lane. Below 0, the drag began in the drawing. */
  private dragged = 0;
  /** Where the lanes begin, under a drawing. */
  private lanesTop = 0;
  private camera: Camera | undefined;

  constructor(
    { container, controls, columns, hand, signal }: ViewContext,
    private readonly lanes: readonly Lane[],
  ) {
    const surface = (this.surface = new Surface(container));
    this.controls = controls;
    this.forces = lanes.map(({ control, axis }) => {
      const own = columns.filter(
        (column) => column.role === 'device' && column.control === control,
      );
      return own.at(axis)?.name;
    });
    // In the drawing, the first control follows the pointer, or turns to it from straight up.
    const moveInDrawing = ([x, y]: number[]): void => {
      const { control } = lanes[0];
      const { kind } = controls[control];
      hand.moveTo(control, kind === 'rotary' ? Math.atan2(-x, y) : x);
      if (kind === 'point') hand.moveTo(control, y, 1);
    };
    const move = (pointer: Point): void => {
      if (lanes.length === 0) return;
      if (this.camera && this.dragged < 0) return moveInDrawing(this.camera.toScene(pointer));
      const lane = lanes.at(this.dragged);
      const share = (pointer.x - surface.width / 2) / (surface.width / 2 - MARGIN);
      if (lane) hand.moveTo(lane.control, share * lane.reach, lane.axis);
    };
    followDrags(surface.canvas, signal, {
      grab: ([pointer]) => {
        const share = (pointer.y - this.lanesTop) / (surface.height - this.lanesTop);
        this.dragged = Math.floor(share * lanes.length);
        move(pointer);
      },
      move: ([pointer]) => move(pointer),
    });
  }

  draw(frame: ViewFrame): undefined {
    const pen = this.surface.begin();
    const { width, height } = this.surface;
    pen.fillStyle = COLOURS.ground;
    pen.fillRect(0, 0, width, height);
    const drawing = readDrawing(frame.snapshot);
    const top = drawing ? Math.max(height / 2, height - RAIL_HEIGHT * this.lanes.length) : 0;
    const area = new DOMRectReadOnly(0, BUTTONS_HEIGHT, width, Math.max(1, top - BUTTONS_HEIGHT));
    this.lanesTop = top;
    this.camera = drawing && new Camera(drawing, this.controls, area);
    if (drawing && this.camera) {
      paintDrawing(pen, drawing, this.camera);
      pen.fillStyle = COLOURS.ground;
      pen.fillRect(0, top, width, height - top);
    }
    const laneHeight = (height - top) / this.lanes.length;
    this.lanes.forEach((_, index) => {
      pen.save();
      pen.translate(width / 2, top + index * laneHeight);
      this.drawLane(pen, index, frame, laneHeight);
      pen.restore();
    });
  }

  private drawLane(pen: Pen, index: number, frame: ViewFrame, height: number): void {
    const lane = this.lanes[index];
    const half = this.surface.width / 2 - MARGIN;
    const position = frame.values[lane.position.name];
    const force = frame.values[this.forces[index] ?? ''] ?? 0;
    const recent = (name = ''): Float64Array =>
      frame.recent?.[name]?.subarray(-TRACE_TICKS) ?? Float64Array.of(frame.values[name] ?? 0);
    const forces = recent(this.forces[index]);
    const range = Math.ceil(forces.reduce((most, value) => Math.max(most, Math.abs(value)), 1));
    const xOf = (value: number): number => (value / lane.reach) * half;

    const y = height * (this.camera ? 0.37 : 0.8);
    const knob = { x: xOf(position), y };

    if (!this.camera && !frame.hideForces) {
      const area = new DOMRectReadOnly(-half, 0.14 * height, 2 * half, 0.5 * height);
      const curves = [{ label: 'Force against position', colour: FORCE_COLOUR, forces }];
      const positions = recent(lane.position.name);
      drawLine(pen, { x: knob.x, y: area.top }, knob, COLOURS.grid);
      drawForcePlot(pen, { area, reach: lane.reach, range, positions, curves });
    }

    pen.lineCap = 'round';
    drawLine(pen, { x: -half, y }, { x: half, y }, '#2b3750', 10);
    pen.lineCap = 'butt';
    for (const share of half > 140 ? [-1, -0.5, 0, 0.5, 1] : [-1, 0, 1]) {
      const text = `${formatFixed(share * lane.reach, 3)} ${lane.position.unit}`;
      drawLabel(pen, text, { x: share * half, y: y + 44 }, { colour: COLOURS.faint, size: 12 });
    }
    const aim = xOf(frame.aims[lane.control][lane.axis]);
    drawDisc(pen, { x: aim, y }, 28, 'rgba(238, 242, 248, 0.16)');
    drawLabel(pen, 'your hand', { x: aim, y: y - 42 }, { colour: COLOURS.faint, size: 12 });
    drawDisc(pen, knob, 18, COLOURS.text);
    if (frame.hideForces) return;
    drawArrow(pen, knob, { x: knob.x + (force / range) * half * 0.4, y }, FORCE_COLOUR, 7);
  }
}
