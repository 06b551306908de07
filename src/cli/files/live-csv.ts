import { existsSync } from 'node:fs';
import { csvHeading, csvRow, type CsvColumn } from '../../io/csv-row.ts';
import { BackgroundFile } from './background-file.ts';
import { keptBoth, OutputFile, outputName } from './output-file.ts';
import { printError } from '../terminal/output.ts';

/** Rows are handed on this many at a time. */
const BATCH_ROWS = 100;

/** The `--csv` of a run in real time. It never waits, and once it has started it is always kept. */
export class LiveCsv extends OutputFile {
  /** Why the file ended early. The run goes on without it. */
  problem: string | undefined;

  private background: BackgroundFile | undefined;
  private closing: Promise<void> | undefined;
  private batch: string;

  constructor(
    file: string,
    private readonly columns: readonly CsvColumn[],
  ) {
    super(file);
    this.batch = csvHeading(columns);
    // A stop does not wait for a scene that never finishes loading.
    process.once('exit', () => this.discard());
  }

  /** Call it before the force is on. */
  start(): void {
    const { draft, target } = this;
    const fail = (problem: string): void => {
      this.problem = problem;
      const goesOn = this.closing ? '' : '; the run goes on';
      printError(`cannot write ${outputName(this.file)}: ${problem}. The CSV ends here${goesOn}.`);
    };
    this.background = new BackgroundFile(this.handOver(), fail, draft ? [draft, target] : []);
  }

  addRow(tick: number, values: Float64Array): void {
    this.batch += csvRow(tick, values, this.columns);
    if (tick % BATCH_ROWS === 0) this.flush();
  }

  /** It may be called again. */
  async close(): Promise<void> {
    if (!this.closing) this.flush();
    await (this.closing ??= this.background?.close().then(() => this.tellOfDraft()));
  }

  override discard(): void {
    if (!this.background) super.discard();
  }

  /** The writer keeps an older file when it cannot write all of the new one. */
  private tellOfDraft(): void {
    const { draft, problem } = this;
    if (problem !== undefined && draft && existsSync(draft)) printError(keptBoth(this.file, draft));
  }

  private flush(): void {
    this.background?.write(Buffer.from(this.batch, 'latin1'));
    this.batch = '';
  }
}
