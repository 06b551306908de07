import { describe, expect, test } from 'vitest';
import { MotionTrack } from '../src/engine/hand/motion-track.ts';
import { checkScene } from '../src/engine/scene/check-scene.ts';
import { openIdeal } from '../src/devices/ideal/index.ts';
import { linearAxis, number, point, rotaryAxis } from '../src/index.ts';
import { openSimulation } from '../src/runtime/simulation.ts';
import { lateThread } from './support/late-thread.ts';
import { peak } from './support/simulate.ts';

const CONTROLS = {
  handle: linearAxis({ travel: 0.08, start: -0.03 }),
  knob: rotaryAxis({ travel: 2, fullScale: 1, start: 0.5 }),
  slide: linearAxis({ travel: 4, inputOnly: true }),
  flat: point({ dimensions: 2, travel: 0.08, start: { x: 0.02, y: -0.01 } }),
  tip: point({ dimensions: 3, travel: 0.1, start: { z: 0.03 } }),
};
const STARTS = { handle: [-0.03], knob: [0.5], slide: [0], flat: [0.02, -0.01], tip: [0, 0, 0.03] };

const listOf = (value) => (typeof value === 'number' ? [value] : [value.x, value.y, value.z]);

/** Its first game pulls each control to a place away from its start. It notes what each game saw. */
function watching(controls, { autopilot = false, step = undefined } = {}) {
  const games = [];
  const away = (name) => -0.2 * controls[name].travel;
  const placeOf = (name) =>
    controls[name].kind === 'point' ? { x: away(name), y: away(name) } : away(name);
  const start = () => {
    const steps = [];
    const isFirst = games.push(steps) === 1;
    const run = {
      step(live) {
        step?.(live);
        for (const [name, control] of Object.entries(live)) {
          const { travel } = controls[name];
          const off = STARTS[name].map((at, axis) => listOf(control.position)[axis] - at);
          steps.push({ off: peak(off) / travel, speed: peak(listOf(control.velocity)) / travel });
          control.damper({ damping: 0.01 });
          if (isFirst) control.spring({ at: placeOf(name), stiffness: name === 'knob' ? 1 : 60 });
        }
      },
    };
    const steer = (aims) => {
      for (const name in controls) if (isFirst) aims[name] = placeOf(name);
    };
    return autopilot ? { ...run, autopilot: steer } : run;
  };
  const params = {
    size: number({ default: 1, min: 0, max: 9 }),
    tint: number({ default: 1, min: 0, max: 9, live: true }),
  };
  const targets = Object.keys(controls).flatMap((name) => [away(name), away(name), 0]);
  return { scene: checkScene({ controls, params, start }), games, targets };
}

/** In shares of the travel, and travels a second. A still Hapkit's noise reads as up to 0.04 m/s. */
function expectAtRest(steps) {
  expect(steps.length).toBeGreaterThan(0);
  expect(peak(steps.map(({ off }) => off))).toBeLessThan(0.004);
  expect(peak(steps.map(({ speed }) => speed))).toBeLessThan(0.5);
}

describe.each([
  ['ideal', CONTROLS, {}],
  ['sim', CONTROLS, {}],
  ['sim', CONTROLS, { linkDelay: 0.02, render: 'host', grip: 'relaxed' }],
])('on the %s device, case %#', (device, controls, rig) => {
  test.each(
    ['nobody', 'the autopilot', 'a person'].flatMap((who) => [0, 20].map((late) => [who, late])),
  )('each game starts at rest when %s plays, with answers %i ticks late', async (who, late) => {
    const { scene, games, targets } = watching(controls, { autopilot: who === 'the autopilot' });
    const threadFor = () => (late ? lateThread(scene, late) : undefined);
    const simulation = await openSimulation({ scene, device, rig, threadFor });
    const accelerations = targets.map((target) => 100 * Math.abs(target));
    if (who === 'a person') simulation.steer({ targets, accelerations });
    simulation.arm();
    simulation.step(500);
    expectAtRest(games[0].slice(0, 5));
    if (who !== 'nobody') expect(games[0].at(-5).off).toBeGreaterThan(0.1);
    simulation.restart(1);
    simulation.step(400);
    expectAtRest(games[1]);
    const { safety } = simulation.engine.rig;
    expect([simulation.engine.fault, safety.armed, safety.guardedTicks]).toEqual([
      undefined,
      true,
      0,
    ]);
  });
});

test('the emulated board is carried to its start with its force off', async () => {
  const { scene, games } = watching(
    { handle: CONTROLS.handle, slide: CONTROLS.slide },
    { autopilot: true },
  );
  const simulation = await openSimulation({ scene, device: 'emulated' });
  simulation.arm();
  simulation.step(150);
  simulation.restart(1);
  simulation.step(50);
  expectAtRest([...games[0].slice(0, 2), ...games[1]]);
  expect(simulation.engine.fault).toBeUndefined();
});

test('a parameter puts the hand back only if it restarts the scene', async () => {
  const { scene, games } = watching({ handle: CONTROLS.handle }, { autopilot: true });
  const simulation = await openSimulation({ scene });
  simulation.step(300);
  simulation.setParams({ tint: 2 });
  simulation.step();
  expect(games[0].at(-1).off).toBeGreaterThan(0.1);
  simulation.setParams({ tint: 2, size: 2 });
  simulation.step(50);
  expectAtRest(games[1]);
});

test("a scene's own fit does not move the start", async () => {
  const step = ({ knob }) => knob.fit({ travel: 1, fullScale: 1, centre: 0.6 });
  const { scene, games } = watching({ knob: CONTROLS.knob }, { step });
  const simulation = await openSimulation({ scene });
  simulation.step(50);
  simulation.restart(1);
  simulation.step(50);
  expectAtRest(games.flat());
});

test('an input file leads from the start to its first row, and leaves other controls there', async () => {
  const controls = { handle: CONTROLS.handle, knob: CONTROLS.knob };
  const simulation = await openSimulation({ scene: watching(controls).scene, device: 'ideal' });
  const { rig } = simulation.engine;
  rig.hand = new MotionTrack(controls, { times: [0.1], columns: [[0.01], undefined] });
  simulation.step(51);
  expect([rig.aims[0], rig.aims[3]]).toEqual([expect.closeTo(-0.01, 12), 0.5]);
});

test('a real handle is left where it is, and its force fades as at any restart', async () => {
  const controls = { handle: CONTROLS.handle, knob: CONTROLS.knob };
  const { scene, games } = watching(controls, { autopilot: true });
  const plan = { ...openIdeal({ handle: CONTROLS.handle }), real: true };
  const [{ reading, command }] = plan.bindings.handle;
  plan.devices[0].read = () => (reading[0] = 0.01);
  plan.devices[0].place = () => expect.unreachable();
  const simulation = await openSimulation({ scene, device: () => plan });
  simulation.arm();
  simulation.step(300);
  reading[6] = 1;
  simulation.restart(1);
  simulation.step();
  expect(games[1]).toEqual([
    { off: 0.5, speed: 0 },
    { off: 0, speed: 0 },
  ]);
  expect(command[0]).toBeGreaterThan(0.9);
});

test.each([
  [linearAxis({ travel: 0.1, start: 0.06 }), 'start is 0.06, but must be within the travel'],
  [linearAxis({ travel: 0.1, start: { x: 0 } }), 'start is {"x":0}, but must be within'],
  [point({ dimensions: 2, travel: 1, start: { y: -0.6 } }), 'start.y is -0.6, but must be within'],
  [point({ dimensions: 2, travel: 1, start: { z: 0.1 } }), 'start.z is 0.1, but must be 0'],
  [point({ dimensions: 2, travel: 1, start: 0.1 }), 'start is 0.1, but must be a vector'],
])('a start that cannot be is refused, case %#', (a, message) => {
  expect(() => checkScene({ controls: { a }, start() {} })).toThrow(`controls.a.${message}`);
});
