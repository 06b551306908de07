import { messageOf } from '../../core/errors.ts';
import type { Model } from '../model.ts';
import { compile, ParseError } from './compile.ts';
import type { Places } from './locate.ts';
import { Sandbox } from './sandbox.ts';

/** Keeps the page's scene in step with a source that changes. */
export class LiveScene {
  /** Why the newest source is not running. */
  private refusal: string | undefined;
  private loading: AbortController | undefined;
  private readonly visit: number;

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
  ) {
    this.visit = model.visits;
  }

  /** What is wrong with the newest source, whether that showed at once or while it ran. */
  get problem(): string | undefined {
    if (this.loading) return undefined;
    return this.refusal ?? this.model.userSceneFailure;
  }

  get state(): string {
    const { guest, userSceneFailure } = this.model;
    if (this.loading) return 'Loading…';
    if (!guest || userSceneFailure !== undefined) return 'Not running.';
    return this.refusal === undefined ? 'Running.' : 'The version before still runs.';
  }

  /**
   * Text that cannot be parsed is an edit half made, so the running scene goes on. Code that runs
   * and fails ends the force.
   */
  async update(source: string, origins?: Places['origins']): Promise<void> {
    const { signal } = this.begin();
    const isWanted = (): boolean => !signal.aborted && this.visit === this.model.visits;
    let refusal: string | undefined;
    try {
      const program = compile(source, origins);
      const guest = await (await Sandbox.open()).load(program, signal);
      if (isWanted()) this.model.showUserScene(guest);
    } catch (thrown) {
      if (isWanted() && !(thrown instanceof ParseError)) this.model.closeUserScene();
      refusal = messageOf(thrown);
    }
    if (!signal.aborted) this.refuse(refusal);
  }

  refuse(reason: string | undefined): void {
    this.loading?.abort();
    this.loading = undefined;
    this.refusal = reason;
    this.changed();
  }

  /** Ends the force and the scene, as before another source is opened. */
  clear(): void {
    this.model.closeUserScene({ forget: true });
    this.refuse(undefined);
  }

  private begin(): AbortController {
    this.loading?.abort();
    this.loading = new AbortController();
    this.changed();
    return this.loading;
  }
}
