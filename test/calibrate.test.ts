import { describe, expect, it } from 'vitest';
import { READING } from '../src/core/device.ts';
import { emulatedPort } from '../src/devices/hapkit/emulator/index.ts';
import { Board } from '../src/devices/hapkit/driver/board.ts';
import { calibrate } from '../src/devices/hapkit/setup/calibrate.ts';
import { HAPKIT } from '../src/devices/hapkit/simulation/hapkit-model.ts';
import { HANDS, Mechanics } from '../src/devices/plant/mechanics.ts';
import { command, runTicks, twinPort } from './support/boards.ts';
import { addNoise, failureOf, surprises, workbench } from './support/workbench.ts';

const BLANK = { eeprom: 'blank' };
const PAIRS = [1, -1].flatMap((sensor) => [1, -1].map((motor) => [sensor, motor]));
const TRAVEL = HAPKIT.handle.travel;

function expectNear(value, wanted, tolerance) {
  expect(Math.abs(value - wanted), `${value} for ${wanted}`).toBeLessThanOrEqual(tolerance);
}

/** Let go 30 mm out, a spring of 100 N/m brings the handle to within friction's 1 mm of centre. */
async function expectSpringRestores({ board, port, kit, person }) {
  await person.letGoAt(0.03);
  runTicks(board, port, 5);
  expectNear(board.handle.reading[READING.position], kit.handle.position, 0.0003);
  command(board.handle, { stiffness: 100, damping: 3 });
  runTicks(board, port, 400);
  expectNear(kit.handle.position, 0, 0.0015);
}

describe.each([
  ['the shipped image', emulatedPort],
  ['the twin', twinPort],
])('on %s', (_, makePort) => {
  it.each(PAIRS)('finds sensor %i and motor %i', async (sensorPolarity, motorPolarity) => {
    const build = { sensorPolarity, motorPolarity };
    const bench = await workbench({ ...BLANK, ...build, deadBand: 0.2 }, {}, makePort);
    const { board, person, motor } = bench;
    expect(surprises(await calibrate(board, person))).toEqual([]);
    expect(board.settings).toMatchObject({ ...build, calibrated: true, role: 'handle' });
    expectNear(board.settings.deadBand, 0.2, 0.03);
    expect(board.readiness === 'unzeroed').toBe(false);
    expect(motor.force).toBeLessThan(1);
    expect(motor.speed).toBeLessThan(0.35);
    await expectSpringRestores(bench);
  });

  it('refuses a stuck handle, and never drives it', async () => {
    const { board, person, motor, port } = await workbench({ stuck: true }, {}, makePort);
    const before = port.eeprom.slice();
    expect(await failureOf(calibrate(board, person))).toBe('stuck-handle');
    expect([port.eeprom, motor.peak]).toEqual([before, 0]);
  });

  it('refuses a handle that jams once it is let go', async () => {
    const jam = (person) => person.letGoAt(0).then(() => void (person.port.kit.stuck = true));
    const { board, person, kit } = await workbench(BLANK, { 'let-go': jam }, makePort);
    expect(await failureOf(calibrate(board, person))).toBe('stuck-handle');
    expect([board.status.calibrated, kit.drive]).toEqual([false, 0]);
  });
});

describe('kits unlike the default', () => {
  // A wrap is half a turn of the motor, however many counts it has.
  const wrapping = (countsPerWrap) => ({
    countsPerWrap,
    metresPerCount: (19.5e-6 * 920) / countsPerWrap,
  });

  it.each([
    wrapping(902),
    wrapping(980),
    { ...wrapping(980), sensorPolarity: -1, position: 0.06, seed: 5 },
    { position: -TRAVEL / 2, seed: 2 },
    { deadBand: 0.1, seed: 3 },
    { deadBand: 0.45, motorPolarity: -1, seed: 4 },
    { encoder: 'handle', metresPerCount: 50e-6, sensorPolarity: -1, frozenSensor: true },
  ])('measures %j', async (build) => {
    const bench = await workbench({ ...BLANK, ...build });
    const { board, person, kit } = bench;
    expect(surprises(await calibrate(board, person))).toEqual([]);
    const [found, truth] = [board.settings, kit.trueSettings()];
    for (const key of ['sensorPolarity', 'motorPolarity', 'positionSource']) {
      expect(found[key]).toBe(truth[key]);
    }
    expectNear(found.countsPerWrap, truth.countsPerWrap, 2);
    expectNear(found.metresPerCount / truth.metresPerCount, 1, 0.003);
    expectNear(found.range, truth.range, 0.0002);
    expectNear(found.centre, truth.centre, 0.0001);
    expectNear(found.deadBand, truth.deadBand, 0.03);
    expectNear(found.linkDelay, 0.003, 0.001);
    if (!build.encoder) expectNear(found.centreReading, truth.centreReading, 3);
    await expectSpringRestores(bench);
  });

  it.each([
    ['a heavy wheel', { mass: 0.5 }, 1],
    ['a stiff cable', { friction: 0.25, damping: 1 }, 1],
    ["a browser's 4 ms timers", {}, 4],
  ])('tells the dead band from friction with %s', async (_, model, timerMs) => {
    const letGo = async (person) => {
      await person.letGoAt(0);
      person.port.kit.handle = new Mechanics({ ...HAPKIT.handle, ...model }, HANDS.none, 1e-4);
    };
    const bench = await workbench({ ...BLANK, deadBand: 0.2 }, { 'let-go': letGo });
    bench.watch(() => bench.port.advance(timerMs - 1));
    await calibrate(bench.board, bench.person);
    expectNear(bench.board.settings.deadBand, 0.2, 0.04);
  });

  it('copes with a handle that hangs back toward the middle', async () => {
    const { board, person, kit, watch } = await workbench({ ...BLANK, motorPolarity: -1 });
    watch(() => (kit.push = -10 * kit.handle.position));
    await calibrate(board, person);
    expect(board.settings.motorPolarity).toBe(-1);
  });

  it.each([1, -1])(
    'measures a rail of polarity %i, and a level off centre',
    async (railPolarity) => {
      const { board, person, kit, port } = await workbench(
        { ...BLANK, railPolarity, railPosition: 0.1 },
        { role: 'balance', vibration: 'm2', 'hold-centre': (each) => each.move('handle', 0.01) },
      );
      await calibrate(board, person);
      expect(board.settings).toMatchObject({ railPolarity, vibration: 'm2', role: 'balance' });
      expectNear(board.settings.centre, TRAVEL / 2 + 0.01, 0.0004);
      await person.move('rail', -0.05);
      runTicks(board, port, 5);
      expectNear(board.rail.reading[READING.position], kit.rail.position, 0.0001);
      expectNear(board.handle.reading[READING.position], kit.handle.position - 0.01, 0.0004);
      expect([board.rail.spec.travel, board.readiness === 'unzeroed']).toEqual([0.3, false]);
    },
  );

  it('warns of a travel that is possible but unusual', async () => {
    const { board, person } = await workbench(BLANK, {
      'hold-positive': (each) => each.move('handle', 0.035),
    });
    expect(surprises(await calibrate(board, person))).toEqual(['unusual-range']);
  });
});

describe('questions', () => {
  const MOVES = ['hold-negative', 'hold-positive', 'let-go'];

  it('takes eight steps for a plain kit, announces the pushes, and lasts over a reset', async () => {
    const { board, person, port, asked, onPush } = await workbench(BLANK, { name: ' Zoë’s ' });
    let announced;
    onPush(() => (announced = [person.asked.at(-1).text, person.said.at(-1)]));
    await calibrate(board, person);
    expect(asked()).toEqual(['role', 'name', 'parts', 'kit', 'full-force', ...MOVES]);
    expect(announced).toEqual(Array(2).fill(expect.stringMatching(/motor.*nudge/)));
    await board.close();
    expect((await Board.open(port)).settings).toEqual({ ...board.settings, name: 'Zoë’s' });
  });

  it('offers what the board stores', async () => {
    const { board, person } = await workbench({ settings: { name: 'Left', role: 'balance' } });
    const { id } = board.settings;
    await calibrate(board, person);
    expect(person.asked.slice(0, 3)).toMatchObject([
      { offered: 'balance' },
      { typed: 'Left' },
      { text: expect.stringContaining('a rail of 300 mm and vibration motors on M2') },
    ]);
    expect(board.settings).toMatchObject({ id, name: 'Left', vibration: 'm2', railMax: 0.15 });
  });

  it('drops a rail that is gone', async () => {
    const { board, person } = await workbench({}, { parts: 'no', rail: 'no', vibration: 'none' });
    await calibrate(board, person);
    expect(board.channels).toEqual([board.handle]);
  });

  it.each([
    ['handle', /to the right/],
    ['balance', /anticlockwise \(left end down\)/],
    ['wheel', /anticlockwise \(a left turn\)/],
    ['pedal', /forward/],
  ])("words a %s's positive as the scenes have it", async (role, words) => {
    const { board, person } = await workbench(BLANK, { role });
    await calibrate(board, person);
    expect(person.asked.find(({ id }) => id === 'hold-positive').text).toMatch(words);
  });

  it('measures nothing on a vibration board, which then vibrates and gives no force', async () => {
    const bare = { ...BLANK, stuck: true, frozenSensor: true };
    const { board, person, port, kit, motor, asked } = await workbench(bare, { role: 'vibration' });
    await calibrate(board, person);
    expect([asked(), board.readiness === 'unzeroed']).toEqual([
      ['role', 'name', 'vibration', 'vibration-volts'],
      false,
    ]);
    command(board.vibration, { rumble: 1 });
    command(board.handle, { bias: 1 });
    runTicks(board, port, 50);
    expect([kit.vibration.d9, kit.drive, motor.peak]).toEqual([64 / 255, 0, 0]);
  });

  it('asks again for a name or a length that cannot be stored, and says why', async () => {
    const [names, lengths] = [
      ['é'.repeat(13), 'Rig'],
      ['0.3', 'long', '250,5 mm'],
    ];
    const { board, person } = await workbench(BLANK, {
      role: 'balance',
      name: () => names.shift(),
      'rail-length': () => lengths.shift(),
    });
    await calibrate(board, person);
    const texts = person.asked.map(({ text }) => text).join('\n');
    expect(texts).toMatch(/at most 24 bytes[^]*"0.3" is not a number from 50 to 5000/);
    expect([board.name, board.rail.spec.travel]).toEqual(['Rig', 0.2505]);
  });
});

describe('a failure explains itself, ends at zero force and keeps the last calibration', () => {
  const to = (position) => (person) => person.move('handle', position);
  const idle = () => undefined;
  const wiggle = ({ kit }, hertz) => {
    const startS = kit.timeMs / 1000;
    kit.motion = (time) => 0.008 * Math.sin(2 * Math.PI * hertz * (time - startS));
  };
  const stallLink = ({ port, kit, watch }) =>
    watch(() => (port.usb.tamper.toHost = kit.drive === 0 ? undefined : () => 1));

  it.each([
    ['motor-power-off', { motorPower: false }],
    ['frozen-sensor', { frozenSensor: true }],
    ['frozen-encoder', { encoder: 'none', frozenSensor: true }, { parts: 'no', sensor: 'encoder' }],
    ['wrong-sensor', { encoder: 'none' }, { parts: 'no', sensor: 'encoder' }],
    ['frozen-rail', { encoder: 'none' }, { role: 'balance' }],
    ['noisy-sensor', {}, {}, ({ kit }) => addNoise(kit, 20)],
    ['odd-sensor', { countsPerWrap: 700 }],
    ['odd-encoder', { ...BLANK, encoder: 'handle', metresPerCount: 1e-3 }],
    ['not-moved', {}, { 'hold-negative': idle, 'hold-positive': idle, 'did-it-move': 'untouched' }],
    ['range-too-short', {}, { 'hold-positive': to(-0.02) }],
    ['range-too-long', { ...BLANK, metresPerCount: 10e-6 }],
    ['off-centre', {}, { role: 'wheel', 'hold-centre': to(0.04) }],
    ['not-centred', {}, { 'let-go': (person) => person.letGoAt(0.06) }],
    ['handle-held', {}, { 'let-go': to(0) }],
    ['not-still', {}, { 'let-go': ({ port }) => wiggle(port, 0.5) }],
    ['not-still', {}, {}, (bench) => bench.onPush(() => wiggle(bench, 2))],
    [
      'handle-disturbed',
      {},
      {},
      // A hand takes it 10 mm to the right during each push.
      ({ kit, watch }) =>
        watch(() => {
          if (kit.drive === 0 || kit.goal.handle - kit.handle.aim > 1e-4) return;
          kit.grip(HANDS.firm);
          kit.goal.handle += 0.01;
        }),
    ],
    ['one-way-only', {}, {}, ({ kit, watch }) => watch(() => (kit.motorPower = kit.drive >= 0))],
    ['link-stalled', {}, {}, stallLink],
    [
      'link-stalled',
      {},
      {},
      ({ kit, port, watch }) => watch(() => kit.drive && port.advance(2000)),
    ],
    ['bad-input', {}, { name: 'x'.repeat(25) }],
    ['bad-input', {}, { role: 'kettle' }],
    ['cancelled', {}, { 'hold-positive': ({ stopKey }) => stopKey.abort() }],
    ['cancelled', {}, {}, ({ person, onPush }) => onPush(() => person.stopKey.abort())],
  ])('%s (%#)', async (id, options, answers = {}, arrange = idle) => {
    const bench = await workbench(options, answers);
    const { board, person, port, kit, motor } = bench;
    await port.setTrueZero(board);
    const stored = () => [port.eeprom.slice(), board.settings, port.chip.servo.zero];
    const before = stored();
    arrange(bench);
    expect(await failureOf(calibrate(board, person))).toBe(id);
    expect(kit.drive).toBe(0);
    expect(motor.force).toBeLessThanOrEqual(1.6);
    port.advance(500);
    expect(stored()).toEqual(before);
  });

  it.each([
    ['port-lost', 'unplug'],
    ['board-restarted', 'reset'],
  ])('%s during a push', async (id, event) => {
    const { board, person, port, onPush } = await workbench(BLANK);
    onPush(() => port[event]());
    expect(await failureOf(calibrate(board, person))).toBe(id);
    expect(board.testPush.command.some(Boolean)).toBe(false);
    expect(port.eeprom.every((byte) => byte === 0xff)).toBe(true);
  });

  it("rejects with the stop key's own reason, even just before storing", async () => {
    const { board, person } = await workbench(BLANK);
    const reason = new Error('Escape');
    person.say = (text) => text.startsWith('Storing') && person.stopKey.abort(reason);
    await expect(calibrate(board, person)).rejects.toBe(reason);
    expect(board.settings.calibrated).toBe(false);
  });

  it('asks again after a stall, or a start too near a stop, and then succeeds', async () => {
    const places = [-0.065, 0, 0];
    const letGo = (person) => person.letGoAt(places.shift());
    const { board, person, port, onPush } = await workbench(BLANK, { 'let-go': letGo });
    onPush(() => port.advance(300));
    expect(surprises(await calibrate(board, person))).toEqual([]);
    expect(person.asked.slice(-2).map(({ text }) => text)).toEqual([
      expect.stringContaining('too near a stop'),
      expect.stringContaining('paused'),
    ]);
  });

  it('is not misled by what piles up while a person takes their time', async () => {
    const slow = (position) => async (person) => {
      await person.wait(10_000);
      await person.move('handle', position);
    };
    const answers = { 'hold-negative': slow(-0.08), 'hold-positive': slow(0.08) };
    const { board, person } = await workbench(BLANK, answers);
    expect(surprises(await calibrate(board, person))).toEqual([]);
    expectNear(board.settings.range, TRAVEL, 0.0002);
  });
});
