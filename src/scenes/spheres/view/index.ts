import { hasGraphicsCard } from '../../../view.ts';
import type { View, ViewContext, ViewModule, ViewStatus } from '../../../view.ts';
import type { SpheresParams } from '../declarations.ts';
import type { SpheresSnapshot } from '../snapshot.ts';
import { Balls } from './balls.ts';
import { Explorer } from './explorer.ts';
import type { SpheresFrame } from './frame.ts';
import { CursorMarker, Rings } from './markers.ts';
import { Orbit, type Covered } from './orbit.ts';
import { Renderer } from './renderer.ts';
import { Painter } from './software/painter.ts';
import { statusOf } from './status.ts';
import { HOW_TO, INPUTS, Steering } from './steering.ts';
import './style.css';
import { Toolbar } from './toolbar.ts';

/** Until someone plays, the page's card covers about this much of the left side or the top, px. */
const START_CARD = { width: 370, height: 260 };

/** The page's readouts and notes cover about this much of the top, px. */
const READOUTS_HEIGHT = 80;

/** The pitch of a tap, Hz. */
const PITCHES = { rubber: 90, wood: 320, metal: 1100 } as const;

class SpheresView implements View<SpheresSnapshot, SpheresParams> {
  private readonly graphics: Renderer | Painter;
  private readonly orbit = new Orbit();
  private readonly balls = new Balls();
  private readonly cursor = new CursorMarker();
  private readonly rings = new Rings();
  private readonly steering: Steering;
  private readonly explorer: Explorer;
  private readonly toolbar: Toolbar;
  private played = false;
  private last: SpheresSnapshot | undefined;

  constructor(private readonly context: ViewContext) {
    const { container, signal } = context;
    const subjects = {
      orbit: this.orbit,
      balls: this.balls,
      cursor: this.cursor,
      rings: this.rings,
    };
    this.graphics = hasGraphicsCard()
      ? new Renderer(subjects, signal)
      : new Painter(container, subjects);
    const canvas = Object.assign(this.graphics.canvas, {
      className: 'spheres-picture',
      role: 'img',
      ariaLabel: 'A box of balls, and the white cursor',
    });
    this.steering = new Steering(canvas, context, this.orbit);
    this.explorer = new Explorer(context);
    this.toolbar = new Toolbar(context, this.steering, this.explorer);
    container.append(canvas, this.toolbar.strip, this.explorer.panel);
  }

  draw(frame: SpheresFrame): ViewStatus {
    const { balls, explorer } = this;
    const { snapshot } = frame;
    const width = Math.max(1, this.context.container.clientWidth);
    const height = Math.max(1, this.context.container.clientHeight);
    this.played ||= frame.byPerson;
    explorer.panel.classList.toggle('below', height > width);
    this.orbit.follow(frame, width, height, this.covered(frame, width, height));
    this.steering.follow(frame);
    balls.follow(frame);
    this.noticeEvents(frame);
    this.cursor.follow(frame, this.orbit);
    this.rings.follow(frame);
    this.graphics.draw(frame, width, height);
    this.toolbar.follow(frame);
    explorer.draw(frame);

    const { held, pressed } = snapshot.cursor;
    const touched = held >= 0 ? held : pressed;
    const mass = touched >= 0 ? balls.massOf(touched, frame) : undefined;
    const status = { ...statusOf(frame, balls.count, mass), busy: explorer.isBusy };
    const { refusal } = this.toolbar;
    return refusal ? { ...status, note: `The mode stays as it is: ${refusal}.` } : status;
  }

  private covered({ params }: SpheresFrame, width: number, height: number): Covered {
    const { isOpen, panel } = this.explorer;
    if (isOpen && height <= width) return { right: panel.offsetWidth };
    if (isOpen) {
      const bottom = panel.offsetHeight;
      return { bottom, top: Math.min(READOUTS_HEIGHT, (height - bottom) / 4) };
    }
    if (this.played) {
      // The rings are at the far wall, where a note would hide them.
      const top = params.mode === 'goals' ? READOUTS_HEIGHT : 0;
      return { top, bottom: this.toolbar.strip.offsetHeight };
    }
    if (height > width) return { top: Math.min(START_CARD.height, height / 2) };
    return START_CARD.width < 0.6 * width ? { left: START_CARD.width } : {};
  }

  private noticeEvents({ snapshot, params }: SpheresFrame): void {
    const { sound } = this.context;
    const { tap, game, cursor } = snapshot;
    const last = this.last ?? snapshot;
    this.last = snapshot;
    if (tap.count > last.tap.count) {
      sound.knock(Math.tanh(tap.speed / (30 * cursor.radius)), PITCHES[params.material]);
    }
    if (game && game.score > (last.game?.score ?? 0)) {
      this.rings.celebrate();
      for (const pitch of [660, 990]) sound.knock(0.5, pitch);
    }
  }
}

const view: ViewModule<SpheresSnapshot, SpheresParams> = {
  howTo: HOW_TO,
  inputs: INPUTS,
  create: (context) => new SpheresView(context),
};

export default view;
