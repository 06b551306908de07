import { InputError, quote } from '../../core/errors.ts';
import type { SoundEvent } from '../../core/sounds.ts';
import type { SceneCommand } from '../../engine/scene/scene-half.ts';
import type { Pacer } from '../loop/pacer.ts';
import type { ProgramScene } from '../program/program-scene.ts';
import { readSeed } from '../setup.ts';
import type { Simulation } from '../simulation.ts';
import type { Frame, OpenRequest, ToHost } from './messages.ts';
import type { RunStream } from './run-stream.ts';

/** The client has the stop key, so force ends when it has not polled for this long, ms. */
const CLIENT_SILENCE_MS = 1500;

/** Rows wait for a poll for this many ticks. After that the oldest are overwritten. */
const KEPT_ROWS = 1000;

/** While nobody polls, only the newest sounds wait. */
const KEPT_SOUNDS = 32;

/** One simulation running in real time, for a page or a program that watches it. */
export class LiveRun {
  private readonly rows: Float64Array;
  private readonly sounds: SoundEvent[] = [];
  private readonly pacer: Pacer;
  private reportedTicks = 0;
  private resumedTick = 0;
  private lastPollMs = 0;
  /** The count of the scene's answers, the tick of the newest, and the longest wait since a poll. */
  private readonly answered = { count: 0, tick: 0, longestTicks: 0 };

  constructor(
    private readonly id: number,
    private readonly simulation: Simulation,
    private readonly stream: RunStream,
    private readonly client: string,
    private readonly program?: ProgramScene,
  ) {
    this.rows = new Float64Array(KEPT_ROWS * simulation.engine.columns.length);
    simulation.listen(this.afterTick);
    this.pacer = simulation.start();
  }

  get armed(): boolean {
    return this.simulation.armed;
  }

  /** Throws an InputError for a value that is out of range. */
  handle(message: Exclude<ToHost, OpenRequest | { type: 'poll' | 'close' }>): void {
    const { simulation } = this;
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
        simulation.note({ type: 'mark' });
        break;
      case 'hand':
        simulation.steer(message.hand);
        break;
      case 'forces':
        if (!this.program) throw new InputError('a scene is open, and it sets the forces itself');
        this.program.set(message.forces);
        break;
      default:
        throw unknown('message', message);
    }
  }

  poll(withoutSnapshot = false): Frame {
    const { engine } = this.simulation;
    const { rig, runner, ticks } = engine;
    this.lastPollMs = this.timeMs;
    return {
      type: 'frame',
      id: this.id,
      ticks,
      clockMs: performance.now(),
      lateTicks: this.pacer.lateTicks,
      steps: runner.answers,
      longestGapMs: this.takeLongestGapMs(),
      clippedTicks: rig.safety.clippedTicks,
      softenedTicks: rig.safety.softenedTicks,
      guardedTicks: rig.safety.guardedTicks,
      motors: rig.motors(),
      rows: this.takeRows(),
      aims: [...rig.aims],
      program: this.program && { readings: [...rig.readings], lapses: this.program.lapses },
      snapshot: withoutSnapshot ? undefined : runner.snapshot(),
      results: runner.results(true),
      game: runner.game,
      sounds: this.sounds.length > 0 ? this.sounds.splice(0) : undefined,
      armed: rig.safety.armed,
      paused: runner.paused,
      resumedTick: this.resumedTick,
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
    return this.simulation.engine.ticks + this.pacer.lateTicks;
  }

  private readonly afterTick = (): void => {
    const { engine } = this.simulation;
    const { safety } = engine.rig;
    if (safety.armed && this.timeMs - this.lastPollMs > CLIENT_SILENCE_MS) {
      engine.rig.stop(`The ${this.client} stopped answering.`);
    }
    this.followAnswers();
    // A scene on another thread stays paused for some ticks after it is told to go on.
    if (engine.runner.paused) this.resumedTick = engine.ticks;
    const row = (engine.ticks - 1) % KEPT_ROWS;
    engine.fillRow(this.rows, row * engine.columns.length);
    const { started } = engine.runner.sounds;
    if (started.length > 0) this.sounds.splice(0, this.sounds.push(...started) - KEPT_SOUNDS);
  };

  /** A scene on another thread can keep the force waiting while the loop is on time. */
  private followAnswers(): void {
    const { ticks, runner } = this.simulation.engine;
    const { answered } = this;
    if (answered.count > 0 && runner.error === undefined) {
      answered.longestTicks = Math.max(answered.longestTicks, ticks - answered.tick);
    }
    if (runner.answers !== answered.count) answered.tick = ticks;
    answered.count = runner.answers;
  }

  private takeLongestGapMs(): number {
    const { longestTicks } = this.answered;
    this.answered.longestTicks = 0;
    return Math.max(this.pacer.takeLongestGapMs(), longestTicks);
  }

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
