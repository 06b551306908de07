import { open, stat, type FileHandle } from 'node:fs/promises';
import { InputError } from '../../core/errors.ts';
import { RecordingReader } from '../../recording/reader.ts';
import { fileProblem } from '../../io/node-files.ts';
import { warn } from '../terminal/output.ts';

/** Opens a recording for as long as `use` takes. */
export async function withRecording<Result>(
  file: string,
  use: (reader: RecordingReader) => Promise<Result>,
): Promise<Result> {
  const refuse = (error: unknown): never => {
    throw new InputError(`cannot read ${file}: ${fileProblem(error)}`);
  };
  const stats = await stat(file).catch(refuse);
  if (!stats.isFile()) refuse(stats.isDirectory() ? 'it is a folder' : 'it is not a plain file');
  const handle: FileHandle = await open(file).catch(refuse);
  const read = async (offset: number, length: number): Promise<Uint8Array> => {
    const bytes = new Uint8Array(length);
    return bytes.subarray(0, (await handle.read(bytes, 0, length, offset).catch(refuse)).bytesRead);
  };
  try {
    return await use(await RecordingReader.open({ name: file, size: stats.size, read }));
  } finally {
    await handle.close();
  }
}

/** Reads a whole recording. The reader then has its `run`, `ticks`, `marks` and `faults`. */
export function surveyRecording(file: string): Promise<RecordingReader> {
  return withRecording(file, async (reader) => {
    for (const batches = reader.batches(); !(await batches.next()).done;);
    if (reader.damageReport !== undefined) warn(reader.damageReport);
    return reader;
  });
}
