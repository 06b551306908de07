/** The library, built for this computer with the address and undefined-behaviour sanitizers. */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { FEEL, FRICTION_STRETCH_M } from '../../src/core/feel.ts';
import { Random } from '../../src/core/random.ts';
import { FrameReader, FrameWriter } from '../../src/devices/hapkit/driver/frames.ts';
import { MESSAGE } from '../../src/devices/hapkit/driver/protocol.ts';
import { FeelWriter } from '../../src/devices/sketch/feel-writer.ts';
import { VELOCITY_CUTOFF } from '../../src/devices/sketch/handle-spec.ts';
import { Servo } from '../../src/haptics/servo.ts';
import { ROOT, scratchCli } from '../support/cli.ts';
import { randomFeel } from '../support/library/feels.ts';
import { peak } from '../support/simulate.ts';

const FULL_FORCE = 3;
const { folder } = scratchCli();
const program = join(folder, 'sanitized');

beforeAll(() => {
  const source = join(ROOT, 'firmware/Tactum/src');
  const files = readdirSync(join(source, 'tactum')).filter((file) => file.endsWith('.cpp'));
  const input = [...files.map((file) => `tactum/${file}`), 'sanitized.cpp']
    .map((file) => `#include "${file}"\n`)
    .join('');
  const flags =
    '-std=gnu++11 -Wall -Wextra -Werror -fsanitize=address,undefined,float-cast-overflow ' +
    '-fno-sanitize-recover=all -x c++ -';
  const folders = [`-I${source}`, `-I${import.meta.dirname}`];
  execFileSync('c++', [...folders, '-o', program, ...flags.split(' ')], { input });
});

/** Returns three floats for each record. */
function run(mode, records) {
  const input = Buffer.concat(
    records.flatMap(([bytes, floats]) => [
      Uint8Array.of(bytes.length, ...bytes),
      new Uint8Array(Float32Array.from(floats).buffer),
    ]),
  );
  const env = { ASAN_OPTIONS: 'detect_leaks=0' };
  const output = execFileSync(program, [String(mode)], { input, env });
  const floats = new Float32Array(new Uint8Array(output).buffer);
  return records.map((_, at) => [...floats.subarray(3 * at, 3 * at + 3)]);
}

function wireOf(type, fill) {
  const out = new FrameWriter();
  out.begin(type, 1);
  fill(out);
  return out.wire.slice(0, out.finish());
}

function payloadOf(feel, dimensions, origin) {
  const spec = { dimensions, frictionStretch: FRICTION_STRETCH_M };
  const reader = new FrameReader();
  for (const byte of wireOf(0, (out) => new FeelWriter(out, spec, 0.001).write(feel, origin, 0))) {
    reader.add(byte);
  }
  return reader.copyPayload();
}

// In one dimension the handle is as far out as a knob after 8000 turns.
test.each([
  [1, 1000],
  [2, 0.06],
  [3, 0.06],
])('in %d dimensions, it agrees with the TypeScript servo within 1%%', (dimensions, far) => {
  const random = new Random(dimensions);
  const servo = new Servo({ dimensions, period: 0.001, velocityCutoff: VELOCITY_CUTOFF });
  const axes = [0, 1, 2].map((axis) => ({
    centre: axis < dimensions ? far * (1 - axis) + 0.01 : 0,
    swing: axis < dimensions ? 0.0015 : 0,
    rate: random.between(0.02, 0.06),
  }));
  const placeAt = (tick) =>
    axes.map(({ centre, swing, rate }) => centre + swing * Math.sin(rate * tick));
  const centre = axes.map((axis) => axis.centre);
  const [records, expected] = [[], []];
  let origin;
  for (let tick = 0; tick < 200 * 70; tick++) {
    const [position, last] = [placeAt(tick), placeAt(Math.max(tick - 1, 0))];
    let bytes = [];
    // A Feel lasts long enough for its walls to stop coasting.
    if (tick % 70 === 0) {
      const feel = randomFeel(random, dimensions, centre, FULL_FORCE);
      // A point's origin is a position that the board reported, and so a short float.
      origin = Float64Array.from(last, (at) => Math.round(at * 2 ** 18) / 2 ** 18);
      bytes = payloadOf(feel, dimensions, origin).subarray(
        dimensions === 1 ? 7 : 3 + 3 * dimensions,
      );
      // The limit is left out, since it would hide an error in whatever is beyond it.
      feel[FEEL.maxForce] = Infinity;
      servo.accept(feel);
    }
    servo.position.set(position);
    servo.step();
    expected.push([...servo.force]);
    const from = (start) => position.map((at, axis) => at - start[axis]);
    records.push([bytes, [...from(origin), ...from(last)]]);
  }
  const errors = run(dimensions, records).map((force, tick) =>
    Math.hypot(...force.map((part, axis) => part - expected[tick][axis])),
  );
  expect(peak(expected.flat())).toBeGreaterThan(FULL_FORCE);
  expect(peak(errors) / FULL_FORCE).toBeLessThan(0.01);
});

test('no frame, however wrong, corrupts memory or passes the limits of the motors', () => {
  const random = new Random(1);
  const below = (count) => Math.floor(random.between(0, count));
  const plain = (type, ...payload) => wireOf(type, (out) => out.putBytes(payload));
  const frames = [plain(MESSAGE.hello, 1), plain(MESSAGE.allow)];
  for (let tick = 0; tick < 6000; tick++) {
    const feel = randomFeel(random, 3, [0, 0, 0], 50, tick % 4 === 0);
    const payload = [0, tick & 255, ...payloadOf(feel, 3, new Float64Array(3))];
    // Sound Feels bring the ramp up, and the changed bytes then make any number of any size.
    const changes = tick % 600 < 250 ? 0 : below(4);
    for (let left = changes; left > 0; left--) payload[6 + below(payload.length - 6)] = below(256);
    if (tick % 600 < 550) frames.push(plain(MESSAGE.command, ...payload));
    else if (tick % 600 === 599) frames.push(plain(MESSAGE.hello, 1), plain(MESSAGE.allow));
    else if (tick % 3 === 0) frames.push(Uint8Array.from({ length: 255 }, () => below(256)));
    else frames.push([0, ...plain(below(15), below(14), ...payload.slice(1, below(230)))]);
  }
  frames.push(...Array.from({ length: 14 }, (_, part) => plain(MESSAGE.describe, part)));
  const efforts = run(
    'board',
    frames.map((bytes) => [bytes, [0, 0, 0]]),
  );
  expect(peak(efforts.flat())).toSatisfy((most) => most > 1.9 && most < 2.0001);
  expect(peak(efforts.map((each) => Math.hypot(...each)))).toBeLessThan(3.0001);
});

test('the WebAssembly that the other tests use is what the sources build', () => {
  const built = join(folder, 'compiled.ts');
  execFileSync(process.execPath, ['scripts/build-test-library.js', built], { cwd: ROOT });
  const [fresh, kept] = [built, join(ROOT, 'test/support/library/compiled.ts')].map((file) =>
    readFileSync(file, 'utf8').replaceAll('\r', ''),
  );
  expect(fresh === kept, 'run "npm run firmware", with the clang 14 of Debian 12').toBe(true);
});
