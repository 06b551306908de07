import type { Area } from '../../../tracks/index.ts';
import {
  drawDisc,
  Surface,
  type Point,
  type View,
  type ViewContext,
  type ViewModule,
  type ViewStatus,
} from '../../../view.ts';
import type { RaceParams } from '../declarations.ts';
import type { RaceSnapshot } from '../snapshot.ts';
import { chosenArea, chosenTrack } from '../track-choice.ts';
import { BEST_LAPS, BestLaps } from './best-laps.ts';
import { Camera } from './camera.ts';
import { CarSound } from './car-sound.ts';
import { drawCar, GHOST_PAINT, paintOf } from './cars.ts';
import { Cockpit } from './cockpit.ts';
import { Dashboard, drawPanel } from './dashboard.ts';
import type { RaceFrame } from './frame.ts';
import { FreeGround } from './free-ground.ts';
import { Circuit, Skidpad, type Ground } from './ground.ts';
import { HOW_TO, INPUTS } from './inputs.ts';
import { LIGHTS, MINIMAP, type Layout } from './layout.ts';
import { Marks } from './marks.ts';
import { Minimap } from './minimap.ts';
import { StillGround } from './still-ground.ts';
import { describe, statusOf } from './status.ts';

class RaceView implements View<RaceSnapshot, RaceParams> {
  private readonly surface: Surface;
  private readonly camera = new Camera();
  private readonly stillGround = new StillGround();
  private readonly marks = new Marks();
  private readonly dashboard = new Dashboard();
  private readonly records: BestLaps;
  private readonly cockpit: Cockpit;
  private readonly sound: CarSound;
  private ground: Ground | undefined;
  private minimap: Minimap | undefined;
  /** Of the last snapshot. */
  private trackId: string | Area | undefined;
  private time = 0;

  constructor(context: ViewContext) {
    this.surface = new Surface(context.container, 'A car on its track');
    this.records = new BestLaps(context.stored(BEST_LAPS));
    this.sound = new CarSound(context.sound, context.signal);
    this.cockpit = new Cockpit(context, this.surface, () => {
      this.camera.wholeTrack = !this.camera.wholeTrack;
    });
  }

  draw(frame: RaceFrame): ViewStatus {
    const { snapshot, params } = frame;
    const { surface, camera } = this;
    const pen = surface.begin(frame.detail);
    const ground = this.groundOf(frame);
    this.cockpit.update(frame);
    this.records.follow(frame);
    this.marks.follow(snapshot, params);
    this.sound.play(frame);

    const wheelbase = params.frontAxle + params.rearAxle;
    const layout = this.cockpit.arrange(frame, this.minimap !== undefined && !camera.wholeTrack);
    const subject = { car: snapshot.cars[0], wheelbase, whole: ground.bounds };
    camera.follow(surface, layout, subject, frame.elapsed);
    pen.save();
    camera.apply(pen, surface);
    if (camera.isStill) this.stillGround.draw(pen, camera, ground);
    else ground.drawBelow(pen, camera);
    this.drawCars(pen, frame);
    if (!camera.isStill) ground.drawAbove?.(pen, camera);
    pen.restore();
    // The end card would cover them.
    if (!snapshot.lap?.finished) this.drawPanels(pen, frame, layout);
    this.cockpit.stick.draw(pen);
    const description = describe(snapshot, camera.wholeTrack);
    if (surface.canvas.ariaLabel !== description) surface.canvas.ariaLabel = description;
    return statusOf(frame, this.records, this.cockpit.touch);
  }

  /** Notices a restart and a new track. */
  private groundOf({ snapshot, params }: RaceFrame): Ground {
    const area = snapshot.free && chosenArea(params);
    const trackId = snapshot.lap?.trackId ?? area;
    if (snapshot.time < this.time || trackId !== this.trackId) {
      this.marks.clear();
      this.records.restart();
      this.camera.cut();
    }
    if (!this.ground || trackId !== this.trackId) {
      const pen = this.surface.context;
      const data = chosenTrack(params);
      if (area) this.ground = new FreeGround(area, pen);
      else this.ground = data ? new Circuit(data, params, pen) : new Skidpad(pen);
      const road = this.ground.track ?? this.ground.shape;
      this.minimap = road && new Minimap(road, this.ground.bounds);
    }
    [this.trackId, this.time] = [trackId, snapshot.time];
    return this.ground;
  }

  private drawCars(pen: CanvasRenderingContext2D, { snapshot, params }: RaceFrame): void {
    const { camera, marks } = this;
    const tyreWidth = 0.16 * params.carWidth;
    marks.drawTracks(pen, camera, tyreWidth);
    const ghost = snapshot.lap && this.records.ghostAt(snapshot.lap.time);
    pen.globalAlpha = 0.3;
    if (ghost) drawCar(pen, ghost, GHOST_PAINT, params, camera.scale);
    pen.globalAlpha = 1;
    for (let index = snapshot.cars.length - 1; index >= 0; index--) {
      drawCar(pen, snapshot.cars[index], paintOf(index), params, camera.scale);
    }
    marks.drawSmoke(pen, snapshot.time, tyreWidth);
  }

  private drawPanels(pen: CanvasRenderingContext2D, frame: RaceFrame, layout: Layout): void {
    const { snapshot, params } = frame;
    const { zoom, small, minimap, dashboard, lights } = layout;
    const panel = ({ x, y }: Point, scale: number, draw: () => void): void => {
      pen.save();
      pen.translate(x, y);
      pen.scale(scale, scale);
      draw();
      pen.restore();
    };
    if (minimap) {
      const scale = minimap.width / MINIMAP.width;
      panel(minimap, scale, () => this.minimap?.draw(pen, snapshot, this.records, small));
    }
    if (dashboard) panel(dashboard, zoom, () => this.dashboard.draw(pen, frame, small));
    if (params.countdown > 0 && snapshot.time < 1) {
      panel(lights, lights.width / LIGHTS.width, () => drawStartLights(pen, snapshot.time));
    }
  }
}

/** One red light for each of the last three seconds, and then all green. */
function drawStartLights(pen: CanvasRenderingContext2D, time: number): void {
  drawPanel(pen, LIGHTS.width, LIGHTS.height);
  for (let light = 0; light < 3; light++) {
    const colour = time >= 0 ? '#35e07c' : time >= light - 3 ? '#ff3b30' : '#39404f';
    drawDisc(pen, { x: 34 + 56 * light, y: 32 }, 21, colour);
  }
}

const view: ViewModule<RaceSnapshot, RaceParams> = {
  howTo: HOW_TO,
  inputs: INPUTS,
  playDefaults: { assist: 'on' },
  create: (context) => new RaceView(context),
};

export default view;
