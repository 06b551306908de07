import { InputError, quote } from '../../core/errors.ts';
import type { SceneCommand } from '../../engine/scene/scene-half.ts';
import { readSeed } from '../setup.ts';
import type { Simulation } from '../simulation.ts';
import type { Frame, OpenRequest, ToHost } from './messages.ts';
import { SteeredHand } from './steered-hand.ts';
import type { RunStream } from './run-stream.ts';

/** The stop key is on the page, so force ends when the page has not polled for this long, ms. */
export const PAGE_SILENCE_MS = 1500;

/** Rows wait for a poll for this many ticks. After that the oldest are overwritten. */
const KEPT_ROWS = 1000;

/** One simulation running in real time, for a page that watches it. */
export class LiveRun {
  private readonly rows: Float64Array;
  private reportedTicks = 0;
  private lastPollMs = 0;

  constructor(
    private readonly id: number,
    private readonly simulation: Simulation,
    private readonly stream: RunStream,
  ) {
    this.rows = new Float64Array(KEPT_ROWS * simulation.engine.columns.length);
    simulation.listen(this.afterTick);
    simulation.start();
  }

  get armed(): boolean {
    return this.simulation.armed;
  }

  /** Throws an InputError for a value that is out of range. */
  handle(message: Exclude<ToHost, OpenRequest | { type: 'poll' | 'close' }>): void {
    const { simulation } = this;
    const { rig } = simulation.engine;
    switch (message.type) {
      case 'arm':
        this.lastPollMs = this.timeMs;
        simulation.arm();
        break;
      case 'disarm':
        if (message.fade === true) simulation.fadeOut();
        else simulation.stop();
        break;
      case 'command':
        this.obey(message.command);
        break;
      case 'rig':
        simulation.setRig(message.rig);
        break;
      case 'record':
        if (message.seed === undefined) this.stream.stop();
        else this.stream.start(readSeed(message.seed));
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
    const { engine } = this.simulation;
    const { rig, runner, ticks } = engine;
    this.lastPollMs = this.timeMs;
    return {
      type: 'frame',
      id: this.id,
      ticks,
      clockMs: performance.now(),
      lateTicks: this.simulation.lateTicks ?? 0,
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
    const closing = this.simulation.close();
    try {
      this.stream.stop();
    } finally {
      await closing;
    }
  }

  /** Counted in ticks, dropped ones too, so that a tick need not read a clock. */
  private get timeMs(): number {
    return this.simulation.engine.ticks + (this.simulation.lateTicks ?? 0);
  }

  private readonly afterTick = (): void => {
    const { engine } = this.simulation;
    const { safety } = engine.rig;
    if (safety.armed && this.timeMs - this.lastPollMs > PAGE_SILENCE_MS) {
      engine.rig.stop('The page stopped answering.');
    }
    const row = (engine.ticks - 1) % KEPT_ROWS;
    engine.fillRow(this.rows, row * engine.columns.length);
  };

  private takeRows(): number[] {
    const { ticks, columns } = this.simulation.engine;
    const rows: number[] = [];
    for (let tick = Math.max(this.reportedTicks, ticks - KEPT_ROWS); tick < ticks; tick++) {
      const start = (tick % KEPT_ROWS) * columns.length;
      for (let at = start; at < start + columns.length; at++) rows.push(this.rows[at]);
    }
    this.reportedTicks = ticks;
    return rows;
  }

  private obey(command: SceneCommand): void {
    switch (command.type) {
      case 'pause':
        return this.simulation.pause(command.paused === true);
      case 'restart':
        return this.simulation.restart(command.seed);
      case 'params':
        return this.simulation.setParams(command.overrides);
      default:
        throw unknown('command', command);
    }
  }
}

function unknown(what: string, given: never): InputError {
  return new InputError(`unknown ${what} ${quote((given as { type: unknown }).type)}`);
}
