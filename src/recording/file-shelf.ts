import { isFileValue } from '../core/file-values.ts';
import type { ParamOverrides } from '../core/param-values.ts';
import type { FileValue } from '../core/params.ts';
import type { RunEvent } from './format.ts';

/** Every change of a parameter repeats all of them. With a shelf at each end, a file goes once. */
export class FileShelf {
  private readonly files = new Map<string, unknown>();

  /** `first` holds the files that both ends have from the start. */
  constructor(first: ParamOverrides) {
    for (const value of Object.values(first)) {
      if (isFileValue(value)) this.files.set(value.id, value.data);
    }
  }

  /** Leaves out the data of each file that has passed before. */
  strip(event: RunEvent): RunEvent {
    return this.mapFiles(event, (file) => (this.files.has(file.id) ? undefined : file.data));
  }

  restore(event: RunEvent): RunEvent {
    return this.mapFiles(event, (file) => this.files.get(file.id) ?? file.data);
  }

  private mapFiles(event: RunEvent, dataOf: (file: FileValue) => unknown): RunEvent {
    if (event.type !== 'params') return event;
    const overrides = { ...event.overrides };
    for (const [name, value] of Object.entries(overrides)) {
      if (!isFileValue(value)) continue;
      overrides[name] = { ...value, data: dataOf(value) };
      if (!this.files.has(value.id)) this.files.set(value.id, value.data);
    }
    return { ...event, overrides };
  }
}
