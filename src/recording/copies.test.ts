import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import {
  byTime,
  copyOf,
  readAll,
  resimulate,
  salvage,
  zstd,
} from '../../test/support/recordings.ts';
import { loadScene } from '../scenes/index.ts';

const fixture = (name) =>
  readFileSync(new URL(`../../test/fixtures/recording-${name}.mcap`, import.meta.url));

/** Where a chunk gives its unpacked size and its data, in bytes from the name of its codec. */
const [SIZE_AT, DATA_AT] = [-16, 'zstd'.length + 8];

// MCAP's own writer made both copies, with the `zstd` and `lz4` programs, and without the metadata.
// The first is sorted by time, and has chunks of 20 kB, no content sizes and no summary.
// The second is one chunk, in linked blocks with checksums.
it.each([
  ['copy-zstd', 'v1', 520],
  ['copy-lz4', 'v2', 120],
])('reads and replays %s as it does %s', async (copy, original, steps) => {
  const [copied, first] = [await readAll(fixture(copy)), await readAll(fixture(original))];
  expect(copied.reader).toMatchObject({ run: first.reader.run, ticks: steps, truncated: false });
  expect(copied.batches).toEqual(first.batches);
  const again = await resimulate(await loadScene(first.reader.run.scene), fixture(copy));
  expect([again.difference, again.steps]).toEqual([undefined, steps]);
});

it('replays what is left of a copy that is cut, though the cut parts steps from their rows', async () => {
  const copy = await copyOf(fixture('v1'), { chunkSize: 5000 }, byTime);
  const cut = copy.subarray(0, copy.length >> 1);
  const { reader } = await readAll(cut);
  expect([reader.truncated, reader.ticks > 100, reader.ticks % 100 > 0]).toEqual([
    true,
    true,
    true,
  ]);
  const { difference, steps } = await resimulate(await loadScene('spring'), cut);
  expect([difference, steps]).toEqual([undefined, reader.ticks - (reader.ticks % 100)]);
});

it('keeps every row of a copy from which a tool has dropped a stretch', async () => {
  const isKept = ({ logTime }) => logTime < 150e6 || logTime >= 250e6;
  const { reader } = await salvage(await copyOf(fixture('v1'), {}, (all) => all.filter(isKept)));
  expect(reader.damageReport).toMatch(/after 0.15 s: some ticks are missing. 420 rows are good/);
});

it('names a codec that it does not have', async () => {
  const compressChunk = (compressedData) => ({ compression: 'bz2', compressedData });
  await expect(readAll(await copyOf(fixture('v1'), { compressChunk }))).rejects.toThrow(
    'run.mcap is compressed with "bz2", but Tactum reads only zstd and lz4',
  );
});

it.each([
  ['more than 256 MB', (bytes, at) => bytes.writeBigUInt64LE(2n ** 40n, at + SIZE_AT)],
  ['cannot be unpacked', (bytes, at) => bytes.writeBigUInt64LE(2n ** 28n, at + SIZE_AT)],
  ['cannot be unpacked', (bytes, at) => bytes.writeBigUInt64LE(100n, at + SIZE_AT)],
  ['cannot be unpacked', (bytes, at) => bytes.fill(255, at + DATA_AT, at + DATA_AT + 20)],
  ['compressed with "zsud"', (bytes, at) => bytes.write('zsud', at)],
])('loses only the chunk of which it says: %s', async (cause, harm) => {
  const bytes = fixture('copy-zstd');
  harm(bytes, bytes.indexOf('zstd', bytes.length >> 1));
  const { reader } = await salvage(bytes);
  expect(reader.damage).toContain(cause);
  expect([reader.lostRows, reader.rows > 300, reader.rows < 520]).toEqual([true, true, true]);
});

it('says that lz4 data is damaged', async () => {
  const bytes = fixture('copy-lz4');
  bytes[bytes.indexOf('lz4') + 500] ^= 1;
  await expect(readAll(bytes)).rejects.toThrow("is damaged: a chunk's lz4 data cannot be unpacked");
});

it('stops at once in a small chunk that unpacks to a great many zeros', async () => {
  const zeros = new Uint8Array(2 ** 25);
  const compressChunk = () => ({ compression: 'zstd', compressedData: zstd.compress(zeros) });
  const bytes = await copyOf(fixture('v1'), { compressChunk });
  const at = bytes.indexOf('zstd') + SIZE_AT;
  bytes.fill(0, at, at + 12).writeUInt32LE(zeros.length, at);
  await expect(readAll(bytes)).rejects.toThrow('a record is blank');
});
