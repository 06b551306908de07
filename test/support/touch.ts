import { defineScene, point } from '../../src/index.ts';
import { HapticProxy } from '../../src/touch/index.ts';
import { simulate } from './simulate.ts';

export const vector = ([x, y, z = 0]) => ({ x, y, z });
export const triple = ({ x, y, z }) => [x, y, z];
export const minus = (a, b) => a.map((value, axis) => value - b[axis]);
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
export const norm = (a) => Math.hypot(...a);
export const times = (a, factor) => a.map((value) => value * factor);
export const between = (a, b, share) => a.map((value, axis) => value + share * (b[axis] - value));

/** A path through `[time, x, y, z]` rows, straight between them. */
export const through =
  (...rows) =>
  (time) => {
    const next = rows.findIndex(([at]) => at > time);
    if (next < 0) return rows.at(-1).slice(1);
    const [from, to] = [rows[next - 1], rows[next]];
    return between(from, to, (time - from[0]) / (to[0] - from[0])).slice(1);
  };

/** A scene that only touches `shapes`. `each` runs before the proxy in every tick, and `after` after it.
 * `lean` is a steady force on the handle. */
export function touching(
  shapes,
  { radius = 0.001, dimensions = 3, start, lean, each, after } = {},
) {
  return defineScene({
    controls: { tip: point({ dimensions, travel: 0.1, start, terms: { force: {} } }) },
    signals: { px: {}, py: {}, pz: {} },
    start({ signals }) {
      const proxy = new HapticProxy({ radius, shapes, term: 'force' });
      let ticks = 0;
      return {
        step({ tip }) {
          each?.(ticks / 1000, proxy);
          proxy.apply(tip);
          if (lean) tip.push({ force: lean });
          after?.(ticks / 1000, proxy);
          ticks++;
          [signals.px, signals.py, signals.pz] = triple(proxy.position);
        },
      };
    },
  });
}

/** Runs `touching` through the engine. Each list has a triple for every tick. */
export async function feel(shapes, path, seconds, { device = 'ideal', rig, ...options } = {}) {
  const run = await simulate(touching(shapes, options), seconds, {
    device,
    rig: { guard: false, ...rig },
    hand: (time) => [path(time)],
  });
  if (run.fault) throw new Error(run.fault);
  const rows = (name) =>
    run.signals.px.map((_, tick) =>
      ['x', 'y', 'z'].map((axis) => run.signals[name(axis)]?.[tick] ?? 0),
    );
  return {
    ...run,
    scene: rows((axis) => `force_${axis}_N`),
    servo: rows((axis) => `tip_device_${axis}_N`),
    handle: rows((axis) => `tip_${axis}_m`),
    proxy: rows((axis) => `p${axis}`),
  };
}

const NO_LIMITS = { maxForce: Infinity, maxStiffness: Infinity, maxDamping: Infinity, delay: 0 };

/** A proxy with no engine, for many quick trials. The function that it returns is one tick. */
export function bareProxy(shapes, radius = 0.001, inPlane = false) {
  const proxy = new HapticProxy({ radius, shapes, inPlane });
  const ignore = () => {};
  const control = {
    limits: NO_LIMITS,
    velocity: vector([0, 0]),
    wall: ignore,
    push: ignore,
    kick: ignore,
  };
  const tick = (place) => {
    control.position = vector(place);
    proxy.apply(control);
    return triple(proxy.position);
  };
  return Object.assign(tick, { proxy });
}

/** A square in the plane y = 0, cut into `cells` × `cells` pairs of uneven triangles. */
export function sheet(side, cells, jitter = () => 0) {
  const points = [];
  const triangles = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const moved = (at) => side * ((at + (at % cells ? jitter() : 0)) / cells - 0.5);
      const at = points.push([moved(column), 0, moved(row)]) - 1;
      const behind = at - cells - 1;
      if (row > 0 && column > 0) triangles.push([behind - 1, at - 1, behind], [behind, at - 1, at]);
    }
  }
  return { points, triangles };
}

/** An outline in x and y, drawn out along z. */
export function extrusion(outline, depth = 0.2) {
  const points = outline.flatMap(([x, y]) => [-depth / 2, depth / 2].map((z) => [x, y, z]));
  const triangles = outline.slice(1).flatMap((_, at) => [
    [2 * at, 2 * at + 1, 2 * at + 2],
    [2 * at + 1, 2 * at + 3, 2 * at + 2],
  ]);
  return { points, triangles };
}

/** As `mesh` takes them. */
export const flat = ({ points, triangles }) => ({
  points: points.flat(),
  triangles: triangles.flat(),
});

export function joined(...parts) {
  const [points, triangles] = [[], []];
  for (const part of parts) {
    triangles.push(...part.triangles.map((corners) => corners.map((at) => at + points.length)));
    points.push(...part.points);
  }
  return { points, triangles };
}

export const groove = (degrees, height = 0.05) => {
  const half = height * Math.tan((degrees * Math.PI) / 360);
  return [
    [-half, height],
    [0, 0],
    [half, height],
  ];
};

export const crack = (width) =>
  joined(
    extrusion([
      [-0.1, 0],
      [-width / 2, 0],
    ]),
    extrusion([
      [width / 2, 0],
      [0.1, 0],
    ]),
  );
