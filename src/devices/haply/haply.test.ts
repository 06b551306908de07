import { afterEach, describe, expect, it } from 'vitest';
import { HaplyPort } from '../../../test/support/haply.ts';
import { SimulatedPort } from '../../../test/support/links.ts';
import { openEngine, peak, record } from '../../../test/support/simulate.ts';
import { defineScene, point } from '../../index.ts';
import { DeviceManager } from '../manager/device-manager.ts';
import { serialOpener } from '../manager/source.ts';
import { runTask, tasksFor } from '../manager/tasks.ts';
import { HANDS } from '../plant/mechanics.ts';
import { openHaply } from './haply.ts';
import { haply as driver } from './index.ts';
import { SimulatedHaply } from './simulated-haply.ts';
import { createHandleChannel } from './ratings.ts';
import { HAPLY_VERSIONS, readHaplyModel } from './versions.ts';

const controls = { tip: point({ dimensions: 2, travel: 0.08 }) };
const sceneOf = (step) => defineScene({ controls, start: () => ({ step }) });
const pushing = (x, y) => sceneOf(({ tip }) => tip.push({ force: { x, y } }));

let manager;
afterEach(() => manager?.close());

async function connect(port, haply = 'haply-v3') {
  const opener = await serialOpener(driver, { text: haply });
  manager = new DeviceManager(async () => [{ id: 1, name: 'port', port, opener }]);
  await manager.scan();
  return manager.connections[0];
}

/** A zeroed Haply in the device manager, half a second into a scene. */
async function play(scene, version = 'haply-v3') {
  const port = new HaplyPort(version);
  const slot = await connect(port, version);
  await runTask('zero', slot, port.guide);
  port.board.place(0, 0);
  await port.clock.sleep(500);
  const engine = await openEngine(scene, { plan: manager.plan(controls) });
  const run = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      engine.tick();
      port.clock.advance(1);
    }
  };
  run(500);
  return { port, slot, engine, run, force: () => port.board.axes.map((axis) => axis.force) };
}

describe('a Haply in the device manager', () => {
  const units = [
    ...Object.keys(HAPLY_VERSIONS),
    'haply-v3,swap-ports,reverse-motors,counts=5300',
    'haply-v3,lengths=100/130/38,start=150/30',
  ];

  it.each(units)('%s gives the force that a scene asks for, and its position', async (version) => {
    const { port, engine, force } = await play(pushing(0.6, -0.8), version);
    expect(engine.fault).toBeUndefined();
    expect(force()).toEqual([expect.closeTo(0.6, 1.5), expect.closeTo(-0.8, 1.5)]);
    const { reading, spec } = manager.connections[0].device.channels[0];
    port.board.axes.forEach(({ position }, axis) => {
      expect(Math.abs(reading[axis] - position)).toBeLessThan(2 * spec.resolution);
    });
    expect(manager.plan(controls).lacksWatchdog).toBe(true);
  });

  it('with arms twice as long, has twice the square, half the force and a quarter of the stiffness', () => {
    const [short, long] = ['80/100/40', '160/200/80'].map((lengths) => {
      return createHandleChannel(readHaplyModel(`haply-v3,lengths=${lengths}`), 0.002).spec;
    });
    const ratios = ['travel', 'maxForce', 'maxStiffness'].map((key) => long[key] / short[key]);
    expect(ratios).toEqual([2, 1 / 2, 1 / 4].map((ratio) => expect.closeTo(ratio, 1)));
  });

  it.each([
    ['lengths=70/90', 'three lengths in mm'],
    ['lengths=20/20/300', 'no room to work in'],
    ['lengths=90/90/38', 'cannot take the start angles 168/12'],
    ['start=90', 'two angles'],
  ])('refuses %s', (option, cause) => {
    expect(() => readHaplyModel(`haply-v3,${option}`)).toThrow(cause);
  });

  it('keeps the direction of a force that is too large, also outside its square', async () => {
    const { port, engine, run, force } = await play(pushing(30, 40));
    // Full force on a still handle first has its polarity checked.
    run(1500);
    expect(Math.hypot(...force())).toBeCloseTo(
      manager.connections[0].device.channels[0].spec.maxForce,
      1,
    );
    engine.rig.stop();
    port.board.place(0.078, -0.028);
    run(100);
    engine.rig.safety.arm();
    run(500);
    expect(port.torque).toBeCloseTo(0.123, 3);
    expect(force()[0] / force()[1]).toBeCloseTo(0.75, 1);
  });

  it('serves no scene until its zero is set', async () => {
    const slot = await connect(new HaplyPort());
    expect([slot.state, tasksFor(slot)]).toEqual(['unzeroed', ['zero']]);
    expect(manager.plan(controls)).toBeUndefined();
  });

  it.each(['haply-v3,swap-ports', 'haply-v3,reverse-encoders', 'haply-v2'])(
    'refuses the zero of a %s that is taken for a plain version 3',
    async (built) => {
      const port = new HaplyPort(built);
      const slot = await connect(port);
      await expect(runTask('zero', slot, port.guide)).rejects.toThrow(/Set the zero again/);
      expect(slot.state).toBe('unzeroed');
    },
  );

  it('says when nothing answers, and frees the port', async () => {
    const port = new SimulatedPort();
    expect((await connect(port)).problem.text).toMatch(/No Haply answers on simulated port/);
    expect(port.hostBaud).toBeUndefined();
  });

  it('plays on while replies come in pieces, and some lose a byte', async () => {
    const { port, engine, run, force } = await play(pushing(1, 0));
    const held = [];
    let ms = 0;
    port.cable = (bytes) => {
      held.push(...(++ms % 11 === 0 ? bytes.toSpliced(ms % 9, 1) : bytes));
      return held.splice(0, 1 + ((7 * ms) % 19));
    };
    for (let check = 0; check < 100; check++) {
      run(5);
      expect(force()).toEqual([expect.closeTo(1, 1), expect.closeTo(0, 1)]);
    }
    expect(engine.fault).toBeUndefined();
  });
});

describe('the torque ends', () => {
  const WAYS_OUT = {
    'on a stop': ({ engine }) => engine.rig.stop(),
    'with the scene': ({ engine }) => engine.close(),
    'with the device manager': () => manager.close(),
    'on Disconnect': ({ slot }) => manager.remove(slot),
    'before a new zero is asked for': ({ slot, port }) => void runTask('zero', slot, port.guide),
    'when the device alone is closed': ({ slot }) => void slot.device.close(),
    'when replies stop': ({ port, run, engine }) => {
      port.cable = () => [];
      run(25);
      expect(port.torque).toBe(0);
      run(100);
      expect(engine.fault).toMatch(/stopped sending its position/);
    },
    'when the angles fit no pose': ({ port, run, engine }) => {
      port.cable = () => [5, ...new Uint8Array(Float32Array.of(120, 60).buffer)];
      run(150);
      expect(engine.fault).toMatch(/stopped sending its position/);
    },
    'after a last zero that a full port refused': async ({ port, engine, slot }) => {
      port.backedUp = true;
      await engine.close();
      port.backedUp = false;
      slot.poll();
    },
    'on closing a port that is full for a while': ({ port }) => {
      const freeAtMs = port.clock.nowMs() + 100;
      port.backedUp = true;
      port.clock.listeners.push((nowMs) => (port.backedUp = nowMs < freeAtMs));
      return manager.close();
    },
    'on connecting again after a crash, which leaves it on': async ({ port }) => {
      port.hostBaud = undefined;
      await port.clock.sleep(2000);
      expect(port.torque).toBeGreaterThan(0.03);
      await openHaply(port, HAPLY_VERSIONS['haply-v3']);
    },
  };

  it.each(Object.keys(WAYS_OUT))('%s', async (way) => {
    const playing = await play(pushing(1, 0));
    expect(playing.port.torque).toBeGreaterThan(0.03);
    await WAYS_OUT[way](playing);
    expect(playing.port.torque).toBe(0);
  });
});

describe('the simulated Haply', () => {
  it.each([0, 0.002, 0.02])('holds its stiffest wall, hands off, %s s away', async (linkDelay) => {
    const haply = new SimulatedHaply({ hand: HANDS.none, linkDelay });
    const floor = sceneOf(({ tip }) => {
      tip.push({ force: { x: 0, y: -0.4 } });
      tip.wall({ at: { x: 0, y: -0.005 }, normal: { x: 0, y: 1 }, stiffness: 1e5 });
    });
    const plan = { devices: [haply], bindings: { tip: haply.channels } };
    const engine = await openEngine(floor, { plan });
    const { tip_y_m } = record(engine, 2);
    const { maxStiffness } = haply.channels[0].spec;
    expect(engine.fault).toBeUndefined();
    expect(peak(tip_y_m.slice(-300).map((y) => y - tip_y_m.at(-1)))).toBeLessThan(3e-4);
    // Friction leaves the balance open by 0.05 N.
    expect(Math.abs(maxStiffness * (-0.005 - tip_y_m.at(-1)) - 0.4)).toBeLessThan(0.08);
  });
});
