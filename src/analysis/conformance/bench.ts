/** Plays a scene on a mock device, through its real driver and the real-time loop, in virtual time. */
import { linearAxis, point, type ControlSpecs } from '../../core/controls.ts';
import type { Channel, ChannelSpec } from '../../core/device.ts';
import type { AxisControl } from '../../core/live-controls.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { Scene } from '../../core/scene.ts';
import type { DeviceConnection } from '../../devices/manager/device-connection.ts';
import { DeviceManager } from '../../devices/manager/device-manager.ts';
import type { Source } from '../../devices/manager/source.ts';
import type { HandModel, Mechanics } from '../../devices/plant/mechanics.ts';
import type { Engine } from '../../engine/engine.ts';
import type { SafetyStage } from '../../haptics/safety.ts';
import type { Pacer } from '../../runtime/loop/pacer.ts';
import { openSimulation } from '../../runtime/simulation.ts';
import { VirtualLoop, type Timer } from './virtual-loop.ts';

/** A mock of one device, with its handle at rest in the middle. */
export interface Mock {
  readonly source: Source;
  /** Does what a person would do to make the connected device ready. */
  setUp?(connection: DeviceConnection): Promise<unknown>;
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
export const ARM: HandModel = { mass: 0.5, damping: 30, stiffness: 1000 };

/** An endless knob is tested over this much of its rim, m. */
const KNOB_TRAVEL = 0.1;

/** Writes a value along x. For a point that is a vector, which the checks handle as they do a number. */
type Along = (x: number) => number;

/** A scene's step, with its one control. */
export type Answer = (handle: AxisControl, spec: ChannelSpec, along: Along) => void;

export interface Build {
  readonly hand?: HandModel;
  readonly reversed?: boolean;
  readonly timers?: Timer[];
  readonly rig?: ParamOverrides;
}

export interface Connected {
  readonly mock: Mock;
  readonly manager: DeviceManager;
  readonly connection: DeviceConnection;
  /** The motor that is called `handle`, or else the first. */
  readonly channel: Channel;
  readonly spec: ChannelSpec;
  readonly controls: ControlSpecs;
  readonly along: Along;
  readonly loop: VirtualLoop;
  /** The hand's speed, m/s, and what else happens after each tick. */
  readonly hooks: { speed: number; afterTick: () => void };
  /** The true ones, for each millisecond so far. */
  readonly forces: readonly number[];
  readonly positions: readonly number[];
  /** Returns the true force in each millisecond. */
  readonly run: (ms: number) => Promise<number[]>;
  /** Closing may wait for the device, so time goes on meanwhile. */
  readonly finish: (closing: Promise<unknown> | undefined) => Promise<void>;
}

export interface Played extends Connected {
  readonly engine: Engine;
  readonly pacer: Pacer;
  readonly safety: SafetyStage;
}

export class Bench {
  private closers: (() => unknown)[] = [];

  constructor(private readonly makeMock: MakeMock) {}

  /** Connects a new mock, and makes it ready. */
  async connect({ hand = ARM, reversed = false, timers }: Build = {}): Promise<Connected> {
    const mock = this.makeMock({ hand, reversed });
    const loop = new VirtualLoop(timers);
    const manager = new DeviceManager(() => Promise.resolve([mock.source]));
    const finish: Connected['finish'] = async (closing) => {
      let isDone = false;
      void Promise.allSettled([closing]).then(() => (isDone = true));
      for (let ms = 0; ms < 5000 && !isDone; ms++) await loop.onMillisecond(false);
      await closing;
    };
    this.closers.push(() => finish(manager.close()));
    await manager.scan();
    const [connection] = manager.connections;
    await mock.setUp?.(connection);
    const { state, problem, device } = connection;
    if (state !== 'ready' || problem) throw new Error(problem?.text ?? `The device is ${state}.`);
    const motors = device?.channels.filter(({ spec }) => spec.maxForce > 0) ?? [];
    const channel = motors.find(({ spec }) => spec.name === 'handle') ?? motors.at(0);
    if (!channel) throw new Error('The device has no motor, so there is no force to check.');
    const { dimensions } = channel.spec;
    const travel = channel.spec.travel < Infinity ? channel.spec.travel : KNOB_TRAVEL;
    const along = (x: number): unknown => (dimensions === 1 ? x : { x, y: 0, z: 0 });
    const control =
      dimensions === 1
        ? linearAxis({ travel })
        : point({ dimensions: dimensions as 2 | 3, travel });

    const [forces, positions]: number[][] = [[], []];
    const hooks = { speed: 0, afterTick: (): void => undefined };
    loop.onMillisecond = async (blocked) => {
      mock.moveHand(hooks.speed);
      await mock.advance(blocked);
      forces.push(mock.force());
      positions.push(mock.axis.position);
    };
    const run = async (ms: number): Promise<number[]> => {
      const from = forces.length;
      await loop.run(ms);
      return forces.slice(from);
    };
    const controls = { handle: control };
    const parts = { mock, manager, connection, channel, controls, loop, hooks, forces, positions };
    return { ...parts, spec: { ...channel.spec, travel }, along: along as Along, run, finish };
  }

  /** Arms a scene that calls `answer` in each tick. */
  async play(answer: Answer, build: Build = {}): Promise<Played> {
    const connected = await this.connect(build);
    const { manager, spec, controls, along, loop, hooks } = connected;
    const scene: Scene = {
      controls,
      start: () => ({ step: ({ handle }) => answer(handle as AxisControl, spec, along) }),
    };
    const plan = manager.plan(controls);
    if (!plan) throw new Error('The device serves no control.');
    const simulation = await openSimulation({ scene, rig: build.rig, device: () => plan });
    const { engine } = simulation;
    simulation.arm();
    simulation.listen(() => hooks.afterTick());
    const pacer = simulation.start({ clock: loop });
    this.closers.unshift(() => pacer.stop());
    return { ...connected, engine, pacer, safety: engine.rig.safety };
  }

  /** Closes whatever was opened. The bench can then be used again. */
  async close(): Promise<void> {
    for (const closer of this.closers.splice(0)) await closer();
  }
}
