import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { recordInMemory, recordsOf, salvage } from '../../test/support/recordings.ts';
import { openEngine } from '../../test/support/simulate.ts';
import { InputError } from '../core/errors.ts';
import { loadScene } from '../scenes/index.ts';

const SEEDED = { seed: 12, numRuns: 100 };

/** `chunks` holds the place and the rows of each chunk of ticks, from the file's own index. */
let file, chunks, setUpEnd;
const rowsOf = (batches) => new Map(batches.map(({ firstTick, rows }) => [firstTick, rows]));
beforeAll(async () => {
  const recording = recordInMemory('spring', await openEngine(await loadScene('spring')));
  recording.run(1600);
  file = recording.end();
  const places = [];
  for (const record of recordsOf(file)) {
    if (record.type !== 'ChunkIndex') continue;
    const start = Number(record.chunkStartOffset);
    places.push({ start, end: start + Number(record.chunkLength) });
  }
  setUpEnd = places.shift().end;
  chunks = (await salvage(file)).batches.map((batch, at) => ({ ...places[at], ...batch }));
  expect(chunks.map(({ ticks }) => ticks)).toEqual([500, 500, 500, 100]);
});

/** Anywhere, and more often where one record ends and the next one starts. */
const places = () => {
  const edges = [0, setUpEnd, ...chunks.flatMap(({ start, end }) => [start, end])];
  const near = fc.tuple(fc.constantFrom(...edges), fc.nat(60)).map(([edge, by]) => edge + by);
  const last = file.length - 1;
  return fc.oneof(fc.nat(last), near, fc.integer({ min: chunks.at(-1).end, max: last }));
};
const same = (rows, others) => Buffer.from(rows.buffer).equals(Buffer.from(others.buffer));

it('gives every chunk that damage has not touched, no wrong row, and a message', async () => {
  const lengths = fc.constantFrom(1, 1, 8, 512, 4096, 100_000);
  const harms = fc.oneof(
    fc.constant(() => 0),
    fc.integer({ min: 1, max: 255 }).map((bits) => (byte) => byte ^ bits),
  );
  await fc.assert(
    fc.asyncProperty(places(), lengths, harms, async (at, length, harm) => {
      const bytes = Buffer.from(file);
      bytes.set(file.subarray(at, at + length).map(harm), at);
      fc.pre(!bytes.equals(file));
      const read = await salvage(bytes).catch((thrown) => thrown);
      if (read instanceof InputError) return void expect(at).toBeLessThan(setUpEnd);
      expect(read.reader.damage !== undefined || read.reader.truncated).toBe(true);
      if (at < setUpEnd) return;
      const given = rowsOf(read.batches);
      const untouched = chunks.filter(({ start, end }) => end <= at || start >= at + length);
      expect([...given.keys()]).toEqual(expect.arrayContaining([...rowsOf(untouched).keys()]));
      for (const [tick, rows] of given) expect(same(rows, rowsOf(chunks).get(tick))).toBe(true);
      if (untouched.length === chunks.length) expect(read.reader.lostRows).toBe(false);
    }),
    { ...SEEDED, numRuns: 200 },
  );
});

it('reads a file with a tail of zeros as one that was cut there', async () => {
  await fc.assert(
    fc.asyncProperty(places(), fc.constantFrom(0, 4096), async (at, more) => {
      fc.pre(at >= setUpEnd);
      const { reader } = await salvage(Buffer.concat([file.subarray(0, at)], file.length + more));
      const rows = chunks.reduce((sum, { end, ticks }) => sum + (end <= at ? ticks : 0), 0);
      expect(reader).toMatchObject({ rows, truncated: true, damage: undefined });
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

it('says how many rows are good, and how many are missing', async () => {
  const bytes = Buffer.from(file);
  // The chunk's own checksum.
  bytes[chunks[1].start + 33] ^= 1;
  expect((await salvage(bytes)).reader.damageReport).toBe(
    'run.mcap is damaged after 0.5 s: a checksum is wrong. 1100 rows are good, up to 1.6 s, and 500 among them are missing.',
  );
  const { reader } = await salvage(Buffer.concat([file], file.length + 3_000_000));
  expect(reader).toMatchObject({ rows: 1600, truncated: false, lostRows: false });
  expect(reader.damage).toMatch(/zeros follow its end/);
});
