/** The cursor on a 2D canvas over the model. With no graphics card, the model is then drawn only once. */
import { Vector3, type Mesh, type PerspectiveCamera } from 'three';
import { COLOURS, drawArrow, drawDisc, Surface, type Point } from '../../../view.ts';
import type { Cursor } from './cursor.ts';
import type { TouchFrame } from './frame.ts';
import { TO_SUN, type Statue } from './statue.ts';

const [AMBER] = COLOURS.series;

/** The model hides the ball if the line of sight meets it this many of the ball's radii sooner. */
const HIDDEN_RADII = 3;

export class CursorOverlay {
  private readonly surface: Surface;

  constructor(
    container: HTMLElement,
    private readonly lens: PerspectiveCamera,
    private readonly cursor: Cursor,
    private readonly statue: Statue,
  ) {
    this.surface = new Surface(container);
    Object.assign(this.surface.canvas, { className: 'touch-cursor', ariaHidden: 'true' });
  }

  draw({ snapshot: { ghost, inPlane }, detail }: TouchFrame): void {
    const { surface, cursor } = this;
    const { ball, handle, spot, arrow, head } = cursor;
    const pen = surface.begin(detail);
    pen.clearRect(0, 0, surface.width, surface.height);
    if (!ghost && !inPlane) this.drawShadow(pen);
    if (spot.visible) {
      const normal = new Vector3(0, 1, 0).applyQuaternion(spot.quaternion);
      this.traceCircle(pen, spot.position, normal, 1.9 * spot.scale.x);
      this.traceCircle(pen, spot.position, normal, 1.6 * spot.scale.x, false);
      pen.fillStyle = AMBER;
      pen.fill('evenodd');
    }
    if (handle.visible)
      drawDisc(pen, this.see(handle.position), this.radiusOf(handle), `${AMBER}8c`);
    this.drawBall(pen, Boolean(ghost) || (!inPlane && this.isHidden(ball.position)));
    if (!arrow.visible) return;
    const tail = this.see(arrow.localToWorld(new Vector3(0, 1, 0)));
    const tip = this.see(head.localToWorld(new Vector3(0, 0.5, 0)));
    drawArrow(pen, tail, tip, AMBER, (0.32 * this.radiusOf(ball) * arrow.scale.x) / ball.scale.x);
  }

  private drawBall(pen: CanvasRenderingContext2D, isFaint: boolean): void {
    const { ball } = this.cursor;
    const [centre, radius] = [this.see(ball.position), this.radiusOf(ball)];
    if (!Number.isFinite(centre.x + centre.y + radius)) return;
    const lit = [centre.x - 0.25 * radius, centre.y - 0.45 * radius] as const;
    const shading = pen.createRadialGradient(...lit, 0.3 * radius, ...lit, 1.5 * radius);
    shading.addColorStop(0, 'white');
    shading.addColorStop(1, '#9ea4b0');
    pen.globalAlpha = isFaint ? 0.4 : 1;
    pen.fillStyle = shading;
    pen.beginPath();
    pen.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.globalAlpha = 1;
  }

  /** It shows how far the ball is from the surface. */
  private drawShadow(pen: CanvasRenderingContext2D): void {
    const { position, scale } = this.cursor.ball;
    const { probe, bounds } = this.statue;
    const along = (by: number): Vector3 => TO_SUN.clone().setLength(by).add(position);
    const hit = probe?.cast(along(scale.x), along(-3 * bounds.radius));
    if (!probe || !hit) return;
    const normal = new Vector3().copy(hit.normal);
    const stop = new Vector3().copy(hit.position);
    if (this.isHidden(stop)) return;
    // The probe is a ball, so it stops short of the surface.
    const slope = Math.max(0.6, TO_SUN.clone().normalize().dot(normal));
    const middle = stop.sub(TO_SUN.clone().setLength(probe.radius / slope));
    pen.fillStyle = 'rgb(4 10 26 / 22%)';
    for (const size of [1.2, 1]) {
      this.traceCircle(pen, middle, normal, size * scale.x);
      pen.fill();
    }
  }

  private isHidden(place: Vector3): boolean {
    const { probe } = this.statue;
    const hit = probe?.cast(this.lens.position, place);
    return (
      hit !== undefined && place.distanceTo(hit.position) > HIDDEN_RADII * this.cursor.ball.scale.x
    );
  }

  private traceCircle(
    pen: CanvasRenderingContext2D,
    centre: Vector3,
    normal: Vector3,
    radius: number,
    isNewPath = true,
  ): void {
    const spoke = new Vector3(1, 0.3, 0.2).cross(normal).setLength(radius);
    if (isNewPath) pen.beginPath();
    for (let side = 0; side < 32; side++) {
      const { x, y } = this.see(
        spoke
          .applyAxisAngle(normal, Math.PI / 16)
          .clone()
          .add(centre),
      );
      pen[side === 0 ? 'moveTo' : 'lineTo'](x, y);
    }
  }

  private see(place: Vector3): Point {
    const { x, y } = place.clone().project(this.lens);
    return { x: ((1 + x) * this.surface.width) / 2, y: ((1 - y) * this.surface.height) / 2 };
  }

  /** px */
  private radiusOf({ position, scale }: Mesh): number {
    const { lens, surface } = this;
    const pixelsAtOneMetre = (lens.projectionMatrix.elements[5] * surface.height) / 2;
    return (scale.x * pixelsAtOneMetre) / position.distanceTo(lens.position);
  }
}
