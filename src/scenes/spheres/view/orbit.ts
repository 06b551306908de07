import { MathUtils, PerspectiveCamera, Vector3, Vector4 } from 'three';
import type { SpheresFrame } from './frame.ts';

const FIELD_OF_VIEW = MathUtils.degToRad(34);

/** In rad and box sizes: the sandbox shows the whole cube, and the game only its floor. */
const POSES = {
  sandbox: { yaw: 0.42, pitch: 0.4, height: 0.4, reach: 0.8 },
  goals: { yaw: 0, pitch: 0.8, height: -0.06, reach: 0.58 },
} as const;

/** While nobody plays it sways by this angle, rad, at this rate, rad/s. */
const SWAY = { angle: 0.22, rate: 0.2 };

/** It closes on a new pose with this time constant, s. */
const GLIDE_S = 0.12;

/** However much is covered, the box is drawn this wide, px. */
const LEAST_ROOM = 60;

/** How much of each side of the picture something else takes, px. */
export type Covered = Partial<Record<'left' | 'right' | 'top' | 'bottom', number>>;

/** A camera that circles the box. */
export class Orbit {
  readonly camera = new PerspectiveCamera(MathUtils.radToDeg(FIELD_OF_VIEW));
  /** Round the vertical and above the horizon, rad. */
  yaw = 0;
  pitch = 0;
  /** At the middle of the box. */
  metresAPixel = 0;

  private readonly wanted = { yaw: 0, pitch: 0, height: 0, reach: 1 };
  private readonly still = matchMedia('(prefers-reduced-motion: reduce)');
  private readonly margins = new Vector4();
  private height = 0;
  private reach = 1;
  private swayed = 0;
  private mode = '';

  turn(yaw: number, pitch: number): void {
    this.wanted.yaw += yaw;
    this.wanted.pitch = MathUtils.clamp(this.wanted.pitch + pitch, 0.05, 1.45);
  }

  /** Above 1 it comes closer. */
  zoom(by: number): void {
    this.wanted.reach = MathUtils.clamp(this.wanted.reach / by, 0.12, 1.5);
  }

  /** Fits the box into the part of the picture that is not covered. */
  follow(frame: SpheresFrame, width: number, height: number, covered: Covered): void {
    const { snapshot, params, byPerson, paused, elapsed } = frame;
    const { wanted, camera } = this;
    const glide = this.mode === '' ? 1 : 1 - Math.exp(-elapsed / GLIDE_S);
    if (params.mode !== this.mode) Object.assign(wanted, POSES[params.mode]);
    this.mode = params.mode;
    if (!byPerson && !paused && !this.still.matches) this.swayed += SWAY.rate * elapsed;
    this.yaw += glide * (wanted.yaw + SWAY.angle * Math.sin(this.swayed) - this.yaw);
    this.pitch += glide * (wanted.pitch - this.pitch);
    this.reach += glide * (wanted.reach - this.reach);
    // Close up, it looks at the floor, where the balls are.
    const nearness = Math.min(1, this.reach / POSES[params.mode].reach) ** 2;
    this.height += glide * (wanted.height * nearness - this.height);
    this.margins.lerp(
      new Vector4(covered.left ?? 0, covered.right ?? 0, covered.top ?? 0, covered.bottom ?? 0),
      glide,
    );

    const [left, right, top, bottom] = this.margins;
    const room = Math.max(LEAST_ROOM, Math.min(width - left - right, height - top - bottom));
    const reach = (this.reach * snapshot.boxSize * height) / room;
    const distance = reach / Math.sin(FIELD_OF_VIEW / 2);
    const target = new Vector3(0, this.height * snapshot.boxSize, 0);
    camera.position
      .setFromSphericalCoords(distance, Math.PI / 2 - this.pitch, this.yaw)
      .add(target);
    camera.lookAt(target);
    camera.near = distance / 10;
    camera.far = distance + 3 * snapshot.boxSize;
    camera.setViewOffset(width, height, (right - left) / 2, (bottom - top) / 2, width, height);
    this.metresAPixel = (2 * distance * Math.tan(FIELD_OF_VIEW / 2)) / height;
  }
}
