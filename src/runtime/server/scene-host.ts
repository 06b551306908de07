import type { Device } from '../../core/device.ts';
import { messageOf } from '../../core/errors.ts';
import type { RigPlan } from '../../core/rig.ts';
import type { Scene } from '../../core/scene.ts';
import {
  UserSceneThread,
  sceneOf,
  type SandboxChannel,
} from '../../engine/scene/user-scene-thread.ts';
import { idleSettings, travelWarnings } from '../../engine/rig/rig-warnings.ts';
import type { SceneThread } from '../../engine/scene/scene-thread.ts';
import { ProgramScene } from '../program/program-scene.ts';
import { readRig, readSceneParams, readSeed } from '../setup.ts';
import { openSimulation, type OpenDevices } from '../simulation.ts';
import { LiveRun } from './live-run.ts';
import type { FromHost, Opened, OpenRequest, ToHost } from './messages.ts';
import { RunStream } from './run-stream.ts';

/** What a host is handed by the thread that it runs on. */
export interface SceneHostOptions {
  loadScene(name: string): Promise<Scene>;
  readonly openDevice: OpenDevices;
  startSceneThread(scene: string): SceneThread;
  /** The way to the sandbox of a request that has a `guest`. */
  reachSandbox(request: OpenRequest): SandboxChannel;
  send(message: FromHost): void;
  /** What a fault calls the other end. The default is the page. */
  readonly client?: 'page' | 'program';
}

/** Answers a page's messages, in a browser worker or in Node. It runs one scene at a time. */
export class SceneHost {
  private run: LiveRun | undefined;
  /** The run before, while its force fades. A stop still reaches it. */
  private leaving: LiveRun | undefined;
  /** The newest `open`, until a `close`. */
  private wanted: OpenRequest | undefined;
  /** Opening and closing take turns, so that two engines never hold one device. */
  private turn: Promise<void> = Promise.resolve();
  private userScene: UserSceneThread | undefined;
  /** The channels of the newest run, as text. */
  private lineUp = '';
  /** An edit is being opened, the force was on before it, and nobody has stopped it since. */
  private carriesForce = false;

  constructor(private readonly surroundings: SceneHostOptions) {}

  /** It never throws. While a scene is opening, every message but a stop is dropped. */
  receive(message: ToHost): void {
    try {
      if (message.type === 'disarm') {
        this.carriesForce = false;
        this.leaving?.handle(message);
      }
      if (message.type === 'open') this.open(message);
      else if (message.type === 'close') void this.leave();
      else if (message.type !== 'poll') this.run?.handle(message);
      else if (this.run) this.surroundings.send(this.run.poll(message.withoutSnapshot));
    } catch (thrown) {
      (this.run ?? this.leaving)?.handle({ type: 'disarm' });
      this.fail(this.wanted?.id ?? 0, thrown);
    }
  }

  /** Ends the force at once, and then frees the devices. */
  close(): Promise<void> {
    (this.run ?? this.leaving)?.handle({ type: 'disarm' });
    return this.leave();
  }

  /** Fades the force, and then frees the devices. */
  leave(): Promise<void> {
    this.leaving = this.run ?? this.leaving;
    const closing = this.run?.close().then(() => (this.leaving = undefined));
    this.userScene?.end();
    this.run = this.wanted = this.userScene = undefined;
    this.carriesForce = false;
    return (this.turn = Promise.all([this.turn, closing]).then(() => undefined));
  }

  private open(request: OpenRequest): void {
    const wasArmed = this.run?.armed ?? this.carriesForce;
    const closed = this.leave();
    this.wanted = request;
    this.carriesForce = wasArmed && request.keepArmed === true;
    if (request.guest) {
      const scene = sceneOf(request.guest.declarations);
      this.userScene = new UserSceneThread(scene, this.surroundings.reachSandbox(request));
    }
    this.turn = closed
      .then(() => (this.wanted === request ? this.start(request) : undefined))
      .catch((thrown: unknown) => {
        this.fail(request.id, thrown);
      });
  }

  private async start(request: OpenRequest): Promise<void> {
    const { surroundings, userScene } = this;
    const program = request.controls && new ProgramScene(request.controls);
    const scene = (userScene ?? program)?.scene ?? (await surroundings.loadScene(request.scene));
    const simulation = await openSimulation({
      scene,
      overrides: readSceneParams(scene, request.overrides),
      rig: readRig(request.rig),
      seed: readSeed(request.seed),
      device: surroundings.openDevice,
      answerAge: program?.answerAge,
      threadFor: ({ lacksWatchdog }) =>
        userScene ??
        (lacksWatchdog && !program ? surroundings.startSceneThread(request.scene) : undefined),
    });
    if (this.wanted !== request) return simulation.close();
    const { engine, plan } = simulation;
    const stream = new RunStream(request.scene, simulation, (message) =>
      surroundings.send(message),
    );
    this.run = new LiveRun(request.id, simulation, stream, surroundings.client ?? 'page', program);
    const opened: Opened = {
      type: 'opened',
      id: request.id,
      columns: engine.columns,
      devices: plan.devices.filter(hasMotorOrSensor).map(({ name }) => name),
      real: plan.real ?? false,
      servedBy: describeBindings(plan),
      warnings: travelWarnings(scene.controls, plan),
      idleSettings: idleSettings(plan),
    };
    const lineUp = JSON.stringify([opened.real, opened.devices, Object.values(opened.servedBy)]);
    if (this.carriesForce && lineUp === this.lineUp) this.run.handle({ type: 'arm' });
    this.lineUp = lineUp;
    surroundings.send(opened);
    stream.announce();
  }

  private fail(id: number, thrown: unknown): void {
    if (id === this.wanted?.id) this.carriesForce = false;
    this.surroundings.send({ type: 'failed', id, message: messageOf(thrown) });
  }
}

/** A stand-in for the page's keys is not worth naming. */
function hasMotorOrSensor({ channels }: Device): boolean {
  return channels.some(({ spec }) => spec.kind !== 'button');
}

function describeBindings({ bindings }: RigPlan): Opened['servedBy'] {
  return Object.fromEntries(
    Object.entries(bindings).map(([control, channels]) => {
      const spec = channels?.at(0)?.spec;
      const maxForce = spec && spec.maxForce < Infinity ? spec.maxForce : undefined;
      return [control, spec && { channel: spec.name, maxForce }];
    }),
  );
}
