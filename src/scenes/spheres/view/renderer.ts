/** Draws the world with a graphics card. */
import { Scene, Vector2, WebGLRenderer } from 'three';
import { openWebGl } from '../../../view.ts';
import { BallMesh } from './ball-mesh.ts';
import type { Balls } from './balls.ts';
import type { SpheresFrame } from './frame.ts';
import type { CursorMarker, Rings } from './markers.ts';
import type { Orbit } from './orbit.ts';
import { Room } from './room.ts';

/** Sharper than this costs more than anybody gains. */
const MAX_PIXEL_RATIO = 2;

/** What there is to draw. */
export interface Subjects {
  readonly orbit: Orbit;
  readonly balls: Balls;
  readonly cursor: CursorMarker;
  readonly rings: Rings;
}

export class Renderer {
  readonly canvas = document.createElement('canvas');

  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly room = new Room();
  private readonly mesh = new BallMesh();
  private readonly size = new Vector2();

  constructor(
    private readonly subjects: Subjects,
    signal: AbortSignal,
  ) {
    const { canvas } = this;
    const { gl } = openWebGl(canvas, signal);
    const renderer = (this.renderer = new WebGLRenderer({ canvas, context: gl, alpha: true }));
    renderer.setClearAlpha(0);
    renderer.shadowMap.enabled = true;
    signal.addEventListener('abort', () => renderer.dispose());
    this.scene.add(this.room.group, this.mesh.group, subjects.cursor.group, subjects.rings.group);
  }

  draw(frame: SpheresFrame, width: number, height: number): void {
    const { renderer, size, subjects } = this;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO) * (frame.detail ?? 1);
    renderer.getSize(size);
    if (size.x !== width || size.y !== height || renderer.getPixelRatio() !== ratio) {
      renderer.setDrawingBufferSize(width, height, ratio);
    }
    this.room.fit(frame.snapshot.boxSize);
    this.mesh.follow(subjects.balls, frame);
    renderer.render(this.scene, subjects.orbit.camera);
  }
}
