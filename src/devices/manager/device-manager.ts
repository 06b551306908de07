import { isMotion, type ControlSpecs } from '../../core/controls.ts';
import type { RigPlan } from '../../core/rig.ts';
import { openIdeal } from '../ideal/index.ts';
import type { RealDevice } from '../real-device.ts';
import { DeviceConnection } from './device-connection.ts';
import { matchControls } from './match.ts';
import type { Source } from './source.ts';

/** How often an idle device is read, and how many of those pass between searches for a lost one. */
const POLL_MS = 100;
const POLLS_PER_SEARCH = 10;

/** The real devices of one host. It keeps them connected, and lends the ready ones to a scene. */
export class DeviceManager {
  slots: DeviceConnection[] = [];
  onChange: (() => void) | undefined;
  resting = false;
  /** How often someone has moved a device while the dock rested. */
  touches = 0;

  private keys = 0;
  private polls = 0;
  private lastLineUp = '';
  private readonly removed = new Set<unknown>();
  private readonly timer = setInterval(() => this.poll(), POLL_MS);
  private closed = false;

  /** @param find Lists the places where devices may be now. */
  constructor(private readonly find: () => Promise<readonly Source[]>) {}

  /** Differs whenever `plan` would. It holds while a device is missed, so that no scene goes on without it. */
  get lineUp(): string {
    if (this.resting) return '';
    if (this.slots.some(({ missed }) => missed)) return this.lastLineUp;
    return (this.lastLineUp = this.ready.map(({ slot }) => `${slot.key}.${slot.edition}`).join());
  }

  /** Connects to whatever is new, or was not there before. `anew` includes what was removed. */
  async scan(anew = false): Promise<void> {
    if (anew) this.removed.clear();
    const found = await this.find();
    if (this.closed) return;
    const isThere = ({ source }: DeviceConnection): boolean =>
      found.some(({ id }) => id === source.id);
    for (const source of found) {
      if (this.removed.has(source.id) || this.slots.some((slot) => slot.source.id === source.id)) {
        continue;
      }
      // A browser makes a new object for each plugging in. A chosen driver goes along.
      const gone = this.slots.filter((slot) => !isThere(slot) && slot.source.name === source.name);
      if (gone.length === 1 && !gone[0].device) {
        gone[0].source = { opener: gone[0].source.opener, ...source };
      } else this.slots.push(new DeviceConnection(++this.keys, source, () => this.changed()));
    }
    const waiting = this.slots.filter((slot) => isThere(slot) && !slot.device && slot.idle);
    const due = waiting.filter((slot) => anew || slot.edition === 0 || isAwaited(slot));
    await Promise.all(due.map((slot) => slot.connect()));
  }

  async remove(slot: DeviceConnection): Promise<void> {
    this.removed.add(slot.source.id);
    this.slots = this.slots.filter((other) => other !== slot);
    await slot.occupy(() => slot.release());
    await slot.source.forget?.();
  }

  /** While it rests no scene has a device, so no motor has any force. */
  rest(resting: boolean): void {
    this.resting = resting;
    if (resting) for (const slot of this.slots) slot.recall('it is resting');
    this.onChange?.();
  }

  /** A rig of the ready devices, unless none of them can move a control of this scene. */
  plan(controls: ControlSpecs): RigPlan | undefined {
    const ready = this.resting ? [] : this.ready;
    const candidates = ready.map(({ device: { id, name, role, channels } }) => {
      return { identity: id ?? name, role, channels };
    });
    const bindings = matchControls(controls, candidates);
    if (!Object.keys(bindings).some((name) => isMotion(controls[name]))) return undefined;
    const bound = new Set(Object.values(bindings).flat());
    const used = ready.filter(({ device }) => device.channels.some((each) => bound.has(each)));
    // A button that no device has stays a key of the page.
    const keys = Object.entries(controls).filter(
      ([name, { kind }]) => kind === 'button' && !bindings[name],
    );
    const keyboard = keys.length > 0 ? openIdeal(Object.fromEntries(keys)) : undefined;
    return {
      devices: [...used.map(({ slot, device }) => slot.lend(device)), ...(keyboard?.devices ?? [])],
      bindings: { ...bindings, ...keyboard?.bindings },
      real: true,
      lacksWatchdog: used.some(({ device }) => !device.hasWatchdog),
    };
  }

  /** Ends every force, and frees every port. */
  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    await Promise.all(this.slots.splice(0).map((slot) => slot.occupy(() => slot.release())));
  }

  private get ready(): { slot: DeviceConnection; device: RealDevice }[] {
    return this.slots.flatMap((slot) => {
      return slot.device && slot.state === 'ready' ? [{ slot, device: slot.device }] : [];
    });
  }

  /** A timer calls this. A run in virtual time calls it too. */
  poll(): void {
    if (this.slots.filter((slot) => slot.poll()).length > 0 && this.resting) {
      this.touches++;
      this.onChange?.();
    }
    if (++this.polls % POLLS_PER_SEARCH === 0 && this.slots.some(isAwaited)) {
      // A search that fails is tried again, and the slot still says what is wrong.
      this.scan().catch(() => undefined);
    }
  }

  /** A board that comes back on another port takes over from the slot that still waits for it. */
  private changed(): void {
    for (const slot of this.slots.filter(({ device }) => device?.id !== undefined)) {
      const former = this.slots.find((other) => !other.device && other.storedId === slot.storedId);
      if (!former) continue;
      slot.missed = former.missed && slot.state !== 'ready';
      this.slots = this.slots.filter((other) => other !== former);
      // Its port may now hold another board, which the next search then finds.
      void former.occupy(() => former.release()).then(() => this.scan().catch(() => undefined));
    }
    this.onChange?.();
  }
}

function isAwaited({ device, missed, problem }: DeviceConnection): boolean {
  return !device && (missed || problem?.id === 'port-missing');
}
