import type { ParamOverrides } from '../../core/param-values.ts';
import type { Frame, ToHost } from '../../runtime/server/messages.ts';
import type { SceneCommand } from '../../engine/scene/scene-half.ts';
import type { TrialStep } from './steps.ts';
import { isOver, type Played } from './trial.ts';

/** The scene is paused for this many ticks before each interval, with no force. */
export const GAP_TICKS = 500;

/** Plays one trial on a real-time host. It knows no page: it takes frames, and sends messages. */
export class LiveTrial {
  /** From 0. */
  interval = 0;
  /** `starting`: the host has been asked to go on, and has not yet shown that it did. */
  phase: 'gap' | 'starting' | 'playing' | 'over' = 'gap';

  private readonly totals = { ticks: 0, lateTicks: 0, clippedTicks: 0 };
  private first: Frame | undefined;
  private last: Frame | undefined;
  private phaseTicks = 0;

  /** It arms the force, so make one only in answer to the participant's own press. */
  constructor(
    readonly step: TrialStep,
    private readonly rig: ParamOverrides,
    private readonly send: (message: ToHost) => void,
    private readonly onEnd: (played: Played) => void,
  ) {
    const { force } = step.condition;
    this.command({ type: 'pause', paused: true });
    // With no gain, even a stray arming gives no force.
    send({ type: 'rig', rig: force ? rig : { ...rig, gain: 0 } });
    send({ type: force ? 'arm' : 'disarm' });
  }

  get params(): ParamOverrides {
    return this.step.intervals[this.interval];
  }

  take(frame: Frame): void {
    if (this.phase === 'over') return;
    const before = this.last ?? frame;
    const first = (this.first ??= frame);
    this.last = frame;
    this.phaseTicks += frame.ticks - before.ticks;
    if (this.phase === 'playing') {
      for (const count of ['ticks', 'lateTicks', 'clippedTicks'] as const) {
        this.totals[count] += frame[count] - before[count];
      }
    }
    // Frames from before the press may still be on their way. A stop or a fault will keep.
    if (this.interval === 0 && this.phase === 'gap' && this.phaseTicks < GAP_TICKS) return;
    const { force } = this.step.condition;
    // Only arming clears a fault, so a trial with no force may begin with an old one.
    const fault = force || frame.fault !== first.fault ? frame.fault : undefined;
    if (fault !== undefined || frame.scene === 'failed') this.end('dropout', frame.fault);
    else if (frame.armed !== force) this.end('stopped');
    else this.advance(frame);
  }

  /** Ends the force first. Without a reason, the trial has run its course. */
  end(cutShort?: Played['cutShort'], fault?: string): void {
    if (this.phase === 'over') return;
    this.phase = 'over';
    this.send({ type: 'disarm' });
    this.command({ type: 'pause', paused: true });
    this.send({ type: 'rig', rig: this.rig });
    this.onEnd({ ...this.totals, results: this.last?.results ?? {}, cutShort, fault });
  }

  private advance({ paused, results }: Frame): void {
    const { phase, step } = this;
    if (phase === 'gap' && paused && this.phaseTicks >= GAP_TICKS) {
      this.command({ type: 'params', overrides: this.params });
      this.command({ type: 'restart', seed: step.seed });
      this.command({ type: 'pause', paused: false });
      this.enter('starting');
    } else if (phase === 'starting' && !paused) this.enter('playing');
    else if (phase !== 'playing') return;
    else if (paused) this.end('stopped');
    else if (!isOver(step.condition, this.phaseTicks, results)) return;
    else if (this.interval === step.intervals.length - 1) this.end();
    else {
      this.command({ type: 'pause', paused: true });
      this.interval++;
      this.enter('gap');
    }
  }

  private enter(phase: LiveTrial['phase']): void {
    this.phase = phase;
    this.phaseTicks = 0;
  }

  private command(command: SceneCommand): void {
    this.send({ type: 'command', command });
  }
}
