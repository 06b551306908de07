import { readFileSync } from 'node:fs';
import { McapIndexedReader, McapWriter, TempBuffer } from '@mcap/core';
import Ajv from 'ajv';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ClipRing } from '../src/app/client/clip-ring.ts';
import { defineScene, linearAxis } from '../src/index.ts';
import { InputError } from '../src/core/errors.ts';
import { toFileValue } from '../src/core/file-values.ts';
import { RunStream, unpackBatch } from '../src/runtime/server/run-stream.ts';
import { rowWidth } from '../src/recording/format.ts';
import { packTable, unpackTable } from '../src/recording/packed-table.ts';
import { Resimulation } from '../src/recording/resimulation.ts';
import { RowEncoder } from '../src/recording/row-encoder.ts';
import { serveScene } from '../src/engine/scene/scene-thread.ts';
import { loadScene, SCENE_NAMES } from '../src/scenes/index.ts';
import {
  decompressHandlers,
  readAll,
  recordInMemory,
  recordsOf,
  resimulate,
  rewrite,
} from './support/recordings.ts';
import { openArmed, openEngine } from './support/simulate.ts';
import { openSimulation } from '../src/runtime/simulation.ts';

const FIXTURE = readFileSync(new URL('fixtures/recording-v1.mcap', import.meta.url));
const SEEDED = { seed: 6, numRuns: 150 };

const GAMES = {
  stack: [{ blocks: [{ x: 0.5, y: 0.5 }] }, { gravity: 3 }],
  race: [{ holdSpeed: 20 }, { frontStiffnessScale: 0.5 }],
  spheres: [{ count: 40 }, { gravity: 3 }],
  touch: [{ material: 'stone', smooth: true }, { stiffness: 100 }],
};

/** For a lab: its first number, halfway to the top of its range. */
function someChange({ params }) {
  const [name, param] = Object.entries(params).find(([, { kind }]) => kind === 'number');
  return { [name]: Math.round((param.default + param.max) / 2) || param.max };
}

describe('a replay is bit for bit', () => {
  it.each(SCENE_NAMES)('for %s, with a parameter changed half-way', async (name) => {
    const scene = await loadScene(name);
    const [params, change] = GAMES[name] ?? [{}, someChange(scene)];
    const half = name in GAMES ? 350 : 60;
    const engine = await openEngine(scene, { params });
    const recording = recordInMemory(name, engine);
    recording.run(half);
    engine.post({ type: 'params', overrides: { ...params, ...change } });
    recording.run(half);
    const bytes = recording.end();
    const results = engine.runner.results();
    await engine.close();
    expect(await resimulate(scene, bytes)).toEqual({ steps: 2 * half, results });
    if (!(name in GAMES)) return;

    const unchanged = await rewrite(bytes, { batch: (batch) => ({ ...batch, events: [] }) });
    const { difference } = await resimulate(scene, unchanged);
    expect(difference.tick).toBeGreaterThanOrEqual(half);
  });

  it('for balls that hit too fast for their springs, as released and as corrected', async () => {
    const scene = await loadScene('spheres');
    const released = readFileSync(new URL('fixtures/recording-v1-soft-hits.mcap', import.meta.url));
    const engine = await openEngine(scene, { params: (await readAll(released)).reader.run.params });
    const recording = recordInMemory('spheres', engine);
    recording.run(20);
    const [then, now] = [
      await resimulate(scene, released),
      await resimulate(scene, recording.end()),
    ];
    await engine.close();
    expect([then.difference, now.difference]).toEqual([undefined, undefined]);
    // The first ball went on through the second, and now comes back.
    expect(then.results.spheres[0].vx).toBeGreaterThan(0);
    expect(now.results.spheres[0].vx).toBeCloseTo(-2.5, 3);
  });

  it('when a heavy step got only some of its slices', async () => {
    const scene = defineScene({
      controls: { handle: linearAxis({ travel: 0.1 }) },
      signals: { slices: {} },
      start: ({ signals }) => ({ slice: () => ++signals.slices % 5 !== 0, step() {} }),
    });
    const engine = await openEngine(scene);
    const recording = recordInMemory('heavy.ts', engine);
    recording.run(50, (done) => done <= engine.ticks % 3);
    expect(engine.runner.signals.at(-1)).toBeLessThan(150);
    expect(await resimulate(scene, recording.end())).toEqual({ steps: 50, results: {} });
  });

  it('for a scene on its own thread, which skips readings and answers late', async () => {
    const scene = await loadScene('stack');
    const mail = [];
    let receive;
    const serve = serveScene(
      async () => scene,
      (message) => receive(structuredClone(message)),
    );
    const thread = {
      send: (sent) => (sent.type === 'load' ? serve(sent) : mail.push(structuredClone(sent))),
      listen: (listener) => (receive = listener),
      end() {},
    };
    const [overrides, change] = GAMES.stack;
    const { engine } = await openSimulation({ scene, overrides, threadFor: () => thread });
    engine.rig.safety.arm();
    const recording = recordInMemory('stack', engine);
    for (let turn = 0; turn < 150; turn++) {
      recording.run(5);
      if (turn === 80) engine.post({ type: 'params', overrides: { ...overrides, ...change } });
      recording.run(2);
      mail.splice(0, 4).forEach(serve);
    }
    const { difference, steps } = await resimulate(scene, recording.end());
    expect([difference, steps]).toEqual([undefined, 4 * 150]);
  });

  it('when the page starts to record in the middle of a game, after a kick', async () => {
    const scene = await loadScene('stack');
    const simulation = await openArmed(scene, { params: GAMES.stack[0] });
    const { engine } = simulation;
    const sent = [];
    const stream = new RunStream('stack', simulation, (message) =>
      sent.push(JSON.parse(JSON.stringify(message))),
    );
    stream.announce();
    const run = (ticks) => simulation.step(ticks);
    run(333);
    engine.post({ type: 'pause', paused: true });
    run(5);
    stream.start(9);
    run(400);
    stream.stop();
    const again = await Resimulation.start(scene, sent[0].run);
    const recorded = sent.slice(sent.findIndex(({ part }) => part === 'start') + 1, -1);
    for (const { batch } of recorded) again.add(unpackBatch(batch));
    expect([again.difference, again.steps]).toEqual([undefined, 400]);
    expect(again.runner.results().landings).toBe(1);
  });
});

it('names the tick and the signal when one bit differs', async () => {
  const scene = await loadScene('spring');
  const recording = recordInMemory('spring', await openEngine(scene));
  recording.run(200);
  const bytes = recording.end();
  const width = rowWidth((await readAll(bytes)).reader.run);
  const nudged = await rewrite(bytes, {
    batch: (batch) => ((new BigUint64Array(batch.rows.buffer)[123 * width + 1] ^= 1n), batch),
  });
  expect((await resimulate(scene, nudged)).difference).toMatchObject({
    tick: 123,
    signal: 'force_N',
  });
});

it("is read by MCAP's indexed reader, and every message fits its schema", async () => {
  const race = await loadScene('race');
  const start = (context) => (context.sound.tone({ frequency: 440 }), race.start(context));
  const engine = await openEngine({ ...race, start });
  const recording = recordInMemory('race', engine);
  recording.run(600);
  recording.recorder.note({ type: 'mark' });
  engine.post({ type: 'restart', seed: 4 });
  engine.rig.stop('It was unplugged.');
  recording.run(100);
  const bytes = recording.end();
  const readable = {
    size: async () => BigInt(bytes.length),
    read: async (at, size) => bytes.subarray(Number(at), Number(at + size)),
  };
  const reader = await McapIndexedReader.Initialize({ readable, decompressHandlers });
  const parse = (data) => JSON.parse(new TextDecoder().decode(data));
  const ajv = new Ajv({ strict: true });
  for (const { id, topic, schemaId, messageEncoding } of reader.channelsById.values()) {
    const { encoding, data } = reader.schemasById.get(schemaId);
    expect([messageEncoding, encoding]).toEqual(['json', 'jsonschema']);
    const fits = ajv.compile(parse(data));
    let count = 0n;
    for await (const message of reader.readMessages({ topics: [topic], validateCrcs: true })) {
      if (!fits(parse(message.data))) throw new Error(`${topic}: ${ajv.errorsText(fits.errors)}`);
      count++;
    }
    expect(count, topic).toBeGreaterThan(0n);
    expect(count).toBe(reader.statistics.channelMessageCounts.get(id));
  }
  const late = [];
  const window = { topics: ['/signals'], startTime: 650_000_000n, endTime: 651_000_000n };
  for await (const { logTime } of reader.readMessages(window)) late.push(logTime);
  expect(late).toEqual([650_000_000n, 651_000_000n]);
  const { marks, faults } = (await readAll(bytes)).reader;
  expect([marks, faults]).toEqual([[0.6], [{ time_s: 0.6, message: 'It was unplugged.' }]]);
});

it("stores a file parameter once, and a board's calibration", async () => {
  const points = [0, 1, 2, 3, 4, 5].map((k) => {
    return { x: 90 * Math.cos(k), y: 90 * Math.sin(k), left: 5, right: 5 };
  });
  const track = toFileValue('Mine', { name: 'Only once', points });
  const scene = await loadScene('race');
  const engine = await openEngine(scene, { device: 'emulated' });
  const recording = recordInMemory('race', engine);
  for (const kerbGrip of [0.5, 0.6, 0.7]) {
    engine.post({ type: 'params', overrides: { track, kerbGrip } });
    recording.run(3);
  }
  const bytes = recording.end();
  const unpacked = Buffer.concat(recordsOf(bytes).flatMap(({ data }) => (data ? [data] : [])));
  expect(unpacked.toString('latin1').split('Only once')).toHaveLength(2);
  expect((await resimulate(scene, bytes)).difference).toBeUndefined();
  expect((await readAll(bytes)).reader.run.devices.at(-1).calibration.name).toBe('Emulated Hapkit');
});

it('keeps the last 30 s in bounded room, however large the pictures are', async () => {
  const picture = 'x'.repeat(200_000);
  const scene = defineScene({
    controls: { handle: linearAxis({ travel: 0.1 }) },
    start: () => ({ step() {}, snapshot: () => picture }),
  });
  const simulation = await openArmed(scene, { device: 'ideal' });
  const { engine } = simulation;
  let ring;
  const stream = new RunStream('', simulation, (message) => {
    if (message.part === 'run') ring = new ClipRing(message.run);
    else ring.add(message.batch);
  });
  stream.announce();
  while (engine.ticks < 35_000) {
    if (engine.ticks % 10_000 === 1) engine.post({ type: 'restart', seed: engine.ticks + 1 });
    simulation.step();
  }
  expect([ring.ticks, ring.batches[0].firstTick]).toEqual([30_000, 5000]);
  expect([ring.first.seed, ring.last.seed]).toEqual([2, 30_002]);
  expect(ring.batches.flatMap(({ snapshots }) => snapshots).length * picture.length).toBeLessThan(
    8e6,
  );
});

it('keeps every bit of a number', () => {
  const rows = fc.array(fc.tuple(fc.double(), fc.double(), fc.constant(-0)), { minLength: 1 });
  const encoder = new RowEncoder(['a', 'b', 'c']);
  fc.assert(
    fc.property(rows, (given) => {
      const table = Float64Array.from(given.flat());
      expect([...unpackTable(packTable(table, 3))]).toEqual(given.flat());
      const { a, b, c } = JSON.parse(new TextDecoder().decode(encoder.encode(table, 0)));
      expect([a, b, c]).toEqual(given[0].map((each) => (Number.isFinite(each) ? each : undefined)));
    }),
    SEEDED,
  );
});

describe('a file', () => {
  const refusal = (bytes) =>
    readAll(bytes).then(
      () => 'it opened',
      (error) => (error instanceof InputError ? error.message : Promise.reject(error)),
    );

  it('of version 1 still opens', async () => {
    const { reader, all } = await readAll(FIXTURE);
    expect(reader).toMatchObject({ ticks: 520, truncated: false, marks: [0.51] });
    expect(reader.run).toMatchObject({ scene: 'spring', seed: 1, params: { stiffness: 100 } });
    expect(all('events')[0]).toEqual({ type: 'params', overrides: { stiffness: 200 }, tick: 260 });
    const width = rowWidth(reader.run);
    const forces = all('rows').filter((_, at) => at % width === 1);
    expect([forces[259], forces[260]]).toEqual([-1, -2]);
  });

  it('that is cut at any byte opens with its whole chunks, or says that it has none', async () => {
    const whole = (await readAll(FIXTURE)).all('rows').join();
    const last = FIXTURE.length - 1;
    const cuts = fc.oneof(
      fc.integer({ min: 1, max: last }),
      fc.integer({ min: last - 9000, max: last }),
    );
    await fc.assert(
      fc.asyncProperty(cuts, async (length) => {
        const cut = await readAll(FIXTURE.subarray(0, length)).catch((error) => error);
        if (cut instanceof InputError) {
          expect(cut.message).toContain('cut off before its first tick');
          expect(length).toBeLessThan(6000);
          return;
        }
        expect(cut.reader.truncated).toBe(true);
        expect([0, 500, 520]).toContain(cut.reader.ticks);
        expect(whole.startsWith(cut.all('rows').join())).toBe(true);
      }),
      SEEDED,
    );
  });

  it('with any byte changed is refused', async () => {
    const last = FIXTURE.length - 1;
    const places = [
      [0, 5000],
      [0, last],
      [last - 5000, last],
    ].map(([min, max]) => fc.integer({ min, max }));
    await fc.assert(
      fc.asyncProperty(fc.oneof(...places), fc.integer({ min: 1, max: 255 }), async (at, bits) => {
        const bytes = Buffer.from(FIXTURE);
        bytes[at] ^= bits;
        // The first bytes are those that say what a file is.
        expect(await refusal(bytes)).toMatch(at < 100 ? /damaged|is not a|newer/ : /is damaged/);
      }),
      SEEDED,
    );
  });

  it('that is foreign or newer is called so', async () => {
    const mcap = async (library, format?) => {
      const writable = new TempBuffer();
      const writer = new McapWriter({ writable });
      await writer.start({ profile: '', library });
      if (format)
        await writer.addMetadata({ name: 'tactum', metadata: new Map([['format', format]]) });
      const channel = { schemaId: 0, topic: '/run', messageEncoding: 'json', metadata: new Map() };
      const channelId = await writer.registerChannel(channel);
      await writer.addMessage({
        channelId,
        sequence: 0,
        logTime: 0n,
        publishTime: 0n,
        data: Buffer.from('{}'),
      });
      await writer.end();
      return writable.get();
    };
    expect(await refusal(Buffer.alloc(0))).toMatch(/is empty/);
    expect(await refusal(Buffer.from('time_s,x\n0,1\n'))).toMatch(/not an MCAP file/);
    expect(await refusal(await mcap('rosbag2'))).toMatch(/not a Tactum recording.*"rosbag2"/);
    expect(await refusal(await mcap('tactum 9.0.0', '3'))).toMatch(/newer version.*format is 3/);
    expect(await refusal(await mcap('tactum 0.1.0', '1'))).toMatch(/damaged.*wrong scene/);
  });

  it('cannot put a formula into a CSV heading', async () => {
    const run = (given) => ({
      ...given,
      columns: given.columns.map((each) => ({ ...each, name: '=1+1' })),
    });
    expect(await refusal(await rewrite(FIXTURE, { run }))).toMatch(/wrong columns.0.name/);
  });
});
