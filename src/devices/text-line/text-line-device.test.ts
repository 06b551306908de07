import { describe, expect, it } from 'vitest';
import { SimulatedPort, VirtualClock } from '../../../test/support/links.ts';
import { openEngine, peak } from '../../../test/support/simulate.ts';
import {
  PedalSketch,
  StackemSketch,
  SteeringSketch,
  VibrationSketch,
} from '../../../test/support/sketches.ts';
import { defineScene, linearAxis, rumble } from '../../index.ts';
import stack from '../../scenes/stack/scene.ts';
import { bindInOrder } from '../bind.ts';
import { HANDS } from '../plant/mechanics.ts';
import { UsbBridge } from '../hapkit/emulator/usb-bridge.ts';
import { presetDescription, readDescription } from './description.ts';
import { openTextLine } from './text-line-device.ts';

const STACKEM = readDescription(
  JSON.stringify({
    version: 1,
    preset: 'stackem',
    baud: 115200,
    input: {
      fields: [
        { channel: 'rail', scale: 0.005, centre: 30, decimals: 0 },
        { channel: 'handle', scale: (0.09 * Math.PI) / 180, decimals: 1 },
      ],
    },
  }),
  'rig.json',
);

/** Opens boards that share a clock, and runs a scene on them, a millisecond a tick. */
async function play(scene, boards, params = {}) {
  const devices = [];
  for (const [board, description] of boards) devices.push(await openTextLine(board, description));
  const engine = await openEngine(scene, { params, plan: bindInOrder(scene.controls, devices) });
  const { clock } = boards[0][0];
  const run = (ms, sample = () => 0) =>
    Array.from({ length: ms }, () => {
      engine.tick();
      clock.advance(1);
      return sample();
    });
  return { engine, devices, clock, run };
}

/** The racing rig, 1:1, with a scene that does whatever `script.step` says. */
async function racingRig(hand = HANDS.firm) {
  const clock = new VirtualClock();
  const steering = new SteeringSketch(clock, hand);
  const [pedal, vibration] = [new PedalSketch(clock), new VibrationSketch(clock)];
  const script = { step: () => {} };
  const scene = defineScene({
    controls: {
      wheel: linearAxis({ travel: 0.14 }),
      pedal: linearAxis({ travel: (0.09 * Math.PI) / 2, inputOnly: true }),
      kerb: rumble(),
    },
    start: () => ({ step: (controls) => script.step(controls) }),
  });
  const played = await play(scene, [
    [steering, presetDescription('racing-steering')],
    [pedal, presetDescription('racing-pedal')],
    [vibration, presetDescription('racing-vibration')],
  ]);
  const push = (force, level = 0) => {
    script.step = ({ wheel, kerb }) => {
      wheel.push({ force });
      kerb.play(level);
    };
    played.run(300);
  };
  return { ...played, steering, pedal, vibration, script, push };
}

describe('the racing rig', () => {
  it('gives the force that was asked for, steadily, despite the tripling', async () => {
    const { steering, pedal, vibration, push, run, engine } = await racingRig();
    for (const force of [1.5, -0.9, 0.31]) {
      push(force);
      // The line counts in steps of 0.03 N.
      expect(peak(run(200, () => steering.handle.force - force))).toBeLessThanOrEqual(0.015);
    }
    expect(steering.text).toMatch(/^(-?\d\.\d\d\n)+$/);
    expect(steering.text).not.toContain('-0.00');
    expect([pedal.text, steering.swallowed, vibration.swallowed]).toEqual(['', 0, 0]);
    expect([steering.hostBaud, engine.fault]).toEqual([115200, undefined]);
  });

  it('never sends the off-track code as a force, and sends it to vibrate', async () => {
    const { steering, vibration, push } = await racingRig();
    for (const force of [8, 24, 30, 1e6]) {
      steering.heard.length = 0;
      push(force);
      const sent = steering.text.trim().split('\n').map(Number);
      expect([Math.max(...sent), vibration.on]).toEqual([1.06, false]);
    }
    push(-2.4, 0.2);
    expect([steering.text.slice(-6), vibration.on]).toEqual(['-0.80\n', true]);
    expect(vibration.text).toMatch(/^(0\.00\n)+(10\.00\n)+$/);
  });

  it('sends at each rate, and no burst after a stall', async () => {
    const { steering, vibration, run, clock } = await racingRig();
    const lines = (ms) => {
      steering.heard.length = vibration.heard.length = 0;
      run(ms);
      return [steering, vibration].map(({ text }) => text.split('\n').length - 1);
    };
    run(10);
    expect(lines(1000)).toEqual([200, 60]);
    clock.advance(500);
    expect(lines(5)).toEqual([1, 1]);
  });

  it('reads true positions through split lines and junk, and can be recentred', async () => {
    const { steering, pedal, script, run, engine, devices } = await racingRig();
    steering.junkShare = pedal.junkShare = 0.5;
    let seen;
    script.step = (controls) => (seen = [controls.wheel.position, controls.pedal.position]);
    [steering.handle.aim, pedal.handle.aim] = [-0.03, 0.044];
    run(1000);
    expect(peak(run(1000, () => seen[0] - steering.handle.position))).toBeLessThan(0.005 / 19);
    expect(peak(run(1000, () => seen[1] - 0.04))).toBeLessThan(1e-9);
    expect(engine.fault).toBeUndefined();
    devices[0].recentre();
    run(1);
    expect(seen[0]).toBe(0);
  });

  it('reads only the newest line after a long stall', async () => {
    const { pedal, clock, script, run } = await racingRig();
    let seen;
    script.step = (controls) => (seen = controls.pedal.position);
    pedal.handle.aim = 0.044;
    clock.advance(2000);
    run(1);
    expect(seen).toBeCloseTo(0.04, 9);
  });

  it.each([
    ['a spring', (wheel) => wheel.spring({ at: 0, stiffness: 1e4 })],
    ['a damper', (wheel) => wheel.damper({ damping: 1e3 })],
    ['friction', (wheel) => wheel.friction({ force: 2 })],
    [
      'a damped spring',
      (wheel) => [wheel.spring({ at: 0, stiffness: 1e4 }), wheel.damper({ damping: 1e3 })],
    ],
  ])('lets a free handle come to rest under %s at its limit', async (_, feel) => {
    const { steering, script, run, engine } = await racingRig(HANDS.none);
    script.step = ({ wheel }) => feel(wheel);
    run(300);
    steering.handle.velocity = 0.6;
    run(1500);
    expect(peak(run(300, () => steering.handle.velocity))).toBe(0);
    expect(Math.abs(steering.handle.position)).toBeLessThan(0.07);
    expect(engine.fault).toBeUndefined();
  });

  it.each([
    ['a stop with no tick after it', ({ engine }) => engine.rig.stop()],
    ['closing the engine', ({ engine }) => engine.close()],
    [
      'closing the devices alone',
      ({ devices }) => Promise.all(devices.map((each) => each.close())),
    ],
    ['a scene that throws', ({ script, run }) => [(script.step = undefined), run(1)]],
    ['an unplugged pedal', ({ pedal, run }) => [(pedal.unplugged = true), run(1)]],
    ['a pedal that falls silent', ({ pedal, run }) => [(pedal.mute = true), run(102)]],
    ['a wheel that falls silent', ({ steering, run }) => [(steering.mute = true), run(102)]],
    [
      'closing while the port is backed up',
      ({ engine, steering, clock }) => {
        const freeAtMs = clock.nowMs() + 50;
        steering.backedUp = true;
        clock.listeners.push((nowMs) => (steering.backedUp = nowMs < freeAtMs));
        return engine.close();
      },
    ],
  ])('ends at zero after %s', async (_, leave) => {
    const rig = await racingRig();
    const { steering, vibration } = rig;
    rig.push(1.5, 1);
    rig.run(2);
    expect([steering.handle.force, vibration.on]).toEqual([1.5, true]);
    await leave(rig);
    expect([steering.text.slice(-6), vibration.text.slice(-6)]).toEqual(['\n0.00\n', '\n0.00\n']);
    rig.clock.advance(6);
    expect([steering.handle.force, vibration.on]).toEqual([0, false]);
  });

  it('names the board that went stale', async () => {
    const { pedal, run, engine } = await racingRig();
    pedal.mute = true;
    run(102);
    expect(engine.fault).toBe('The pedal stopped sending its position.');
  });

  it('is tested against a model that runs away without its newline, as the sketch does', async () => {
    const steering = new SteeringSketch(new VirtualClock());
    const link = await steering.open(115200);
    const forceAfter = (text, ms) => {
      link.write(Buffer.from(text), text.length);
      link.clock.advance(ms);
      return steering.handle.force;
    };
    forceAfter('', 1400);
    expect([forceAfter('10.50\n', 10), forceAfter('', 15)]).toEqual([1.5, 0]);
    expect(forceAfter('0.10', 100)).toBe(3.2);
  });
});

it.each([
  [-0.5, 1],
  [0.5, 0],
])("the Stack'em rig feels a block at %f m as direction %i", async (x, direction) => {
  const board = new StackemSketch(new VirtualClock());
  const params = { dropInterval: 0, blocks: [{ x, y: 0.3 }] };
  const { engine, run, devices } = await play(stack, [[board, STACKEM]], params);
  run(600);
  // Its weight is 4.9 N·m of a full 30, above a floor of 20/255; force goes as duty squared.
  const share = 20 / 255 + (1 - 20 / 255) * (4.9 / 30);
  expect(board.last).toMatchObject({ direction, vibration: 0 });
  expect(Math.abs(board.last.duty - 255 * Math.sqrt(share))).toBeLessThan(3);
  board.rail = 33;
  run(50);
  expect(devices[0].channels[1].reading[0]).toBeCloseTo(0.015, 9);
  expect(engine.fault).toBeUndefined();
  await engine.close();
  expect(board.text).toMatch(/^([01],\d{1,3},\d{1,3}\n)+0,0,0\n$/);
});

it("the Stack'em rig vibrates between 110 and 255 for a landing", async () => {
  const board = new StackemSketch(new VirtualClock());
  const params = { dropInterval: 0, blocks: [{ x: 0, y: 1.5 }] };
  const { engine, run } = await play(stack, [[board, STACKEM]], params);
  const duties = run(800, () => board.last.vibration).filter((duty) => duty > 0);
  await engine.close();
  expect(duties.length).toBeGreaterThan(0);
  expect(duties.filter((duty) => duty < 110 || duty > 255)).toEqual([]);
});

it('tells a silent board from one that does not fit, and frees the port', async () => {
  const silent = new SimulatedPort();
  await expect(openTextLine(silent, STACKEM)).rejects.toThrow('sent nothing');
  const other = new PedalSketch(new VirtualClock());
  await expect(openTextLine(other, STACKEM)).rejects.toThrow(/last sent ".*0\.00\\r\\n.*115200/);
  expect([silent.hostBaud, other.hostBaud]).toEqual([undefined, undefined]);
});

describe('a sketch behind an FTDI chip', () => {
  /** Prints a line of 12 bytes in every `periodMs`. */
  class Printer extends SimulatedPort {
    constructor(usb, periodMs) {
      super();
      const time = { timeMs: 0 };
      const bridge = new UsbBridge({ usb }, time);
      const chunk = new Uint8Array(4096);
      this.clock.listeners.push((nowMs) => {
        time.timeMs = nowMs;
        if (nowMs % periodMs === 0)
          for (const byte of Buffer.from('      0.01\r\n')) bridge.fromBoard(byte);
        bridge.runTimer();
        this.say(chunk.subarray(0, bridge.toHost.take(chunk)));
      });
    }
  }

  it.each([
    ['windows', 2, true],
    ['linux', 2, true],
    ['prompt', 2, false],
    ['windows', 4, false],
  ])('on %s, with a line every %d ms, is warned of lumps: %s', async (usb, periodMs, isWarned) => {
    const device = await openTextLine(
      new Printer(usb, periodMs),
      presetDescription('racing-pedal'),
    );
    const warning = expect.objectContaining({ text: expect.stringContaining('3,800 bytes') });
    expect(device.warnings).toEqual(isWarned ? [warning] : []);
  });
});
