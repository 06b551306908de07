/** Draws the world on a 2D canvas. With no graphics card, that takes a tenth of the time of WebGL. */
import { Color, Vector3 } from 'three';
import { Surface } from '../../../../view.ts';
import { FINISHES } from '../balls.ts';
import type { SpheresFrame } from '../frame.ts';
import type { Subjects } from '../renderer.ts';
import { BallPixels, Disc } from './ball-pixels.ts';
import { Lens } from './lens.ts';
import { drawCursorMarks, drawFloor, drawGuides, drawRings, drawWires } from './outlines.ts';
import { shadingOf, toScreen } from './shading.ts';

/** A ball's key for sorting is its depth in these steps, and then its index. */
const DEPTH_STEPS = 2 ** 24;
const INDICES = 2 ** 24;

export class Painter {
  readonly canvas: HTMLCanvasElement;

  private readonly surface: Surface;
  private readonly pixels = new BallPixels();
  private readonly shadings = new Map<string, Uint8ClampedArray>();
  private readonly disc = new Disc();
  private readonly place = new Vector3();
  private readonly colour = new Color();
  /** Pixels of the balls for each CSS pixel. */
  private ratio = 1;

  constructor(
    container: HTMLElement,
    private readonly subjects: Subjects,
  ) {
    this.surface = new Surface(container);
    this.canvas = this.surface.canvas;
  }

  draw(frame: SpheresFrame, width: number, height: number): void {
    const { orbit, cursor, rings } = this.subjects;
    const { boxSize } = frame.snapshot;
    const pen = this.surface.begin(frame.detail);
    const lens = new Lens(orbit.camera, pen, width, height);
    // The lines stay at least as sharp as an ordinary display, and the balls need not.
    this.ratio = Math.min(pen.getTransform().a, devicePixelRatio * (frame.detail ?? 1));
    this.pixels.begin(Math.ceil(this.ratio * width), Math.ceil(this.ratio * height));
    this.addBalls(lens, frame);
    this.addShadows(lens);
    pen.clearRect(0, 0, width, height);
    drawFloor(lens, boxSize);
    drawGuides(lens, cursor, boxSize);
    drawWires(lens, boxSize, false);
    drawRings(lens, rings);
    this.pixels.drawOn(pen, this.ratio);
    drawWires(lens, boxSize, true);
    drawCursorMarks(lens, cursor);
  }

  /** The nearest comes first. The cursor has the index after the last ball's. */
  private addBalls(lens: Lens, { params, snapshot }: SpheresFrame): void {
    const { disc, colour, place } = this;
    const { balls, cursor } = this.subjects;
    const { far, matrixWorldInverse } = lens.camera;
    const keys = new Float64Array(balls.count + (snapshot.cursor.ghost ? 0 : 1));
    for (let index = 0; index < keys.length; index++) {
      this.locate(index);
      keys[index] = Math.max(0, ((DEPTH_STEPS * lens.depthOf(place)) / far) | 0) * INDICES + index;
    }
    const shading = this.shadings.get(params.material) ?? shadingOf(FINISHES[params.material]);
    this.shadings.set(params.material, shading);
    for (const key of keys.sort()) {
      const index = key % INDICES;
      if (!this.see(lens, this.locate(index))) continue;
      disc.hasBand = index < balls.count;
      if (disc.hasBand) {
        colour.fromArray(balls.colours, 3 * index);
        disc.pole.set(0, 1, 0).applyQuaternion(balls.turns[index]);
        disc.pole.transformDirection(matrixWorldInverse);
      } else colour.copy(cursor.ball.material.emissive).multiplyScalar(3).addScalar(0.5);
      disc.red = 255 * toScreen(colour.r);
      disc.green = 255 * toScreen(colour.g);
      disc.blue = 255 * toScreen(colour.b);
      this.pixels.addBall(disc, shading);
    }
  }

  /** Straight down, so that a shadow says where a thing is above the floor. */
  private addShadows(lens: Lens): void {
    const eye = lens.camera.position;
    for (let index = 0; index <= this.subjects.balls.count; index++) {
      const radius = this.locate(index);
      const flatness = Math.abs(eye.y) / eye.distanceTo(this.place.setY(0));
      if (this.see(lens, radius)) this.pixels.addShadow(this.disc, flatness);
    }
  }

  /** Sets `place` to a ball's centre, and returns its radius, m. */
  private locate(index: number): number {
    const { balls, cursor } = this.subjects;
    if (index < balls.count) this.place.fromArray(balls.places, 3 * index);
    else this.place.copy(cursor.ball.position);
    return index < balls.count ? balls.radii[index] : cursor.ball.scale.x;
  }

  /** Puts `disc` where `place` is seen, if it is. */
  private see(lens: Lens, radius: number): boolean {
    const { disc, ratio } = this;
    const isSeen = lens.see(this.place, ratio * radius, disc);
    disc.x *= ratio;
    disc.y *= ratio;
    return isSeen;
  }
}
