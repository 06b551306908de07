import type { Model } from '../../model.ts';
import type { ExhibitHardware, GameState } from './exhibit.ts';

/** An exhibit's hardware, in the page. */
export class PageHardware implements ExhibitHardware {
  /** Why the last zero could not be set. */
  problem: string | undefined;

  constructor(private readonly model: Model) {}

  get game(): GameState | undefined {
    const { frame, status } = this.model;
    return frame && { ...frame, over: status.ending !== undefined };
  }

  demonstrate(): void {
    const { model } = this;
    this.stop();
    model.send({ type: 'dock', action: 'rest', resting: true });
    model.send({ type: 'dock', action: 'dismiss' });
    model.letAutopilotPlay();
    // So that a game which ends starts again.
    model.player = 'inviting';
    model.restart();
  }

  async setZeros(): Promise<boolean> {
    const { model } = this;
    this.problem = undefined;
    for (const { key, tasks, role } of model.devices.slots) {
      if (!tasks.includes('zero') || role === 'vibration') continue;
      await this.dismissTask();
      model.send({ type: 'dock', action: 'zero', key });
      const isGone = (): boolean => {
        const connection = model.devices.slots.find((each) => each.key === key);
        return (
          !model.devices.task && !connection?.tasks.includes('zero') && connection?.state !== 'busy'
        );
      };
      await this.until(() => model.devices.task?.findings !== undefined || isGone());
      this.problem = model.devices.task?.findings?.find(({ level }) => level === 'problem')?.text;
      await this.dismissTask();
      if (this.problem !== undefined) return false;
    }
    return true;
  }

  async begin(signal: AbortSignal): Promise<void> {
    const { model } = this;
    model.send({ type: 'dock', action: 'rest', resting: false });
    await this.until(() => signal.aborted || (!model.devices.resting && model.frame !== undefined));
    if (signal.aborted) return;
    model.player = 'inviting';
    model.arm();
    await this.until(() => signal.aborted || model.armed);
    // The restart takes effect a tick after the arming, and until then the score is the autopilot's.
    const armedAt = model.frame?.ticks ?? 0;
    await this.until(() => signal.aborted || (model.frame?.ticks ?? 0) > armedAt);
    model.status = {};
  }

  stop(): void {
    this.model.stop();
  }

  private async dismissTask(): Promise<void> {
    this.model.send({ type: 'dock', action: 'dismiss' });
    await this.until(() => this.model.devices.task === undefined);
  }

  private until(holds: () => boolean): Promise<void> {
    const { changeListeners, frameListeners } = this.model;
    return new Promise((resolve) => {
      const check = (): void => {
        if (!holds()) return;
        changeListeners.delete(check);
        frameListeners.delete(check);
        resolve();
      };
      changeListeners.add(check);
      frameListeners.add(check);
      check();
    });
  }
}
