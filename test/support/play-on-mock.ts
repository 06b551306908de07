/** Plays a scene on a mock device, through its real driver and the real-time loop, in virtual time. */
import { afterEach, expect } from 'vitest';
import { defineScene, linearAxis, point } from '../../src/index.ts';
import { DeviceManager } from '../../src/devices/manager/device-manager.ts';
import type { Source } from '../../src/devices/manager/source.ts';
import type { HandModel, Mechanics } from '../../src/devices/plant/mechanics.ts';
import { openArmed } from './simulate.ts';
import { VirtualLoop } from './virtual-loop.ts';

/** A mock of one device, with its handle at rest in the middle. */
export interface Mock {
  readonly source: Source;
  /** Does what a person would do to make the connected device ready. */
  setUp?(connection): Promise<unknown>;
  /** The true motion along the first axis. */
  readonly axis: Mechanics;
  /** What the motor truly gives along that axis, N. */
  force(): number;
  /** Moves the hand's aim along that axis during the next millisecond, m/s. */
  moveHand(speed: number): void;
  /** A millisecond passes. While the host is `blocked`, no event reaches it. */
  advance(blocked: boolean): unknown;
  unplug(): void;
  /** Whether the host has let go of it. */
  isFree(): boolean;
}

export type MakeMock = (build: { hand: HandModel; reversed: boolean }) => Mock;

/** Strong enough to hold any of the motors. */
export const ARM = { mass: 0.5, damping: 30, stiffness: 1000 };

/** What `play` opens is closed after each test, or sooner by `close`. */
export function useMock(makeMock: MakeMock) {
  let closers = [];
  const close = async () => {
    for (const each of closers.splice(0)) await each();
  };
  afterEach(close);

  /** Connects the mock and makes it ready. Its time passes with `loop`. */
  async function connect({ hand = ARM, reversed = false, timers = undefined } = {}) {
    const mock = makeMock({ hand, reversed });
    const manager = new DeviceManager(async () => [mock.source]);
    await manager.scan();
    const [connection] = manager.connections;
    await mock.setUp?.(connection);
    expect([connection.state, connection.problem]).toEqual(['ready', undefined]);
    const [channel] = connection.device.channels;
    const { spec } = channel;
    const { travel, dimensions } = spec;
    const along = (x) => (dimensions === 1 ? x : { x, y: 0, z: 0 });
    const controls = {
      handle: dimensions === 1 ? linearAxis({ travel }) : point({ dimensions, travel }),
    };

    const loop = new VirtualLoop(timers);
    const [forces, positions] = [[], []];
    const hooks = { speed: 0, afterTick() {} };
    loop.onMillisecond = async (blocked) => {
      mock.moveHand(hooks.speed);
      await mock.advance(blocked);
      forces.push(mock.force());
      positions.push(mock.axis.position);
    };
    /** Closing may wait for the device, so time goes on meanwhile. */
    const finish = async (closing) => {
      let done = false;
      void closing.then(() => (done = true));
      for (let ms = 0; ms < 5000 && !done; ms++) await loop.onMillisecond(false);
      await closing;
    };
    closers = [() => finish(manager.close())];
    /** Returns the true force in each millisecond. */
    const run = async (ms) => {
      const from = forces.length;
      await loop.run(ms);
      return forces.slice(from);
    };
    const parts = { mock, manager, connection, channel, spec, controls, along, loop, hooks };
    return { ...parts, forces, positions, run, finish };
  }

  /** Arms a scene that calls `answer` with its control, and a way to write a value along x. */
  async function play(answer, { rig = {}, ...build } = {}) {
    const connected = await connect(build);
    const { manager, spec, controls, along, loop, hooks } = connected;
    const step = ({ handle }) => answer(handle, spec, along);
    const scene = defineScene({ controls, start: () => ({ step }) });
    const simulation = await openArmed(scene, { plan: manager.plan(controls), rig });
    const { engine } = simulation;
    simulation.listen(() => hooks.afterTick());
    const pacer = simulation.start({ clock: loop });
    closers.unshift(() => pacer.stop());
    return { ...connected, engine, pacer, safety: engine.rig.safety };
  }

  return { connect, play, close };
}
