/** The driver and the compiled library together, in virtual time. */
import { describe, expect, test } from 'vitest';
import { command, runTicks } from '../../../test/support/boards.ts';
import {
  idleGuide,
  NONE,
  paddle,
  readySketch,
  sketchPort,
} from '../../../test/support/library/sketch-port.ts';
import { peak } from '../../../test/support/simulate.ts';
import { READING } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import { Random } from '../../core/random.ts';
import { Board } from '../hapkit/driver/board.ts';
import { Connection } from '../hapkit/driver/connection.ts';
import { BAUD, MESSAGE } from '../hapkit/driver/protocol.ts';
import { openAnyBoard } from '../hapkit/open.ts';
import { DeviceManager } from '../manager/device-manager.ts';
import { runTask, tasksFor } from '../manager/tasks.ts';
import { HANDS } from '../plant/mechanics.ts';
import { explain } from '../setup/explain.ts';
import { examine, setZero } from './tasks.ts';

const findingOf = (promise) => promise.then(() => undefined, explain);

/** A held handle, which a steady force pushes. */
async function pushing(options = {}, bias = 1) {
  const port = sketchPort({ stuck: true, ...options });
  const board = await readySketch(port, { checked: false });
  command(board.channels[0], { bias });
  runTicks(board, port, 300);
  expect(port.kit.force).toBeCloseTo(bias, 3);
  return { port, board, kit: port.kit };
}

describe('connecting', () => {
  test('a port with no option is recognised, and gets its own tasks', async () => {
    const port = sketchPort();
    const manager = new DeviceManager(async () => [{ id: 1, name: port.name, port }]);
    await manager.scan();
    const [connection] = manager.connections;
    expect([connection.name, connection.state]).toEqual(['Paddle', 'unzeroed']);
    expect(tasksFor(connection)).toEqual(['zero', 'doctor']);
    const findings = await runTask('doctor', connection, idleGuide());
    expect(findings.map(({ id }) => id)).toEqual(['zeroed', 'described', 'part', 'limits']);
    expect(connection.state).toBe('ready');
    await manager.close();
  });

  test("a Hapkit's commands refuse it by name, and move nothing", async () => {
    const port = sketchPort();
    expect(await findingOf(Board.open(port))).toMatchObject({ id: 'own-sketch' });
    expect([port.isOpen, port.kit.force]).toEqual([false, 0]);
  });

  test('a host of version 1 is told to update, and none of its messages moves the motor', async () => {
    const port = sketchPort();
    const connection = new Connection(await port.open(BAUD));
    const [version] = await connection.request(MESSAGE.hello, Uint8Array.of(1));
    expect(version).toBeGreaterThan(1);
    for (const type of [MESSAGE.setZero, MESSAGE.feel, MESSAGE.push]) {
      const request = connection.request(type, new Uint8Array(15).fill(0x20));
      await expect(request).rejects.toThrow('refused a request');
      port.advance(20);
      expect(port.kit.force).toBe(0);
    }
  });

  test('a board that prints at boot, and then sets up for 9 s, is waited for', async () => {
    const printsAtBoot = 'ets Jul 29 2019 12:21:46\r\nrst:0x1 (POWERON_RESET)\r\n'.repeat(9);
    const port = sketchPort({ printsAtBoot, bootJunkBytes: 40, setupMs: 9000 });
    expect((await readySketch(port)).readiness).toBe('ready');
  });

  test('a board that sends nothing until DTR and RTS are set is heard', async () => {
    const port = sketchPort({ resetOnOpen: false });
    const open = async (baud) => {
      const link = await port.open(baud);
      let isSet = false;
      const setSignals = async ({ dtr, rts }) => void (isSet = dtr && rts);
      return { ...link, setSignals, read: (into) => (isSet ? link.read(into) : 0) };
    };
    expect((await openAnyBoard({ name: port.name, open })).name).toBe('Paddle');
  });

  test('a setup that never ends is named as that', async () => {
    const found = await findingOf(openAnyBoard(sketchPort({ setupMs: Infinity })));
    expect(found).toMatchObject({ id: 'stuck-sketch', text: expect.stringContaining('update()') });
  });

  test('what a sketch prints between frames costs no report', async () => {
    const { port, board, kit } = await pushing();
    runTicks(board, port, 200, () => {
      port.chip.outgoing.push(...new TextEncoder().encode('x=1\r\n'));
      expect(board.channels[0].reading[READING.age]).toBeLessThan(0.003);
    });
    expect(kit.force).toBeCloseTo(1, 3);
  });

  test('a board that does not reset on opening starts afresh, and obeys no Feel', async () => {
    const { port, board, kit } = await pushing({ resetOnOpen: false });
    // The first host dies with the force on, and leaves reports that nobody has read.
    await board.connection.link.close();
    const second = await openAnyBoard(port);
    expect([port.boots, second.readiness, kit.force]).toEqual([1, 'unzeroed', 0]);
    command(second.channels[0], { bias: 1 });
    runTicks(second, port, 100, () => expect(kit.force).toBe(0));
  });

  test('a board that restarts is lost, and has no force', async () => {
    const { port, board, kit } = await pushing();
    port.reset();
    expect(() => runTicks(board, port, 20)).toThrow(/restarted/);
    expect([board.stillConnected, kit.force]).toEqual([false, 0]);
  });

  test('behind a 16 ms USB timer, the force and the readings stay fresh', async () => {
    const { port, board, kit } = await pushing({ usb: 'windows' });
    runTicks(board, port, 3000, () => {
      expect(board.channels[0].reading[READING.age]).toBeLessThan(0.04);
      expect(kit.force).toBeCloseTo(1, 3);
    });
    expect(board.warnings.map(({ id }) => id)).toEqual(['slow-usb-timer']);
  });

  test('a loop that is slower than stated gets softer walls, and a warning', async () => {
    const { port, board } = await pushing();
    const { spec } = board.channels[0];
    const stated = spec.maxStiffness;
    port.chip.loopMs = 3;
    runTicks(board, port, 2500);
    expect(spec.maxStiffness / stated).toBeCloseTo(1 / 3, 1);
    expect(board.warnings[0].text).toMatch(/about 330 Hz, and not at the 1000 Hz/);
    port.chip.loopMs = 0;
    runTicks(board, port, 1000);
    expect([spec.maxStiffness, board.warnings]).toEqual([stated, []]);
  });
});

const axisWith = (calls) => (library) => {
  const axis = library.Axis('handle', 0, 0);
  for (const [name, ...values] of calls) library[name](axis, ...values);
  return [axis];
};
const LINEAR = ['linear', 0.1, 50_000];
const several = (count, make) => (library) =>
  Array.from({ length: count }, (_, at) => make(library, `part ${at}`));

test.each([
  ['call linear(), rotary() or endless()', { sketch: axisWith([]) }],
  ['call motor()', { sketch: axisWith([LINEAR]) }],
  ['call mechanics()', { sketch: axisWith([LINEAR, ['motor', 3]]) }],
  ['travel in linear() is 120, and', { sketch: (library) => paddle(library, { travel: 120 }) }],
  ['needs its number of counts', { sketch: (library) => paddle(library, { counts: 0 }) }],
  ['moves the hand by 20 mm', { sketch: (library) => paddle(library, { counts: 50 }) }],
  ['limit in motor() is NaN', { sketch: (library) => paddle(library, { force: NaN }) }],
  ['limit in motor() is -3', { sketch: (library) => paddle(library, { force: -3 }) }],
  ['mass in mechanics() is 50,', { sketch: (library) => paddle(library, { mass: 50 }) }],
  ['radius in endless() is 20,', { sketch: axisWith([['endless', 4096, 20]]) }],
  ['travel in rotary() is 270,', { sketch: axisWith([['rotary', 270, 4096, 0.02]]) }],
  ['its rate is 0,', { rate: 0 }],
  ['it has no parts', { sketch: () => [] }],
  ['called "handle"', { sketch: (library) => [...paddle(library), library.Button('handle')] }],
  ['twice for one part', { sketch: (library) => Array(2).fill(library.Button('fire')) }],
  ['three joints', { sketch: several(4, (library, name) => library.Axis(name, 0, NONE)) }],
  ['four sensors', { sketch: several(5, (library, name) => library.Sensor(name, 'N')) }],
  ['twelve parts', { sketch: several(13, (library, name) => library.Button(name)) }],
])('a sketch that describes itself wrongly is refused: %s', async (words, options) => {
  const port = sketchPort(options);
  const { id, text } = await findingOf(openAnyBoard(port));
  expect([id, text]).toEqual(['bad-sketch', expect.stringContaining(words)]);
  expect([port.isOpen, peak(port.pins.efforts)]).toEqual([false, 0]);
});

describe('the check of polarity', () => {
  async function check(options, change = () => {}) {
    const port = sketchPort(options);
    const board = await openAnyBoard(port);
    const { apply } = port.pins;
    let strongest = 0;
    port.pins.apply = (joint, effort) => {
      strongest = Math.max(strongest, Math.abs(effort));
      apply(joint, change(port, effort) ?? effort);
    };
    const finding = await findingOf(setZero(board, idleGuide(options.signal)));
    port.advance(5);
    expect([strongest <= 0.8001, port.kit.force + 0]).toEqual([true, 0]);
    return { port, board, finding };
  }

  test.each(['prompt', 'windows'])('passes a sound motor on a %s link', async (usb) => {
    const { board, finding } = await check({ usb });
    expect([finding, board.readiness]).toEqual([undefined, 'ready']);
  });

  test.each([
    ['motor-reversed', {}, (_, effort) => -effort],
    ['no-motion', { motorPower: false }, undefined],
    ['no-motion', { hand: HANDS.firm }, undefined],
    ['one-way-only', {}, (_, effort) => Math.abs(effort)],
    ['not-still', {}, ({ kit }) => void (kit.motion = (time) => 0.01 * Math.sin(9 * time))],
  ])('finds %s, at a quarter of the force, and no Feel then acts', async (id, options, change) => {
    const { port, board, finding } = await check(options, change);
    expect([finding.id, board.readiness]).toEqual([id, 'unzeroed']);
    command(board.channels[0], { bias: 1 });
    runTicks(board, port, 50, () => expect(peak(port.pins.efforts)).toBe(0));
  });

  test('ends at zero force when it is stopped', async () => {
    const stop = new AbortController();
    const change = (_, effort) => void (effort > 0.3 && stop.abort());
    const { board, finding } = await check({ stuck: true, signal: stop.signal }, change);
    expect([finding.id, board.readiness]).toEqual(['cancelled', 'unzeroed']);
  });

  test("the doctor's check takes a motor away that has been reversed since", async () => {
    const { port, board } = await check({});
    port.pins.motorPolarity = -1;
    expect((await findingOf(examine(board, idleGuide()))).id).toBe('motor-reversed');
    expect([board.readiness, board.isChecked]).toEqual(['unzeroed', false]);
  });

  test('the board itself ends a nudge after 3 s', async () => {
    const port = sketchPort({ stuck: true });
    const board = await openAnyBoard(port);
    command(board.handles[0].nudges[0], { bias: 5 });
    runTicks(board, port, 2900);
    expect(port.kit.force).toBeCloseTo(0.8, 3);
    runTicks(board, port, 200);
    expect(port.kit.force).toBe(0);
  });
});

describe('the board keeps its motor safe by itself', () => {
  const random = new Random(1);
  const noise = () => Uint8Array.from({ length: 45 }, () => random.bits());
  const rumbling = (library) => [...paddle(library), library.Vibration('rumble')];

  test.each([
    ['dies', () => {}],
    ['stops reading, and goes on sending', (board) => board.write()],
    ['sends noise', (board) => board.connection.link.write(noise(), 45)],
    [
      'lets the port back up',
      (board, port) => ((port.chip.isBackedUp = true), board.read(), board.write()),
    ],
  ])('the force and the vibration are zero within 100 ms of a host that %s', async (_, each) => {
    const { port, board, kit } = await pushing({ sketch: rumbling }, 3.2);
    command(board.channels[1], { rumble: 0.4 });
    runTicks(board, port, 10);
    expect(kit.vibration.m2).toBeCloseTo(0.4);
    for (let ms = 0; ms < 300; ms++) {
      each(board, port);
      port.advance(1);
      if (ms >= 99) expect([kit.force, kit.vibration.m2]).toEqual([0, 0]);
    }
  });

  test('the force ramps in over 200 ms, whatever the host asks', async () => {
    const port = sketchPort({ stuck: true });
    const board = await readySketch(port, { checked: false });
    command(board.channels[0], { bias: 100, maxForce: 100 });
    const forces = [];
    runTicks(board, port, 300, () => forces.push(port.kit.force));
    expect([forces[102], peak(forces)]).toEqual([expect.closeTo(1.6, 1), expect.closeTo(3.2, 5)]);
  });

  test('full force lasts 10 s from cold, and then halves', async () => {
    const { port, board, kit } = await pushing({}, 3.199);
    runTicks(board, port, 9700);
    expect(kit.force).toBeCloseTo(3.199, 3);
    // A still handle at its limit would have its polarity tried.
    const from = kit.timeMs / 1000;
    kit.motion = (time) => 0.03 * (time - from);
    runTicks(board, port, 300);
    expect([kit.force, board.channels[0].reading[READING.hot]]).toEqual([expect.closeTo(1.6), 1]);
  });

  test.each([
    ['drives the handle too fast', ({ kit }, _, tick) => (kit.motion = () => 0.0022 * tick)],
    ['shakes it at full force', (_, feel, tick) => (feel[FEEL.bias] = tick % 40 < 20 ? 9 : -9)],
  ])('a motor that %s is cut until the host turns it off', async (_, change) => {
    const { port, board, kit } = await pushing();
    const [channel] = board.channels;
    const going = () => runTicks(board, port, 300, (tick) => change(port, channel.command, tick));
    expect(going).toThrow(/ran away/);
    kit.motion = () => 0;
    command(channel, { bias: 1 });
    runTicks(board, port, 300, () => expect(kit.force).toBe(0));
    channel.command.fill(0);
    runTicks(board, port, 20);
    command(channel, { bias: 1 });
    runTicks(board, port, 300);
    expect(kit.force).toBeCloseTo(1, 3);
  });
});
