import type { Column } from '../../core/columns.ts';
import type { SceneCommand } from '../../engine/scene/scene-half.ts';
import type { Frame, ToHost } from '../../runtime/server/messages.ts';
import type { TrialStep } from './steps.ts';
import { TrajectorySampler } from './trajectory.ts';
import { COUNTS, countsOf, isOver, rigOf, type Played } from './trial.ts';

/** The scene is paused for this many ticks before each interval, with no force. */
export const GAP_TICKS = 500;

/** So many frames may have been asked for before the arming. On a slow page they span the whole gap. */
const FRAMES_IN_FLIGHT = 3;

/** Plays one trial on a real-time host. It knows no page: it takes frames, and sends messages. */
export class LiveTrial {
  /** From 0. */
  interval = 0;
  /**
   * `loading`: the scene stands paused at the first stimulus, disarmed, until `begin`.
   * `starting`: the host has been asked to go on, and has not yet shown that it did.
   */
  phase: 'loading' | 'gap' | 'starting' | 'playing' | 'over' = 'loading';

  private readonly totals = countsOf(() => 0);
  private readonly samplers: TrajectorySampler[] | undefined;
  private first: Frame | undefined;
  private last: Frame | undefined;
  private phaseTicks = 0;
  private framesSinceBegin = 0;

  constructor(
    readonly step: TrialStep,
    columns: readonly Column[],
    private readonly send: (message: ToHost) => void,
    private readonly onEnd: (played: Played) => void,
  ) {
    const { trajectory } = step.condition;
    this.samplers =
      trajectory && step.intervals.map(() => new TrajectorySampler(trajectory, columns));
    send({ type: 'disarm' });
    this.command({ type: 'pause', paused: true });
    send({ type: 'rig', rig: rigOf(step.condition) });
    this.restart();
  }

  /** It arms the force, so call it only for a trial that the participant has started. */
  begin(): void {
    if (this.phase !== 'loading') return;
    this.enter('gap');
    if (this.step.condition.force) this.send({ type: 'arm' });
  }

  take(frame: Frame): void {
    if (this.phase === 'over') return;
    const before = this.last ?? frame;
    const first = (this.first ??= frame);
    this.last = frame;
    this.phaseTicks += frame.ticks - before.ticks;
    if (this.phase === 'starting' && !frame.paused) {
      this.enter('playing');
      this.phaseTicks = frame.ticks - (frame.resumedTick ?? before.ticks);
    }
    if (this.phase === 'playing') this.count(frame, before);
    if (frame.scene === 'failed') return this.end('dropout', frame.fault);
    if (this.phase === 'loading') return;
    // Frames from before the arming may still be on their way. A stop or a fault will keep.
    const isEarly = ++this.framesSinceBegin <= FRAMES_IN_FLIGHT || this.phaseTicks < GAP_TICKS;
    if (this.interval === 0 && this.phase === 'gap' && isEarly) return;
    const { force } = this.step.condition;
    // Only arming clears a fault, so a trial with no force may begin with an old one.
    const fault = force || frame.fault !== first.fault ? frame.fault : undefined;
    if (fault !== undefined) this.end('dropout', fault);
    else if (frame.armed !== force) this.end('stopped');
    else this.advance(frame);
  }

  /** Ends the force first. Without a reason, the trial has run its course. */
  end(cutShort?: Played['cutShort'], fault?: string): void {
    if (this.phase === 'over') return;
    this.phase = 'over';
    this.send({ type: 'disarm' });
    this.command({ type: 'pause', paused: true });
    const trajectory = this.samplers?.map(({ samples }) => samples);
    this.onEnd({ ...this.totals, results: this.last?.results ?? {}, trajectory, cutShort, fault });
  }

  private count(frame: Frame, before: Frame): void {
    for (const name of COUNTS) {
      const more = (frame[name] ?? 0) - (before[name] ?? 0);
      this.totals[name] += name === 'ticks' ? Math.min(more, this.phaseTicks) : more;
    }
    this.samplers?.[this.interval].addNewest(this.phaseTicks, frame.rows);
  }

  private advance({ paused, results }: Frame): void {
    const { phase, step } = this;
    if (phase === 'gap' && paused && this.phaseTicks >= GAP_TICKS) {
      this.restart();
      this.command({ type: 'pause', paused: false });
      this.enter('starting');
    } else if (phase !== 'playing') return;
    else if (paused) this.end('stopped');
    else if (!isOver(step.condition, this.phaseTicks, results)) return;
    else if (this.interval === step.intervals.length - 1) this.end();
    else {
      this.command({ type: 'pause', paused: true });
      this.interval++;
      this.enter('gap');
    }
  }

  private restart(): void {
    this.command({ type: 'params', overrides: this.step.intervals[this.interval] });
    this.command({ type: 'restart', seed: this.step.seed });
  }

  private enter(phase: LiveTrial['phase']): void {
    this.phase = phase;
    this.phaseTicks = 0;
  }

  private command(command: SceneCommand): void {
    this.send({ type: 'command', command });
  }
}
