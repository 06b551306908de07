import type { Finding, Guide, Prompt } from '../setup/guide.ts';
import type { TaskName } from '../driver.ts';
import type { TaskView } from './messages.ts';

let prompts = 0;

/** Guides one task for a person at a page: it shows a view, and is handed their answers. */
export class RemoteGuide implements Guide {
  view: TaskView;

  private readonly controller = new AbortController();
  private waiting: { resolve(answer: string): void; reject(reason: unknown): void } | undefined;

  constructor(
    name: TaskName,
    device: string,
    private readonly changed: () => void,
  ) {
    this.view = { name, device, text: 'Starting…' };
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  get ended(): boolean {
    return this.view.findings !== undefined;
  }

  async ask(prompt: Prompt): Promise<string> {
    this.signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.show({ text: prompt.text, prompt: { ...prompt, serial: ++prompts } });
    });
  }

  say(text: string, progress?: number): void {
    const rounded = progress === undefined ? undefined : Math.round(50 * progress) / 50;
    const { view } = this;
    if (text !== view.text || rounded !== view.progress) this.show({ text, progress: rounded });
  }

  /** An answer to an earlier prompt, or one that is not among the choices, is ignored. */
  answer(serial: number, answer: string): void {
    const { prompt } = this.view;
    if (prompt?.serial !== serial || prompt.choices?.every(({ id }) => id !== answer)) return;
    this.show({ text: 'One moment…' });
    this.waiting?.resolve(String(answer));
  }

  cancel(): void {
    this.controller.abort();
    this.waiting?.reject(this.signal.reason);
  }

  end(findings: readonly Finding[]): void {
    this.show({ text: '', findings });
  }

  private show(step: Omit<TaskView, 'name' | 'device'>): void {
    this.view = { name: this.view.name, device: this.view.device, ...step };
    this.changed();
  }
}
