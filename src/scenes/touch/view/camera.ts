import { MathUtils, PerspectiveCamera, Ray, Vector3, type Sphere } from 'three';
import type { Point } from '../../../view.ts';

const FIELD_OF_VIEW = MathUtils.degToRad(30);

/** Above the horizon, rad. A cross-section is seen from straight ahead. */
const USUAL_PITCH = 0.45;

/** It shows this many of the model's radii, so that there is room to go round it. */
const ROOM = 1.3;

/** It closes on a new pose with this time constant, s. */
const GLIDE_S = 0.1;

/** How much of the picture's left side and top something else takes, px. */
export interface Covered {
  readonly left: number;
  readonly top: number;
}

/** Circles the model. */
export class Camera {
  readonly lens = new PerspectiveCamera(MathUtils.radToDeg(FIELD_OF_VIEW));

  /** The yaw and the pitch, rad, and the zoom. */
  private readonly wanted = new Vector3(0, 0, 1);
  private readonly pose = new Vector3(NaN);
  private readonly margins = new Vector3();
  private size = { width: 1, height: 1 };
  private inPlane: boolean | undefined;

  turn(yaw: number, pitch: number): void {
    this.wanted.x += yaw;
    this.wanted.y = MathUtils.clamp(this.wanted.y + pitch, -1.4, 1.4);
  }

  /** Above 1 it comes closer. */
  zoom(by: number): void {
    this.wanted.z = MathUtils.clamp(this.wanted.z * by, 0.5, 3.5);
  }

  /** From the eye through a point of the picture. */
  rayThrough({ x, y }: Point): Ray {
    const { lens, size } = this;
    const ahead = new Vector3((2 * x) / size.width - 1, 1 - (2 * y) / size.height, 0.5);
    return new Ray(lens.position.clone(), ahead.unproject(lens).sub(lens.position).normalize());
  }

  face(inPlane: boolean): void {
    if (inPlane !== this.inPlane) this.wanted.set(0, inPlane ? 0 : USUAL_PITCH, 1);
    this.inPlane = inPlane;
  }

  /** Fits the model into the part of the picture that is not covered. */
  follow(
    { center, radius }: Sphere,
    size: Camera['size'],
    covered: Covered,
    elapsed: number,
  ): void {
    const { lens, pose, margins } = this;
    const { width, height } = (this.size = size);
    const glide = Number.isNaN(pose.x) ? 1 : 1 - Math.exp(-elapsed / GLIDE_S);
    if (glide === 1) pose.copy(this.wanted);
    pose.lerp(this.wanted, glide);
    const { x: left, y: top } = margins.lerp(new Vector3(covered.left, covered.top), glide);
    const room = Math.max(1, Math.min(width - left, height - top));
    const distance = (ROOM * radius * height) / room / pose.z / Math.sin(FIELD_OF_VIEW / 2);
    lens.position.setFromSphericalCoords(distance, Math.PI / 2 - pose.y, pose.x).add(center);
    lens.lookAt(center);
    [lens.near, lens.far] = [distance / 20, distance + 10 * radius];
    lens.setViewOffset(width, height, -left / 2, -top / 2, width, height);
    lens.updateMatrixWorld();
  }
}
