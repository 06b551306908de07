/** A lab's force against position, above a picture of its model on the same axis. */
import {
  COLOURS,
  COVERED_TOP,
  drawForcePlot,
  drawLabel,
  drawLabelsWithin,
  drawLine,
  followDrags,
  formatFixed,
  Surface,
  type Point,
  type View,
  type ViewContext,
  type ViewModule,
  type ViewStatus,
} from '../../../view.ts';
import { Bench, REACH } from './bench.ts';
import { askedOf, curvesOf, statusOf, traceOf } from './forces.ts';
import { bareHandles, type LabFrame, type Picture } from './picture.ts';

/** The plot's legend takes this much above it, and its scale this much to its left, px. */
const PLOT_MARGIN = { top: 24, left: 50 };

/** The axis's figures take this height, and this much is left under the model, px. */
const AXIS_HEIGHT = 24;
const BOTTOM = 4;

/** The model is drawn at its own size in a picture this wide, px, and takes this share of the height. */
const MODEL = { width: 560, share: 0.5 };
/** px */
const TALL = 380;
const MIN_LABEL_GAP = 58;

/** The plot's range doubles until it holds the force, the motor's limit, or without one this, N. */
const MAX_RANGE = 64;

class LabView implements View {
  private readonly surface: Surface;
  private plotArea = new DOMRectReadOnly();
  private railY = 0;

  constructor(
    { container, controls, hand, signal }: ViewContext,
    private readonly picture: Picture,
  ) {
    this.surface = new Surface(container, 'Force against position, above a model of the lab.');
    let dragged = 'handle';
    const move = ([{ x }]: readonly Point[]): void => {
      const { left, width } = this.plotArea;
      hand.moveTo(dragged, ((2 * (x - left)) / width - 1) * REACH);
    };
    followDrags(this.surface.canvas, signal, {
      grab: (points) => {
        dragged = 'follower' in controls && points[0].y > this.railY ? 'follower' : 'handle';
        move(points);
      },
      move,
    });
  }

  draw(given: Parameters<View['draw']>[0]): ViewStatus {
    const frame = given as LabFrame;
    const pen = this.surface.begin(frame.detail);
    const { width, height } = this.surface;
    const zoom = this.layOut();
    pen.fillStyle = COLOURS.ground;
    pen.fillRect(0, 0, width, height);
    if (!frame.hideForces) this.drawAxis(pen, frame.values.handle_m);
    const range = frame.hideForces ? 1 : this.drawPlot(pen, frame);
    const middle = this.plotArea.left + this.plotArea.width / 2;
    const bench = new Bench(pen, this.plotArea.width / 2 / zoom, range);
    pen.save();
    pen.translate(middle, this.railY);
    pen.scale(zoom, zoom);
    (frame.hideForces ? bareHandles : this.picture.draw)(bench, frame);
    pen.restore();
    const size = Math.max(12, 13 * zoom);
    const labels = bench.labels.map((label) => {
      return { ...label, size, x: middle + zoom * label.x, y: this.railY + zoom * label.y };
    });
    drawLabelsWithin(pen, width, labels);
    return frame.hideForces ? {} : statusOf(frame, this.picture);
  }

  /** Places the plot and the model, and returns the model's zoom. */
  private layOut(): number {
    const { width, height } = this.surface;
    // On a large screen the page's notes stand a little lower.
    const top = COVERED_TOP + PLOT_MARGIN.top + (height > TALL ? 14 : 0);
    const free = Math.max(120, height - top - AXIS_HEIGHT - BOTTOM);
    const zoom = Math.min((MODEL.share * free) / Bench.HEIGHT, width / MODEL.width, 1.3);
    const right = Math.max(20, 56 * zoom);
    const left = Math.max(PLOT_MARGIN.left, right);
    const plotHeight = free - zoom * Bench.HEIGHT;
    this.plotArea = new DOMRectReadOnly(left, top, width - left - right, plotHeight);
    this.railY = this.plotArea.bottom + AXIS_HEIGHT - zoom * Bench.TOP;
    return zoom;
  }

  private drawAxis(pen: CanvasRenderingContext2D, position: number): void {
    const { left, top, bottom, width } = this.plotArea;
    const upright = (at: number, colour: string, thickness: number): number => {
      const x = left + (width * (1 + at / REACH)) / 2;
      drawLine(pen, { x, y: top }, { x, y: bottom }, colour, thickness);
      return x;
    };
    const step = [10, 20].find((mm) => (mm / 100) * width >= MIN_LABEL_GAP) ?? 40;
    for (let mm = -40; mm <= 40; mm += step) {
      const at = { x: upright(mm / 1000, COLOURS.grid, mm === 0 ? 2 : 1), y: bottom + 15 };
      drawLabel(pen, `${formatFixed(mm, 0)} mm`, at, { colour: COLOURS.faint, size: 12 });
    }
    upright(position, `${COLOURS.text}50`, 1);
  }

  /** Returns its range, N. */
  private drawPlot(pen: CanvasRenderingContext2D, frame: LabFrame): number {
    const { snapshot } = frame;
    const asked = askedOf(frame, this.picture);
    const peak = asked.reduce((most, force) => Math.max(most, Math.abs(force)), 0);
    const shown = Math.min(peak, snapshot.maxForce ?? MAX_RANGE);
    const range = Math.max(this.picture.range, 2 ** Math.ceil(Math.log2(shown)));
    drawForcePlot(pen, {
      area: this.plotArea,
      reach: REACH,
      range,
      limit: snapshot.maxForce,
      positions: traceOf(frame, 'handle_m'),
      curves: curvesOf(frame, this.picture),
    });
    return range;
  }
}

/** The default inputs give the first control the sideways arrows, and the second the upright ones. */
export function labView(picture: Picture, controls = ['handle']): ViewModule {
  const howTo = controls.map((control, index) => {
    const keys = index === 0 ? ['←', '→'] : ['↓', '↑'];
    return {
      action: `Move the ${control}`,
      control,
      keys,
      pointer: 'drag sideways',
      gamepad: 'left stick',
    };
  });
  return { howTo, create: (context) => new LabView(context, picture) };
}
