import { isFileValue } from '../core/file-values.ts';
import type { ParamOverrides } from '../core/param-values.ts';
import type { FileValue } from '../core/params.ts';
import type { Happening } from './format.ts';

/** Every change of a parameter repeats all of them. With this at each end, a file goes once. */
export class SentFiles {
  /** The data by its id, and the parameters that have held it. */
  private readonly files = new Map<string, { data: unknown; names: Set<string> }>();

  /** `first` holds the files that both ends have from the start. */
  constructor(first: ParamOverrides) {
    this.restore({ type: 'params', overrides: first });
  }

  /** Leaves out the data of each file that its parameter has held before. */
  strip<Message extends Happening>(message: Message): Message {
    return this.mapFiles(message, ({ id, data }, name) =>
      this.files.get(id)?.names.has(name) ? undefined : data,
    );
  }

  restore<Message extends Happening>(message: Message): Message {
    return this.mapFiles(message, ({ id, data }) => this.files.get(id)?.data ?? data);
  }

  private mapFiles<Message extends Happening>(
    message: Message,
    dataOf: (file: FileValue, name: string) => unknown,
  ): Message {
    if (message.type !== 'params') return message;
    const overrides = { ...message.overrides };
    for (const [name, value] of Object.entries(overrides)) {
      if (!isFileValue(value)) continue;
      overrides[name] = { ...value, data: dataOf(value, name) };
      const file = this.files.get(value.id) ?? { data: value.data, names: new Set() };
      file.names.add(name);
      this.files.set(value.id, file);
    }
    return { ...message, overrides };
  }
}
