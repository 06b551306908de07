import { describe, expect, test } from 'vitest';
import { READING } from '../src/core/device.ts';
import { createFeel, FEEL } from '../src/core/feel.ts';
import { mean } from '../src/core/statistics.ts';
import { Board } from '../src/devices/hapkit/driver/board.ts';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { UsbBridge } from '../src/devices/hapkit/emulator/usb-bridge.ts';
import { SafetyStage } from '../src/haptics/safety.ts';
import { releasedPort } from './support/released.ts';
import { command, readyBoard, runTicks, trueAgesMs, twinPort } from './support/boards.ts';

const KIT = { stuck: true };
const idsOf = ({ warnings }) => warnings.map(({ id }) => id);

function armedWith(board, bias) {
  const wanted = createFeel();
  wanted[FEEL.bias] = bias;
  const safety = new SafetyStage([{ channel: board.handle, wanted }]);
  safety.arm();
  return safety;
}

// The last row is the worked example in FTDI's note AN232B-04.
test.each([
  ['prompt', undefined, 35_000, 1],
  ['linux', undefined, 35_000, 14.2],
  ['windows', undefined, 35_000, 113.4],
  ['windows', 2, 35_000, 113.4],
  ['windows', undefined, 3800, 16],
  ['windows', undefined, 3900, 1017.4],
])('%s with the timer %s delivers %i bytes a second every %d ms', (host, timer, rate, gapMs) => {
  const clock = { timeMs: 0 };
  const usb = new UsbBridge({ usb: host, latencyTimerMs: timer }, clock);
  const [times, into] = [[], new Uint8Array(4096)];
  for (; times.length < 21; clock.timeMs += 1000 / rate) {
    usb.fromBoard(1);
    if (usb.toHost.take(into) > 0) times.push(clock.timeMs);
  }
  expect((times[20] - times[0]) / 20).toBeCloseTo(gapMs, 1);
});

describe.each([
  ['the firmware', emulatedPort],
  ['its twin', async (options?) => twinPort(options)],
])('%s', (_, portWith) => {
  test.each([
    ['prompt', true, 0.001, 3],
    ['linux', false, 0.009, 30],
    ['windows', false, 0.009, 30],
  ])('stays armed behind a %s link, and knows its delay', async (usb, prompt, period, oldestMs) => {
    const port = await portWith({ ...KIT, usb });
    const board = await readyBoard(port);
    expect(idsOf(board)).toEqual(prompt ? [] : ['slow-usb-timer']);
    const safety = armedWith(board, 1);
    const trips = [];
    const ages = trueAgesMs(board, port, 1000, () => {
      safety.pass(0);
      trips.push(board.roundTrip + board.handle.reading[READING.age]);
      expect([board.linkIsPrompt, board.statePeriod]).toEqual([prompt, period]);
    });
    expect([safety.armed, port.kit.force]).toEqual([true, expect.closeTo(1, 1)]);
    expect(Math.max(...ages)).toBeLessThanOrEqual(oldestMs);
    for (const { spec } of board.channels) {
      expect(Math.abs(spec.delay - mean(trips))).toBeLessThan(0.0015);
      expect(Math.abs(1000 * spec.delay - mean(ages) - 1)).toBeLessThan(2);
    }
  });

  test('falls back without disarming when the timer slows, and returns when it is quick', async () => {
    const port = await portWith(KIT);
    const board = await readyBoard(port);
    const safety = armedWith(board, 1);
    const ages = trueAgesMs(board, port, 2500, (tick) => {
      if (tick === 100) port.usb.latencyTimerMs = 16;
      safety.pass(0);
    });
    expect([safety.armed, board.linkIsPrompt]).toEqual([true, false]);
    expect(Math.max(...ages)).toBeLessThanOrEqual(40);
    expect(Math.max(...ages.slice(150))).toBeLessThanOrEqual(30);
    expect([board.handle.spec.delay, ...idsOf(board)]).toEqual([0.015, 'slow-usb-timer']);
    port.usb.latencyTimerMs = 1;
    runTicks(board, port, 400, () => safety.pass(0));
    expect([safety.armed, board.linkIsPrompt, board.statePeriod]).toEqual([true, true, 0.001]);
    expect([board.handle.spec.delay, ...idsOf(board)]).toEqual([0.002]);
  });

  test('reports wraps, extremes and the encoder in paced states too', async () => {
    const port = await portWith({ usb: 'windows', encoder: 'handle', metresPerCount: 5e-6 });
    const board = await Board.open(port);
    const start = port.kit.timeMs / 1000;
    // It goes past the 16 bits that a brief state has for the encoder.
    port.kit.motion = (time) => -0.3 * Math.min(time - start, 0.6);
    runTicks(board, port, 650, () => {
      expect(Math.abs(board.status.encoder - port.kit.encoderCounts())).toBeLessThan(60 * 30);
    });
    const { status } = board;
    expect(status.encoder).toBe(-36_000);
    const turned = status.wraps * 920 + status.sensor - port.kit.trueSettings().centreReading;
    expect(Math.abs(turned + 36_000)).toBeLessThanOrEqual(1);
    await board.clearExtremes();
    expect(status.sensorMax - status.sensorMin).toBeLessThan(5);
  });
});

test('the longest Feel neither ages paced readings nor passes for a slow link', async () => {
  for (const usb of ['prompt', 'windows']) {
    const port = await emulatedPort({ ...KIT, usb });
    const board = await readyBoard(port);
    command(board.handle, {
      friction: 0.1,
      wallCount: 4,
      walls: [1, -1, 1, -1].flatMap((side) => [side, 0, 0, 0.01, 0.001, 10, 1]),
      kicks: [1, 0.5, 0, 0, 1, 30, 2, 0.5, 0, 0, 1, 50],
      table: [32, 0, 0.001, 1],
    });
    const ages = trueAgesMs(board, port, 500, () =>
      expect(board.linkIsPrompt).toBe(usb === 'prompt'),
    );
    expect(Math.max(...ages)).toBeLessThanOrEqual(30);
  }
});

test.each([2, 4, 8, 12, 15, 17])(
  'with a %i ms timer, readings stay under 30 ms',
  async (latencyTimerMs) => {
    const port = twinPort({ ...KIT, usb: 'windows', latencyTimerMs });
    const board = await readyBoard(port);
    const ages = trueAgesMs(board, port, 3000, () =>
      expect(idsOf(board)).toEqual(['slow-usb-timer']),
    );
    expect(Math.max(...ages)).toBeLessThanOrEqual(30);
  },
);

test('a host that stalls keeps the full rate, and one late delivery brings no warning', async () => {
  const port = twinPort(KIT);
  const board = await readyBoard(port);
  port.advance(80);
  runTicks(board, port, 50, () => expect(board.linkIsPrompt).toBe(true));
  port.usb.latencyTimerMs = 16;
  runTicks(board, port, 12);
  expect(board.linkIsPrompt).toBe(false);
  port.usb.latencyTimerMs = 1;
  runTicks(board, port, 400, () => expect(board.warnings).toEqual([]));
  expect(board.linkIsPrompt).toBe(true);
});

test.each([
  ['the firmware', emulatedPort],
  ['firmware 1.0.0', releasedPort],
])('one late delivery while connecting to %s does not make the link slow', async (_, portWith) => {
  const port = await portWith({ ...KIT, bootSilenceMs: 0 });
  const { nowMs, sleep } = port.clock;
  port.clock.sleep = (ms) => {
    port.usb.latencyTimerMs = nowMs() > 30 && nowMs() < 45 ? 16 : 1;
    return sleep(ms);
  };
  const board = await Board.open(port);
  expect(board.linkIsPrompt).toBe(true);
  expect(board.handle.spec.delay).toBeLessThanOrEqual(0.003);
  expect(idsOf(board)).not.toContain('slow-usb-timer');
});

test('a request for the slow pace that is lost is sent again', async () => {
  const port = twinPort(KIT);
  const board = await readyBoard(port);
  const safety = armedWith(board, 1);
  port.usb.latencyTimerMs = 16;
  runTicks(board, port, 300, (tick) => {
    port.usb.tamper.toBoard = tick < 30 ? () => 0xff : undefined;
    safety.pass(0);
  });
  expect([safety.armed, board.statePeriod]).toEqual([true, 0.009]);
});

test.each([
  ['prompt', 0.002],
  ['windows', 0.015],
])('a %s link is judged rightly by a host that sleeps 15.6 ms at least', async (usb, delay) => {
  const port = twinPort({ ...KIT, usb });
  const { sleep } = port.clock;
  port.clock.sleep = (ms) => sleep(Math.max(ms, 15.6));
  const board = await Board.open(port);
  expect([board.linkIsPrompt, board.handle.spec.delay]).toEqual([usb === 'prompt', delay]);
});

test.each([
  [{ motorMeasured: false, stiffnessLimits: [] }, ['motor-unmeasured', 'walls-unmeasured']],
  [{ stiffnessLimits: [] }, ['walls-unmeasured']],
  [{ motorMeasured: false, stiffnessLimits: [], role: 'vibration' }, []],
  [{ motorMeasured: false, stiffnessLimits: [], calibrated: false }, []],
])('a board with %j warns of %j', async (settings, ids) => {
  expect(idsOf(await Board.open(twinPort({ settings })))).toEqual(ids);
});
