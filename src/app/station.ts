/** A real-time host with its devices: all that a page talks to, in a worker or in Node. */
import type { Transport } from '../devices/driver.ts';
import { DeviceRequestHandler } from '../devices/manager/request-handler.ts';
import type { DeviceRequest, DevicesView } from '../devices/manager/messages.ts';
import type { DeviceManager } from '../devices/manager/device-manager.ts';
import { openDevice } from '../devices/index.ts';
import type { GuestLine } from '../engine/guest-thread.ts';
import { Host } from '../engine/host/host.ts';
import type { FromHost, OpenRequest, ToHost } from '../engine/host/messages.ts';
import type { SceneThread } from '../engine/scene-thread.ts';
import { loadScene } from '../scenes/index.ts';

export type ToStation = ToHost | DeviceRequest;
export type FromStation = FromHost | DevicesView;

export interface StationOptions {
  readonly dock: DeviceManager;
  /** The device for a scene that nothing in the dock can serve, such as `sim`. */
  readonly standIn: string;
  /** Those through which this thread reaches a device that the page has chosen. */
  readonly transports?: readonly Transport[];
  readonly startSceneThread: (scene: string) => SceneThread;
  readonly reachGuest: (request: OpenRequest) => GuestLine;
  readonly send: (message: FromStation) => void;
}

export class Station {
  private readonly host: Host;
  private readonly desk: DeviceRequestHandler;

  constructor({ dock, standIn, transports, startSceneThread, reachGuest, send }: StationOptions) {
    this.desk = new DeviceRequestHandler(dock, send, transports);
    this.host = new Host({
      loadScene,
      openDevice: async (controls, settings, seed) =>
        dock.plan(controls) ?? openDevice(standIn, controls, settings, seed),
      startSceneThread,
      reachGuest,
      send,
    });
  }

  receive(message: ToStation): void {
    if (message.type === 'disarm') this.desk.stop();
    if (message.type === 'dock') void this.desk.receive(message);
    else this.host.receive(message);
  }

  /** The page has gone: every force ends at once. The devices stay connected for the next page. */
  leave(): Promise<void> {
    this.desk.abandon();
    return this.host.close();
  }
}
