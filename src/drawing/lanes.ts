/** The picture of a scene that draws nothing: for each axis, a rail under a plot of its force. */
import { positionColumns, type Column } from '../core/columns.ts';
import { dimensionsOf, isMotion, spanOf, withinSpan, type ControlSpecs } from '../core/controls.ts';
import type { ViewContext, ViewFrame } from '../core/view.ts';
import { COLOURS, drawArrow, drawDisc, drawLine, formatFixed } from './canvas.ts';
import type { Point, Surface } from './canvas.ts';
import { drawForcePlot, PLOT_MARGIN, TRACE_TICKS } from './charts/force-plot.ts';
import { uprightOf } from './default-inputs.ts';
import type { Drag } from './each-drag.ts';
import { drawLabelsWithin } from './labels.ts';
import { COVERED_TOP } from './picture.ts';

const MARGIN = PLOT_MARGIN.left + 6;
/** A rail with its labels takes this height, px. With less room it shrinks. */
const RAIL_HEIGHT = 120;
/** A plot with its legend needs this height, px, and a line of text this. */
const LEAST_PLOT_HEIGHT = 80;
const LINE = 18;
const FAINT = { colour: COLOURS.faint, size: 12 };
const FORCE_COLOUR = COLOURS.series[0];

/** One axis of a control. */
interface Lane {
  readonly control: string;
  readonly axis: number;
  readonly position: Column;
  /** Half of its travel, or of one turn of an endless knob. */
  readonly reach: number;
}

function lanesOf(controls: ControlSpecs): Lane[] {
  return Object.entries(controls).flatMap(([control, spec]) =>
    positionColumns({ [control]: spec })
      .slice(0, isMotion(spec) ? dimensionsOf(spec) : 0)
      .map((position, axis) => {
        return { control, axis, position, reach: isMotion(spec) ? spanOf(spec) / 2 : 1 };
      }),
  );
}

export class Lanes {
  private readonly lanes: readonly Lane[];
  /** For each lane, the column of its force at the device. */
  private readonly forces: (string | undefined)[];
  /** px */
  private laneHeight = 1;
  private aims: ViewFrame['aims'] | undefined;

  constructor(
    private readonly context: ViewContext,
    private readonly surface: Surface,
  ) {
    this.lanes = lanesOf(context.controls);
    this.forces = this.lanes.map(({ control, axis }) => {
      const own = context.columns.filter(
        (column) => column.role === 'device' && column.control === control,
      );
      return own.at(axis)?.name;
    });
  }

  beginDrag(start: Point): Drag | undefined {
    const { lanes, surface, context } = this;
    const index = Math.floor((start.y - COVERED_TOP) / this.laneHeight);
    const lane = lanes.at(Math.min(Math.max(index, 0), lanes.length - 1));
    if (!lane) return undefined;
    // "How to play" says to drag up or down where the keys go that way.
    const upright = uprightOf(context.controls[lane.control]);
    // A knob turns on from where it is, by as much as the drag.
    const isRelative = lane.position.isEndless === true;
    const from = isRelative ? (this.aims?.[lane.control][0] ?? 0) : 0;
    return ({ x, y }) => {
      const along = x - (isRelative ? start.x : surface.width / 2) + upright * (start.y - y);
      context.hand.moveTo(
        lane.control,
        from + (along / (surface.width / 2 - MARGIN)) * lane.reach,
        lane.axis,
      );
    };
  }

  /** `bottom` is how much the buttons cover, px. */
  draw(frame: ViewFrame, bottom: number): void {
    const { context: pen, width, height } = this.surface;
    this.aims = frame.aims;
    pen.fillStyle = COLOURS.ground;
    pen.fillRect(0, 0, width, height);
    this.laneHeight = Math.max(1, height - COVERED_TOP - bottom) / this.lanes.length;
    this.lanes.forEach((_, index) => {
      const top = COVERED_TOP + index * this.laneHeight;
      const area = new DOMRectReadOnly(MARGIN, top, width - 2 * MARGIN, this.laneHeight);
      this.drawLane(pen, index, frame, area);
    });
  }

  /** A rail at the bottom of `area`, under a plot if there is room for one. */
  private drawLane(
    pen: CanvasRenderingContext2D,
    index: number,
    frame: ViewFrame,
    area: DOMRectReadOnly,
  ): void {
    const lane = this.lanes[index];
    const recent = (name = ''): Float64Array =>
      frame.recent?.[name]?.subarray(-TRACE_TICKS) ?? Float64Array.of(frame.values[name] ?? 0);
    const forces = recent(this.forces[index]);
    const range = Math.ceil(forces.reduce((most, value) => Math.max(most, Math.abs(value)), 1));
    const hasPlot = area.height >= 1.5 * LEAST_PLOT_HEIGHT;
    const railHeight = Math.min(RAIL_HEIGHT, hasPlot ? area.height / 3 : area.height);
    const rail = new DOMRectReadOnly(area.x, area.bottom - railHeight, area.width, railHeight);
    if (hasPlot && !frame.hideForces) {
      const top = area.top + PLOT_MARGIN.top;
      const [spec, positions] = [this.context.controls[lane.control], recent(lane.position.name)];
      drawForcePlot(pen, {
        area: new DOMRectReadOnly(area.x, top, area.width, rail.top - 8 - top),
        reach: lane.reach,
        range,
        positions: lane.position.isEndless
          ? positions.map((each) => withinSpan(spec, each))
          : positions,
        wraps: lane.position.isEndless,
        curves: [{ label: 'Force against position', colour: FORCE_COLOUR, forces }],
      });
    }
    const force = frame.hideForces ? 0 : (frame.values[this.forces[index] ?? ''] ?? 0);
    this.drawRail(pen, lane, frame, { area: rail, push: force / range });
  }

  /** `push` is the force, as a share of the plot's range. */
  private drawRail(
    pen: CanvasRenderingContext2D,
    { control, axis, position, reach }: Lane,
    frame: ViewFrame,
    { area, push }: { area: DOMRectReadOnly; push: number },
  ): void {
    const half = area.width / 2;
    const xOf = (value: number): number => area.x + half * (1 + value / reach);
    // As the room shrinks, the hand's label goes first, and then the scale.
    const lines = [LINE + 8, 5 * LINE].filter((needed) => area.height >= needed).length;
    const halo = Math.min(28, (area.height - lines * LINE) / 2);
    const y = area.top + (area.height - (lines === 1 ? LINE : 0)) / 2;
    const spec = this.context.controls[control];
    const knob = { x: xOf(withinSpan(spec, frame.values[position.name])), y };
    const aim = xOf(withinSpan(spec, frame.aims[control][axis]));
    pen.lineCap = 'round';
    drawLine(pen, { x: area.left, y }, { x: area.right, y }, '#2b3750', 0.36 * halo + 1);
    pen.lineCap = 'butt';
    drawDisc(pen, { x: aim, y }, halo, 'rgba(238, 242, 248, 0.16)');
    drawDisc(pen, knob, Math.max(0.64 * halo, Math.min(halo, 8)), COLOURS.text);
    drawArrow(pen, knob, { x: knob.x + 0.4 * push * half, y }, FORCE_COLOUR, 3 + halo / 7);

    const turns = position.isEndless
      ? `: ${formatFixed(frame.values[position.name] / (2 * reach), 2)} turns`
      : '';
    const scale = (half > 220 ? [-1, -0.5, 0, 0.5, 1] : [-1, 0, 1]).map((share) => {
      const figure = `${formatFixed(share * reach, 3)} ${position.unit}`;
      const text = share === 0 ? position.label + turns : figure;
      return { ...FAINT, text, x: xOf(share * reach), y: y + halo + LINE / 2 };
    });
    const hand = { ...FAINT, text: 'your hand', x: aim, y: y - halo - LINE / 2 };
    drawLabelsWithin(pen, this.surface.width, [scale, [hand]].slice(0, lines).flat());
  }
}
