/** A real-time host with its devices: all that a page talks to, in a worker or in Node. */
import type { Transport } from '../../devices/driver.ts';
import { DeviceRequestHandler } from '../../devices/manager/request-handler.ts';
import type { DeviceRequest, DevicesView } from '../../devices/manager/messages.ts';
import type { DeviceManager } from '../../devices/manager/device-manager.ts';
import { openDevice } from '../../devices/index.ts';
import { FIVE_BAR } from '../../devices/linkage/settings.ts';
import type { SandboxChannel } from '../../engine/scene/user-scene-thread.ts';
import { SceneHost, type SceneHostOptions } from './scene-host.ts';
import type { FromHost, OpenRequest, ToHost } from './messages.ts';
import type { SceneThread } from '../../engine/scene/scene-thread.ts';
import { loadScene } from '../../scenes/index.ts';

export type ToEngine = ToHost | DeviceRequest;
export type FromEngine = FromHost | DevicesView;

export interface EngineServerOptions {
  readonly manager: DeviceManager;
  /** The device for a scene that nothing in the device manager can serve, such as `sim`. */
  readonly standIn: string | undefined;
  /** Those through which this thread reaches a device that the page has chosen. */
  readonly transports?: readonly Transport[];
  readonly startSceneThread: (scene: string) => SceneThread;
  readonly reachSandbox: (request: OpenRequest) => SandboxChannel;
  readonly send: (message: FromEngine) => void;
  readonly client?: SceneHostOptions['client'];
}

export class EngineServer {
  private readonly host: SceneHost;
  private readonly deviceRequests: DeviceRequestHandler;

  constructor({ manager, standIn, transports, ...rest }: EngineServerOptions) {
    this.deviceRequests = new DeviceRequestHandler(manager, rest.send, transports);
    this.host = new SceneHost({
      ...rest,
      loadScene,
      openDevice(controls, settings, seed) {
        const plan = manager.plan(controls);
        if (plan) return plan;
        if (standIn === undefined) throw new Error('No device is ready.');
        const linkage = standIn === 'sim' ? manager.linkage : undefined;
        return openDevice(
          linkage ? `${FIVE_BAR}=${linkage.text}` : standIn,
          controls,
          settings,
          seed,
        );
      },
    });
  }

  receive(message: ToEngine): void {
    if (message.type === 'disarm') this.deviceRequests.stop();
    if (message.type === 'dock') void this.deviceRequests.receive(message);
    else this.host.receive(message);
  }

  /** The client is done: the force fades. */
  finish(): Promise<void> {
    this.deviceRequests.abandon();
    return this.host.leave();
  }

  /** The page has gone: every force ends at once. The devices stay connected for the next page. */
  leave(): Promise<void> {
    this.deviceRequests.abandon();
    return this.host.close();
  }
}
