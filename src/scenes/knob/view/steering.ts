import { followDrags, type Point, type ViewContext, type ViewFrame } from '../../../view.ts';
import type { Snapshot } from '../dial.ts';

/** Nearer to the middle than this, px, a finger's angle means nothing. */
const HUB = 14;

/** A knob that is let go settles with this time constant, s, to within this angle, rad. */
const SETTLE_S = 0.07;
const SETTLED = 0.004;

/** The hand goes along with the flywheel above this speed, rad/s. It lags, so it keeps just behind. */
const COASTING = 0.3;
const COASTING_SHARE = 0.98;

/**
 * Turns the knob by a drag round its middle. A simulated hand never lets go, so once the finger has
 * lifted, the hand goes where a free knob would.
 */
export class Steering {
  /** px */
  middle: Point = { x: 0, y: 0 };

  private finger: Point | undefined;
  /** Where the hand was wanted at the last frame, or by the drag since, rad. */
  private aim = 0;

  constructor(
    private readonly context: ViewContext,
    canvas: HTMLElement,
  ) {
    if (context.realDevice) return;
    canvas.style.touchAction = 'none';
    canvas.style.cursor = 'grab';
    followDrags(canvas, context.signal, {
      grab: ([at]) => {
        this.finger = at;
        this.turnBy(0);
      },
      move: ([at]) => this.drag(at),
      release: () => {
        this.finger = undefined;
        context.hand.release('knob');
      },
    });
  }

  /** Call it every frame. */
  follow({ snapshot, aims, byPerson, paused, elapsed }: ViewFrame<Snapshot>): void {
    const { hand, realDevice } = this.context;
    if (realDevice || this.finger) return;
    const target = byPerson ? hand.target('knob') : aims.knob[0];
    const isKeyed = target !== this.aim;
    this.aim = target;
    if (!byPerson || paused || isKeyed) return;
    const { toRest, wheelSpeed, position } = snapshot;
    const away = position + toRest - target;
    if (Math.abs(wheelSpeed) > COASTING) this.turnBy(COASTING_SHARE * wheelSpeed * elapsed);
    else if (snapshot.feel !== 'flywheel' && Math.abs(away) > SETTLED) {
      this.turnBy(-away * Math.expm1(-elapsed / SETTLE_S));
    }
  }

  private drag(to: Point): void {
    const { finger = to, middle } = this;
    const [a, b] = [finger, to].map(({ x, y }) => ({ x: x - middle.x, y: middle.y - y }));
    this.finger = to;
    if (Math.min(Math.hypot(a.x, a.y), Math.hypot(b.x, b.y)) < HUB) return;
    this.turnBy(Math.atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y));
  }

  private turnBy(angle: number): void {
    this.context.hand.moveTo('knob', (this.aim += angle));
  }
}
