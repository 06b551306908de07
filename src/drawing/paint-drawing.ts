/** Paints the shapes that a scene's `draw` listed. */
import { isMotion, type ControlSpecs } from '../core/controls.ts';
import type { Drawing, PenColour, Shape } from '../core/pen.ts';
import { COLOURS, drawArrow, drawDisc, drawLine } from './canvas.ts';
import type { Pen, Point } from './canvas.ts';
import { drawLabelsWithin } from './labels.ts';

const [orange, red, blue, purple, green] = COLOURS.series;
const INKS: Record<PenColour, string> = {
  white: COLOURS.text,
  grey: '#66758f',
  ...{ orange, red, blue, purple, green },
};

const MARGIN_SHARE = 1.2;
const SPRING_CORNERS = 14;
const SPRING_HALF_WIDTH_PX = 10;

/** Maps a scene's units to a rectangle of the canvas, with the same scale in x and y. */
export class Camera {
  /** Pixels for one unit. */
  readonly scale: number;
  /** Of the canvas, px. */
  readonly width: number;
  private readonly origin: Point;

  constructor(drawing: Drawing, controls: ControlSpecs, area: DOMRectReadOnly) {
    const view = drawing.shapes.findLast(({ kind }) => kind === 'view');
    const [x, y, width, height] = view?.numbers ?? usualView(controls);
    this.scale = Math.min(area.width / width, area.height / height);
    this.width = area.right;
    this.origin = {
      x: area.x + area.width / 2 - x * this.scale,
      y: area.y + area.height / 2 + y * this.scale,
    };
  }

  toCanvas(x: number, y: number): Point {
    return { x: this.origin.x + x * this.scale, y: this.origin.y - y * this.scale };
  }

  toScene({ x, y }: Point): number[] {
    return [(x - this.origin.x) / this.scale, (this.origin.y - y) / this.scale];
  }
}

/** An angle says nothing of lengths, so a rotary control gets room for an arm of 1 m. */
function usualView(controls: ControlSpecs): number[] {
  const first = Object.values(controls).find(isMotion);
  const width = MARGIN_SHARE * (first && first.kind !== 'rotary' ? first.travel : 2);
  return [0, 0, width, first?.kind === 'linear' ? width / 2 : width];
}

export function paintDrawing(pen: Pen, { shapes }: Drawing, camera: Camera): void {
  for (const shape of shapes) paintShape(pen, shape, camera);
}

function paintShape(pen: Pen, { kind, numbers, colour, text = '' }: Shape, camera: Camera): void {
  const at = camera.toCanvas(numbers[0], numbers[1]);
  const ink = INKS[colour];
  const end = (): Point => camera.toCanvas(numbers[2], numbers[3]);
  switch (kind) {
    case 'view':
      return;
    case 'circle':
      return drawDisc(pen, at, numbers[2] * camera.scale, ink);
    case 'line':
      return drawLine(pen, at, end(), ink, 3);
    case 'arrow':
      return drawArrow(pen, at, end(), ink, 5);
    case 'spring':
      return drawSpring(pen, at, end(), ink);
    case 'text':
      // A text whose place is out of view is not pulled in.
      if (at.x < 0 || at.x > camera.width) return;
      return drawLabelsWithin(pen, camera.width, [{ ...at, text, colour: ink, size: 15 }]);
    case 'box': {
      const [width, height] = [numbers[2] * camera.scale, numbers[3] * camera.scale];
      pen.save();
      pen.translate(at.x, at.y);
      pen.rotate(-numbers[4]);
      pen.fillStyle = ink;
      pen.fillRect(-width / 2, -height / 2, width, height);
      pen.restore();
    }
  }
}

function drawSpring(pen: Pen, from: Point, to: Point, ink: string): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  pen.save();
  pen.translate(from.x, from.y);
  pen.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  Object.assign(pen, { strokeStyle: ink, lineWidth: 2.5, lineJoin: 'round' });
  pen.beginPath();
  pen.moveTo(0, 0);
  for (let corner = 0; corner < SPRING_CORNERS; corner++) {
    pen.lineTo((length * (corner + 0.5)) / SPRING_CORNERS, (-1) ** corner * SPRING_HALF_WIDTH_PX);
  }
  pen.lineTo(length, 0);
  pen.stroke();
  pen.restore();
}
