import type { TrackData } from '../../../tracks/index.ts';
import type { Camera } from './camera.ts';
import { groundTile, landscapeOf, MOWING, TARMAC } from './textures.ts';

/** What a road is laid on: grass, and the user's picture if there is one. */
export class Backdrop {
  readonly tarmac: CanvasPattern | string;

  private readonly grass: CanvasPattern | string;
  private readonly image = new Image();

  constructor(
    private readonly data: Pick<TrackData, 'name' | 'picture'>,
    pen: CanvasRenderingContext2D,
  ) {
    this.grass = groundTile(pen, landscapeOf(data.name).grass, 2 * MOWING.spacing, true);
    this.tarmac = groundTile(pen, TARMAC, 28, false);
    if (data.picture) this.image.src = data.picture.url;
  }

  /** Whether the user's picture has loaded. */
  get hasPicture(): boolean {
    return this.image.naturalWidth > 0;
  }

  /** It says whether the camera is near enough for tiles. */
  draw(pen: CanvasRenderingContext2D, camera: Camera): boolean {
    const { name, picture } = this.data;
    const fine = camera.isNear;
    camera.flood(pen, fine ? this.grass : landscapeOf(name).grass);
    if (fine && typeof this.grass === 'string') drawMowing(pen, camera);
    if (picture && this.hasPicture) {
      const { left, bottom, width, height } = picture;
      pen.scale(1, -1);
      pen.drawImage(this.image, left, -bottom - height, width, height);
      pen.scale(1, -1);
    }
    return fine;
  }
}

/** The stripes that a tile of grass would have. */
function drawMowing(pen: CanvasRenderingContext2D, { centre, radius }: Camera): void {
  const { degrees, spacing, colour } = MOWING;
  const { x, y } = new DOMMatrix().rotate(-degrees).transformPoint(centre);
  pen.save();
  pen.rotate((degrees * Math.PI) / 180);
  pen.fillStyle = colour;
  for (let at = spacing * Math.floor((x - radius) / spacing); at < x + radius; at += spacing) {
    pen.fillRect(at, y - radius, spacing / 2, 2 * radius);
  }
  pen.restore();
}
