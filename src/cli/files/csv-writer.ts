import { csvHeading, csvRow, type CsvColumn } from '../../io/csv-row.ts';
import { OutputFile } from './output-file.ts';

const BUFFER_BYTES = 1 << 16;

/** Writes a row for each tick, in constant memory. */
export class CsvWriter extends OutputFile {
  private readonly buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  private used = 0;

  constructor(
    file: string,
    private readonly columns: readonly CsvColumn[],
  ) {
    super(file);
    this.append(csvHeading(columns));
  }

  addRow(tick: number, values: Float64Array): void {
    this.append(csvRow(tick, values, this.columns));
  }

  override finish(): void {
    this.flush();
    super.finish();
  }

  private append(text: string): void {
    if (this.used + text.length > BUFFER_BYTES) this.flush();
    this.used += this.buffer.write(text, this.used, 'latin1');
  }

  private flush(): void {
    this.write(this.buffer.subarray(0, this.used));
    this.used = 0;
  }
}
