import { McapStreamReader, McapWriter, TempBuffer } from '@mcap/core';
import { InputError } from '../../src/core/errors.ts';
import { loadCodec } from '../../src/recording/codecs.ts';
import { blobSource } from '../../src/recording/mcap-records.ts';
import { RecordingReader } from '../../src/recording/reader.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { Resimulation } from '../../src/recording/resimulation.ts';
import { describeRun } from '../../src/recording/run-info.ts';
import { RecordingWriter } from '../../src/recording/writer.ts';

export const zstd = await loadCodec('zstd');
export const decompressHandlers = { zstd: (bytes, size) => zstd.decompress(bytes, Number(size)) };

export function writerToMemory(run) {
  const parts = [];
  const writer = new RecordingWriter(run, '0.1.0', (bytes) => parts.push(bytes.slice()), zstd);
  return { add: (batch) => writer.add(batch), end: () => (writer.end(), Buffer.concat(parts)) };
}

/** Records an engine from now on. `end` gives the file's bytes. */
export function recordInMemory(name, engine) {
  const writer = writerToMemory(describeRun(name, engine));
  const recorder = new Recorder(engine, writer.add);
  recorder.keepSteps(true);
  const run = (ticks, grant?) => {
    for (let tick = 0; tick < ticks; tick++) {
      engine.tick(grant);
      recorder.addTick();
      recorder.betweenTicks();
    }
  };
  return { recorder, run, end: () => (recorder.flush(), writer.end()) };
}

/** Whatever can be read, even of a damaged file. */
export async function salvage(bytes) {
  const reader = await RecordingReader.open(blobSource('run.mcap', new Blob([bytes])));
  const batches = [];
  for await (const batch of reader.batches()) batches.push(batch);
  const all = (field) => batches.flatMap((batch) => [...batch[field]]);
  return { reader, batches, all };
}

export async function readAll(bytes) {
  const read = await salvage(bytes);
  if (read.reader.damage) throw new InputError(read.reader.damage);
  return read;
}

export async function resimulate(scene, bytes) {
  const { reader, batches } = await readAll(bytes);
  const again = await Resimulation.start(scene, reader.run);
  for (const batch of batches) again.add(batch);
  const results = again.runner.results();
  again.runner.dispose();
  return { difference: again.difference, steps: again.steps, results };
}

/** The same recording with something changed, and all of its checksums right. */
export async function rewrite(bytes, { run = (same) => same, batch = (same) => same }) {
  const { reader, batches } = await readAll(bytes);
  const writer = writerToMemory(run(reader.run));
  for (const each of batches) writer.add(batch(each));
  return writer.end();
}

/** Every record of a file that Tactum wrote, as MCAP's own reader gives them. */
export function recordsOf(bytes) {
  const parser = new McapStreamReader({ decompressHandlers, includeChunks: true });
  parser.append(bytes);
  const records = [];
  for (let record; (record = parser.nextRecord());) records.push(record);
  return records;
}

/** A copy by MCAP's own writer, with its `options`. `arrange` may sort or filter the messages. */
export async function copyOf(bytes, options, arrange = (messages) => messages) {
  const records = recordsOf(bytes);
  const all = (wanted) => records.filter(({ type }) => type === wanted);
  const writable = new TempBuffer();
  const writer = new McapWriter({ writable, ...options });
  await writer.start({ profile: '', library: 'another tool' });
  const schemas = new Map(all('Schema').map((schema) => [schema.id, schema]));
  const ids = new Map();
  for (const channel of all('Channel')) {
    if (ids.has(channel.id)) continue;
    const schemaId = await writer.registerSchema(schemas.get(channel.schemaId));
    ids.set(channel.id, await writer.registerChannel({ ...channel, schemaId }));
  }
  for (const message of arrange(all('Message'))) {
    await writer.addMessage({ ...message, channelId: ids.get(message.channelId) });
  }
  await writer.end();
  return Buffer.from(writable.get());
}

/** Those of one time go by their channel. */
export const byTime = (messages) =>
  messages.toSorted((a, b) => Number(a.logTime - b.logTime) || a.channelId - b.channelId);
