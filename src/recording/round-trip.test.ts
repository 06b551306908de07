import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  byTime,
  copyOf,
  readAll,
  recordsOf,
  writerToMemory,
  zstd,
} from '../../test/support/recordings.ts';
import { linearAxis } from '../index.ts';
import { rowWidth, stepWidth } from './format.ts';
import { decodeSeries, SeriesEncoder } from './series-code.ts';
import { StepPacker, unpackSteps } from './step-table.ts';

const SEEDED = { seed: 18, numRuns: 40 };

const RUN = {
  scene: 'made-up',
  seed: 1,
  params: {},
  rig: {},
  controls: { handle: linearAxis({ travel: 0.1 }) },
  columns: ['a', 'b', 'c'].map((name) => ({ name, label: name, unit: '', role: 'signal' })),
  devices: [],
  bindings: {},
  real: false,
  ownThread: false,
  clip: false,
  runtime: 'none',
};
const [ROW, STEP] = [rowWidth(RUN), stepWidth(RUN)];

const anyNumber = fc.oneof(fc.double(), fc.integer(), fc.constantFrom(0, -0, 2 ** 32, Infinity));
const wave = (tick) => 3 + Math.sin(tick / 90);

/** A column as a function of the tick: wild, constant, smooth, or in proportion to the smooth. */
const column = fc.oneof(
  fc.array(anyNumber, { minLength: 1 }).map((values) => (tick) => values[tick % values.length]),
  anyNumber.map((value) => () => value),
  fc.constant(wave),
  fc.double().map((scale) => (tick) => scale * wave(tick)),
  fc.double().map((scale) => (tick) => scale / wave(tick)),
);
const table = (columns, firstTick, ticks) =>
  Float64Array.from({ length: ticks * columns.length }, (_, at) =>
    columns[at % columns.length](firstTick + Math.floor(at / columns.length)),
  );
const several = (length) => fc.array(column, { minLength: length, maxLength: length });

/** The first place at which they differ, or -1. */
const firstDifference = (got, wanted) =>
  got.length === wanted.length ? got.findIndex((value, at) => !Object.is(value, wanted[at])) : 0;

it('gives back all that was written, however another tool cuts and sorts it', async () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1, maxLength: 12 });
  const copying = fc.record({
    chunkSize: fc.constantFrom(500, 30_000, 1e7),
    useChunks: fc.boolean(),
    sorted: fc.boolean(),
  });
  const compressChunk = (bytes) => ({ compression: 'zstd', compressedData: zstd.compress(bytes) });
  const check = async (signals, readings, batchTicks, { sorted, ...options }) => {
    const rowColumns = [
      ...signals,
      () => 1,
      () => 0,
      () => 0,
      (tick) => (tick % 3) / 1000,
      () => 0,
    ];
    const stepColumns = [(tick) => tick, ...readings];
    const writer = writerToMemory(RUN);
    const [events, snapshots] = [[], []];
    let firstTick = 0;
    for (const ticks of batchTicks) {
      const tick = firstTick + (ticks >> 1);
      const batch = { events: [{ type: 'mark', tick }], snapshots: [{ tick, json: `"é${tick}"` }] };
      const [rows, steps] = [rowColumns, stepColumns].map((each) => table(each, firstTick, ticks));
      writer.add({ firstTick, ticks, rows, steps, ...batch });
      events.push(...batch.events);
      snapshots.push(...batch.snapshots);
      firstTick += ticks;
    }
    const bytes = writer.end();
    const copy = await copyOf(bytes, { ...options, compressChunk }, sorted ? byTime : undefined);
    const rows = table(rowColumns, 0, firstTick).map((value) => (isFinite(value) ? value : NaN));
    for (const file of [bytes, copy]) {
      const { all } = await readAll(file);
      expect(firstDifference(all('rows'), rows)).toBe(-1);
      expect(firstDifference(all('steps'), table(stepColumns, 0, firstTick))).toBe(-1);
      expect([all('events'), all('snapshots')]).toEqual([events, snapshots]);
    }
  };
  await fc.assert(fc.asyncProperty(several(3), several(STEP - 1), lengths, copying, check), SEEDED);
});

it('keeps every bit of a series, and refuses one that is cut', () => {
  const bits = fc.bigInt64Array({ minLength: 1 }).map(({ buffer }) => new Float64Array(buffer));
  const shaped = column.map((each) => table([each], 0, 50));
  fc.assert(
    fc.property(fc.oneof(bits, shaped), (series) => {
      const text = new SeriesEncoder(series.length).encode(series);
      const back = decodeSeries(text, series.length);
      expect(new BigInt64Array(back.buffer)).toEqual(new BigInt64Array(series.buffer));
      expect(() => decodeSeries(text.slice(0, -4), series.length)).toThrow('a column is cut');
    }),
    { ...SEEDED, numRuns: 300 },
  );
});

it('stores a step in the shortest form that fits each of its columns', () => {
  const limit = (tick) => 2 + Math.cos(tick / 70);
  const given = [(tick) => tick, () => 0, (tick) => tick * 7919, wave, limit];
  given.push(
    (tick) => limit(tick) / 3,
    (tick) => 0.7 / limit(tick),
  );
  const steps = table([...given, ...Array(STEP - given.length).fill(() => -0)], 0, 100);
  const rows = table(Array(ROW).fill(wave), 0, 100);
  const packed = new StepPacker(RUN).pack({ ticks: 100, rows, steps }, 0);
  expect(
    packed.columns
      .slice(0, 8)
      .map(([form]) => form)
      .join(''),
  ).toBe('#=#@#*/=');
  expect(unpackSteps(RUN, packed, rows)).toEqual(steps);
  for (const wrong of ['@3', '@-1', '*1 1 0000', '#12x4', 'AAAA']) {
    const columns = packed.columns.with(1, wrong);
    expect(() => unpackSteps(RUN, { count: 100, columns }, rows), wrong).toThrow();
  }
});

it('writes each chunk in zstd, with its checksum', () => {
  const writer = writerToMemory(RUN);
  const rows = table(Array(ROW).fill(wave), 0, 500);
  writer.add({ firstTick: 0, ticks: 500, rows, steps: [], events: [], snapshots: [] });
  const chunks = recordsOf(writer.end()).filter(({ type }) => type === 'Chunk');
  expect(chunks.map(({ compression }) => compression)).toEqual(['zstd', 'zstd']);
  expect(chunks[1].uncompressedCrc).not.toBe(0);
  expect(chunks[1].records.length).toBeLessThan(Number(chunks[1].uncompressedSize) / 4);
});
