/** The library's examples, as Arduino's own tools build them, and one of them in the emulator. */
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { FEEL } from '../../src/core/feel.ts';
import { readIntelHex } from '../../src/devices/hapkit/flash/intel-hex.ts';
import { HANDS } from '../../src/devices/plant/mechanics.ts';
import { loadScene } from '../../src/scenes/index.ts';
import { command, runTicks } from '../support/boards.ts';
import { ROOT, scratchCli } from '../support/cli.ts';
import { randomFeel } from '../support/library/feels.ts';
import { readySketch } from '../support/library/sketch-port.ts';
import { unoPort } from '../support/library/uno.ts';
import { mean, openEngine, spread } from '../support/simulate.ts';

const LIBRARY = join(ROOT, 'firmware/Tactum');
const { folder } = scratchCli();

/** What the text-line driver holds, N/m: 0.25 N·s/m over 20 ms. */
const TEXT_LINE_STIFFNESS = 12.5;

/** Each board keeps one folder and one sketch name, so that its core and the library are built once. */
function build(board, example) {
  const [sketch, built] = ['Sketch', `built-${board}`].map((name) => join(folder, name));
  for (const each of [sketch, built]) mkdirSync(each, { recursive: true });
  cpSync(join(LIBRARY, 'examples', example, `${example}.ino`), join(sketch, 'Sketch.ino'));
  const flags = [
    ...['/usr/share/arduino/hardware', '/usr/share/arduino-builder'].map((at) => `-hardware=${at}`),
    '-tools=/usr/bin',
    `-libraries=${join(ROOT, 'firmware')}`,
    `-fqbn=arduino:avr:${board}`,
    '-warnings=all',
    // Debian's core does not compile without it.
    '-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__',
    `-build-path=${built}`,
  ];
  const run = spawnSync('arduino-builder', [...flags, join(sketch, 'Sketch.ino')]);
  const output = `${run.stdout}${run.stderr}`;
  expect(run.status, output).toBe(0);
  return { output, hex: readFileSync(join(built, 'Sketch.ino.hex'), 'utf8') };
}

const EXAMPLES = readdirSync(join(LIBRARY, 'examples')).filter((name) => {
  const text = readFileSync(join(LIBRARY, 'examples', name, `${name}.ino`), 'utf8');
  return text.match(/#include/g).length === 1;
});
const builds = {};

beforeAll(() => {
  expect(EXAMPLES).toEqual(['DcMotor', 'Pantograph']);
  for (const board of ['uno', 'leonardo']) {
    for (const example of EXAMPLES) builds[`${board} ${example}`] = build(board, example);
  }
});

test('each example builds for an Uno and a Leonardo, with no warning and room for a stack', () => {
  for (const [name, { output }] of Object.entries(builds)) {
    expect(output, name).not.toMatch(/(Tactum\/|Sketch\.ino)\S* warning/);
    expect(Number(/leaving (\d+) bytes/.exec(output)[1]), name).toBeGreaterThan(600);
  }
  expect(builds['uno DcMotor'].hex).not.toBe(builds['uno Pantograph'].hex);
});

test('the core compiles for a Cortex-M0+, with no warning and no heap', () => {
  const source = join(LIBRARY, 'src/tactum');
  const files = readdirSync(source).filter((file) => file.endsWith('.cpp'));
  const flags =
    '--target=thumbv6m-none-eabi -mcpu=cortex-m0plus -Os -std=gnu++11 -fno-exceptions -fno-rtti ' +
    '-nostdinc++ -isystem/usr/include/newlib -Wall -Wextra -Wcast-align -Werror -S -o - -x c++ -';
  const input = files.map((file) => `#include "${join(source, file)}"\n`).join('');
  const assembly = execFileSync('clang++', flags.split(' '), { input, encoding: 'utf8' });
  expect(assembly).toMatch(/\.cpu\s+cortex-m0plus[^]*Core6update/);
  expect(assembly).not.toMatch(/\bbl\s+(malloc|_Zn[wa])/);
});

describe("the DC motor example's Uno image", () => {
  const portOf = (options) => unoPort(readIntelHex(builds['uno DcMotor'].hex, 'DcMotor'), options);

  test('plays the wall lab at 1 kHz, with 100 times the text-line stiffness, hand on or off', async () => {
    const port = portOf();
    const { kit } = port;
    const board = await readySketch(port);
    kit.grip(HANDS.firm);
    Object.assign(kit.goal, { handle: 0.02, speed: 0.1 });
    const write = () => (board.write(), port.advance(1));
    const device = { name: 'Uno', channels: board.channels, read: () => board.read(), write };
    const plan = { devices: [device], bindings: { handle: board.channels }, real: true };
    const params = { stiffness: 1600, damping: 4, position: 0.015 };
    const engine = await openEngine(await loadScene('wall'), { plan, params });
    const run = (ticks) =>
      Array.from({ length: ticks }, () => {
        engine.tick();
        return { depth: kit.handle.position - params.position, force: -kit.force };
      });

    run(600);
    const stepsBefore = port.portWrites;
    const pressed = run(300);
    const steps = port.portWrites - stepsBefore;
    const stiffness = mean(pressed.map((at) => at.force)) / mean(pressed.map((at) => at.depth));
    // With no hand to damp it, a steady push holds it against the wall.
    kit.grip(HANDS.none);
    kit.push = 1;
    const free = run(500).slice(-200);

    expect([engine.fault, engine.rig.safety.softenedTicks]).toEqual([undefined, 0]);
    expect(engine.rig.safety.guardedTicks).toBe(0);
    expect(steps).toBeGreaterThanOrEqual(300);
    expect(board.rate).toBeCloseTo(1000, -1);
    expect(stiffness).toBeGreaterThanOrEqual(100 * TEXT_LINE_STIFFNESS);
    expect(stiffness / params.stiffness).toBeCloseTo(1, 1);
    expect(spread(free.map((at) => at.depth))).toBeLessThan(0.0001);
    expect(port.chip.usart.overruns).toBe(0);
  });

  test('keeps its force with the longest Feel, and ends it within 100 ms of the host', async () => {
    const port = portOf({ stuck: true });
    const board = await readySketch(port, { checked: false });
    const [channel] = board.channels;
    const feel = randomFeel(new Random(1), 1, [0], 1.5, true);
    feel[FEEL.bias] = 200;
    command(channel);
    channel.command.set(feel);
    // A still handle at its limit would have its polarity tried.
    const from = port.kit.timeMs / 1000;
    port.kit.motion = (time) => 0.03 * (time - from);
    const forces = [];
    runTicks(board, port, 500, () => forces.push(port.kit.force));
    expect(Math.min(...forces.slice(200))).toBeCloseTo(1.5, 1);
    // Its servo cannot keep up with that, and the host must know.
    expect(board.warnings.map(({ id }) => id)).toEqual(['slow-servo']);
    port.advance(100);
    expect(port.kit.force).toBe(0);
  });
});
