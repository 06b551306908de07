/** A 2D canvas, and the few shapes that every view needs. Lengths are in CSS pixels. */

/** A place on a canvas, in CSS pixels from its top left corner. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The page's colours. The five of `series` can be told apart by colour-blind people too. */
export const COLOURS = {
  series: ['#ffb547', '#ff7a8a', '#5cc8ff', '#b79cff', '#5fe0b0'],
  text: '#eef2f8',
  faint: '#9aa7bd',
  grid: 'rgba(154, 167, 189, 0.16)',
  ground: '#101725',
} as const;

export const FONT = '"Inter Variable", system-ui, sans-serif';

/** Sharper than this costs fill rate that nobody sees. */
const MAX_PIXEL_RATIO = 2;

/** A canvas that fills its container, at the display's resolution. */
export class Surface {
  readonly canvas: HTMLCanvasElement = document.createElement('canvas');
  readonly context: CanvasRenderingContext2D;
  /** In CSS pixels, as is `height`. Both are set by `begin`. */
  width = 0;
  height = 0;

  /** `description` tells a screen reader what it shows. Numbers belong in the view's readouts. */
  constructor(
    private readonly container: HTMLElement,
    description?: string,
  ) {
    const context = this.canvas.getContext('2d');
    if (!context) throw new Error('This browser cannot draw on a canvas.');
    this.context = context;
    if (description) Object.assign(this.canvas, { role: 'img', ariaLabel: description });
    container.append(this.canvas);
  }

  /**
   * Starts a frame: follows the container's size, and resets the transform. Give it the frame's
   * `detail`. That never leaves it less than a pixel for each CSS pixel, so its text stays sharp.
   */
  begin(detail = 1): CanvasRenderingContext2D {
    const { canvas, container, context } = this;
    const full = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const ratio = Math.max(full * detail, Math.min(full, 1));
    this.width = Math.max(1, container.clientWidth);
    this.height = Math.max(1, container.clientHeight);
    const [width, height] = [Math.round(this.width * ratio), Math.round(this.height * ratio)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    return context;
  }
}

/** A straight line. */
export function drawLine(
  context: CanvasRenderingContext2D,
  from: Point,
  to: Point,
  colour: string,
  width = 1,
): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  context.stroke();
}

/** A filled circle. */
export function drawDisc(
  context: CanvasRenderingContext2D,
  centre: Point,
  radius: number,
  colour: string,
): void {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** An arrow. Its head shrinks when it is short, so that its tip is always at `to`. */
export function drawArrow(
  context: CanvasRenderingContext2D,
  from: Point,
  to: Point,
  colour: string,
  width = 4,
): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length < 2) return;
  const head = Math.min(3.2 * width, length);
  context.save();
  context.translate(to.x, to.y);
  context.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  context.fillStyle = colour;
  context.fillRect(-length, -width / 2, length - head + 0.5, width);
  context.beginPath();
  context.moveTo(0, 0);
  context.lineTo(-head, 0.55 * head);
  context.lineTo(-head, -0.55 * head);
  context.fill();
  context.restore();
}

export interface LabelStyle {
  readonly colour?: string;
  readonly size?: number;
  readonly align?: CanvasTextAlign;
  /** A dark plate behind it, for a bright picture. */
  readonly plate?: boolean;
}

/** Text with a dark edge, so that it reads on any picture. */
export function drawLabel(
  context: CanvasRenderingContext2D,
  text: string,
  at: Point,
  style: LabelStyle = {},
): void {
  context.font = `600 ${style.size ?? 13}px ${FONT}`;
  context.textAlign = style.align ?? 'center';
  context.textBaseline = 'middle';
  if (style.plate) {
    const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } =
      context.measureText(text);
    context.fillStyle = COLOURS.ground;
    context.beginPath();
    context.roundRect(at.x - left - 6, at.y - 11, left + right + 12, 21, 6);
    context.fill();
  }
  context.lineJoin = 'round';
  context.lineWidth = 3.5;
  context.strokeStyle = 'rgba(10, 14, 24, 0.75)';
  context.strokeText(text, at.x, at.y);
  context.fillStyle = style.colour ?? COLOURS.text;
  context.fillText(text, at.x, at.y);
}

/** A number with this many decimals, with a true minus sign, and never "−0.0". */
export function formatFixed(value: number, digits: number): string {
  const text = Math.abs(value).toFixed(digits);
  return value < 0 && Number(text) > 0 ? `−${text}` : text;
}
