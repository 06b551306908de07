import { InputError } from '../../src/core/errors.ts';
import { loadCodec } from '../../src/recording/codecs.ts';
import { blobSource } from '../../src/recording/mcap-records.ts';
import { RecordingReader } from '../../src/recording/reader.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { Resimulation } from '../../src/recording/resimulation.ts';
import { describeRun } from '../../src/recording/run-info.ts';
import { RecordingWriter } from '../../src/recording/writer.ts';

const zstd = await loadCodec('zstd');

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
