/** Made-up answers to the tasks in space. They share no code with the laws that judge them. */
import { describe, expect, test } from 'vitest';
import { linearAxis, number, point } from '../../../index.ts';
import { box, HapticProxy } from '../../../touch/index.ts';
import { checkAnswer } from '../index.ts';

const { abs, hypot, max, min, sign } = Math;
const CENTRE = [0.005, -0.007, 0.003];
const SIZES = {
  sphere: [0.025, 0.025, 0.025],
  box: [0.025, 0.015, 0.02],
  proxy: [0.025, 0.002, 0.02],
};
const NONE = [0, 0, 0];

const vector = ([x, y, z]) => ({ x, y, z });
const times = (list, factor) => list.map((each) => each * factor);
const less = (a, b) => a.map((each, axis) => each - b[axis]);
const only = (axis, value) => NONE.with(axis, value);
const inBox = (d, half) => d.every((each, axis) => abs(each) < half[axis]);
const depths = (d, half) => half.map((each, axis) => each - abs(d[axis]));
const least = (list) => list.indexOf(min(...list));

// A method takes the half sizes, and returns the function that steps it. That gets the handle's
// offset from the centre, and returns the way from the handle to the surface or to the proxy.

const radially = (size) => (half) => (d) => {
  const s = hypot(...d);
  return s > 0 ? times(d, size(half[0], s) / s) : NONE;
};
const ball = radially((R, s) => max(0, R - s));

const throughFace = (choose) => (half) => (d) => {
  if (!inBox(d, half)) return NONE;
  const axis = choose(d, half);
  return only(axis, sign(d[axis]) * depths(d, half)[axis]);
};
const nearest = throughFace((d, half) => least(depths(d, half)));

/** Notes the face that the handle crossed, and holds it while `holds` says so. */
const entered =
  (holds, stretch = (d, way) => way) =>
  (half) => {
    let before, axis, side, entry;
    return (d) => {
      if (axis === undefined && before && inBox(d, half)) {
        axis = least(depths(before, half));
        [side, entry] = [sign(before[axis]), d];
      }
      before = d;
      if (axis === undefined) return NONE;
      const isBehind = side * d[axis] < half[axis];
      const isOver = inBox(d.with(axis, 0), half);
      if (!holds({ isBehind, isOver, isInside: inBox(d, half) })) return ((axis = undefined), NONE);
      return stretch(d, only(axis, side * half[axis] - d[axis]), entry, axis);
    };
  };
const onFace = ({ isBehind, isOver }) => isBehind && isOver;
const faceProxy = entered(onFace);

/** A god object: it goes straight for the handle, and each face that it meets holds one coordinate. */
const sweeping =
  ({ gap = 1e-9, isLate = false } = {}) =>
  (half) => {
    let proxy;
    return (d) => {
      const old = (proxy ??= d);
      const held = [];
      for (let pass = 0; pass < 3; pass++) {
        const way = less(d, proxy).map((each, axis) => (held.includes(axis) ? 0 : each));
        const [enters, leaves] = [-1, 1].map((end) =>
          way.map(
            (each, axis) => (end * (sign(each) || 1) * half[axis] - proxy[axis]) / (each || 0),
          ),
        );
        const share = max(...enters);
        const hits = share >= 0 && share <= 1 && share < min(...leaves);
        proxy = proxy.map((each, axis) => each + (hits ? share : 1) * way[axis]);
        if (!hits) break;
        const axis = enters.indexOf(share);
        proxy[axis] = -sign(way[axis]) * (half[axis] + gap);
        held.push(axis);
      }
      return less(isLate ? old : proxy, d);
    };
  };

/** Moves along one axis at a time, as a platform game does, so it may take two ticks round an edge. */
const axisByAxis = (half) => {
  const proxy = times(CENTRE, -1);
  return (d) => {
    for (const axis of [0, 1, 2]) {
      const side = sign(proxy[axis]);
      const isBlocked = inBox(proxy.with(axis, 0), half) && side * d[axis] < half[axis];
      proxy[axis] = isBlocked ? side * half[axis] : d[axis];
    }
    return less(proxy, d);
  };
};

/** Changes what a method returns. */
const altered = (method, change) => (half) => {
  const step = method(half);
  return (d) => change(step(d), d);
};

const SENDERS = {
  push: (tip, at, way, stiffness) => tip.push({ force: vector(times(way, stiffness)) }),
  spring: (tip, at, way, stiffness) => tip.spring({ at, stiffness }),
  wall(tip, at, way, stiffness) {
    if (hypot(...way) > 0) tip.wall({ at, normal: vector(way), stiffness });
  },
};

function answer(task, method, options = {}) {
  const { half = times(SIZES[task], options.size ?? 1), centre = CENTRE } = options;
  const { stiffness = 500, send = SENDERS.push, dimensions = 3 } = options;
  return {
    controls: { tip: point({ dimensions, travel: 0.1 }) },
    start() {
      const step = method(half);
      return {
        step({ tip }) {
          const place = [tip.position.x, tip.position.y, tip.position.z];
          const way = step(less(place, centre));
          send(tip, vector(less(place, times(way, -1))), way, stiffness);
        },
      };
    },
  };
}

const check = (task, method, options?, settings?) =>
  checkAnswer(task, answer(task, method, options), settings);

describe('right answers pass', () => {
  test.each([
    ['sphere', 'a formula', 'push', ball],
    ['sphere', 'its nearest point', 'spring', ball],
    ['sphere', 'its tangent plane', 'wall', ball],
    ['box', 'the nearest face', 'push', nearest],
    ['box', 'the nearest face', 'wall', nearest],
    ['box', 'the face of entry', 'spring', entered(({ isInside }) => isInside)],
    ['box', 'a proxy', 'push', sweeping()],
    ['proxy', 'the face of entry', 'wall', faceProxy],
    ['proxy', 'a god object', 'push', sweeping()],
    ['proxy', 'a god object with the widest gap', 'spring', sweeping({ gap: 0.0001 })],
    ['proxy', 'one axis at a time, from the origin', 'spring', axisByAxis],
  ])('%s by %s, with %s', async (task, _, sender, method) => {
    expect(await check(task, method, { send: SENDERS[sender] })).toEqual([]);
  });
});

const flat = (axis) => (way) => way.with(axis, 0);
const damped = (tip, ...rest) => (SENDERS.push(tip, ...rest), tip.damper({ damping: 1 }));
const inwards = (tip, at, way, stiffness) => SENDERS.wall(tip, at, times(way, -1), stiffness);
const endlessBall = radially((R, s) => R - s);
const dividesByZero = (half) => (d) => times(d, max(0, half[0] - hypot(...d)) / hypot(...d));
const allAxes = (half) => (d) =>
  inBox(d, half) ? depths(d, half).map((depth, axis) => depth * sign(d[axis])) : NONE;
const slabs = (half) => (d) => only(1, sign(d[1]) * max(0, half[1] - abs(d[1])));
const withFriction = (d, way, entry, axis) => times(less(entry, d), 0.1).with(axis, way[axis]);
const nearerSide = (d, way, entry, axis) => only(axis, sign(d[axis]) * SIZES.proxy[axis] - d[axis]);
const noRoot = (half) => (d) => times(d, max(0, half[0] / hypot(...d) ** 2 - 1));
const fromOrigin = (way, d) => {
  const place = less(d, times(CENTRE, -1));
  return times(place, hypot(...way) / hypot(...place));
};
const lastFree = (half) => {
  let proxy;
  return (d) => less((proxy = inBox(d, half) ? proxy : d), d);
};
const noBottom = (way, d) => (d[1] < 0 && way[1] !== 0 ? NONE : way);

// prettier-ignore
const MISTAKES = {
  sphere: [
    ['s − R', ball, { stiffness: -500 }, 'wrong-sign', 'the force is reversed'],
    ['a normal that points in', ball, { send: inwards }, 'no-force', 'the normal of a wall'],
    ['s > R', radially((R, s) => min(0, R - s)), {}, 'wrong-sign', 'hollow'],
    ['N/mm', ball, { stiffness: 0.5 }, 'wrong-units', '1000 times too weak'],
    ['a radius in mm', ball, { size: 1000 }, 'wrong-units', '1000 times as large'],
    ['a centre in mm', ball, { centre: times(CENTRE, 1000) }, 'no-force', 'Positions are in m'],
    ['the offset as the direction', radially((R, s) => max(0, R - s) * s), {}, 'not-normalised', 'multiplied'],
    ['the offset over s²', radially((R, s) => max(0, R - s) / s), {}, 'not-normalised', 'too often'],
    ['the offset over R', radially((R, s) => (max(0, R - s) * s) / R), {}, 'not-normalised', 'by the radius'],
    ['s for the depth', radially((R, s) => (s < R ? s : 0)), {}, 'wrong-law', 'grows with s'],
    ['no square root', noRoot, {}, 'wrong-law fails-at-centre', 'square root'],
    ['the position as the direction', altered(ball, fromOrigin), {}, 'wrong-centre', 'away from the origin'],
    ['the diameter', ball, { size: 2 }, 'wrong-size', 'twice as large'],
    ['half of the radius', ball, { size: 0.5 }, 'wrong-size', 'half as large'],
    ['a tip of 2 mm', ball, { size: 1.08 }, 'wrong-size', '2 mm too far out'],
    ['no centre', ball, { centre: NONE }, 'wrong-centre', 'at the origin'],
    ['the centre added', ball, { centre: times(CENTRE, -1) }, 'wrong-centre', 'other side'],
    ['no test for inside', endlessBall, {}, 'force-outside', 'also pulls'],
    ['the size of R − s', radially((R, s) => abs(R - s)), {}, 'force-outside', 's < radius'],
    ['no z', altered(ball, flat(2)), {}, 'missing-axis', 'along z'],
    ['a control in a plane', ball, { dimensions: 2 }, 'missing-axis', 'dimensions: 3'],
    ['a division by zero', dividesByZero, {}, 'fails-at-centre', '(5, −7, 3) mm'],
    ['three slips', dividesByZero, { size: 2, stiffness: -500 }, 'wrong-size wrong-sign fails-at-centre', ''],
    ['5% too stiff', ball, { stiffness: 525 }, 'wrong-law', '1.05 times too strong'],
    ['a damper', ball, { send: damped }, 'wrong-law', 'not while moving'],
    ['a limit on deep presses', radially((R, s) => min(0.02, max(0, R - s))), {}, 'wrong-law', ''],
  ],
  box: [
    ['no minus', nearest, { stiffness: -500 }, 'wrong-sign', 'the force is reversed'],
    ['no sign for the far faces', altered(nearest, (way) => way.map(abs)), {}, 'wrong-sign', 'in some places'],
    ['depths in mm', nearest, { stiffness: 500_000 }, 'wrong-units', '1000 times too strong'],
    ['whole sides', nearest, { size: 2 }, 'wrong-size', 'twice as large'],
    ['no centre', nearest, { centre: NONE }, 'wrong-centre', 'at the origin'],
    ['all three axes', allAxes, {}, 'wrong-face', 'all three axes'],
    ['the farthest face', throughFace((d, half) => least(times(depths(d, half), -1))), {}, 'wrong-face', 'another face'],
    ['the largest offset', throughFace((d) => least(d.map((each) => -abs(each)))), {}, 'wrong-face', 'another face'],
    ['no face along z', throughFace((d, half) => least(depths(d, half).slice(0, 2))), {}, 'missing-axis', 'along z'],
    ['only a floor', slabs, {}, 'missing-axis', 'along x or z'],
    ['no end along z', (half) => (d) => (d[2] < half[2] ? nearest(half) : slabs(half))(d), {}, 'force-outside', 'all three axes'],
    ['no bottom', altered(nearest, noBottom), {}, 'wrong-law', ''],
  ],
  proxy: [
    ['handle − proxy', sweeping(), { stiffness: -500 }, 'wrong-sign', 'the force is reversed'],
    ['whole sides', faceProxy, { size: 2 }, 'wrong-size', 'twice as large'],
    ['no centre', sweeping(), { centre: NONE }, 'wrong-centre', 'at the origin'],
    ['a radius of 1 mm', sweeping(), { half: [0.026, 0.003, 0.021] }, 'wrong-size', '1 mm too far out'],
    ['a proxy that is the handle', () => () => NONE, {}, 'no-force', 'give the proxy a copy'],
    ['a penalty', nearest, {}, 'pops-through', 'nearest face'],
    ['a face that is held only inside', entered(({ isInside }) => isInside), {}, 'pops-through', 'far face'],
    ['an axis with no side', entered(onFace, nearerSide), {}, 'pops-through', 'past the middle'],
    ['no sliding', entered(onFace, (d, way, entry, axis) => less(entry, d).with(axis, way[axis])), {}, 'proxy-sticks', 'slide'],
    ['the last free position', lastFree, {}, 'proxy-sticks', 'last was outside'],
    ['friction', entered(onFace, withFriction), {}, 'proxy-sticks', 'slide'],
    ['a face with no edges', entered(({ isBehind }) => isBehind), {}, 'proxy-sticks', 'stays behind'],
    ['a face that never lets go', entered(({ isOver }) => isOver), {}, 'proxy-sticks', 'stays behind'],
    ['the proxy of the last tick', sweeping({ isLate: true }), {}, 'wrong-law', 'Move the proxy before'],
  ],
};

describe.each(Object.entries(MISTAKES))('in %s', (task, rows) => {
  test.each(rows)('%s is named', async (_, method, options, mistakes, words) => {
    const findings = await check(task, method, options);
    expect(findings.map(({ mistake }) => mistake).join(' ')).toBe(mistakes);
    expect(findings[0].message).toContain(words);
  });
});

test('a finding says where it was seen, what was expected, and what to look at', async () => {
  const [{ message }] = await check('proxy', nearest);
  expect(message).toBe(
    'The handle pops through: it pushes the handle out of the nearest face: at (9.25, −7.74, −3.2) mm ' +
      'the force is (0, −0.63, 0) N, and should be (0, 1.37, 0) N. Keep the proxy from one tick to ' +
      'the next, and hold it on its face however deep the handle goes.',
  );
});

test.each([
  ['apply', (proxy, tip) => proxy.apply(tip)],
  ['cast', (proxy, tip) => proxy.cast(tip.position, vector(CENTRE))],
])("an answer that calls the library's %s does not pass", async (name, call) => {
  const method = HapticProxy.prototype[name];
  const plate = box({ ...vector(CENTRE), width: 0.05, height: 0.004, depth: 0.04 });
  const proxy = new HapticProxy({ radius: 0.00001, shapes: [plate] });
  const findings = await check('proxy', () => () => NONE, { send: (tip) => call(proxy, tip) });
  expect(findings).toMatchObject([{ mistake: 'uses-library' }]);
  expect(HapticProxy.prototype[name]).toBe(method);
});

test('an axis is no answer to a task in space', async () => {
  const [{ message }] = await checkAnswer('box', { controls: { x: linearAxis({ travel: 0.1 }) } });
  expect(message).toContain('a control made by point');
});

describe("with a teacher's values", () => {
  test.each([
    [0.002, 0.002, 0.002, 5000, 0],
    [0.06, 0.06, 0.06, 50, 0.01],
    [0.002, 0.06, 0.01, 5000, -0.01],
  ])('a box of %d by %d by %d m tells a proxy from a penalty', async (...values) => {
    const [width, height, depth, stiffness, at] = values;
    const settings = { width, height, depth, stiffness, centreX: at, centreY: at, centreZ: at };
    const options = { half: times([width, height, depth], 0.5), centre: [at, at, at], stiffness };
    expect(await check('proxy', sweeping({ gap: 0.0001 }), options, settings)).toEqual([]);
    expect(await check('box', nearest, options, settings)).toEqual([]);
    expect(await check('proxy', nearest, options, settings)).toMatchObject([
      { mistake: 'pops-through' },
    ]);
  });

  test("an answer's own parameters take them, and its constants do not", async () => {
    const settings = { radius: 0.005, centreX: 0 };
    const length = (usual) => number({ default: usual, min: -1, max: 1, unit: 'm' });
    const withParams = {
      ...answer('sphere', ball),
      params: { radius: length(0.025), centreX: length(0.005) },
      start: ({ params: { radius, centreX } }) =>
        answer('sphere', ball, { half: [radius], centre: CENTRE.with(0, centreX) }).start(),
    };
    expect(await checkAnswer('sphere', withParams, settings)).toEqual([]);
    expect(await check('sphere', ball, {}, settings)).not.toEqual([]);
  });
});
