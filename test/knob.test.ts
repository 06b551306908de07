import { describe, expect, test } from 'vitest';
import { readControls } from '../src/cli/bridge/controls.ts';
import { isEndless, TURN } from '../src/core/controls.ts';
import { FEEL } from '../src/core/feel.ts';
import { ManualHand } from '../src/devices/manual/manual-hand.ts';
import { defaultInputs } from '../src/drawing/default-inputs.ts';
import { HostServo } from '../src/haptics/host-servo.ts';
import { csvRow } from '../src/io/csv-row.ts';
import { readRun } from '../src/recording/message-shapes.ts';
import { describeRun } from '../src/recording/run-info.ts';
import { readHandTargets } from '../src/runtime/program/hand.ts';
import { ProgramScene } from '../src/runtime/program/program-scene.ts';
import { recordInMemory, resimulate } from './support/recordings.ts';
import { READING } from '../src/core/device.ts';
import { bindInOrder } from '../src/devices/bind.ts';
import { SimulatedHapkit } from '../src/devices/hapkit/simulation/simulated-hapkit.ts';
import { KNOB, SimulatedKnob } from '../src/devices/knob/simulated-knob.ts';
import { HANDS } from '../src/devices/plant/mechanics.ts';
import { Random } from '../src/core/random.ts';
import { scalar } from '../src/core/scalar.ts';
import { travelWarnings } from '../src/engine/rig/rig-warnings.ts';
import { checkScene, finiteJson, readDeclarations } from '../src/engine/scene/check-scene.ts';
import { CoupledMass, detents, linearAxis, point, rotaryAxis } from '../src/index.ts';
import { mean, openEngine, peak, record, simulate, spread } from './support/simulate.ts';

const ENDLESS = rotaryAxis({ travel: Infinity });
const FULL_TORQUE = KNOB.maxForce * KNOB.radius;

const sceneOf = (step, knob: object = ENDLESS) => ({
  controls: { knob },
  start: () => ({ step: (controls) => step(controls.knob) }),
});

/** A simulated knob that passes for a real one. Its hand is at `angle(time)` of the knob's own. */
function realKnob(angle, { hand = HANDS.firm as object, isReversed = false } = {}) {
  const knob = new SimulatedKnob({ hand, linkDelay: 0.002 } as never);
  const [channel] = knob.channels;
  const { mechanics } = knob;
  let ticks = 0;
  if (isReversed) {
    const advance = mechanics.advance.bind(mechanics);
    mechanics.advance = () => {
      mechanics.force = -mechanics.force;
      advance();
    };
  }
  const device = {
    name: 'knob',
    channels: knob.channels,
    read() {
      channel.aim[0] = KNOB.radius * angle(ticks++ / 1000);
      knob.read();
    },
    write: () => knob.write(),
  };
  const turned = () => mechanics.position / KNOB.radius;
  return { knob, turned, plan: { devices: [device], bindings: { knob: [channel] }, real: true } };
}

test('only a rotary axis can be endless', () => {
  const check = (knob) => () => checkScene(sceneOf(() => undefined, knob));
  expect(check(ENDLESS)).not.toThrow();
  for (const knob of [
    linearAxis({ travel: Infinity }),
    point({ dimensions: 2, travel: Infinity }),
  ]) {
    expect(check(knob)).toThrow('controls.knob.travel is Infinity, but only a rotaryAxis can be');
  }
  expect(check(rotaryAxis({ travel: -Infinity }))).toThrow('above 0');
  expect(check(rotaryAxis({ travel: Infinity, start: Infinity }))).toThrow('controls.knob.start');
});

describe.each(['ideal', 'sim'])('after 10,000 turns on %s', (device) => {
  const laws = {
    spring: (knob, far) => knob.spring({ at: far, stiffness: 0.05 }),
    wall: (knob, far) => knob.wall({ at: far + 0.2, stiffness: 0.2, damping: 0.001 }),
    detents: (knob) => detents(knob, { pitch: TURN / 24, force: 0.005 }),
    friction: (knob) => knob.friction({ force: 0.005 }),
  };
  test.each(Object.entries(laws))('%s feels as in the first turn', async (_, law) => {
    const forces = async (far, rig = {}) => {
      const hand = (time) => [far + 0.4 * Math.sin(8 * time)];
      const run = await simulate(
        sceneOf((knob) => law(knob, far)),
        0.6,
        { device, hand, rig },
      );
      expect([run.fault, run.guardedTicks, run.softenedTicks]).toEqual([undefined, 0, 0]);
      return run.signals.knob_device_N;
    };
    const [near, far] = [await forces(0), await forces(10_000 * TURN)];
    expect(peak(near)).toBeGreaterThan(0.004);
    expect(peak(far.map((force, tick) => force - near[tick]))).toBeLessThan(1e-6 * peak(near));
  });
});

test('a spring and the simulated hand share a turn as two springs in series', async () => {
  const scene = sceneOf((knob) => knob.spring({ at: -5000 * TURN, stiffness: 0.05 }));
  const { signals } = await simulate(scene, 1, { hand: () => [-5000 * TURN + 1] });
  const hand = HANDS.firm.stiffness * KNOB.radius ** 2;
  const angle = signals.knob_rad.at(-1) + 5000 * TURN;
  const stuck = (KNOB.handle.friction * KNOB.radius) / (hand + 0.05);
  expect(Math.abs(angle - hand / (hand + 0.05))).toBeLessThan(stuck + TURN / 2 ** 14);
  expect(signals.knob_device_N.at(-1) * KNOB.radius).toBeCloseTo(-0.05 * angle, 4);
});

test('knobs go to endless controls first, and to bounded ones last', () => {
  const options = { hand: HANDS.firm, linkDelay: 0, random: new Random(1, 1) };
  const served = (controls, devices) =>
    Object.entries(bindInOrder(controls, devices).bindings)
      .map(([name, [{ spec }]]) => `${name} on ${spec.name}`)
      .sort();
  const [knob, kit] = [new SimulatedKnob(options), new SimulatedHapkit(options)];
  const tilt = rotaryAxis({ travel: 1 });
  expect(served({ tilt, dial: ENDLESS }, [knob])).toEqual(['dial on knob']);
  expect(served({ tilt }, [knob, kit])).toEqual(['tilt on handle']);
  expect(served({ dial: ENDLESS }, [kit, knob])).toEqual(['dial on knob']);
  expect(served({ dial: ENDLESS }, [kit])).toEqual(['dial on handle']);
  expect(travelWarnings({ dial: ENDLESS }, bindInOrder({ dial: ENDLESS }, [knob]))).toEqual([]);
  expect(travelWarnings({ dial: ENDLESS }, bindInOrder({ dial: ENDLESS }, [kit]))[0]).toContain(
    'has endless travel, and its device only 90°',
  );
});

test('a Hapkit turns a fitted endless control once from end to end', async () => {
  const kit = new SimulatedHapkit({ hand: HANDS.firm, linkDelay: 0, random: new Random(1, 1) });
  const scene = sceneOf(() => undefined, rotaryAxis({ travel: Infinity, fullScale: 1 }));
  const plan = bindInOrder(scene.controls as never, [kit]);
  const { signals } = await simulate(scene, 0.05, { plan, hand: () => [10] });
  expect(signals.knob_rad.at(-1)).toBeCloseTo(Math.PI, 2);
});

describe('a real knob that has turned 700 times before its scene opens', () => {
  const before = 700 * TURN + 0.5;

  test('keeps its angle for an endless control, and drops the turns', async () => {
    const { plan } = realKnob(() => before);
    const scene = sceneOf((knob) => knob.spring({ at: 0.5, stiffness: 0.05 }));
    const { signals } = await simulate(scene, 0.4, { plan });
    expect(signals.knob_rad.at(-1)).toBeCloseTo(0.5, 3);
    expect(peak(signals.knob_device_N)).toBeLessThan(0.01);
  });

  test.each([
    ['a lab is 1:1 at its rim', linearAxis({ travel: 0.1 }), 'knob_m', KNOB.radius],
    ['a turn is 1:1', rotaryAxis({ travel: 3 }), 'knob_rad', 1],
    ['a game takes 270°', rotaryAxis({ travel: 1, fullScale: 9 }), 'knob_rad', 1 / (0.75 * TURN)],
  ])('%s, from where it is', async (_, control, column, perRad) => {
    const { plan, turned } = realKnob((time) => before + Math.min(1, 5 * time));
    const { signals } = await simulate(
      sceneOf(() => undefined, control),
      0.6,
      { plan },
    );
    expect(signals[column][0]).toBeCloseTo(0, 9);
    expect(signals[column].at(-1) / perRad).toBeCloseTo(turned() - before, 2);
  });

  test.each([1, -1])('gets end stops, which slip when forced: side %i', async (side) => {
    const path = (time) => before + side * (time < 2 ? 6 * time : Math.max(11, 24 - 6 * time));
    const { plan } = realKnob(path);
    const fourWalls = (knob) => {
      for (const at of [5, 6, 7, 8]) knob.wall({ at, stiffness: 0.01 });
    };
    const scene = sceneOf(side > 0 ? () => undefined : fourWalls, rotaryAxis({ travel: 2 }));
    const { signals, fault } = await simulate(scene, 2.6, { plan });
    expect(fault).toBeUndefined();
    expect(peak(signals.knob_rad)).toBeLessThan(1.15);
    // The stop that the servo has is a round trip and a tick behind the knob.
    const behind = plan.bindings.knob[0].spec.maxStiffness * 6 * KNOB.radius * 0.003;
    const force = mean(signals.knob_device_N.slice(1500, 1900));
    expect(force).toBeCloseTo(-side * (0.8 * KNOB.maxForce + behind), 1);
    // One radian back from two turns past the stop, it is well inside the travel again.
    expect(side * signals.knob_rad.at(-1)).toBeLessThan(0.7);
    expect(signals.knob_device_N.at(-1)).toBeCloseTo(0, 9);
  });
});

describe('a knob with no hand on it', () => {
  const free = { hand: HANDS.none };

  test.each([0.05, 0.2, -1])(
    'is cut within 4 turns of a push of %f of its torque',
    async (share) => {
      const { plan, turned } = realKnob(() => 0, free);
      const engine = await openEngine(
        sceneOf((knob) => knob.push({ force: share * FULL_TORQUE })),
        { plan },
      );
      while (!engine.fault && engine.ticks < 5000) engine.tick();
      expect(engine.fault).toContain('ran away');
      expect(Math.abs(turned())).toBeLessThan(4 * TURN);
      record(engine, 0.01);
      expect(plan.bindings.knob[0].reading[READING.force]).toBe(0);
    },
  );

  test('may be turned slowly for as long as a scene likes', async () => {
    const { plan, turned } = realKnob(() => 0, free);
    let at = 0;
    const scene = sceneOf((knob) => {
      knob.spring({ at: (at += 0.005), stiffness: 0.05 });
      knob.damper({ damping: 0.001 });
    });
    expect((await simulate(scene, 6, { plan })).fault).toBeUndefined();
    expect(turned()).toBeGreaterThan(4.5 * TURN);
  });

  test('may be carried on by a flywheel that a hand has spun', async () => {
    const { plan, turned, knob } = realKnob((time) => 10 * time ** 2);
    const wheel = new CoupledMass();
    const engine = await openEngine(
      sceneOf((it) => wheel.apply(it, { mass: 6e-4 })),
      { plan },
    );
    record(engine, 1.5);
    knob.letGo();
    const from = turned();
    record(engine, 4);
    expect(engine.fault).toBeUndefined();
    expect(turned() - from).toBeGreaterThan(8 * TURN);
  });

  test.each([
    ['spring', (knob) => knob.spring({ at: 0.1, stiffness: 0.05 })],
    ['weak push', (knob) => knob.push({ force: 0.15 * FULL_TORQUE })],
  ])('is cut within 2 s when a reversed motor renders a %s', async (_, step) => {
    const { plan } = realKnob(() => 0, { ...free, isReversed: true });
    expect((await simulate(sceneOf(step), 2, { plan })).fault).toContain('polarity is reversed');
  });

  test('is not cut for a hand that cranks it through detents, or against a damper', async () => {
    const { plan } = realKnob((time) => 3 * TURN * time);
    const scene = sceneOf((knob) => {
      detents(knob, { pitch: TURN / 12, force: 0.02 });
      knob.damper({ damping: 0.001 });
    });
    expect((await simulate(scene, 3, { plan })).fault).toBeUndefined();
  });
});

describe('the guard', () => {
  const clicks = (knob) => detents(knob, { pitch: TURN / 12, force: 0.025 });

  test.each([0.5, 2, 6])(
    'leaves a hand alone that snaps through detents at %f rad/s',
    async (speed) => {
      const { guardedTicks } = await simulate(sceneOf(clicks), 3, {
        hand: (time) => [speed * time],
      });
      expect(guardedTicks).toBe(0);
    },
  );

  test('calms detents that ring behind a slow link, 10,000 turns out', async () => {
    const rig = { grip: 'none', render: 'host', linkDelay: 0.006 };
    const swing = async (guard) => {
      const options = { hand: () => [10_000 * TURN + 0.1], rig: { ...rig, guard } };
      return spread((await simulate(sceneOf(clicks), 2, options)).signals.knob_rad.slice(-300));
    };
    expect(await swing(false)).toBeGreaterThan(0.2);
    expect(await swing(true)).toBeLessThan(0.01);
  });
});

test('the host servo renders a spring, a damper and friction alike after 10,000 turns', () => {
  const forces = (far) => {
    const [{ spec, command }] = new SimulatedKnob({ hand: HANDS.none, linkDelay: 0 }).channels;
    const servo = new HostServo(spec, { velocityCutoff: 100 });
    command.set([1, spec.maxForce], FEEL.gain);
    command.set([100, 1, 0.3], FEEL.stiffness);
    command[FEEL.anchor] = far;
    return Array.from({ length: 500 }, (_, tick) => {
      servo.position[0] = far + 0.01 * Math.sin(tick / 50);
      servo.accept(command);
      servo.step(scalar(tick));
      return servo.force[0];
    });
  };
  const [near, far] = [forces(0), forces(10_000 * TURN * KNOB.radius)];
  expect(peak(near)).toBeGreaterThan(1);
  expect(peak(far.map((force, tick) => force - near[tick]))).toBeLessThan(1e-8);
});

test('a recording of a far knob has no null for its travel, replays, and keeps its decimals', async () => {
  const scene = sceneOf((knob) => detents(knob, { pitch: TURN / 24, force: 0.005 }));
  const far = 10_000 * TURN + 0.123456789;
  const engine = await openEngine(scene, { hand: (time) => [far + time] });
  const recording = recordInMemory('dial.ts', engine);
  recording.run(100);
  expect(await resimulate(scene, recording.end())).toMatchObject({ steps: 100 });
  const run = readRun(JSON.stringify(describeRun('dial.ts', engine)));
  expect(isEndless(run.controls.knob)).toBe(true);
  expect(run.devices[0].channels[0].travel).toBe(Number.MAX_VALUE);
  const [, angle] = csvRow(0, Float64Array.of(far), run.columns).split(',');
  expect(Math.abs(Number(angle) - far)).toBeLessThan(1e-6);
});

test('a program declares a knob as JSON, and its hand glides', () => {
  for (const travel of ['"Infinity"', '1e999']) {
    const controls = readControls(JSON.parse(`{"knob":{"kind":"rotary","travel":${travel}}}`));
    expect(new ProgramScene(controls).scene.controls.knob).toMatchObject(ENDLESS);
  }
  expect(() => readControls({ knob: { kind: 'rotary', travel: null } })).toThrow('"Infinity"');
  expect(() => readControls({ knob: { kind: 'linear', travel: 'Infinity' } })).toThrow('a number');
  expect(readHandTargets({ knob: ENDLESS }, { knob: 99 }).accelerations[0]).toBe(100 * TURN);
});

test('a key turns a knob half a turn a second, for ever, also when it has come through JSON', () => {
  const { controls } = readDeclarations(JSON.parse(finiteJson({ controls: { knob: ENDLESS } })));
  const hand = new ManualHand(controls, defaultInputs(controls), () => undefined);
  hand.advance(1000, new Set(['ArrowRight']));
  expect(hand.target('knob')).toBeCloseTo(500 * TURN, 9);
});
