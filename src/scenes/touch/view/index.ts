import { Scene, Vector3, WebGLRenderer } from 'three';
import { openWebGl } from '../../../view.ts';
import type { View, ViewContext, ViewModule, ViewStatus } from '../../../view.ts';
import type { TouchParams, TouchSnapshot } from '../declarations.ts';
import { Camera, type Covered } from './camera.ts';
import { Cursor } from './cursor.ts';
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

class TouchView implements View<TouchSnapshot, TouchParams> {
  private readonly renderer: WebGLRenderer;
  private readonly maxPixelRatio: number;
  private readonly scene = new Scene();
  private readonly camera = new Camera();
  private readonly cursor = new Cursor();
  private readonly statue: Statue;
  private readonly steering: Steering;
  private readonly gestures: Gestures;
  private readonly force = new Vector3();
  private played = false;
  private taps = Infinity;
  private size = '';
  /** All that the picture on the screen was drawn from. */
  private drawn = '';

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
    this.scene.add(this.statue.group, this.cursor.group);
    this.steering = new Steering(context.hand, this.statue);
    this.gestures = new Gestures(canvas, context, this.camera, () => this.steering.take());
    context.container.append(canvas);
  }

  draw(frame: TouchFrame): ViewStatus {
    const { camera, statue, force } = this;
    const { snapshot, values, elapsed } = frame;
    const { container, sound } = this.context;
    const width = Math.max(1, container.clientWidth);
    const height = Math.max(1, container.clientHeight);
    this.played ||= frame.byPerson;
    statue.follow(frame);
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
    return statusOf(frame, statue, force.length());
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
  private render({ snapshot, hideForces }: TouchFrame, width: number, height: number): void {
    const { renderer, statue } = this;
    const { lens } = this.camera;
    const ratio = Math.min(devicePixelRatio, this.maxPixelRatio);
    const size = [width, height, ratio].join();
    if (size !== this.size) renderer.setDrawingBufferSize(width, height, ratio);
    this.size = size;
    const places = [...snapshot.proxy, ...snapshot.handle, ...lens.position];
    const drawn = [
      ...places.map((value) => Math.round((2000 * value) / statue.bounds.radius)),
      ...this.force.toArray().map((value) => Math.round(100 * value)),
      ...lens.projectionMatrix.elements.slice(8, 10).map((value) => Math.round(2000 * value)),
      ...[size, statue.changes, snapshot.ghost, !snapshot.contact, hideForces],
    ].join();
    if (drawn !== this.drawn) renderer.render(this.scene, lens);
    this.drawn = drawn;
  }
}

const view: ViewModule<TouchSnapshot, TouchParams> = {
  howTo: HOW_TO,
  inputs: INPUTS,
  create: (context) => new TouchView(context),
};

export default view;
