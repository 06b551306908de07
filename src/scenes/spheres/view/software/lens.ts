import { Vector3, type PerspectiveCamera } from 'three';
import type { Disc } from './ball-pixels.ts';

/** A circle is drawn with this many sides. */
const SIDES = 40;

/** Says where the camera sees places, in CSS pixels, and traces lines between them. */
export class Lens {
  private readonly seen = new Vector3();

  constructor(
    readonly camera: PerspectiveCamera,
    readonly pen: CanvasRenderingContext2D,
    private readonly width: number,
    private readonly height: number,
  ) {
    camera.updateMatrixWorld();
  }

  /** How far in front of the eye a place is, m. */
  depthOf(place: Vector3): number {
    return -this.seen.copy(place).applyMatrix4(this.camera.matrixWorldInverse).z;
  }

  /** Places a ball on the picture. It returns false for one that is too near, or behind the eye. */
  see(place: Vector3, radius: number, into: Pick<Disc, 'x' | 'y' | 'radius'>): boolean {
    const { projectionMatrix, near } = this.camera;
    const depth = this.depthOf(place);
    const { x, y } = this.seen.applyMatrix4(projectionMatrix);
    into.x = ((1 + x) * this.width) / 2;
    into.y = ((1 - y) * this.height) / 2;
    into.radius = (radius * projectionMatrix.elements[5] * this.height) / 2 / depth;
    return depth >= near && radius > 0;
  }

  stroke(places: readonly Vector3[], colour: string, widthPx: number): void {
    this.trace(places);
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = widthPx;
    this.pen.stroke();
  }

  fill(corners: readonly Vector3[], colour: string): void {
    this.trace([...corners, corners[0]]);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  /** It leaves out whatever is behind the camera's near plane. */
  private trace(places: readonly Vector3[]): void {
    const spot = { x: 0, y: 0, radius: 0 };
    const add = (place: Vector3): void => {
      this.see(place, 0, spot);
      this.pen.lineTo(spot.x, spot.y);
    };
    const ahead = places.map((place) => this.depthOf(place) - this.camera.near);
    this.pen.beginPath();
    places.forEach((place, at) => {
      if (at > 0 && ahead[at] * ahead[at - 1] < 0) {
        add(place.clone().lerp(places[at - 1], ahead[at] / (ahead[at] - ahead[at - 1])));
      }
      if (ahead[at] >= 0) add(place);
    });
  }
}

/** A level circle, whose last place is its first. */
export function circleOf({ x, z }: Vector3, radius: number, y = 0): Vector3[] {
  return Array.from({ length: SIDES + 1 }, (_, side) => {
    const angle = (2 * Math.PI * side) / SIDES;
    return new Vector3(x + radius * Math.cos(angle), y, z + radius * Math.sin(angle));
  });
}
