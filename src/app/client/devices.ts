import type { ConnectionView, DeviceRequest, DevicesView } from '../../devices/manager/messages.ts';
import type { ClientContext } from './client-context.ts';

type WithoutType<Request> = Request extends unknown ? Omit<Request, 'type'> : never;

/** The real devices that the host has found, and what the page can ask of them. */
export class Devices {
  connections: readonly ConnectionView[] = [];
  task: DevicesView['task'];
  transports: DevicesView['transports'];
  resting: DevicesView['resting'];
  touches: DevicesView['touches'];

  private lineUp = '';

  /** `onOtherDevices` hears when a scene would now be played with other devices. */
  constructor(
    private readonly context: Pick<ClientContext, 'send' | 'changed'>,
    private readonly onOtherDevices: () => void,
  ) {}

  request(request: WithoutType<DeviceRequest>): void {
    this.context.send({ type: 'dock', ...request });
  }

  receive(view: DevicesView): void {
    const areOthers = view.lineUp !== this.lineUp;
    this.connections = view.slots;
    this.task = view.task;
    this.transports = view.transports;
    this.resting = view.resting;
    this.touches = view.touches;
    this.lineUp = view.lineUp;
    if (areOthers) this.onOtherDevices();
    this.context.changed();
  }

  /** The host is gone, and its devices with it. */
  lose(): void {
    this.connections = [];
    this.task = undefined;
  }
}
