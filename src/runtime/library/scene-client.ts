import { withoutKnownFiles } from '../../core/file-values.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { Scene, SceneRun } from '../../core/scene.ts';
import { serveScene, type ToSceneThread } from '../../engine/scene/scene-thread.ts';
import type { Frame } from '../server/messages.ts';
import { readSeed } from '../setup.ts';
import { plainCopy, type FromLoop } from './link.ts';
import { LoopClient, type Subject } from './loop-client.ts';
import { changeParams, type SceneSetup } from './options.ts';
import { nameRow } from './rows.ts';
import { StreamRecorder, type WriteBytes } from './stream-recorder.ts';
import type { LiveSimulation, Row } from './types.ts';

const POLL_MS = 16;

/** One run of the program's own scene, on the program's thread. */
interface OwnRun {
  readonly id: number;
  readonly serve: (message: ToSceneThread) => void;
  started?: SceneRun;
  results?: Record<string, unknown>;
}

/** A scene in real time. A built-in one runs beside the loop, and the program's own runs here. */
export class SceneClient extends LoopClient implements LiveSimulation {
  row: Row = {};

  private overrides: ParamOverrides;
  private paused = false;
  private hasFailedToOpen = false;
  /** For how many more frames a failure may be older than the last restart. */
  private framesInDoubt = 0;
  private own: OwnRun | undefined;
  private readonly listeners = new Set<(row: Row) => void>();
  private readonly recorder = new StreamRecorder(
    (seed) => this.sendOnceOpen({ type: 'record', seed }),
    true,
  );

  constructor(private readonly chosen: SceneSetup) {
    super(chosen.scene.controls, chosen, POLL_MS);
    this.overrides = chosen.overrides;
  }

  get results(): Record<string, unknown> {
    const { results, clippedTicks = 0, softenedTicks = 0, guardedTicks = 0 } = this.frame ?? {};
    return { ...results, ...this.own?.results, clippedTicks, softenedTicks, guardedTicks };
  }

  setParams(changes: object): void {
    const known = this.opened ? this.overrides : {};
    this.overrides = changeParams(this.chosen.scene, this.overrides, changes);
    const overrides = withoutKnownFiles(this.overrides, known);
    this.sendOnceOpen({ type: 'command', command: { type: 'params', overrides } });
  }

  pause(paused = true): void {
    this.paused = paused;
    this.sendOnceOpen({ type: 'command', command: { type: 'pause', paused } });
  }

  restart(seed = this.seed): void {
    this.seed = readSeed(seed);
    if (this.hasFailedToOpen || this.frame?.scene === 'failed') return this.openAgain();
    this.sendOnceOpen({ type: 'command', command: { type: 'restart', seed: this.seed } });
    this.framesInDoubt = 2;
  }

  listen(listener: (row: Row) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  record(write: WriteBytes): () => Promise<void> {
    const end = this.recorder.record(this.seed, write);
    this.paused = false;
    if (!this.isConnected || this.hasFailedToOpen) this.recorder.end();
    return end;
  }

  protected override open(): void {
    [this.hasFailedToOpen, this.framesInDoubt] = [false, 0];
    super.open();
    if (this.paused) this.pause();
  }

  protected subject(): Subject {
    const { name, scene, isBuiltIn } = this.chosen;
    const { controls, signals, params } = scene;
    const declarations = plainCopy({ controls, signals, params });
    return {
      scene: name,
      overrides: this.overrides,
      guest: isBuiltIn ? undefined : { declarations },
    };
  }

  protected hear(message: FromLoop): void {
    if (message.type === 'frame') {
      this.takeRows(message);
      if (this.framesInDoubt-- > 0 && message.scene === 'failed') this.openAgain();
    } else if (message.type === 'failed' && !this.opened) {
      this.hasFailedToOpen = true;
      this.recorder.end();
    } else if (message.type === 'tape') this.recorder.receive(message);
    else if (message.type === 'ended') {
      this.endOwnRun();
      this.recorder.end();
    } else if (message.type === 'scene') {
      if (message.message?.type === 'load') this.startOwnRun(message.id);
      if (this.own?.id !== message.id) return;
      if (message.message) this.own.serve(message.message);
      else this.endOwnRun();
    }
  }

  /** A scene that has failed may have lost its runner, which a restart would not bring back. */
  private openAgain(): void {
    this.fault = undefined;
    this.open();
  }

  private takeRows({ rows, ticks }: Frame): void {
    const columns = this.opened?.columns ?? [];
    const count = rows.length / columns.length;
    for (let at = this.listeners.size > 0 ? 0 : Math.max(count - 1, 0); at < count; at++) {
      this.row = nameRow(columns, ticks - count + at, rows, at * columns.length);
      for (const listener of this.listeners) listener(this.row);
    }
  }

  private startOwnRun(id: number): void {
    this.endOwnRun();
    const { scene } = this.chosen;
    const start: Scene['start'] = (context) => (own.started = scene.start(context));
    const watched = Object.assign(Object.create(scene) as Scene, { start });
    const own: OwnRun = (this.own = {
      id,
      serve: serveScene(
        () => Promise.resolve(watched),
        (answer) => {
          if (answer.type === 'answer' && answer.report) {
            // These stay on this thread, so they need not be data that can be copied.
            own.results = answer.report.results;
            const snapshot = own.started?.draw && answer.report.snapshot;
            answer = { ...answer, report: { ...answer.report, snapshot, results: {} } };
          }
          this.send({ type: 'scene', id, message: answer });
        },
      ),
    });
  }

  private endOwnRun(): void {
    const started = this.own?.started;
    if (this.own) this.own.started = undefined;
    started?.dispose?.();
  }
}
