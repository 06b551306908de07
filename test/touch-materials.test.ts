/** What materials add to the proxy's force, and that none of them makes a device shake. */
import { encode } from 'fast-png';
import { describe, expect, test, vi } from 'vitest';
import { point } from '../src/index.ts';
import { box, HapticProxy, heightMap, imageTexture, implicit } from '../src/touch/index.ts';
import { MATERIALS, mesh, plane, polygon, sphere } from '../src/touch/index.ts';
import { packMesh } from '../src/touch/mesh-data.ts';
import { peak, simulate, spread } from './support/simulate.ts';
import { bareProxy, extrusion, feel, flat, groove, norm, through } from './support/touch.ts';

const [k, r] = [400, 0.001];
const floor = (material) => plane({ normal: { y: 1 }, material: { stiffness: k, ...material } });
const upward = (forces) => forces.map(([, y]) => y);

test('damping adds b·v on the way in, and never pulls on the way out', async () => {
  const path = through([0, 0, 0.002], [0.3, 0, 0.002], [0.4, 0, -0.003], [0.41, 0, 0.005]);
  const run = await feel([floor({ damping: 3 })], path, 0.45);
  const expected = k * (r - run.handle[380][1]) + 3 * 0.05;
  for (const forces of [run.scene, run.servo]) {
    expect(forces[380][1] / expected).toBeCloseTo(1, 2);
    expect(Math.min(...upward(forces))).toBeGreaterThan(-1e-9);
  }
});

test.each([0.05, 0.1])('an impact at %f m/s rings once, with tap · speed', async (speed) => {
  const path = (time) => [0, r + speed * Math.max(0.3505 - time, -0.004), 0];
  const impacts = [];
  const after = (_, { contacts }) => contacts[0]?.impact > 0 && impacts.push(contacts[0].impact);
  const ringing = { tap: 4, frequency: 25, decayTime: 0.04 };
  const [loud, silent] = [
    await feel([floor(ringing)], path, 0.5, { after }),
    await feel([floor()], path, 0.5),
  ];
  expect(impacts).toEqual([expect.closeTo(speed, 6)]);
  const ring = upward(loud.servo).map((force, tick) => force - silent.servo[tick][1]);
  // The first peak of e^(−t/τ)·sin ωt is where tan ωt = ωτ.
  const rate = 2 * Math.PI * 25;
  const time = Math.atan(rate * 0.04) / rate;
  const expected = 4 * speed * Math.exp(-time / 0.04) * Math.sin(rate * time);
  expect(Math.abs(peak(ring) / expected - 1)).toBeLessThan(0.02);
});

describe('a texture pushes sideways with the normal force times its slope', () => {
  const path = through([0, -0.004, 0.002], [0.3, -0.004, -0.002], [0.7, 0.004, -0.002]);
  const expectSlope = async (texture, slopeAt) => {
    const run = await feel([floor({ texture })], path, 0.7);
    for (const forces of [run.scene, run.servo]) {
      for (let tick = 320; tick < 700; tick += 10) {
        expect(forces[tick][0] / (k * 0.003)).toBeCloseTo(-slopeAt(run.handle[tick][0]), 3);
      }
    }
  };

  test('from a function', () =>
    expectSlope(
      ({ x }) => 1e-4 * Math.sin(1000 * x),
      (x) => 0.1 * Math.cos(1000 * x),
    ));

  test('from a picture that brightens to the right', async () => {
    const data = Uint8Array.from({ length: 512 }, (_, at) => at % 256);
    const png = Buffer.from(encode({ width: 256, height: 2, channels: 1, data }));
    const url = `data:image/png;base64,${png.toString('base64')}`;
    const texture = await imageTexture(url, { width: 0.0256, relief: 0.00255 });
    await expectSlope(texture, () => 0.1);
  });
});

test.each([
  [
    'polygon',
    (corners, material) => polygon({ points: corners.map(([x, y]) => ({ x, y })), material }),
  ],
  ['mesh', (corners, material) => mesh({ ...flat(extrusion([...corners, corners[0]])), material })],
])('smooth shading points the force along the radius of a %s with 16 sides', async (_, make) => {
  const on = (angle, radius) => [radius * Math.sin(angle), radius * Math.cos(angle)];
  const corners = Array.from({ length: 16 }, (_, at) => on((at * Math.PI) / 8, 0.03));
  const path = (time) => [...on(Math.max(0, time - 0.3), Math.max(0.029, 0.035 - 0.03 * time)), 0];
  const worstTurn = async (smooth) => {
    const { servo, handle } = await feel([make(corners, { stiffness: k, smooth })], path, 1.2);
    const turns = servo.map(([x, y], tick) => Math.atan2(x, y) - Math.atan2(...handle[tick]));
    return peak(turns.slice(350));
  };
  expect(await worstTurn(false)).toBeGreaterThan(0.17);
  expect(await worstTurn(true)).toBeLessThan(0.03);
});

test('a surface gives way at its puncture force, and is solid again once the proxy is out', async () => {
  const path = through(
    [0, 0, 0.002],
    [0.3, 0, 0.002],
    [0.8, 0, -0.008],
    [0.9, 0, 0.004],
    [1, 0, -0.001],
  );
  let punctures = 0;
  const after = (_, { contacts }) => contacts[0]?.punctured && punctures++;
  const run = await feel([floor({ puncture: 2 })], path, 1.05, { after });
  expect(punctures).toBe(1);
  expect(peak(upward(run.servo))).toBeCloseTo(2, 1);
  expect(peak(upward(run.servo).slice(620, 950))).toBe(0);
  expect(run.servo.at(-1)[1]).toBeCloseTo(k * 0.002, 3);
});

test('behind a slow link, the servo has the wall before the handle gets there', async () => {
  const path = (time) => [0, Math.max(0.04 - 0.1 * time, -0.003), 0];
  const rig = { linkDelay: 0.016 };
  const run = await feel([floor()], path, 0.6, { device: 'sim', rig, start: { y: 0.04 } });
  const [felt, heard] = [run.servo, run.handle].map((rows, isHandle) =>
    rows.findIndex(([, y]) => (isHandle ? y < r : y > 0.01)),
  );
  // Both readings come over the link together. A wall sent in answer would come 16 ticks after.
  expect(heard).toBeGreaterThan(300);
  expect(Math.abs(felt - heard)).toBeLessThanOrEqual(2);
});

describe.each([
  ['Haply', 2, 0.002],
  ['Haply', 2, 0.016],
  ['Phantom', 3, 0.002],
  ['Phantom', 3, 0.016],
])(
  'the simulated %s, in %i dimensions and %f s away, comes to rest with no guard',
  (_, dimensions, linkDelay) => {
    const SURFACES = {
      floor: (material) => plane({ normal: { y: 1 }, material }),
      groove: (material) => mesh({ ...flat(extrusion(groove(60))), y: -0.002, material }),
      'shaded hollow': (material) => {
        const heights = (x, z) => 25 * (x * x + z * z);
        return heightMap({
          width: 0.05,
          depth: 0.05,
          heights,
          samples: 33,
          material: { ...material, smooth: true },
        });
      },
    };
    const cases = Object.keys({ plain: 0, ...MATERIALS }).flatMap((name) =>
      ['relaxed', 'none'].map((grip) => [name, grip]),
    );

    test.each(cases)('on %s; hand: %s', async (name, grip) => {
      for (const [surface, make] of Object.entries(SURFACES)) {
        let touches = 0;
        const run = await feel([make(MATERIALS[name] ?? {})], () => [0.001, 0.001, 0.001], 2, {
          device: 'sim',
          rig: { linkDelay, grip },
          dimensions,
          radius: 0.002,
          start: { x: 0.001, y: 0.005, z: dimensions === 3 ? 0.001 : 0 },
          // With no hand, a steady force throws it at the surface, and holds it there.
          lean: { x: 0.02, y: -0.4 },
          after: (time, { contacts }) => time >= 1.5 && contacts.length > 0 && touches++,
        });
        expect(touches, surface).toBe(500);
        for (const axis of [0, 1, 2]) {
          const [places, forces] = [run.handle, run.servo].map((rows) =>
            rows.slice(-500).map((row) => row[axis]),
          );
          expect(spread(places), surface).toBeLessThan(0.0003);
          expect(spread(forces), surface).toBeLessThan(0.15);
        }
      }
    });
  },
);

test('a cast finds the first surface on a line, and leaves the proxy where it is', () => {
  const [near, far] = [0.02, 0.05].map((x) => sphere({ x, radius: 0.005 }));
  const tick = bareProxy([far, near]);
  tick([0, 0.02, 0]);
  const hit = tick.proxy.cast({ x: 0, y: 0 }, { x: 0.1, y: 0 });
  expect(hit.shape).toBe(near);
  expect([hit.position.x, hit.normal.x]).toEqual([expect.closeTo(0.014, 6), -1]);
  expect(tick.proxy.cast({ x: 0, y: 0.01 }, { x: 0.1, y: 0.01 })).toBeUndefined();
  expect(norm(Object.values(tick.proxy.position))).toBe(0.02);
});

test.each([
  [() => sphere({ radius: -1 }), /sphere.*radius.*-1/],
  [() => box({ width: 1 }), /box.*height/],
  [() => plane({ normal: { x: 0 } }), /normal.*longer than 0/],
  [() => polygon({ points: [{ x: 0, y: 0 }] }), /at least 3 points/],
  [() => mesh({ points: [0, 0, 0], triangles: [0, 0, 7] }), /triangle 0.*7/],
  [() => mesh({ points: [0, 0, 0, 1, 1, 1], triangles: [0, 0, 1 / 3] }), /triangle 0.*0.33/],
  [() => mesh({ points: [0, NaN, 0], triangles: [0, 0, 0] }), /points\[1\] is NaN/],
  [() => mesh({ data: 'cup.stl' }), /readMesh/],
  [() => heightMap({ width: 1, depth: 1, heights: () => NaN }), /heights\[0\]\[0\]/],
  [() => bareProxy([implicit({ field: () => NaN })])([0, 0, 0]), /field is not a number/],
  [() => sphere({ radius: 1, material: { friction: -1 } }), /friction.*0 or more/],
  [() => sphere({ radius: 1, material: 'wood' }), /material.*wood/],
  [() => sphere({ radius: 1 }).place({ x: NaN }), /cannot be placed at x: NaN/],
  [() => sphere({ radius: 1 }).place(0, 1, 0), /place needs an object/],
  [() => Object.assign(sphere({ radius: 1 }), { y: 1 }), /call its place\({ y }\)/],
  [() => mesh({ data: Promise.resolve() }), /data is still loading: await/],
  [() => mesh(packMesh([0, 0, 0], [0, 0, 0])), /mesh\({ data }\)/],
  [() => new HapticProxy({ radius: 0 }), /radius/],
  [() => new HapticProxy({ radius: 1, shapes: [{ radius: 1 }] }), /shapes such as/],
  [() => new HapticProxy({ radius: 1 }).apply({ position: 0, limits: {} }), /needs a point/],
])('wrong settings are refused with the cause: %#', (make, cause) => {
  expect(make).toThrow(cause);
});

test.each([
  [() => sphere({ radius: 1, stiffness: 100 }), 'write it as material: { stiffness }'],
  [() => sphere({ radius: 1, mass: 1 }), 'tactum/world2d'],
  [() => sphere({ radius: 1, material: MATERIALS.glass }), 'MATERIALS has rubber'],
  [() => bareProxy([sphere({ radius: 7 })])([0, 0.02, 0]), '7.0 m deep in a shape'],
])('a likely slip gets a warning: %#', (make, words) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  make();
  expect(warn.mock.calls).toEqual([[expect.stringContaining(words)]]);
  warn.mockRestore();
});

test("a file's bare name, or a term that is not declared, is refused with the right form", async () => {
  await expect(imageTexture('bark.png', { width: 1, relief: 1 })).rejects.toThrow(
    "new URL('./bark.png'",
  );
  const proxy = new HapticProxy({ radius: r, term: 'contact' });
  const controls = { tip: point({ dimensions: 2, travel: 0.1 }) };
  const { fault } = await simulate(
    { controls, start: () => ({ step: ({ tip }) => proxy.apply(tip) }) },
    0.01,
  );
  expect(fault).toContain('terms: { contact: {} }');
});
