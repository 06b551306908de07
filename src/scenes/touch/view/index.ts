import { Scene, Vector3, WebGLRenderer } from 'three';
import { openWebGl } from '../../../view.ts';
import type { View, ViewContext, ViewModule, ViewStatus } from '../../../view.ts';
import type { TouchParams, TouchSnapshot } from '../declarations.ts';
import { Camera, type Covered } from './camera.ts';
import { Cursor } from './cursor.ts';
import { CursorOverlay } from './cursor-overlay.ts';
import type { TouchFrame } from './frame.ts';
import { Gestures } from './gestures.ts';
import { Statue } from './statue.ts';
import { statusOf } from './status.ts';
import { HOW_TO, INPUTS, Steering } from './steering.ts';
import './style.css';

/** How many of the model's triangles are drawn at the most. */
const WITH_GPU = 400_000;
const IN_SOFTWARE = 12_000;

/** Until someone plays, the page's card covers about this much of the left side or the top, px. */
const CARD_WIDTH = 370;
const CARD_HEIGHT = 260;

/** The pitch of a tap, Hz. */
const PITCHES = { plain: 220, rubber: 90, wood: 320, metal: 1100, ice: 1500, stone: 520, skin: 70 };

/** The time constant of the force that is shown, s. */
const FORCE_S = 0.06;

/** With no graphics card, the model has this share of its resolution until the camera has stood for this long, s. */
const WHILE_MOVING = { detail: 0.5, stillS: 0.3 };

class TouchView implements View<TouchSnapshot, TouchParams> {
  private readonly renderer: WebGLRenderer;
  private readonly maxPixelRatio: number;
  private readonly scene = new Scene();
  private readonly camera = new Camera();
  private readonly cursor = new Cursor();
  private readonly statue: Statue;
  private readonly overlay: CursorOverlay | undefined;
  private readonly steering: Steering;
  private readonly gestures: Gestures;
  private readonly force = new Vector3();
  private played = false;
  private taps = Infinity;
  private size = '';
  /** All that the model and the cursor on the screen were drawn from. */
  private drawn = { model: '', cursor: '' };
  private stillS = 0;

  constructor(private readonly context: ViewContext) {
    const canvas = Object.assign(document.createElement('canvas'), {
      className: 'touch-picture',
      role: 'img',
      ariaLabel: 'A model, and the white ball that touches it',
    });
    const { gl, inSoftware } = openWebGl(canvas, context.signal);
    this.renderer = new WebGLRenderer({ canvas, context: gl, alpha: true });
    this.renderer.setClearAlpha(0);
    this.renderer.shadowMap.enabled = this.renderer.localClippingEnabled = true;
    context.signal.addEventListener('abort', () => this.renderer.dispose());
    this.maxPixelRatio = inSoftware ? 1 : 2;
    this.statue = new Statue(inSoftware ? IN_SOFTWARE : WITH_GPU);
    this.scene.add(this.statue.group);
    this.steering = new Steering(context.hand, this.statue);
    this.gestures = new Gestures(canvas, context, this.camera, () => this.steering.take());
    context.container.append(canvas);
    if (inSoftware) {
      this.overlay = new CursorOverlay(
        context.container,
        this.camera.lens,
        this.cursor,
        this.statue,
      );
      // Without the cursor, the shadows change only with the model.
      this.renderer.shadowMap.autoUpdate = false;
    } else this.scene.add(this.cursor.group);
  }

  draw(frame: TouchFrame): ViewStatus {
    const { camera, statue, force } = this;
    const { snapshot, values, elapsed } = frame;
    const { container, sound } = this.context;
    const width = Math.max(1, container.clientWidth);
    const height = Math.max(1, container.clientHeight);
    this.played ||= frame.byPerson;
    const { changes } = statue;
    statue.follow(frame);
    this.renderer.shadowMap.needsUpdate ||= statue.changes !== changes;
    camera.face(snapshot.inPlane);
    camera.follow(statue.bounds, { width, height }, this.covered(width, height), elapsed);
    if (!this.context.realDevice && statue.probe) this.steer(frame);
    const newest = new Vector3(values.force_x_N, values.force_y_N, values.force_z_N);
    if (Number.isFinite(newest.x)) force.lerp(newest, Math.min(1, elapsed / FORCE_S));
    this.cursor.follow(frame, force, statue.bounds.radius);
    this.render(frame, width, height);
    if (snapshot.taps.count > this.taps) {
      sound.knock(Math.tanh(snapshot.taps.speed / 0.2), PITCHES[frame.params.material]);
    }
    this.taps = snapshot.taps.count;
    return { ...statusOf(frame, statue, force.length()), busy: !statue.probe };
  }

  private steer(frame: TouchFrame): void {
    const { steering, gestures } = this;
    if (frame.byPerson && steering.isKeyed && !gestures.isPressed) gestures.forget();
    const { pointer, isPressed } = gestures;
    steering.follow(frame, pointer && this.camera.rayThrough(pointer), isPressed);
  }

  private covered(width: number, height: number): Covered {
    if (this.played) return { left: 0, top: 0 };
    if (height > width) return { left: 0, top: Math.min(CARD_HEIGHT, height / 2) };
    return { left: CARD_WIDTH < 0.6 * width ? CARD_WIDTH : 0, top: 0 };
  }

  /** A picture that would look the same is not drawn again. */
  private render(frame: TouchFrame, width: number, height: number): void {
    const { renderer, statue, overlay, drawn } = this;
    const { snapshot, hideForces, elapsed, detail = 1 } = frame;
    const { lens } = this.camera;
    const rough = (metres: number): number => Math.round((2000 * metres) / statue.bounds.radius);
    const model = [
      ...lens.position.toArray().map(rough),
      ...lens.projectionMatrix.elements.slice(8, 10).map((value) => Math.round(2000 * value)),
      ...[width, height, statue.changes],
    ].join();
    const cursor = [
      ...[...snapshot.proxy, ...snapshot.handle].map(rough),
      ...this.force.toArray().map((value) => Math.round(100 * value)),
      ...[snapshot.ghost, !snapshot.contact, hideForces],
    ].join();
    this.drawn = { model, cursor };
    this.stillS = model === drawn.model ? this.stillS + elapsed : 0;
    const inSoftware = this.stillS < WHILE_MOVING.stillS ? WHILE_MOVING.detail : 1;
    const ratio = Math.min(devicePixelRatio, this.maxPixelRatio) * (overlay ? inSoftware : detail);
    const size = [width, height, ratio].join();
    if (size !== this.size) renderer.setDrawingBufferSize(width, height, ratio);
    const isModelNew = model !== drawn.model || size !== this.size;
    const isNew = isModelNew || cursor !== drawn.cursor;
    this.size = size;
    if (overlay ? isModelNew : isNew) renderer.render(this.scene, lens);
    if (isNew) overlay?.draw(frame);
  }
}

const view: ViewModule<TouchSnapshot, TouchParams> = {
  howTo: HOW_TO,
  inputs: INPUTS,
  create: (context) => new TouchView(context),
};

export default view;
