import { maths } from '../core/maths/index.ts';
import { toBitmap, type AreaData } from './area-data.ts';
import { crop, distancesTo, findRegions, grown, type Bitmap } from './bitmap.ts';
import { allContours, sample } from './contour.ts';

/** Cells of ground round the grid, so that every outline closes. */
const MARGIN = 3;

/** The start is chosen from about this many places, each in this many directions. */
const START_PLACES = 300;
const HEADINGS = 48;

/** A straight counts up to this many widths of the road, at the start and after a rescue. */
const LONG_STRAIGHT = { start: 12, rescue: 4 };

interface Spot {
  readonly x: number;
  readonly y: number;
}

interface Stand extends Spot {
  readonly heading: number;
}

/** Ground for free driving, which `shapeTrack` makes: the distance to the road's edge from anywhere. */
export class Area {
  /** The road's usual width, m. */
  readonly width: number;
  /** In the middle of the largest piece of road, facing along its longest straight. */
  readonly start: Stand;

  private readonly road: Bitmap;
  /** For each cell, m. */
  private readonly clearances: Float32Array;

  constructor(readonly data: AreaData) {
    const { grid } = data;
    const given = toBitmap(grid);
    const whole = { left: 0, top: 0, right: grid.columns - 1, bottom: grid.rows - 1 };
    const road = (this.road = crop(given, grown(whole, MARGIN), (at) => given.cells[at] === 1));
    const toRoad = distancesTo(road, 1);
    this.width = grid.roadWidth;
    // A distance runs to the middle of a cell, which is half a cell past the edge.
    this.clearances = distancesTo(road, 0).map(
      (toGround, at) => grid.cell * (toGround > 0 ? toGround - 0.5 : 0.5 - toRoad[at]),
    );
    this.start = this.findStart();
  }

  /** To the nearest edge, m. Off the road it is negative. */
  clearanceAt(x: number, y: number): number {
    const { left, top, cell } = this.data.grid;
    const { width, height } = this.road;
    const column = (x - left) / cell + MARGIN - 0.5;
    const row = (top - y) / cell + MARGIN - 0.5;
    const isInside = column >= 0 && row >= 0 && column < width - 1 && row < height - 1;
    return isInside ? sample(this.clearances, width, column, row) : Number.NEGATIVE_INFINITY;
  }

  /** The road's edges, as closed lines. */
  outlines(): Spot[][] {
    const { width, height } = this.road;
    const contours = allContours(width, height, (at) => -this.clearances[at]);
    return contours.map((contour) => contour.map(({ x, y }) => this.spotOf(x, y)));
  }

  /** The middle of the road near a place on it. It faces on if the road goes on, and else back. */
  standNear({ x, y, heading }: Stand): Stand {
    const step = this.width / 24;
    const slope = (across: number, up: number): number =>
      this.clearanceAt(x + across, y + up) - this.clearanceAt(x - across, y - up);
    for (let steps = 0; steps < 12 && this.clearanceAt(x, y) < 0.45 * this.width; steps++) {
      const uphill = maths.atan2(slope(0, step) || 0, slope(step, 0) || 0);
      const [nextX, nextY] = [x + step * maths.cos(uphill), y + step * maths.sin(uphill)];
      if (this.clearanceAt(nextX, nextY) <= this.clearanceAt(x, y)) break;
      [x, y] = [nextX, nextY];
    }
    const stands = Array.from({ length: HEADINGS }, (_, at) => {
      return { x, y, heading: heading + (2 * Math.PI * at) / HEADINGS };
    });
    return bestOf(stands, (stand) => {
      return this.roomAhead(stand, LONG_STRAIGHT.rescue) * (2 + maths.cos(stand.heading - heading));
    });
  }

  private spotOf(column: number, row: number): Spot {
    const { left, top, cell } = this.data.grid;
    return { x: left + (column - MARGIN + 0.5) * cell, y: top - (row - MARGIN + 0.5) * cell };
  }

  /** The clearance, summed along a straight line until it nears an edge. */
  private roomAhead({ x, y, heading }: Stand, widths: number): number {
    const { width } = this;
    const [across, up] = [(maths.cos(heading) * width) / 4, (maths.sin(heading) * width) / 4];
    let room = 0;
    for (let steps = 0; steps < 4 * widths; steps++) {
      const clearance = this.clearanceAt(x + steps * across, y + steps * up);
      if (clearance < width / 8) break;
      room += Math.min(clearance, width / 2);
    }
    return room;
  }

  private findStart(): Stand {
    const { road, clearances } = this;
    const { labels, regions } = findRegions(road, 1);
    const { label } = regions[0];
    const deepest = clearances.reduce(
      (most, clearance, at) => (labels[at] === label ? Math.max(most, clearance) : most),
      0,
    );
    const least = 0.85 * Math.min(deepest, this.width / 2);
    const middle: number[] = [];
    labels.forEach((other, at) => other === label && clearances[at] >= least && middle.push(at));
    const stands = middle
      .filter((_, index) => index % Math.ceil(middle.length / START_PLACES) === 0)
      .flatMap((at) => {
        const spot = this.spotOf(at % road.width, Math.floor(at / road.width));
        return Array.from({ length: HEADINGS }, (_, turn) => {
          return { ...spot, heading: (2 * Math.PI * turn) / HEADINGS };
        });
      });
    return bestOf(stands, (stand) => this.roomAhead(stand, LONG_STRAIGHT.start));
  }
}

function bestOf(stands: readonly Stand[], score: (stand: Stand) => number): Stand {
  const scores = stands.map(score);
  return stands[scores.reduce((best, value, at) => (value > scores[best] ? at : best), 0)];
}
