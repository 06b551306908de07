import type { TrackData } from '../../../tracks/index.ts';
import { Chassis } from '../car/chassis.ts';
import type { RaceParams } from '../declarations.ts';
import { layCourse } from '../game/course.ts';
import { SKIDPAD_RADIUS } from '../game/skidpad.ts';
import type { Track } from '../track/track.ts';
import { Backdrop } from './backdrop.ts';
import type { Bounds, Camera } from './camera.ts';
import { Road, type Surfaces } from './road.ts';
import { Scenery } from './scenery.ts';
import { groundTile, landscapeOf, TARMAC, type Landscape } from './textures.ts';

/** All that does not move. */
export interface Ground {
  /** A circuit has a track, an area has the shape of its road, and the skidpad has neither. */
  readonly track?: Track;
  readonly shape?: Path2D;
  readonly backdrop?: Backdrop;
  /** What the whole-track view shows. */
  readonly bounds: Bounds;
  drawBelow(pen: CanvasRenderingContext2D, camera: Camera): void;
  drawAbove?(pen: CanvasRenderingContext2D, camera: Camera): void;
}

export class Circuit implements Ground {
  readonly track: Track;
  readonly bounds: Bounds;
  readonly backdrop: Backdrop;

  private readonly landscape: Landscape;
  private readonly road: Road;
  private readonly scenery: Scenery | undefined;
  private readonly surfaces: Surfaces;

  constructor(
    private readonly data: TrackData,
    params: RaceParams,
    pen: CanvasRenderingContext2D,
  ) {
    const course = layCourse(data, new Chassis(params));
    const track = (this.track = course.track);
    const [x, y] = [Math.min(...track.x) - track.width, Math.min(...track.y) - track.width];
    const [right, top] = [Math.max(...track.x) + track.width, Math.max(...track.y) + track.width];
    this.bounds = { x, y, width: right - x, height: top - y };
    this.landscape = landscapeOf(data.name);
    this.road = new Road(course);
    this.backdrop = new Backdrop(data, pen);
    const sand = groundTile(pen, this.landscape.sand, 50, false);
    this.surfaces = { ...this.landscape, sand, tarmac: this.backdrop.tarmac };
    if (!data.picture) this.scenery = new Scenery(track, this.landscape);
  }

  drawBelow(pen: CanvasRenderingContext2D, camera: Camera): void {
    const fine = this.backdrop.draw(pen, camera);
    const surfaces = fine ? this.surfaces : { ...this.landscape, tarmac: TARMAC };
    pen.save();
    this.road.draw(pen, camera, surfaces, this.data.picture !== undefined);
    pen.restore();
  }

  drawAbove(pen: CanvasRenderingContext2D, camera: Camera): void {
    this.scenery?.draw(pen, camera);
  }
}

/** Between the skidpad's painted lines, m. */
const GRID_M = 10;

export class Skidpad implements Ground {
  readonly bounds = {
    x: -2 * SKIDPAD_RADIUS,
    y: -SKIDPAD_RADIUS,
    width: 4 * SKIDPAD_RADIUS,
    height: 4 * SKIDPAD_RADIUS,
  };

  private readonly tarmac: CanvasPattern | string;

  constructor(pen: CanvasRenderingContext2D) {
    this.tarmac = groundTile(pen, TARMAC, 28, false);
  }

  drawBelow(pen: CanvasRenderingContext2D, camera: Camera): void {
    const { centre, radius } = camera;
    camera.flood(pen, this.tarmac);
    pen.fillStyle = 'rgba(238, 240, 238, 0.14)';
    for (let by = -radius; by < radius + GRID_M; by += GRID_M) {
      const [x, y] = [centre.x, centre.y].map((at) => GRID_M * Math.floor((at + by) / GRID_M));
      pen.fillRect(x, centre.y - radius, 0.15, 2 * radius);
      pen.fillRect(centre.x - radius, y, 2 * radius, 0.15);
    }
    pen.strokeStyle = '#f0c24b';
    pen.lineWidth = 0.35;
    pen.beginPath();
    pen.arc(0, SKIDPAD_RADIUS, SKIDPAD_RADIUS, 0, 2 * Math.PI);
    pen.stroke();
  }
}
