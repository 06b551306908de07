import { InputError, quote } from '../../core/errors.ts';
import { readParams, readNumber, resolveParams } from '../../core/param-values.ts';
import { SEED_RANGE } from '../../core/random.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import type { Scene } from '../../core/scene.ts';
import { checkTogether } from '../../engine/scene/check-scene.ts';
import type { Engine } from '../../engine/engine.ts';
import { fadeOut, paceEngine } from '../loop/pace-engine.ts';
import type { Pacer } from '../loop/pacer.ts';
import type { SceneCommand } from '../../engine/scene/scene-half.ts';
import type { Frame, OpenRequest, ToHost } from './messages.ts';
import { SteeredHand } from './steered-hand.ts';
import type { RunStream } from './run-stream.ts';

/** The stop key is on the page, so force ends when the page has not polled for this long, ms. */
export const PAGE_SILENCE_MS = 1500;

/** Rows wait for a poll for this many ticks. After that the oldest are overwritten. */
const KEPT_ROWS = 1000;

/** One engine running in real time, for a page that watches it. */
export class LiveRun {
  private readonly pacer: Pacer;
  private readonly rows: Float64Array;
  private reportedTicks = 0;
  /** In slots of the pacer, late ones too, so that a tick need not read a clock. */
  private lastPollSlot = 0;

  constructor(
    private readonly id: number,
    private readonly scene: Scene,
    private readonly engine: Engine,
    private readonly stream: RunStream,
  ) {
    this.rows = new Float64Array(KEPT_ROWS * engine.columns.length);
    this.pacer = paceEngine(engine, { afterTick: this.afterTick });
  }

  get armed(): boolean {
    const { armed, isFadingOut } = this.engine.rig.safety;
    return armed && !isFadingOut;
  }

  /** Throws an InputError for a value that is out of range. */
  handle(message: Exclude<ToHost, OpenRequest | { type: 'poll' | 'close' }>): void {
    const { rig } = this.engine;
    switch (message.type) {
      case 'arm':
        this.lastPollSlot = this.slot;
        rig.safety.arm();
        break;
      case 'disarm':
        if (message.fade === true) rig.safety.fadeOut();
        if (message.fade !== true || !rig.safety.armed) rig.stop();
        break;
      case 'command':
        this.engine.post(this.checked(message.command));
        break;
      case 'rig': {
        const settings = resolveParams(RIG_PARAMS, readParams(RIG_PARAMS, message.rig));
        rig.configure(settings);
        this.stream.recorder.note({ type: 'rig', rig: settings });
        break;
      }
      case 'record':
        if (message.seed === undefined) this.stream.stop();
        else this.stream.start(readNumber('seed', SEED_RANGE, message.seed));
        break;
      case 'mark':
        this.stream.recorder.note({ type: 'mark' });
        break;
      case 'hand':
        if (!message.hand) rig.hand = undefined;
        else {
          const hand =
            rig.hand instanceof SteeredHand ? rig.hand : new SteeredHand(rig.aims.length);
          hand.steer(message.hand);
          rig.hand = hand;
        }
        break;
      default:
        throw unknown('message', message);
    }
  }

  poll(): Frame {
    const { engine } = this;
    const { rig, runner, ticks } = engine;
    this.lastPollSlot = this.slot;
    return {
      type: 'frame',
      id: this.id,
      ticks,
      clockMs: performance.now(),
      lateTicks: this.pacer.lateTicks,
      clippedTicks: rig.safety.clippedTicks,
      motors: rig.motors(),
      rows: this.takeRows(),
      aims: [...rig.aims],
      snapshot: runner.snapshot(),
      results: runner.results(true),
      armed: rig.safety.armed,
      paused: runner.paused,
      scene: runner.error !== undefined ? 'failed' : runner.answers > 0 ? 'running' : 'starting',
      fault: engine.fault,
    };
  }

  /** A force that is on fades first. */
  async close(): Promise<void> {
    this.pacer.stop();
    const fading = fadeOut(this.engine);
    try {
      this.stream.stop();
    } finally {
      await fading;
      await this.engine.close();
    }
  }

  private get slot(): number {
    return this.engine.ticks + this.pacer.lateTicks;
  }

  private readonly afterTick = (): void => {
    const { engine } = this;
    const { safety } = engine.rig;
    if (safety.armed && this.slot - this.lastPollSlot > PAGE_SILENCE_MS) {
      engine.rig.stop('The page stopped answering.');
    }
    const row = (engine.ticks - 1) % KEPT_ROWS;
    engine.fillRow(this.rows, row * engine.columns.length);
    this.stream.recorder.addTick(this.pacer.lateTicks);
    this.stream.recorder.betweenTicks();
  };

  private takeRows(): number[] {
    const { ticks, columns } = this.engine;
    const rows: number[] = [];
    for (let tick = Math.max(this.reportedTicks, ticks - KEPT_ROWS); tick < ticks; tick++) {
      const start = (tick % KEPT_ROWS) * columns.length;
      for (let at = start; at < start + columns.length; at++) rows.push(this.rows[at]);
    }
    this.reportedTicks = ticks;
    return rows;
  }

  private checked(command: SceneCommand): SceneCommand {
    switch (command.type) {
      case 'pause':
        return { type: 'pause', paused: command.paused === true };
      case 'restart':
        return { type: 'restart', seed: readNumber('seed', SEED_RANGE, command.seed) };
      case 'params': {
        const overrides = readParams(this.scene.params ?? {}, command.overrides);
        checkTogether(this.scene, overrides);
        return { type: 'params', overrides };
      }
      default:
        throw unknown('command', command);
    }
  }
}

function unknown(what: string, given: never): InputError {
  return new InputError(`unknown ${what} ${quote((given as { type: unknown }).type)}`);
}
