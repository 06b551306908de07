/** What version 2 of a description adds: points, endless knobs, buttons and sensors. */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SimulatedPort } from '../../../test/support/links.ts';
import { openEngine } from '../../../test/support/simulate.ts';
import { button, linearAxis, point, rotaryAxis } from '../../index.ts';
import { DeviceManager } from '../manager/device-manager.ts';
import { serialOpener } from '../manager/source.ts';
import { readDescription } from './description.ts';
import { textLine } from './index.ts';
import { LineReader } from './line-reader.ts';

const V2 = readFileSync('test/fixtures/text-line-v2.json', 'utf8');
const RIM = 2 * Math.PI * 0.02;

/** Returns a function that feeds one number to the knob, and gives its position in turns. */
function dial(wrap: string) {
  const { input, channels } = readDescription(V2.replace('"wrap": 4096,', wrap), 'a.json');
  const reader = new LineReader(input, channels);
  return (number) => {
    const line = Buffer.from(`\n0.0,0.0,${number},1,0\n`);
    reader.feed(line, line.length);
    return reader.positions[2] / RIM;
  };
}

it.each([
  ['0 to 4095', '"wrap": 4096,', (count) => count & 4095],
  ['a signed 16 bits', '"wrap": 65536,', (count) => (count << 16) >> 16],
  ['no wrap', '', (count) => count],
])('a knob that counts in %s follows any motion, for thousands of turns', (_, wrap, wire) => {
  const steps = fc.array(fc.integer({ min: -2047, max: 2047 }), { maxLength: 200, size: 'max' });
  const follows = (moves) => {
    const turnsAt = dial(wrap);
    let count = 0;
    return [0, ...moves].every(
      (by) => Math.abs(turnsAt(wire((count += by))) - count / 4096) < 1e-9,
    );
  };
  fc.assert(fc.property(steps, follows), { seed: 1, numRuns: 30 });
  expect(follows(Array(12_000).fill(-1999))).toBe(true);
});

it('one damaged line neither moves a counting knob, nor costs a wrapping one a turn', () => {
  expect([40_960, 4096, 40_960, 40_960].map(dial(''))).toEqual([10, 10, 10, 10]);
  expect([3072, 302, 3072].map(dial('"wrap": 4096,')).at(-1)).toBeCloseTo(0.75, 12);
});

/** The fixture's board, which prints `board.line` every 5 ms. */
async function connect(line = '0.0,0.0,0,1,100') {
  const port = new SimulatedPort();
  const board = { line };
  port.clock.listeners.push((ms) => ms % 5 === 0 && port.say([...Buffer.from(`${board.line}\n`)]));
  const opener = await serialOpener(textLine, { text: V2, file: 'a.json' });
  const manager = new DeviceManager(async () => [{ id: 1, name: port.name, port, opener }]);
  await manager.scan();
  return { port, board, manager, connection: manager.connections[0] };
}

async function play() {
  const connected = await connect();
  const controls = {
    stick: point({ dimensions: 2, travel: 0.1 }),
    dial: rotaryAxis({ travel: Infinity }),
    fire: button(),
    grip: linearAxis({ travel: 1, inputOnly: true }),
  };
  let seen;
  const step = (given) => {
    (seen = given).stick.push({ force: { x: 0.3, y: 0.2 } });
    given.dial.push({ force: 0.002 });
  };
  const plan = connected.manager.plan(controls);
  const engine = await openEngine({ controls, start: () => ({ step }) }, { plan });
  const run = (ms) => {
    for (let tick = 0; tick < ms; tick++, connected.port.clock.advance(1)) engine.tick();
    return seen;
  };
  const lastSent = () =>
    String.fromCharCode(...connected.port.heard.slice(-60))
      .split('\n')
      .at(-2);
  return { ...connected, engine, run, lastSent };
}

it('a scene reads a point, a knob, a button and a sensor, and pushes the first two', async () => {
  const { board, manager, connection, run, lastSent } = await play();
  expect(run(300).fire.pressed).toBe(false);
  expect(lastSent()).toBe('0.30,-0.20,0.10');
  board.line = '12.0,-5.0,3072,0,350';
  const { stick, dial, fire, grip } = run(20);
  expect([stick.position.x, stick.position.y, dial.position, grip.position, fire.pressed]).toEqual([
    ...[0.012, 0.005, -Math.PI / 2, 2.5].map((value) => expect.closeTo(value, 9)),
    true,
  ]);
  connection.device.recentre();
  const after = run(1);
  expect([after.stick.position.y, after.grip.position, after.fire.pressed]).toEqual([0, 2.5, true]);
  await manager.close();
});

it.each([
  ['0.0,250.0,0,1,0', "its stick's y is out of range at 250, which is -0.25 m from its centre"],
  ['0.0,0.0,5000,1,0', 'its dial is out of range at 5000, although it should wrap round at 4096'],
  ['0.0,0.0,0,7,0', 'its fire is out of range at 7. A button must send 0 or 1'],
])('%s is out of range: the force ends, and the board stays connected', async (line, message) => {
  const { board, manager, connection, engine, run, lastSent } = await play();
  run(300);
  board.line = line;
  run(110);
  expect([engine.fault, lastSent()]).toEqual([expect.stringContaining(message), '0.00,0.00,0.00']);
  board.line = '0.0,0.0,0,1,0';
  run(10);
  engine.rig.safety.arm();
  run(300);
  expect([connection.state, engine.fault, lastSent()]).toEqual([
    'ready',
    undefined,
    '0.30,-0.20,0.10',
  ]);
  await manager.close();

  const refused = await connect(line);
  expect(refused.connection.problem.text).toContain(message);
  await refused.manager.close();
});

it.each([
  ['"version": 2', '"version": 1', 'line 6: channels[0].kind is "point", which needs "version": 2'],
  [
    '"dimensions": 2',
    '"dimensions": 3',
    `input.fields has 0 for the z of "stick", but must have 1`,
  ],
  ['"axis": "x", ', '', 'input.fields[0].axis is missing, but must be "x" or "y"'],
  [
    '"axis": "y", "scale": -1',
    '"axis": "z"',
    'output.fields[1].axis is "z", but must be "x" or "y"',
  ],
  ['"axis": "y", "scale": -1', '"axis": "x"', 'has "force" and "force" for the x of "stick"'],
  ['"radius": 0.02, ', '', 'channels[1].radius is missing'],
  ['"perTurn": 4096, ', '', 'input.fields[2].perTurn is missing'],
  [
    '"perTurn": 4096,',
    '"perTurn": 4096, "scale": 2,',
    'input.fields[2].scale does not apply to a knob',
  ],
  ['"centre": 100', '"wrap": 100', 'input.fields[4].wrap does not apply to a sensor'],
  ['"force", "channel": "dial"', '"force", "channel": "fire"', 'has nothing for "dial"'],
])('names the field when %s becomes %s', (from, to, message) => {
  expect(() => readDescription(V2.replace(from, to), 'a.json')).toThrow(message);
});
