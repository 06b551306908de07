/** Moves a ball along a straight path, and finds the first thing that it meets. */
import { Vector3 } from '../../effects/vector.ts';

/** A question to one piece of a shape, and its answer. All of it is in the shape's own frame. */
export class Probe {
  readonly point = new Vector3();
  /** From `point` to the piece. It is negative inside a solid one. */
  distance = NaN;
  /** Of length 1, away from the piece. */
  readonly normal = new Vector3();
}

/** A surface made of pieces, such as triangles. Each is convex, unless the surface tests it itself. */
export interface Pieces {
  measure(piece: number, probe: Probe): void;
}

/** It is handed each piece that a search finds. */
export interface Tester {
  test(pieces: Pieces, piece: number): void;
}

/**
 * The ball may sink in by this share of its radius before that is a hit. It is then put back at its
 * full radius, and so slides over the next piece of a flat surface without meeting that one's edge.
 */
export const SKIN = 0.0005;

/** A hit is placed to this share of the skin. */
const PRECISION = 0.01;

/** A graze takes a dozen. After these the path counts as blocked, which is safe. */
const MAX_STEPS = 40;

export const MAX_KNOWN = 24;

/** The path is from `from` to `from + share · move`. */
export class Sweep extends Probe implements Tester {
  readonly from = new Vector3();
  readonly move = new Vector3();
  radius = NaN;
  /** Of the move, up to the first hit so far. */
  share = NaN;

  /** What was hit, or −1. */
  piece = -1;
  /** At the hit: the piece's normal, and the distance from the ball to it, which is negative. */
  readonly hitNormal = new Vector3();
  gap = NaN;
  /** The distance from the ball to that piece at the start. */
  startGap = NaN;

  /** The piece that is likeliest to be hit. */
  hint = 0;
  /** Pieces in front of whose planes the path is known to stay. */
  readonly known = new Int32Array(MAX_KNOWN);
  knownCount = 0;

  isKnown(piece: number): boolean {
    for (let index = 0; index < this.knownCount; index++) {
      if (this.known[index] === piece) return true;
    }
    return false;
  }

  /**
   * The distance to a convex piece is convex along a line. So a step of Newton's method never passes
   * the hit, and a ball that is not closing on the piece never will.
   */
  test(pieces: Pieces, piece: number): void {
    if (this.isKnown(piece)) return;
    const { from, move, point, normal, radius } = this;
    const skin = SKIN * radius;
    let share = 0;
    let startGap = 0;
    for (let step = 0; ; step++) {
      point.x = from.x + share * move.x;
      point.y = from.y + share * move.y;
      point.z = from.z + share * move.z;
      pieces.measure(piece, this);
      const gap = this.distance - radius;
      if (step === 0) startGap = gap;
      const closing = -(normal.x * move.x + normal.y * move.y + normal.z * move.z);
      if (gap < -2 * skin) break;
      if (!(closing > 0)) return;
      if (gap + skin <= PRECISION * skin || step === MAX_STEPS) break;
      share += (gap + skin) / closing;
      if (share >= this.share) return;
    }
    // Of several that it touches at the start, the deepest counts.
    if (share === this.share && this.piece >= 0 && startGap >= this.gap) return;
    this.share = share;
    this.startGap = startGap;
    this.noteHit(piece);
  }

  /** Takes the last measurement for the first hit. */
  noteHit(piece: number): void {
    this.piece = piece;
    this.gap = this.distance - this.radius;
    this.hitNormal.setTo(this.normal);
  }
}
