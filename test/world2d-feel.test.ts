/** What a hand feels of rigid bodies, against closed forms: in the scene's signal, and at the servo. */
import { describe, expect, test } from 'vitest';
import { mean, peak, spread } from './support/simulate.ts';
import { addFloor, ease, feelWorld } from './support/world2d.ts';

const G = 9.81;
const R = 0.003;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const always = () => true;

function expectWithin2Percent(value, exact) {
  expect(Math.abs(value / exact - 1)).toBeLessThan(0.02);
}

const DEVICES = [
  { device: 'ideal', linkDelay: 0 },
  { device: 'Haply', linkDelay: 0.002 },
  { device: 'Haply', linkDelay: 0.016 },
  { device: 'Phantom', linkDelay: 0.002 },
  { device: 'Phantom', linkDelay: 0.016 },
];

describe.each(DEVICES)('on the $device device, $linkDelay s away', (rig) => {
  test('free motion past a body has no force', async () => {
    const { forces, place } = await feelWorld({
      ...rig,
      build: (world) => void (addFloor(world, -0.03), world.disc({ y: -0.02, radius: 0.01 })),
      path: (time) => [0.03 * Math.sin(6 * time), 0],
      seconds: 1,
    });
    expect(spread(place.x)).toBeGreaterThan(0.05);
    expect(peak(forces.flatMap(({ x, y }) => [...x, ...y]))).toBe(0);
  });

  test('a held body weighs m·g, at rest and while it is lifted steadily', async () => {
    const { forces } = await feelWorld({
      ...rig,
      build: (world) => void world.box({ y: -0.033, width: 0.02, height: 0.02, mass: 0.06 }),
      path: (time) => [0, -0.02 + 0.04 * Math.min(time, 1.2)],
      grips: always,
      seconds: 2,
    });
    for (const { y } of forces) {
      expectWithin2Percent(mean(y.slice(700, 1200)), -0.06 * G);
      expectWithin2Percent(mean(y.slice(1700)), -0.06 * G);
    }
  });

  test('a push along a floor takes μ·m·g + m·a', async () => {
    const [mass, friction, acceleration] = [2, 0.02, 0.06];
    const { forces, seen } = await feelWorld({
      ...rig,
      build(world) {
        addFloor(world, -0.005, { friction });
        const block = world.box({ x: -0.022, width: 0.02, height: 0.01, mass, friction });
        return () => block.vx;
      },
      path: (time) => [-0.0352 + (acceleration * time ** 2) / 2, 0],
      seconds: 1.5,
    });
    const gained = (seen[1499] - seen[799]) / 0.7;
    expect(Math.min(...seen.slice(799))).toBeGreaterThan(0.001);
    expect(gained).toBeGreaterThan(acceleration / 2);
    for (const { x } of forces) {
      expectWithin2Percent(-mean(x.slice(800)), friction * mass * G + mass * gained);
    }
  });

  test('on a lever at rest, force times arm is load times arm', async () => {
    const { forces, seen } = await feelWorld({
      ...rig,
      build(world, handle) {
        const plank = world.box({ width: 0.07, height: 0.002, mass: 0.5, friction: 1, drag: 8 });
        world.hinge({ body: plank, limits: [-0.5, 0.05] });
        const crate = world.box({ x: -0.015, y: 0.005, width: 0.008, height: 0.008, mass: 0.04 });
        return () => ({ load: crate.x, angle: plank.angle, ...handle.position });
      },
      path: (time) => [0.03, 0.007 - 0.014 * ease(time, 0, 0.8)],
      seconds: 2.5,
    });
    const { load, angle, x, y } = seen.at(-1);
    expect([angle > -0.4, angle < 0.04]).toEqual([true, true]);
    for (const force of forces) {
      const moment = x * mean(force.y.slice(-300)) - y * mean(force.x.slice(-300));
      expectWithin2Percent(moment, -0.04 * G * load);
    }
  });

  test.each([false, true])(
    'the hand gets back no more than it gave, gripping: %s',
    async (grips) => {
      const { forces, place } = await feelWorld({
        ...rig,
        handle: { friction: 0.3 },
        build(world) {
          const bob = world.disc({ x: 0.01 + R, radius: 0.01, mass: 0.2 });
          world.rope({ body: bob, anchor: { x: 0.01 + R, y: 0.1 } });
        },
        path: (time) => [
          0.008 * (1 - Math.cos(7 * time)) * Math.cos(2 * time),
          0.001 * Math.sin(9 * time),
        ],
        grips: () => grips,
        seconds: 3,
      });
      // The bob starts at rest at its lowest, so no energy is stored.
      // A sensor's steps are no motion of the hand, so they are averaged out.
      const smooth = (axis) =>
        axis.map((_, tick) => mean(axis.slice(Math.max(0, tick - 8), tick + 9)));
      const path = [place.x, place.y].map(smooth);
      for (const { x, y } of forces) {
        let work = 0;
        const given = place.x.slice(1).map((_, tick) => {
          const [dx, dy] = path.map((axis) => axis[tick + 1] - axis[tick]);
          return (work -= ((x[tick] + x[tick + 1]) * dx + (y[tick] + y[tick + 1]) * dy) / 2);
        });
        expect(Math.max(...given)).toBeGreaterThan(5e-4);
        expect(Math.min(...given)).toBeGreaterThan(-0.02 * Math.max(...given));
      }
    },
  );
});

describe('a struck body', () => {
  /** The impulse on the hand over minus the body's momentum, in the scene and at the servo. */
  async function strike(rig) {
    const { forces, seen } = await feelWorld({
      ...rig,
      world: { gravity: 0 },
      build(world) {
        const puck = world.disc({ x: 0.005, radius: 0.01, mass: 0.3 });
        return () => puck.mass * puck.vx;
      },
      path: (time) => [-0.03 + 0.04 * ease(time, 0, 0.7), 0],
      seconds: 1,
    });
    expect(seen.at(-1)).toBeGreaterThan(0.015);
    return forces.map(({ x }) => -sum(x) / 1000 / seen.at(-1));
  }

  test.each(DEVICES.filter(({ linkDelay }) => linkDelay <= 0.002))(
    'gains minus the impulse on the hand, on the $device device',
    async (rig) => {
      for (const ratio of await strike(rig)) expectWithin2Percent(ratio, 1);
    },
  );

  // This is not the closed form. The servo hears late that the body is speeding up.
  test.each([
    ['Haply', 1.02],
    ['Phantom', 1.16],
  ])('feels heavier on the %s behind 16 ms, by what the manual says', async (device, stated) => {
    const [, atServo] = await strike({ device, linkDelay: 0.016 });
    expect(atServo).toBeCloseTo(stated, 2);
  });
});

describe('on the ideal device', () => {
  test('a held body sags by m·g/k, and swings at √(k/m) but for the damping', async () => {
    const [mass, k] = [2, 500];
    const { seen, forces } = await feelWorld({
      handle: { hardness: 0.5 },
      build(world) {
        const body = world.box({ y: -0.01 - R, width: 0.02, height: 0.02, mass });
        return () => -0.01 - R - body.y;
      },
      path: () => [0, 0],
      grips: always,
      seconds: 7,
    });
    expectWithin2Percent(seen.at(-1), (mass * G) / k);
    for (const { y } of forces) {
      const swing = y.map((force) => -force - mass * G);
      const crests = [...swing.keys()].filter(
        (at) => swing[at - 1] < swing[at] && swing[at] >= swing[at + 1] && swing[at] > 0,
      );
      const period = (crests[4] - crests[0]) / 4000;
      const decay = Math.log(swing[crests[0]] / swing[crests[4]]) / (4 * period);
      expectWithin2Percent(Math.hypot((2 * Math.PI) / period, decay), Math.sqrt(k / mass));
    }
  });

  test.each([0.98, 1.02])(
    'a block tips only if pushed above w/2μ: at %f of that',
    async (share) => {
      const [width, friction, mass] = [0.02, 0.4, 0.2];
      const height = (share * width) / (2 * friction);
      const { seen, forces } = await feelWorld({
        build(world) {
          addFloor(world, -height, { friction });
          const block = world.box({ y: 0.02 - height, width, height: 0.04, mass, friction });
          return () => ({ slid: block.x, tipped: -block.angle });
        },
        path: (time) => [-width / 2 - R + 0.0005 * time, 0],
        seconds: 3,
      });
      expect(seen.at(-1).slid).toBeGreaterThan(0.0003);
      expect(seen.at(-1).tipped > 0.01).toBe(share > 1);
      const needed = mass * G * Math.min(friction, width / (2 * height));
      for (const { x } of forces) expectWithin2Percent(peak(x), needed);
    },
  );

  test.each([
    ['a block', 'box', { width: 0.02, height: 0.01 }, 0.2, (sin, cos) => sin - 0.2 * cos],
    ['a disc that rolls', 'disc', { radius: 0.005 }, 0.8, (sin) => sin - sin / 3],
  ])(
    '%s comes down a slope as it should, and is held back by as much',
    async (_, kind, size, friction, share) => {
      const [sin, cos] = [Math.sin(0.4), Math.cos(0.4)];
      const along = (distance, up = 0) => ({
        x: distance * cos - up * sin,
        y: distance * sin + up * cos,
      });
      const build = (world) => {
        world.box({
          ...along(0, -0.015),
          angle: 0.4,
          width: 1,
          height: 0.02,
          fixed: true,
          friction,
        });
        const body = world[kind]({ angle: 0.4, ...size, mass: 0.2, friction });
        return () => -(body.vx * cos + body.vy * sin);
      };
      const free = await feelWorld({ build, path: () => [0, 0.03], seconds: 0.3 });
      expectWithin2Percent((free.seen[299] - free.seen[99]) / 0.2, G * share(sin, cos));

      const back = (size.radius ?? size.width / 2) + R;
      const path = (time) => Object.values(along(-back - 0.02 * time));
      const { forces } = await feelWorld({ build, path, seconds: 1 });
      const exact = 0.2 * G * (kind === 'disc' ? sin : share(sin, cos));
      for (const { x, y } of forces) {
        expectWithin2Percent(-cos * mean(x.slice(600)) - sin * mean(y.slice(600)), exact);
      }
    },
  );

  test.each([0.98, 1.02])('a block slides only where tan α > μ: at %f of that', async (share) => {
    const angle = Math.atan(0.3 * share);
    const { seen } = await feelWorld({
      build(world) {
        const offset = { x: 0, y: -0.015 };
        world.box({ offset, angle, width: 1, height: 0.02, fixed: true, friction: 0.3 });
        const block = world.box({ angle, width: 0.02, height: 0.01, friction: 0.3 });
        return () => block.vx;
      },
      path: () => [0, 0.03],
      seconds: 0.5,
    });
    expect(seen.at(-1) < -0.001).toBe(share > 1);
  });

  test('a fluid drags the handle only while it is inside', async () => {
    const { forces } = await feelWorld({
      build: (world) => void world.region({ x: 0.02, width: 0.02, height: 0.02, damping: 3 }),
      path: (time) => [0.04 * time, 0],
      seconds: 1,
    });
    for (const { x } of forces) {
      expect([x[240], x[500], x[760]]).toEqual([0, expect.closeTo(-3 * 0.04, 6), 0]);
    }
  });
});

describe.each([
  ['Haply', 0.002],
  ['Haply', 0.016],
  ['Phantom', 0.002],
  ['Phantom', 0.016],
])('the simulated %s, %f s away and with no guard, comes to rest', (device, linkDelay) => {
  const cases = ['relaxed', 'none'].flatMap((hand) =>
    [0.01, 0.1, 1, 10].map((mass) => ({ device, linkDelay, hand, mass })),
  );
  const expectRest = (...motions) => {
    for (const values of motions) {
      expect(spread(values.slice(-500))).toBeLessThan(0.0005);
    }
  };

  test.each(cases)('gripping $mass kg that is knocked; hand: $hand', async ({ mass, ...rig }) => {
    const run = await feelWorld({
      ...rig,
      world: { gravity: 0 },
      build(world, handle) {
        const body = world.box({ x: 0.01 + R, width: 0.02, height: 0.02, mass });
        body.setVelocity({ vx: 0.04 / Math.sqrt(mass), vy: 0.01 / Math.sqrt(mass) });
        return () => (handle.held ? body.vx ** 2 + body.vy ** 2 : NaN);
      },
      path: () => [0, 0],
      grips: always,
      seconds: mass < 10 ? 3 : 8,
    });
    // A heavy body rings on for a while, too gently to move the handle.
    expectRest(run.place.x, run.place.y);
    const quarter = run.seen.length / 4;
    const [third, last] = [2, 3].map((at) =>
      Math.max(...run.seen.slice(at * quarter, (at + 1) * quarter)),
    );
    expect(last).toBeLessThan(
      Math.min(0.5 * run.seen[0], Math.max(0.95 * third, 0.02 * run.seen[0])),
    );
  });

  test.each(cases)('pushing $mass kg against a wall; hand: $hand', async ({ mass, ...rig }) => {
    const run = await feelWorld({
      ...rig,
      world: { gravity: 0 },
      handle: { friction: 0.2 },
      build(world, handle) {
        const body = world.box({ x: 0.011 + R, y: 0.002, width: 0.02, height: 0.02, mass });
        world.box({ x: 0.037, width: 0.02, height: 0.1, fixed: true });
        return () => (handle.touched ? body.x : NaN);
      },
      // With no hand, a steady force does the pushing.
      lean: 0.4,
      path: (time) => [0.004 * ease(time, 0, 0.1), 0],
      seconds: 3,
    });
    expectRest(run.place.x, run.place.y, run.seen);
  });
});
