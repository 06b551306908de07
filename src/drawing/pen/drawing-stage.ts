/** Gives a scene's drawing the whole stage, and lets a pointer move its controls there. */
import { positionIn } from '../../core/columns.ts';
import { isSolid, type Drawing } from '../../core/drawing.ts';
import { messageOf } from '../../core/errors.ts';
import type { ViewContext, ViewFrame, ViewStatus } from '../../core/view.ts';
import type { Point, Surface } from '../canvas.ts';
import { wheelPixels } from '../drag.ts';
import type { Drag } from '../each-drag.ts';
import { COVERED_TOP } from '../picture.ts';
import type { ScreenButtons } from '../screen-buttons.ts';
import { gripsOf, nearestGrip, type Grip } from './grips.ts';
import { Images } from './images.ts';
import { Inks } from './inks.ts';
import { paintBackground, paintShapes } from './paint-flat.ts';
import { paintMark } from './paint-marks.ts';
import { FlatProjection, type Projection } from './projection.ts';
import type { Space } from './space.ts';

/** On a low stage the drawing keeps clear of the readouts, and lets a note cover it. */
const TOP = { share: 0.2, leastPx: 56 };
const ZOOM_A_PIXEL = 0.0015;

export class DrawingStage {
  private readonly inks: Inks;
  private readonly images: Images;
  private grips: readonly Grip[] = [];
  private note: string | undefined;
  private space: Space | Error | 'loading' | undefined;
  /** While the picture is 3D. */
  private orbit: Space['orbit'] | undefined;

  constructor(
    private readonly context: ViewContext,
    private readonly surface: Surface,
    private readonly buttons: ScreenButtons,
  ) {
    const report = (problem: string): void => void (this.note ??= problem);
    this.inks = new Inks(report);
    this.images = new Images(context.assets, report);
    const { signal } = context;
    const zoom = (event: WheelEvent): void => {
      if (this.orbit) event.preventDefault();
      this.orbit?.zoom(Math.exp(-ZOOM_A_PIXEL * wheelPixels(event)));
    };
    surface.canvas.addEventListener('wheel', zoom, { signal, passive: false });
    surface.canvas.addEventListener('dblclick', () => this.orbit?.reset(), { signal });
  }

  beginDrag(at: Point): Drag | undefined {
    return nearestGrip(this.grips, at)?.begin() ?? this.orbit?.drag;
  }

  draw(drawing: Drawing, frame: ViewFrame): ViewStatus | undefined {
    const { context, surface, inks, images } = this;
    const { controls, columns, hand } = context;
    this.note = this.orbit = undefined;
    this.grips = [];
    paintBackground(surface, inks, drawing);
    let { shapes } = drawing;
    let area = this.areaAbove(this.buttons.heightBeside(surface.width));
    let projection: Projection;
    if (shapes.some(({ kind }) => isSolid(kind))) {
      const space = this.loadSpace();
      if (!space) return { note: 'Loading the 3D picture…' };
      this.orbit = space.orbit;
      projection = space.paint(surface, drawing, area, frame.detail);
      shapes = shapes.filter(({ kind }) => kind === 'text');
    } else {
      // The drawing reaches down between the buttons, if it is narrow enough.
      const { width } = new FlatProjection(drawing, controls, this.areaAbove(0));
      area = this.areaAbove(this.buttons.heightBeside(width));
      projection = new FlatProjection(drawing, controls, area);
    }
    paintShapes({ surface, projection, inks, images }, shapes);

    const positionOf = (name: string): number[] => positionIn(frame.values, columns, name);
    const aimOf = (name: string): readonly number[] =>
      frame.byPerson ? [0, 1, 2].map((axis) => hand.target(name, axis)) : frame.aims[name];
    const stage = { controls, hand, projection, area, positionOf, aimOf };
    if (!context.realDevice) this.grips = gripsOf(stage, drawing);
    for (const { mark } of this.grips) if (mark) paintMark(surface, mark);
    return this.note === undefined ? undefined : { note: this.note };
  }

  private areaAbove(bottom: number): DOMRectReadOnly {
    const { width, height } = this.surface;
    const top = Math.min(Math.max(TOP.share * height, TOP.leastPx), COVERED_TOP);
    return new DOMRectReadOnly(0, top, width, Math.max(1, height - top - bottom));
  }

  /** It throws if there can be no 3D picture, and the page then stops the force. */
  private loadSpace(): Space | undefined {
    if (this.space instanceof Error) throw this.space;
    if (this.space) return this.space === 'loading' ? undefined : this.space;
    const { controls, signal } = this.context;
    this.space = 'loading';
    import('./space.ts')
      .then(({ Space }) => {
        if (!signal.aborted) this.space = new Space(controls, this.inks, signal);
      })
      .catch((thrown) => (this.space = new Error(messageOf(thrown))));
    return undefined;
  }
}
