import type { Camera } from './camera.ts';
import type { Ground } from './ground.ts';

/** The whole track has a thousand trees, so it is painted once for as long as the camera stands. */
export class StillGround {
  private readonly canvas = document.createElement('canvas');
  private painted: { readonly ground: Ground; readonly key: string } | undefined;

  /** The pen has the camera's transform. */
  draw(pen: CanvasRenderingContext2D, camera: Camera, ground: Ground): void {
    const { canvas, painted } = this;
    const { width, height } = pen.canvas;
    const transform = pen.getTransform();
    const key = [transform.toString(), width, height, ground.backdrop?.hasPicture].join();
    if (painted?.ground !== ground || painted.key !== key) {
      const own = Object.assign(canvas, { width, height }).getContext('2d', { alpha: false });
      if (!own) return;
      own.setTransform(transform);
      ground.drawBelow(own, camera);
      ground.drawAbove?.(own, camera);
      this.painted = { ground, key };
    }
    pen.resetTransform();
    pen.drawImage(canvas, 0, 0);
    pen.setTransform(transform);
  }
}
