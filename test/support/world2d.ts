import { SimulatedPhantom } from '../../src/devices/phantom/simulated-phantom.ts';
import { HANDS } from '../../src/devices/plant/mechanics.ts';
import { point } from '../../src/index.ts';
import { loadPhysics, World } from '../../src/world2d/index.ts';
import { simulate } from './simulate.ts';

/** The force is fully ramped in by then, s. */
const RAMP_S = 0.3;

/** A floor whose top is at `top`. */
export const addFloor = (world, top = 0, more = {}) =>
  world.box({ y: top - 0.01, width: 2, height: 0.02, fixed: true, ...more });

/** From 0 to 1 between two times, with no jump in speed. */
export function ease(time, from, to) {
  const share = Math.min(Math.max((time - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
}

function optionsFor({ device = 'ideal', linkDelay = 0.002, hand = 'firm' }) {
  const rig = { grip: hand, linkDelay, guard: false };
  if (device !== 'Phantom') return { rig, device: device === 'Haply' ? 'sim' : device };
  const phantom = new SimulatedPhantom({ dimensions: 2, hand: HANDS[hand], linkDelay });
  return { rig, plan: { devices: [phantom], bindings: { tip: [phantom.channels[0]] } } };
}

/**
 * Runs a handle in a world, which stands still until the force has ramped in. `build` fills the
 * world, and returns a function that is called after each step, and whose results are kept.
 */
export async function feelWorld({ build, path, seconds, grips, ...options }) {
  const seen = [];
  const scene = {
    controls: { tip: point({ dimensions: 2, travel: 0.08, terms: { felt: {} } }) },
    load: loadPhysics,
    start() {
      const world = new World(options.world);
      const handle = world.handle({ friction: 0, term: 'felt', ...options.handle });
      const watch = build(world, handle);
      let ticks = -1000 * RAMP_S;
      return {
        step({ tip }) {
          if (ticks++ < 0) return;
          const time = (ticks - 1) / 1000;
          handle.apply(tip, { pressed: grips?.(time) === true });
          if (options.lean) tip.push({ force: { x: options.lean, y: 0 } });
          world.step();
          seen.push(watch?.(time));
        },
        dispose: () => world.dispose(),
      };
    },
  };
  const hand = (time) => [path(Math.max(0, time - RAMP_S))];
  const run = await simulate(scene, seconds + RAMP_S, { ...optionsFor(options), hand });
  if (run.fault) throw new Error(run.fault);
  const [place, scenes, servos] = ['tip_#_m', 'felt_#_N', 'tip_device_#_N'].map((name) => {
    const [x, y] = [...'xy'].map((axis) =>
      run.signals[name.replace('#', axis)].slice(1000 * RAMP_S),
    );
    return { x, y };
  });
  return { ...run, seen, place, forces: [scenes, servos] };
}
