import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { VirtualClock } from '../../../test/support/links.ts';
import { MockWheel } from '../../../test/support/mock-wheel.ts';
import { mean, openEngine, peak, tone } from '../../../test/support/simulate.ts';
import { TurningWheel } from '../../../test/support/turning-wheel.ts';
import { button, defineScene, linearAxis, rotaryAxis, rumble } from '../../index.ts';
import frictionLab from '../../scenes/labs/friction.ts';
import { HANDS, Mechanics } from '../plant/mechanics.ts';
import { matchControls } from '../manager/match.ts';
import { isWheel, WHEEL_FILTERS } from './models.ts';
import { openWheel, stopWheel } from './open.ts';
import { RIM, RUMBLE_SHARE } from './wheel.ts';

const bindWheel = (controls, wheel) => ({
  devices: [wheel],
  bindings: matchControls(controls, [{ identity: '', channels: wheel.channels }]),
});

const STOP = 'f3 00 00 00 00 00 00';

afterEach(() => vi.useRealTimers());

/** Lets promises that are ready run. */
async function settle() {
  for (let turn = 0; turn < 8; turn++) await undefined;
}

/** A G27 under a scene that asks for `asks`. A torque of 1 is the wheel's full force. */
async function drive(asks = {}, { turn = 0 } = {}) {
  const mock = new MockWheel('G27');
  const seen = {};
  const scene = defineScene({
    controls: {
      steer: rotaryAxis({ travel: 2, fullScale: 1 }),
      pedal: linearAxis({ travel: 2, fullScale: 5 }),
      shake: rumble(),
      up: button(),
      down: button(),
    },
    start: () => ({
      step({ steer, pedal, shake, up, down }) {
        if (asks.error) throw new Error(asks.error);
        steer.push({ force: asks.torque ?? 0 });
        steer.spring({ at: 0, stiffness: asks.stiffness ?? 0 });
        steer.damper({ damping: asks.damping ?? 0 });
        pedal.spring({ at: 0, stiffness: 3 });
        shake.play(asks.rumble ?? 0);
        seen.now = [steer.position, pedal.position, up.pressed, down.pressed];
      },
    }),
  });
  const clock = new VirtualClock();
  const wheel = await openWheel(mock, { hid: mock.hid, clock });
  const engine = await openEngine(scene, { plan: bindWheel(scene.controls, wheel) });
  if (turn !== null) mock.move(turn);
  mock.sent.length = 0;
  /** The motor's level after each tick. */
  const run = async (ticks, each = () => {}) => {
    const levels = [];
    for (let tick = 0; tick < ticks; tick++) {
      each(tick);
      engine.tick();
      clock.advance(1);
      await settle();
      levels.push(mock.level);
    }
    return levels;
  };
  return { mock, wheel, engine, run, asks, seen };
}

describe('opening a wheel', () => {
  it.each([
    ['G25', 'G25'],
    ['G27', 'G27'],
    ['DFGT', 'Driving Force GT'],
    ['G29', 'G29'],
  ])(
    'stops the %s, and sets its centring, loop and range, in 7 bytes each',
    async (model, name) => {
      const mock = new MockWheel(model);
      expect(WHEEL_FILTERS).toContainEqual(expect.objectContaining({ productId: mock.productId }));
      const wheel = await openWheel(mock);
      const commands = [
        STOP,
        'f5 00 00 00 00 00 00',
        '0d 00 00 00 00 00 00',
        'f8 81 84 03 00 00 00',
      ];
      expect(mock.sent).toEqual(commands);
      expect(wheel.name).toBe(`Logitech ${name}`);
      expect(wheel.wheel.spec.travel / RIM.radius).toBeCloseTo(5 * Math.PI, 12);
    },
  );

  it('takes a range, and refuses one that the wheel does not have', async () => {
    const mock = new MockWheel('G25');
    await expect(openWheel(mock, { rangeDeg: 1080 })).rejects.toThrow(/rangeDeg.*900/);
    expect(mock.opened).toBe(false);
    const { wheel } = await openWheel(mock, { rangeDeg: 360 });
    expect(mock.sent.at(-1)).toBe('f8 81 68 01 00 00 00');
    expect(wheel.spec.travel / RIM.radius).toBeCloseTo(2 * Math.PI, 12);
  });

  it.each([
    ['G25', ['f8 10 00 00 00 00 00']],
    ['G27', ['f8 0a 00 00 00 00 00', 'f8 09 04 01 00 00 00']],
    ['G29', ['f8 0a 00 00 00 00 00', 'f8 09 05 01 01 00 00']],
    ['DFGT', ['f8 0a 00 00 00 00 00', 'f8 09 03 01 00 00 00']],
  ])('switches a %s out of its compatibility mode', async (model, commands) => {
    const mock = new MockWheel(model, { productId: 0xc294 });
    await expect(openWheel(mock)).rejects.toThrow('connect it again');
    expect(mock.sent.map((report) => report.slice(0, 20))).toEqual([STOP, ...commands]);
    expect(mock.opened).toBe(false);
  });

  it.each([
    { productId: 0xc294, productName: 'Logitech Driving Force' },
    { productId: 0xc262, productName: 'G920 Driving Force Racing Wheel' },
    { productId: 0xc260 },
    { vendorId: 0x044f },
    { collections: [{ usagePage: 0xff00, usage: 1 }] },
  ])('sends nothing to %o', async (changes) => {
    const mock = new MockWheel('G29', changes);
    await expect(openWheel(mock)).rejects.toMatchObject({ name: 'InputError' });
    expect([mock.opened, mock.sent]).toEqual([false, []]);
    expect(isWheel(mock)).toBe(changes.productId === 0xc294);
  });

  it('explains a wheel that does not open, or takes no command', async () => {
    const open = () => Promise.reject(new Error('Failed to open the device.'));
    await expect(openWheel(new MockWheel('G29', { open }))).rejects.toThrow('udev rule');
    for (const changes of [{}, { productId: 0xc294 }]) {
      const deaf = new MockWheel('G29', { failures: Infinity, ...changes });
      await expect(openWheel(deaf)).rejects.toThrow('refused');
      expect(deaf.opened).toBe(false);
    }
  });

  it('gives the rim to a scene that only slides', async () => {
    const wheel = await openWheel(new MockWheel());
    const { bindings } = bindWheel({ handle: linearAxis({ travel: 0.1 }) }, wheel);
    expect(bindings).toEqual({ handle: [wheel.wheel] });
  });
});

describe('a wheel under an engine', () => {
  it('gives the scene left as positive, throttle minus brake, and the paddles', async () => {
    const { mock, run, seen } = await drive();
    mock.move(0.5, { throttle: 0, brake: 204, paddles: 1 });
    await run(1);
    expect(seen.now).toEqual([expect.closeTo(0.5, 3), expect.closeTo(0.8, 9), true, false]);
  });

  it('plays a force once, refreshes it only on a change, and is not stale in silence', async () => {
    const { mock, engine, run, asks } = await drive({ torque: 0.5 });
    await run(2000);
    expect(mock.sent[0]).toBe('11 00 81 00 00 00 00');
    expect(mock.sent.slice(1)).toEqual(
      Array.from({ length: 63 }, (_, step) => `1c 00 ${(0x82 + step).toString(16)} 00 00 00 00`),
    );
    asks.torque = -9;
    await run(1);
    expect(mock.sent.at(-1)).toBe('1c 00 01 00 00 00 00');
    expect(engine.fault).toBeUndefined();
  });

  it('gives no force before it knows its angle, and then ramps a spring in', async () => {
    const { mock, run } = await drive({ stiffness: 2, rumble: 1 }, { turn: null });
    await run(400);
    expect(mock.sent).toEqual([]);
    mock.move(0.2);
    const levels = await run(490);
    expect(peak(levels.slice(0, 10))).toBeLessThan(5);
    expect(mean(levels.slice(250))).toBeCloseTo(-0.4 * 127, 0);
  });

  it('keeps one report in flight, and sends the newest force next', async () => {
    const { mock, run, asks } = await drive();
    await run(300);
    mock.slow = true;
    await run(20, (tick) => (asks.torque = (tick + 1) / 127));
    mock.deliver();
    await settle();
    await run(1);
    expect(mock.sent).toEqual(['11 00 81 00 00 00 00', '1c 00 94 00 00 00 00']);
    expect(mock.mostInFlight).toBe(1);
  });

  it.each([0, 5])('adds the whole rumble to a torque of %d, within the limit', async (torque) => {
    const { mock, run } = await drive({ torque, rumble: 1 });
    // A rim that full force does not move gets one trial of its polarity first.
    await run(800);
    mock.sent.length = 0;
    const levels = await run(480);
    expect(tone(levels, 1000 / 24).amplitude / (127 * RUMBLE_SHARE)).toBeCloseTo(1, 1);
    expect(mean(levels) / 127).toBeCloseTo(torque && 1 - RUMBLE_SHARE, 2);
    expect(mock.sent.length).toBeLessThanOrEqual(240);
  });

  // An assumed wheel with no hands and no friction: 0.02 kg·m² and 0.05 N·m·s/rad.
  it.each([
    [0, RIM.delay, true],
    [1e6, RIM.delay, true],
    [0, 4 * RIM.delay, false],
  ])('at full stiffness, damping %d and delay %d s, rings down: %s', async (damping, delay, ok) => {
    const { mock, wheel, run } = await drive({ stiffness: 1e6, damping });
    const { travel } = wheel.wheel.spec;
    const rim = new Mechanics({ mass: 1.1, damping: 2.7, friction: 0, travel }, HANDS.none, 0.001);
    rim.position = 0.05;
    const positions = [];
    await run(4000, (tick) => {
      rim.force = (mock.level * RIM.maxForce) / 127;
      rim.advance();
      positions.push(rim.position);
      if (tick % 4 === 0) mock.move((2 * positions[Math.max(0, tick - delay * 1000)]) / travel);
    });
    expect(peak(positions.slice(-1000)) < 0.025).toBe(ok);
  });
});

describe('the force stops', () => {
  async function pulling() {
    const rig = await drive({ torque: 0.5, rumble: 0.5 });
    await rig.run(300);
    expect(rig.mock.level).toBeGreaterThan(40);
    return rig;
  }

  it.each([
    ['a disarm', ({ engine }) => engine.rig.stop(), undefined],
    ['a throw in the scene', ({ asks }) => (asks.error = 'oops'), 'oops'],
    ['a failed send', ({ mock }) => (mock.failures = 1), 'did not reach it'],
    ['two failed stops', ({ mock }) => (mock.failures = 3), 'did not reach it'],
    ['a foreign report', ({ mock }) => mock.report(new DataView(new ArrayBuffer(27))), '27 bytes'],
  ])('on %s', async (_, happen, fault) => {
    const rig = await pulling();
    happen(rig);
    expect((await rig.run(50)).slice(10)).toEqual(Array(40).fill(0));
    expect(rig.mock.sent.at(-1)).toBe(STOP);
    expect(rig.engine.fault).toEqual(fault && expect.stringContaining(fault));
  });

  it('and plays again after arming, but not after a fault', async () => {
    const { mock, engine, run } = await pulling();
    engine.rig.stop();
    engine.rig.safety.arm();
    expect((await run(300)).at(-1)).toBeGreaterThan(40);
    mock.failures = 1;
    await run(10);
    engine.rig.safety.arm();
    expect(peak(await run(300))).toBe(0);
  });

  it('behind a report in flight, with no further tick', async () => {
    const { mock, engine, run } = await pulling();
    mock.slow = true;
    await run(10);
    engine.rig.stop();
    mock.slow = false;
    mock.deliver();
    await settle();
    expect([mock.level, mock.sent.at(-1), mock.mostInFlight]).toEqual([0, STOP, 1]);
  });

  it('as far as it can when a report is stuck, and closing still ends', async () => {
    const { mock, engine, run } = await pulling();
    mock.slow = true;
    await run(110);
    expect(engine.fault).toContain('stopped taking commands');
    expect(mock.sent.at(-1)).toBe(STOP);
    vi.useFakeTimers();
    const closed = engine.close();
    await vi.advanceTimersByTimeAsync(1000);
    await closed;
    expect(mock.opened).toBe(false);
  });

  it('is tried on a disconnect of this wheel, which disarms', async () => {
    const { mock, engine, run } = await pulling();
    new MockWheel('G27', { hid: mock.hid }).unplug();
    await run(1);
    expect(engine.fault).toBeUndefined();
    mock.unplug();
    await run(1);
    expect(engine.fault).toBe('Logitech G27 failed: it was unplugged');
    expect(mock.sent.at(-1)).toBe(STOP);
  });

  it('from another thread, before stopWheel returns', async () => {
    const { mock } = await pulling();
    stopWheel(mock);
    expect([mock.level, mock.sent.at(-1)]).toEqual([0, STOP]);
    mock.failures = 1;
    stopWheel(mock);
    const unopened = new MockWheel('G25');
    stopWheel(unopened);
    await settle();
    expect(unopened.sent).toEqual([STOP]);
  });

  it('on close, after any order of ticks, delays, disarms and a failure', async () => {
    const steps = fc.constantFrom('tick', 'tick', 'tick', 'deliver', 'deliver', 'stop', 'arm');
    const orders = fc.array(steps, { maxLength: 60, size: 'max' });
    const property = fc.asyncProperty(orders, fc.nat(120), async (order, failAt) => {
      const { mock, engine, run } = await drive({ torque: 9, rumble: 1 });
      await run(10);
      mock.slow = true;
      for (const [index, step] of order.entries()) {
        if (index === failAt) mock.failures = 1;
        if (step === 'tick') await run(2);
        if (step === 'deliver') mock.deliver();
        if (step === 'stop') engine.rig.stop();
        if (step === 'arm') engine.rig.safety.arm();
        await settle();
      }
      const closed = engine.close();
      for (let turn = 0; turn < 10; turn++) await (mock.deliver(), settle());
      await closed;
      expect([mock.level, mock.playing, mock.opened]).toEqual([0, false, false]);
      expect(mock.mostInFlight).toBe(1);
    });
    await fc.assert(property, { seed: 1 });
  });
});

it.each([{}, { sliding: 1, breakaway: 2 }])(
  'the friction lab with %j comes to rest on a wheel that is let go',
  async (params) => {
    const mock = new TurningWheel(HANDS.none);
    const plan = bindWheel(frictionLab.controls, await mock.source.opener.open());
    const engine = await openEngine(frictionLab, { params, plan: { ...plan, real: true } });
    const positions = [];
    for (let tick = 0; tick < 6000; tick++) {
      if (tick === 300) mock.axis.velocity = 0.2;
      engine.tick();
      await mock.advance();
      positions.push(mock.axis.position);
    }
    const last = positions.slice(-1000);
    expect(Math.max(...last) - Math.min(...last)).toBeLessThan(1e-4);
    expect([engine.fault, engine.rig.safety.guardedTicks]).toEqual([undefined, 0]);
  },
);

it.each([
  ['Mozilla/5.0 (Windows NT 10.0; Win64; x64)', ['wheel-on-windows']],
  ['Mozilla/5.0 (X11; Linux x86_64)', []],
])('in %s it warns of %j', async (userAgent, ids) => {
  vi.stubGlobal('navigator', { userAgent });
  const { warnings } = await openWheel(new MockWheel()).finally(() => vi.unstubAllGlobals());
  expect(warnings.map(({ id }) => id)).toEqual(ids);
});
