import { drawDisc, hasGraphicsCard, type Point } from '../../../view.ts';
import { NodeGrid } from '../track/node-grid.ts';
import type { Track } from '../track/track.ts';
import type { Camera } from './camera.ts';
import { RUN_OFF } from './road.ts';
import { crownSprite, scatter, SHADOW, type Landscape } from './textures.ts';

interface Tree extends Point {
  readonly radius: number;
  readonly sprite: HTMLCanvasElement;
}

interface Stand extends Point {
  readonly heading: number;
  /** 1 on the left of the road, and −1 on its right. */
  readonly side: number;
  readonly crowd: readonly Path2D[];
}

/** Sizes are in units of a twelfth of the road's width, so that a model track gets model trees. */
const STAND = { length: 34, depth: 11, back: 7 };
const MOST_COPSES = 420;
const SHIRTS = ['#f4f1e8', '#ffb547', '#ff7a8a', '#5cc8ff', '#2b3446'];

/** What stands beside the road. It is only a picture: a car passes under all of it. */
export class Scenery {
  private readonly trees: Tree[] = [];
  private readonly stands: Stand[] = [];
  private readonly unit: number;
  private readonly grid: NodeGrid;
  private readonly random = scatter(11);

  constructor(
    private readonly track: Track,
    private readonly landscape: Landscape,
  ) {
    this.unit = track.width / 12;
    this.grid = new NodeGrid(track, (RUN_OFF + 1) * track.width);
    for (const side of [1, -1]) for (const along of [-1.1, 0, 1.1]) this.buildStand(along, side);
    this.plantTrees();
  }

  draw(pen: CanvasRenderingContext2D, camera: Camera): void {
    for (const stand of this.stands) {
      if (camera.sees(stand, STAND.length * this.unit)) this.drawStand(pen, stand);
    }
    // Blending a crown's pixels doubles its cost in software, and shows only from far away.
    pen.imageSmoothingEnabled = hasGraphicsCard() || !camera.isNear;
    for (const tree of this.trees) {
      const half = 1.5 * tree.radius;
      if (!camera.sees(tree, half)) continue;
      pen.drawImage(tree.sprite, tree.x - half, tree.y - half, 2 * half, 2 * half);
    }
  }

  private isClear({ x, y }: Point, room: number): boolean {
    const { track } = this;
    return this.grid.near(x, y).every((node) => {
      const edge = Math.max(track.left[node], track.right[node]);
      return Math.hypot(x - track.x[node], y - track.y[node]) > edge + room;
    });
  }

  private buildStand(along: number, side: number): void {
    const { track, unit, random } = this;
    const edge = side > 0 ? track.left[0] : track.right[0];
    const offset = side * (edge + (STAND.back + STAND.depth / 2) * unit);
    const spot = (by: number): Point & { heading: number } =>
      track.pointAt(((along + by) * STAND.length * unit) / track.spacing, offset);
    const straight = Math.cos(spot(-0.6).heading - spot(0.6).heading) > 0.995;
    if (!straight || ![-0.5, 0, 0.5].every((by) => this.isClear(spot(by), 9 * unit))) return;
    const crowd = SHIRTS.map(() => new Path2D());
    for (let seat = 0; seat < 6 * 36; seat++) {
      if (random() < 0.22 || seat % 12 === 0) continue;
      const [x, y] = [0.9 * ((seat % 36) - 18), 1.1 * Math.floor(seat / 36) - 4.6];
      const path = crowd[Math.floor(random() * crowd.length)];
      path.moveTo(x, y);
      path.arc(x, y, 0.33, 0, 2 * Math.PI);
    }
    this.stands.push({ ...spot(0), side, crowd });
  }

  private plantTrees(): void {
    const { track, unit, random } = this;
    const sprites = this.landscape.crowns.flatMap((colours, kind) => [
      crownSprite(colours, 2 * kind + 1),
      crownSprite(colours, 2 * kind + 2),
    ]);
    const copses = Math.min(MOST_COPSES, track.length / (9 * unit));
    for (let copse = 0; copse < copses; copse++) {
      const away = (random() < 0.5 ? -1 : 1) * (20 + 110 * random() ** 2) * unit;
      const middle = track.pointAt(random() * track.count, away);
      const kind = Math.floor(random() * sprites.length);
      for (let left = 1 + 8 * random(); left > 0; left--) {
        const tree = {
          x: middle.x + 30 * unit * (random() - 0.5),
          y: middle.y + 30 * unit * (random() - 0.5),
          radius: (2.4 + 2.6 * random()) * unit,
          sprite: sprites[kind ^ Math.round(random())],
        };
        const byStand = this.stands.some(
          ({ x, y }) => Math.hypot(x - tree.x, y - tree.y) < 23 * unit,
        );
        if (!byStand && this.isClear(tree, RUN_OFF * track.width + tree.radius))
          this.trees.push(tree);
      }
    }
    this.trees.sort((first, second) => first.radius - second.radius);
  }

  private drawStand(pen: CanvasRenderingContext2D, { x, y, heading, side, crowd }: Stand): void {
    const { length, depth } = STAND;
    const slab = (colour: string, from: number, size: number, shift = 0): void => {
      pen.fillStyle = colour;
      pen.fillRect(shift - length / 2, from, length, size);
    };
    pen.save();
    pen.translate(x, y);
    pen.rotate(heading);
    pen.scale(this.unit, side * this.unit);
    slab(SHADOW, -depth / 2 - side, depth, 1);
    slab('#8e96a3', -depth / 2, depth);
    for (let row = 0; row < 6; row++) slab('#6f7886', 1.1 * row - 4.25, 0.25);
    crowd.forEach((path, shirt) => {
      pen.fillStyle = SHIRTS[shirt];
      pen.fill(path);
    });
    slab(SHADOW, 0.9, 0.8);
    for (let panel = 0; panel < 17; panel++) {
      const colour = panel % 2 === 0 ? this.landscape.kerb : '#f4f1e8';
      const left = 2 * panel - length / 2;
      drawDisc(pen, { x: left + 1, y: 2.2 }, 1, colour);
      pen.fillRect(left, 2.2, 2, depth / 2 - 2);
    }
    pen.restore();
  }
}
