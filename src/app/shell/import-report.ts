import { messageOf } from '../../core/errors.ts';

export type ImportStatus =
  | {
      readonly stage: 'reading' | 'done' | 'failed';
      readonly text: string;
      readonly more?: readonly string[];
      /** How much has been read, from 0 to 1, if the reader says. */
      readonly share?: number;
    }
  | {
      readonly stage: 'choosing';
      readonly text: string;
      readonly names: readonly string[];
      /** Without a name, the file is left out. */
      readonly pick: (name: string | undefined) => void;
    };

/** What became of each file of one import. */
export class ImportReport {
  /** It ends a reader that is at work. */
  readonly cancelling = new AbortController();

  private readonly names: string[] = [];
  private readonly refusals: string[] = [];
  private readonly notes: string[] = [];

  imported(name: string, warnings: readonly string[] = []): void {
    this.names.push(name);
    this.notes.push(...warnings);
  }

  note(text: string): void {
    this.notes.push(text);
  }

  /** If the action throws, these files are refused, and the import goes on with the others. */
  async attempt(
    files: readonly { name: string }[],
    action: () => Promise<void> | void,
  ): Promise<void> {
    try {
      await action();
    } catch (thrown) {
      const why = messageOf(thrown);
      const unnamed = files.map(({ name }) => name).filter((name) => !why.includes(name));
      this.refusals.push(
        `Not imported: ${unnamed.length > 0 ? `${unnamed.join(', ')}: ` : ''}${why}`,
      );
    }
  }

  /** Nothing, if the tool that took the files says all that there is to say. */
  get status(): ImportStatus | undefined {
    const { names, refusals, notes } = this;
    const imported = names.length > 0 ? [`Imported ${names.join(', ')}`] : [];
    const [text, ...more] = [...imported, ...refusals, ...notes];
    return text ? { stage: refusals.length > 0 ? 'failed' : 'done', text, more } : undefined;
  }
}
