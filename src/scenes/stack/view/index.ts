import {
  Surface,
  type View,
  type ViewContext,
  type ViewModule,
  type ViewStatus,
} from '../../../view.ts';
import type { StackParams } from '../declarations.ts';
import type { StackSnapshot } from '../snapshot.ts';
import { Backdrop } from './backdrop.ts';
import { drawBlocks, drawNextDrop, drawPlatform } from './bodies.ts';
import { Camera } from './camera.ts';
import { drawForces, drawHandGhost } from './forces.ts';
import type { StackFrame } from './frame.ts';
import { Ripples } from './ripples.ts';
import { HOW_TO, INPUTS, steerByPointer } from './steering.ts';

class StackView implements View<StackSnapshot, StackParams> {
  private readonly surface: Surface;
  private readonly backdrop = new Backdrop();
  private readonly camera = new Camera();
  private readonly ripples = new Ripples();
  /** Frames that wait out the visual delay, oldest first. */
  private waiting: StackFrame[] = [];
  private hits = 0;

  constructor(private readonly context: ViewContext) {
    this.surface = new Surface(
      context.container,
      'A platform on a pivot, with the blocks that it carries.',
    );
    steerByPointer(this.surface.canvas, context, () => {
      return this.camera.scale / (this.waiting.at(-1)?.params.controlDisplayRatio ?? 1);
    });
  }

  draw(newest: StackFrame): ViewStatus {
    const frame = { ...this.delayed(newest), params: newest.params };
    const { snapshot, params } = frame;
    const { camera, surface } = this;
    const pen = surface.begin(newest.detail);
    camera.follow(surface, snapshot, params, newest.elapsed);
    this.noticeHit(frame);

    this.backdrop.draw(pen, camera, params.environment, snapshot.time);
    drawNextDrop(pen, camera, frame);
    drawPlatform(pen, camera, frame);
    drawHandGhost(pen, camera, frame);
    drawBlocks(pen, camera, frame);
    if (!params.blind) {
      this.ripples.draw(pen, camera, snapshot.time);
      if (!newest.hideForces) drawForces(pen, camera, frame);
    }
    return statusOf(frame);
  }

  private delayed(newest: StackFrame): StackFrame {
    const { time } = newest.snapshot;
    const last = this.waiting.at(-1)?.snapshot.time ?? time;
    if (time < last) this.waiting = [];
    else if (time === last) this.waiting.pop();
    this.waiting.push(newest);
    const shownTime = time - newest.params.visualDelay;
    while (this.waiting.length > 1 && this.waiting[1].snapshot.time <= shownTime) {
      this.waiting.shift();
    }
    return this.waiting[0];
  }

  private noticeHit({ snapshot: { hit, time }, params }: StackFrame): void {
    if (hit.count > this.hits) {
      const level = Math.tanh(hit.speed / 6);
      // A heavier block rings lower, and water muffles it.
      const pitch = (params.environment === 'underwater' ? 110 : 190) / params.blockMass ** 0.2;
      this.context.sound.knock(hit.landing ? level : level / 2, hit.landing ? pitch : 1.4 * pitch);
      if (hit.landing) this.ripples.add(hit, level, time);
    }
    this.hits = hit.count;
  }
}

function statusOf({ snapshot, params }: StackFrame): ViewStatus {
  const { score, level, livesLeft, carried, over } = snapshot;
  const spent = Math.max(0, params.lives - livesLeft);
  const lives = params.lives > 9 ? String(livesLeft) : '●'.repeat(livesLeft) + '○'.repeat(spent);
  const blindNote = params.blind
    ? 'Blind mode: the stack is there, and you can only feel it.'
    : undefined;
  return {
    readouts: [
      { label: 'Score', value: String(score) },
      { label: 'Level', value: String(level) },
      { label: 'Blocks', value: params.blind ? '?' : String(carried) },
      ...(params.lives > 0 ? [{ label: 'Lives', value: lives }] : []),
    ],
    note: snapshot.gaveWay ? 'A block gave way, so the platform has stopped.' : blindNote,
    ending: over ? `Game over: ${score} points` : undefined,
  };
}

const view: ViewModule<StackSnapshot, StackParams> = {
  howTo: HOW_TO,
  inputs: INPUTS,
  create: (context) => new StackView(context),
};

export default view;
