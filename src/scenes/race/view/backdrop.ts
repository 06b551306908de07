import type { TrackData } from '../../../tracks/index.ts';
import type { Camera } from './camera.ts';
import { groundTile, landscapeOf, TARMAC } from './textures.ts';

/** What a road is laid on: grass, and the user's picture if there is one. */
export class Backdrop {
  readonly tarmac: CanvasPattern | string;

  private readonly grass: CanvasPattern | string;
  private readonly image = new Image();

  constructor(
    private readonly data: Pick<TrackData, 'name' | 'picture'>,
    pen: CanvasRenderingContext2D,
  ) {
    this.grass = groundTile(pen, landscapeOf(data.name).grass, 40, true);
    this.tarmac = groundTile(pen, TARMAC, 28, false);
    if (data.picture) this.image.src = data.picture.url;
  }

  /** It says whether the camera is near enough for tiles. */
  draw(pen: CanvasRenderingContext2D, camera: Camera): boolean {
    const { name, picture } = this.data;
    const fine = camera.isNear;
    camera.flood(pen, fine ? this.grass : landscapeOf(name).grass);
    if (picture && this.image.naturalWidth > 0) {
      const { left, bottom, width, height } = picture;
      pen.save();
      pen.scale(1, -1);
      // A user's picture may be coarse.
      pen.imageSmoothingEnabled = true;
      pen.drawImage(this.image, left, -bottom - height, width, height);
      pen.restore();
    }
    return fine;
  }
}
