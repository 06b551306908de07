import type { Area } from '../../../tracks/index.ts';
import { blur } from '../track/loop.ts';
import { Backdrop } from './backdrop.ts';
import type { Bounds, Camera } from './camera.ts';
import type { Ground } from './ground.ts';
import { landscapeOf, PAINT, TARMAC } from './textures.ts';

/** An outline is drawn with about this many points in each width of the road. */
const POINTS_IN_A_WIDTH = 8;

/** An area for free driving: tarmac with a painted edge, wherever its mask has road. */
export class FreeGround implements Ground {
  readonly bounds: Bounds;
  readonly shape = new Path2D();
  readonly backdrop: Backdrop;

  constructor(
    private readonly area: Area,
    pen: CanvasRenderingContext2D,
  ) {
    const { data } = area;
    const { left, top, cell, columns, rows, roadWidth } = data.grid;
    const [width, height] = [columns * cell + roadWidth, rows * cell + roadWidth];
    this.bounds = { x: left - roadWidth / 2, y: top + roadWidth / 2 - height, width, height };
    this.backdrop = new Backdrop(data, pen);
    const stride = Math.ceil(roadWidth / cell / POINTS_IN_A_WIDTH);
    for (const outline of area.outlines()) {
      // The blur takes the steps of the cells out.
      const xs = blur(
        Float64Array.from(outline, ({ x }) => x),
        2.5,
      );
      const ys = blur(
        Float64Array.from(outline, ({ y }) => y),
        2.5,
      );
      this.shape.moveTo(xs[0], ys[0]);
      for (let at = stride; at < xs.length; at += stride) this.shape.lineTo(xs[at], ys[at]);
      this.shape.closePath();
    }
  }

  drawBelow(pen: CanvasRenderingContext2D, camera: Camera): void {
    const { backdrop, shape } = this;
    const { data } = this.area;
    const fine = backdrop.draw(pen, camera);
    pen.lineJoin = 'round';
    if (!data.picture) {
      pen.strokeStyle = landscapeOf(data.name).verge;
      pen.lineWidth = 0.6 * data.grid.roadWidth;
      pen.stroke(shape);
    }
    pen.fillStyle = fine ? backdrop.tarmac : TARMAC;
    pen.fill(shape);
    pen.strokeStyle = PAINT;
    pen.lineWidth = 0.02 * data.grid.roadWidth;
    pen.stroke(shape);
  }
}
