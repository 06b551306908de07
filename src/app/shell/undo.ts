import { messageOf } from '../../core/errors.ts';
import { Listeners } from '../client/listeners.ts';

interface Deletion {
  /** A sentence that says what is gone. */
  readonly text: string;
  readonly restore: () => unknown;
}

/** What was deleted since the page last went elsewhere, and how to bring it back. */
class Undo {
  readonly changes = new Listeners();
  /** Why the last undo failed. It can be tried again. */
  problem: string | undefined;

  private deletions: Deletion[] = [];

  get newest(): Deletion | undefined {
    return this.deletions.at(-1);
  }

  /** Call it once something is deleted. `restore` may return a promise. */
  offer(text: string, restore: () => unknown): void {
    this.keep([...this.deletions, { text, restore }]);
  }

  /** Restores the newest deletion, and then offers the one before it. */
  async run(): Promise<void> {
    const { newest } = this;
    if (!newest) return;
    this.keep(this.deletions.slice(0, -1));
    try {
      await newest.restore();
    } catch (thrown) {
      this.keep([...this.deletions, newest], messageOf(thrown));
    }
  }

  clear(): void {
    this.keep([]);
  }

  private keep(deletions: Deletion[], problem?: string): void {
    [this.deletions, this.problem] = [deletions, problem];
    this.changes.emit();
  }
}

/** There is one for the page, as there is one clipboard. */
export const undo = new Undo();
