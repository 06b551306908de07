import { readFileSync } from 'node:fs';
import { afterEach, describe, expect, test } from 'vitest';
import { twinPort } from '../../../test/support/boards.ts';
import { SimulatedPerson } from '../../../test/support/person.ts';
import { mean, openEngine, record, simulate, spread } from '../../../test/support/simulate.ts';
import { FIVE_BAR_CHOICE } from '../../app/storage/stored-formats.ts';
import { Stored } from '../../app/storage/stored.ts';
import { createChannel, POLARITY, READING } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import { scalar } from '../../core/scalar.ts';
import { linearAxis, point } from '../../index.ts';
import { readDeviceFlags } from '../../runtime/node/device-names.ts';
import { HAPKIT } from '../hapkit/simulation/hapkit-model.ts';
import { DeviceManager } from '../manager/device-manager.ts';
import { runTask } from '../manager/tasks.ts';
import { HANDS } from '../plant/mechanics.ts';
import { FiveBar } from './five-bar.ts';
import { readFiveBar, USUAL_LENGTHS } from './settings.ts';
import { SimulatedFiveBar } from './simulated-five-bar.ts';

const RADIUS = 0.09;
const sceneOf = (step) => ({
  controls: { tip: point({ dimensions: 2, travel: 0.08 }) },
  start: () => ({ step: ({ tip }) => step(tip) }),
});

/** Bare joints at these positions, m, with a force on the tip that has ramped in. */
function posed(text, positions, force = [0, 0]) {
  const joints = positions.map((position) => {
    const spec = { radius: RADIUS, travel: 0.133, maxForce: 3 };
    const joint = createChannel({ name: 'joint', kind: 'motion', ...spec });
    joint.reading[READING.position] = position;
    return joint;
  });
  const fiveBar = new FiveBar(readFiveBar(text), joints, true);
  fiveBar.tip.command.set([1, fiveBar.tip.spec.maxForce, ...force], FEEL.gain);
  for (let ms = 0; ms <= 250; ms += 50) {
    fiveBar.sense(scalar(Math.min(ms, 100)));
    fiveBar.drive(scalar(ms));
  }
  const [x, y] = fiveBar.tip.reading;
  const forces = joints.map(({ command }) => command[FEEL.bias]);
  return { fiveBar, x, y: y + fiveBar.square.centreDistance, forces };
}

describe('the kinematics', () => {
  test('put the tip on the centre line at a·cos φ + √(b² − (d/2 + a·sin φ)²)', () => {
    const lean = Math.PI / 6 + 0.01 / RADIUS;
    const { x, y } = posed('100/130/60', [-0.01, 0.01]);
    expect(x).toBeCloseTo(0, 12);
    expect(y).toBeCloseTo(
      0.1 * Math.cos(lean) + Math.sqrt(0.13 ** 2 - (0.03 + 0.1 * Math.sin(lean)) ** 2),
      12,
    );
  });

  test('turn a rhombus as one body, and give each joint half of the moment', () => {
    // With no base and equal arms, the tip is 2·a·cos(splay) from the pivot.
    const [angle, reach] = [0.02 / RADIUS, 0.2 * Math.cos(Math.PI / 4)];
    const { x, y, forces } = posed(
      '100/100/0,splay=45',
      [0.02, 0.02],
      [Math.cos(angle), -Math.sin(angle)],
    );
    expect([x, y]).toEqual(
      [Math.sin(angle), Math.cos(angle)].map((part) => expect.closeTo(reach * part, 12)),
    );
    for (const force of forces) expect(force * RADIUS).toBeCloseTo(reach / 2, 12);
  });

  test.each(['', ',reverse-left', ',reverse-right'])(
    'do as much work at the joints as at the tip%s',
    (more) => {
      const at = (left, right) =>
        posed(`${USUAL_LENGTHS}${more}`, [0.015 + left, -0.02 + right], [0.6, -0.8]);
      const [from, to] = [at(0, 0), at(1e-7, 3e-7)];
      const work = 0.6 * (to.x - from.x) - 0.8 * (to.y - from.y);
      expect((from.forces[0] * 1e-7 + from.forces[1] * 3e-7) / work).toBeCloseTo(1, 4);
    },
  );

  test('fade the force as the outer arms come into line, and say so', () => {
    // They are `off` rad from a straight line when the elbows are 2·b·cos(off/2) apart.
    const given = (off) => {
      const lean = Math.asin((0.152 * Math.cos(off / 2) - 0.041) / 0.129) - Math.PI / 6;
      const { reading } = posed(USUAL_LENGTHS, [-lean * RADIUS, lean * RADIUS], [0.5, 0]).fiveBar
        .tip;
      return [reading[READING.force], reading[READING.clipped]];
    };
    expect(given(0.25)).toEqual([0.5, 0]);
    expect(given(Math.asin(0.15))).toEqual([expect.closeTo(0.25, 9), 1]);
    expect(given(0.09)).toEqual([0, 1]);
  });

  test('give no force at angles that the arms cannot take, and then name the cause', () => {
    const { fiveBar, forces } = posed(USUAL_LENGTHS, [-0.06, 0.06], [1, 1]);
    expect(forces.map(Math.abs)).toEqual([0, 0]);
    expect(() => fiveBar.sense(scalar(101))).toThrow('fit no pose of arms of 129/152/82 mm');
  });
});

describe('the simulated five-bar', () => {
  function rig(hand, linkDelay = 0.002) {
    const settings = readFiveBar(USUAL_LENGTHS);
    const device = new SimulatedFiveBar({
      settings,
      handle: HAPKIT.handle,
      hand,
      linkDelay,
      seed: 1,
    });
    return { device, plan: { devices: [device], bindings: { tip: device.channels } } };
  }

  test('shares a pull between a spring and the hand, in any direction', async () => {
    const scene = sceneOf((tip) => tip.spring({ at: { x: 0.02, y: -0.01 }, stiffness: 100 }));
    const { device, plan } = rig(HANDS.firm);
    const { fault, guardedTicks } = await simulate(scene, 1, { plan, hand: () => [[0.01, 0.001]] });
    expect([fault, guardedTicks]).toEqual([undefined, 0]);
    // The hand's 500 N/m against 100. Friction of 0.1 N may hold it 0.2 mm short.
    expect(Math.hypot(device.position[0] - 0.07 / 6, device.position[1] + 0.005 / 6)).toBeLessThan(
      0.0002,
    );
  });

  /** The largest swing that is left when the tip has been let go 4 mm from a spring, at these places, m. */
  async function ringing(times, places) {
    const swings = [];
    for (const [x, y] of places) {
      const { device, plan } = rig(HANDS.firm);
      const { spec } = device.channels[0];
      const stiffness = times * spec.maxStiffness;
      Object.assign(spec, { maxStiffness: stiffness, dampedLimits: [] });
      const at = { x: 0.056 * x, y: 0.056 * y };
      const hand = () => [[at.x - 0.003 * (x || 1), at.y - 0.003 * (y || 1)]];
      const engine = await openEngine(
        sceneOf((tip) => tip.spring({ at, stiffness })),
        { plan, hand, rig: { guard: false } },
      );
      record(engine, 0.3);
      device.letGo();
      const { tip_x_m, tip_y_m } = record(engine, 1);
      swings.push(
        engine.fault
          ? Infinity
          : Math.max(spread(tip_x_m.slice(-300)), spread(tip_y_m.slice(-300))),
      );
    }
    return Math.max(...swings);
  }

  test('holds its declared stiffness all over its square, and not twice that', async () => {
    const places = [
      [0, 0],
      [0, 1],
      [0, -1],
      [1, 1],
      [1, -1],
      [-1, 0],
    ];
    expect(rig(HANDS.firm).device.channels[0].spec.maxStiffness).toBeCloseTo(248, 0);
    expect(await ringing(1, places)).toBeLessThan(0.0005);
    expect(await ringing(2, places)).toBeGreaterThan(0.002);
  });

  test("calms a scene's own late spring at the limit, and cuts one far above it", async () => {
    const run = (stiffness, guard) => {
      const scene = sceneOf((tip) => {
        tip.push({ force: { x: -stiffness * tip.position.x, y: -stiffness * tip.position.y } });
      });
      return simulate(scene, 2, {
        device: 'five-bar',
        rig: { grip: 'none', guard },
        hand: () => [[0.03, 0.02]],
      });
    };
    expect((await run(248, false)).fault).toContain('ran away');
    const { signals, guardedTicks, fault } = await run(248, true);
    expect([fault, guardedTicks > 0]).toEqual([undefined, true]);
    expect(spread(signals.tip_x_m.slice(-300))).toBeLessThan(0.001);
    expect((await run(400, true)).fault).toContain('ran away');
  });
});

describe('two boards', () => {
  let manager, engine;
  afterEach(async () => {
    await engine?.close();
    await manager.close();
  });

  /** They push the tip away from the pivots. Each kit is held near its middle. */
  async function play(linkage) {
    const ports = [2, 1].map((id) =>
      twinPort({ name: `port ${id}`, settings: { id: `0000000${id}`, name: `kit ${id}` } }),
    );
    manager = new DeviceManager(async () =>
      ports.map((port) => ({ id: port, name: port.name, port, linkage })),
    );
    await manager.scan();
    for (const connection of manager.connections) {
      const person = new SimulatedPerson(connection.source.port);
      await runTask('zero', connection, person);
      await person.move('handle', 0);
    }
    const scene = sceneOf((tip) => tip.push({ force: { x: 0, y: 1 } }));
    const plan = manager.plan(scene.controls);
    engine = await openEngine(scene, { plan });
    const run = (ticks) =>
      Array.from({ length: ticks }, () => {
        engine.tick();
        for (const port of ports) port.advance(1);
        return manager.connections.map(({ device }) => device?.handle.reading[READING.force]);
      });
    return { ports, plan, run, drives: () => ports.map(({ kit }) => Math.sign(kit.drive)) };
  }

  test('each give their share, and are two handles again in a scene with no point', async () => {
    const { plan, run } = await play(USUAL_LENGTHS);
    expect(plan.devices[0].name).toContain('left: kit 1; right: kit 2');
    const forces = run(600).slice(-100);
    const [right, left] = [0, 1].map((board) => mean(forces.map((each) => each[board])));
    // Each does half of the work of 1 N over dy, where y is as on the centre line above.
    const lean =
      Math.PI / 6 - manager.connections[1].device.handle.reading[READING.position] / RADIUS;
    const across = 0.041 + 0.129 * Math.sin(lean);
    const slope =
      0.129 * (Math.sin(lean) + (across * Math.cos(lean)) / Math.sqrt(0.152 ** 2 - across ** 2));
    expect([left, -right]).toEqual(Array(2).fill(expect.closeTo(slope / 2 / RADIUS, 1)));
    expect(manager.plan({ handle: linearAxis({ travel: 0.1 }) }).bindings.handle[0].spec.name).toBe(
      'handle',
    );
  });

  test.each([0, 1])('both stop when board %i is unplugged', async (lost) => {
    const { ports, run, drives } = await play(`${USUAL_LENGTHS},swap`);
    run(400);
    expect(drives()).toEqual([1, -1]);
    ports[lost].unplug();
    run(10);
    expect(engine.fault).toContain(`kit ${2 - lost}`);
    expect(Math.abs(drives()[1 - lost])).toBe(0);
    run(100);
    expect(drives().map(Math.abs)).toEqual([0, 0]);
  });

  test('both stop with the safety stage', async () => {
    const { run, drives } = await play(USUAL_LENGTHS);
    run(400);
    expect(drives()).toEqual([-1, 1]);
    engine.rig.stop();
    run(10);
    expect(drives().map(Math.abs)).toEqual([0, 0]);
  });
});

test('the tip reports a joint that is silent, hot or wired backwards', () => {
  const { fiveBar } = posed(USUAL_LENGTHS, [0, 0]);
  fiveBar.joints[1].reading[READING.age] = 0.2;
  fiveBar.joints[0].reading.set([1, 0, POLARITY.reversed], READING.hot);
  fiveBar.sense(scalar(0));
  fiveBar.drive(scalar(300));
  expect([...fiveBar.tip.reading.slice(READING.hot, READING.age)]).toEqual([
    1,
    0,
    POLARITY.reversed,
  ]);
  expect(fiveBar.tip.reading[READING.age]).toBe(0.2);
});

test.each([
  [['five-bar=129/152'], 'three lengths in mm'],
  [['five-bar=0.129/0.152/0.082'], 'the driven arm is 0.129, but must be'],
  [['five-bar=152/40/129'], 'no room to work in'],
  [['five-bar=129/152/82,splai=3'], 'splay'],
  [['five-bar=129/152/82,swap=1'], 'takes no value'],
  [['five-bar', 'COM3', 'COM4'], 'needs its lengths'],
  [['five-bar=129/152/82', 'sim'], 'is a whole rig'],
  [['five-bar', 'five-bar'], 'twice'],
])('--device %j is refused', async (flags, cause) => {
  await expect(readDeviceFlags(flags)).rejects.toThrow(cause);
});

test('the command line joins the ports that it names', async () => {
  const { find } = await readDeviceFlags(['COM3', 'five-bar=100/120/60,swap', 'COM4']);
  expect((await find()).map(({ linkage }) => linkage)).toEqual(Array(2).fill('100/120/60,swap'));
});

test("version 1 of the page's five-bar opens whole", () => {
  const store = {
    getItem: () => readFileSync('test/fixtures/five-bar-v1.json', 'utf8'),
    setItem() {},
  };
  const { isJoined, text } = new Stored(FIVE_BAR_CHOICE, () => store).value;
  expect([isJoined, readFiveBar(text)]).toEqual([
    true,
    { upperArm: 0.1, forearm: 0.1205, base: 0.06, splay: 25, switches: ['swap', 'reverse-right'] },
  ]);
});
