import type { ConnectionView, DeviceRequest, DevicesView } from '../../devices/manager/messages.ts';
import { readFiveBar, type FiveBarSettings } from '../../devices/linkage/settings.ts';
import { FIVE_BAR_CHOICE } from '../storage/stored-formats.ts';
import { Stored } from '../storage/stored.ts';
import type { ClientContext } from './client-context.ts';

type WithoutType<Request> = Request extends unknown ? Omit<Request, 'type'> : never;

/** The real devices that the host has found, and what the page can ask of them. */
export class Devices {
  connections: readonly ConnectionView[] = [];
  task: DevicesView['task'];
  transports: DevicesView['transports'];
  resting: DevicesView['resting'];
  touches: DevicesView['touches'];
  linkage: DevicesView['linkage'];
  /** The last five-bar that was chosen here, whether or not it is joined. */
  storedFiveBar: FiveBarSettings | undefined;

  private lineUp = '';
  private readonly fiveBarChoice = new Stored(FIVE_BAR_CHOICE);

  /** `onOtherDevices` hears when a scene would now be played with other devices. */
  constructor(
    private readonly context: Pick<ClientContext, 'send' | 'changed'>,
    private readonly onOtherDevices: () => void,
  ) {}

  request(request: WithoutType<DeviceRequest>): void {
    this.context.send({ type: 'dock', ...request });
  }

  /** Tells the host of the five-bar from the last visit, and then has it look for devices. */
  start(): void {
    const { isJoined, text } = this.fiveBarChoice.value;
    try {
      this.storedFiveBar = readFiveBar(text);
      if (isJoined) this.request({ action: 'join', linkage: text });
    } catch {
      // None is stored, or none that this version can use. The kits then stay apart.
    }
    this.request({ action: 'scan' });
  }

  /** Without a text, it separates the kits. It throws at a wrong one, and returns why it is not stored. */
  chooseFiveBar(text: string | undefined): string | undefined {
    if (text !== undefined) this.storedFiveBar = readFiveBar(text);
    this.fiveBarChoice.update((last) => ({
      isJoined: text !== undefined,
      text: text ?? last.text,
    }));
    this.request({ action: 'join', linkage: text });
    const { problem } = this.fiveBarChoice;
    return problem && `It holds only for this visit, because ${problem}.`;
  }

  receive(view: DevicesView): void {
    const areOthers = view.lineUp !== this.lineUp;
    this.connections = view.slots;
    this.task = view.task;
    this.transports = view.transports;
    this.resting = view.resting;
    this.touches = view.touches;
    this.linkage = view.linkage;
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
