import { describe, expect, it } from 'vitest';
import { peak, simulate } from '../../../test/support/simulate.ts';
import { WallJudge } from '../../analysis/stability/wall-trial.ts';
import { button, defineScene, point } from '../../index.ts';
import { READING } from '../../core/device.ts';
import { FEEL, WALL } from '../../core/feel.ts';
import { HANDS } from '../plant/mechanics.ts';
import { DERATING_FROM, HEATING_TIME_S } from '../../haptics/motor-heat.ts';
import { RAMP_TICKS } from '../../haptics/ramp.ts';
import { PHANTOM } from './phantom-model.ts';
import { SimulatedPhantom } from './simulated-phantom.ts';

const { mass, damping, friction, travel } = PHANTOM.axis;

/** The device alone, with its command at full gain and its servo's ramp at the top. */
function bare(hand = HANDS.none) {
  const phantom = new SimulatedPhantom({ dimensions: 3, hand, linkDelay: 0 });
  const { command, reading, aim } = phantom.channels[0];
  command[FEEL.gain] = 1;
  command[FEEL.maxForce] = PHANTOM.maxForce;
  const run = (ticks, watch = () => 0) =>
    Array.from({ length: ticks }, () => {
      phantom.read();
      phantom.write();
      return watch();
    });
  run(RAMP_TICKS);
  const force = () => Math.hypot(...reading.subarray(READING.force, READING.force + 3));
  return { phantom, command, reading, aim, run, force };
}

/** Hands off, the tip meets a wall at 0.1 m/s and 1 N presses on. Is it at rest after 2 s? */
function restsOnWall(normal, stiffness, wallDamping) {
  const { phantom, command, run, force } = bare();
  command[FEEL.wallCount] = 1;
  command.set(normal, FEEL.walls + WALL.normal);
  command[FEEL.walls + WALL.stiffness] = stiffness;
  command[FEEL.walls + WALL.damping] = wallDamping;
  phantom.push.set(normal.map((part) => -part));
  phantom.axes.forEach((axis, index) => (axis.velocity = -0.1 * normal[index]));
  run(2000);
  const depth = () => -phantom.axes.reduce((sum, { position }, i) => sum + position * normal[i], 0);
  const judge = new WallJudge(stiffness, friction, 1);
  run(1000, () => judge.add(depth(), force()));
  return judge.verdict() === undefined;
}

describe('the simulated Phantom', () => {
  it('speeds up as a damped mass with friction does, one period after its command', () => {
    const { phantom, command, run } = bare();
    command.set([0.2, -0.3, friction], FEEL.bias);
    run(101);
    const moved = (force) => {
      const time = mass / damping;
      return ((force - friction) / damping) * (0.1 + time * Math.expm1(-0.1 / time));
    };
    expect(phantom.axes[0].position).toBeCloseTo(moved(0.2), 9);
    expect(phantom.axes[1].position).toBeCloseTo(-moved(0.3), 9);
    expect(phantom.axes[2].position).toBe(0);
  });

  it('reads in whole steps, and stops at the edge of its workspace', () => {
    const { reading, aim, run } = bare(HANDS.firm);
    aim.set([0.01234, -1, 1]);
    for (const position of run(1000, () => reading[READING.position])) {
      const steps = position / PHANTOM.resolution;
      expect(steps).toBeCloseTo(Math.round(steps), 6);
    }
    expect(Math.abs(reading[0] - 0.01234)).toBeLessThan(friction / 500 + PHANTOM.resolution);
    expect(reading[1]).toBeCloseTo(-travel / 2, 4);
    expect(reading[2]).toBeCloseTo(travel / 2, 4);
  });

  it('gives its peak force until the motors warm, and its continuous force for ever', () => {
    const { command, reading, run, force } = bare(HANDS.firm);
    const { maxForce, continuousForce } = PHANTOM;
    command.set([10, 20, 20], FEEL.bias);
    const forces = run(40_000, force).slice(1);
    const warmAt =
      -HEATING_TIME_S * Math.log(1 - DERATING_FROM * (continuousForce / maxForce) ** 2);
    expect(peak(forces)).toBeCloseTo(maxForce, 9);
    expect(forces.findIndex((size) => size < maxForce - 1e-9) / 1000).toBeCloseTo(warmAt, 2);
    expect(forces.at(-1)).toBeCloseTo(continuousForce, 3);
    expect(reading[READING.hot]).toBe(1);
  });

  it.each([[[0, 1, 0]], [[2 / 3, 1 / 3, -2 / 3]]])(
    'holds a wall with normal %j at its declared limits, and not at four times the stiffness',
    (normal) => {
      for (const wallDamping of [0, PHANTOM.maxDamping / 2, PHANTOM.maxDamping]) {
        expect(restsOnWall(normal, PHANTOM.maxStiffness, wallDamping)).toBe(true);
      }
      expect(restsOnWall(normal, 4 * PHANTOM.maxStiffness, 0)).toBe(false);
    },
  );
});

describe('--device sim', () => {
  const floor = (dimensions) =>
    defineScene({
      controls: { tip: point({ dimensions, travel: 0.1 }), a: button(), b: button(), c: button() },
      start: () => ({
        step({ tip }) {
          tip.wall({ at: { x: 0, y: 0 }, normal: { x: 0, y: 1 }, stiffness: 1e6, damping: 1e6 });
        },
      }),
    });

  it.each([2, 3])('shares a push between hand and wall in %i dimensions', async (dimensions) => {
    const hand = (time) => [[0.02, Math.max(0.002 - 0.02 * time, -0.006), 0], 0, 0, 0];
    // In a plane, `sim` is a Haply.
    const flat = new SimulatedPhantom({ dimensions: 2, hand: HANDS.firm, linkDelay: 0.002 });
    const plan =
      dimensions === 2 ? { devices: [flat], bindings: { tip: [flat.channels[0]] } } : undefined;
    const { signals, fault } = await simulate(floor(dimensions), 1.5, { hand, plan });
    const inSeries = 1 / (1 / PHANTOM.maxStiffness + 1 / HANDS.firm.stiffness);
    expect(fault).toBeUndefined();
    expect(signals.tip_x_m.at(-1)).toBeCloseTo(0.02, 4);
    expect(
      Math.abs(-signals.tip_y_m.at(-1) * PHANTOM.maxStiffness - inSeries * 0.006),
    ).toBeLessThan(friction);
  });

  it('presses the two stylus buttons across the link, and serves any more at once', async () => {
    const hand = (time) => [[0, 0, 0], +(time >= 0.01), +(time >= 0.02), +(time >= 0.03)];
    const { signals } = await simulate(floor(3), 0.05, { hand, rig: { linkDelay: 0.004 } });
    expect([signals.a, signals.b, signals.c].map((row) => row.indexOf(1))).toEqual([12, 22, 30]);
  });
});
