import { isMotion, type ControlSpecs } from '../../core/controls.ts';
import type { RigPlan } from '../../core/rig.ts';
import { openIdeal } from '../ideal/index.ts';
import { joinBoards, matchWithFiveBar } from '../linkage/join.ts';
import { readFiveBar } from '../linkage/settings.ts';
import type { RealDevice } from '../real-device.ts';
import { REAL_CLOCK } from '../transport/link.ts';
import { DeviceConnection } from './device-connection.ts';
import type { LinkageView } from './messages.ts';
import type { Source } from './source.ts';

/** How often an idle device is read, and how many of those pass between searches for a lost one. */
const POLL_MS = 100;
const POLLS_PER_SEARCH = 10;

/** The real devices of one host. It keeps them connected, and lends the ready ones to a scene. */
export class DeviceManager {
  connections: DeviceConnection[] = [];
  onChange: (() => void) | undefined;
  resting = false;
  /** How often someone has moved a device while the device manager rested. */
  touches = 0;
  /** How two of its devices are joined, if they are. */
  linkage: LinkageView | undefined;

  private keys = 0;
  private polls = 0;
  private lastLineUp = '';
  private shownSensors = '[]';
  private readonly removed = new Set<unknown>();
  private readonly added = new Map<unknown, Source>();
  private readonly timer = setInterval(() => this.poll(), POLL_MS);
  private closed = false;

  /** @param find Lists the places where devices may be now. */
  constructor(private readonly find: () => Promise<readonly Source[]>) {}

  /** Differs whenever `plan` would. It holds while a device is missed, so that no scene goes on without it. */
  get lineUp(): string {
    if (this.resting) return '';
    if (this.connections.some(({ missed }) => missed)) return this.lastLineUp;
    const ready = this.ready.map(({ connection }) => `${connection.key}.${connection.edition}`);
    return (this.lastLineUp = [...ready, ...(this.linkage ? [this.linkage.text] : [])].join());
  }

  /** Connects to whatever is new, or was not there before. `anew` includes what was removed. */
  async scan(anew = false): Promise<void> {
    if (anew) this.removed.clear();
    const found = [...(await this.find()), ...this.added.values()];
    if (this.closed) return;
    const fixed = found.find(({ linkage }) => linkage !== undefined)?.linkage;
    if (fixed !== undefined && !this.linkage?.isFixed) this.join(fixed, true);
    const isThere = ({ source }: DeviceConnection): boolean =>
      found.some(({ id }) => id === source.id);
    for (const source of found) {
      if (
        this.removed.has(source.id) ||
        this.connections.some((connection) => connection.source.id === source.id)
      ) {
        continue;
      }
      // A browser makes a new object for each plugging in. A chosen driver goes along.
      const gone = this.connections.filter(
        (connection) => !isThere(connection) && connection.source.name === source.name,
      );
      if (gone.length === 1 && !gone[0].device) {
        gone[0].source = { opener: gone[0].source.opener, ...source };
      } else this.connections.push(new DeviceConnection(++this.keys, source, () => this.changed()));
    }
    const waiting = this.connections.filter(
      (connection) => isThere(connection) && !connection.device && connection.idle,
    );
    const due = waiting.filter(
      (connection) => anew || connection.edition === 0 || isAwaited(connection),
    );
    await Promise.all(due.map((connection) => connection.connect()));
  }

  /** Connects to a place that no search finds, because a person has to name it. */
  async add(source: Source): Promise<void> {
    // One that did not open gives way, since this is probably its corrected address.
    const failed = this.connections.filter(
      ({ state, source: { id } }) => state === 'failed' && this.added.has(id),
    );
    await Promise.all(failed.map((connection) => this.remove(connection)));
    this.added.set(source.id, source);
    this.removed.delete(source.id);
    await this.scan();
  }

  async remove(connection: DeviceConnection): Promise<void> {
    this.added.delete(connection.source.id);
    this.removed.add(connection.source.id);
    this.connections = this.connections.filter((other) => other !== connection);
    await connection.occupy(() => connection.release());
    await connection.source.forget?.();
  }

  /** While it rests no scene has a device, so no motor has any force. */
  rest(resting: boolean): void {
    this.resting = resting;
    if (resting) for (const connection of this.connections) connection.recall('it is resting');
    this.onChange?.();
  }

  /** Takes what follows `five-bar=`, or nothing for no linkage. What the command line has fixed stays. */
  join(text: string | undefined, isFixed = false): void {
    if (this.linkage?.isFixed) return;
    this.linkage = text === undefined ? undefined : { text, settings: readFiveBar(text), isFixed };
    this.onChange?.();
  }

  /** A rig of the ready devices, unless none of them can move a control of this scene. */
  plan(controls: ControlSpecs): RigPlan | undefined {
    const ready = this.resting ? [] : this.ready;
    const match = this.match(
      controls,
      ready.map(({ device }) => device),
    );
    if (!match) return undefined;
    const { bindings, fiveBar } = match;
    const bound = new Set([...Object.values(bindings).flat(), ...(fiveBar?.joints ?? [])]);
    const used = ready.filter(({ device }) => device.channels.some((each) => bound.has(each)));
    // A button that no device has stays a key of the page.
    const keys = Object.entries(controls).filter(
      ([name, { kind }]) => kind === 'button' && !bindings[name],
    );
    const keyboard = keys.length > 0 ? openIdeal(Object.fromEntries(keys)) : undefined;
    const lent = used.map(({ connection, device }) => connection.lend(device));
    const { clock = REAL_CLOCK } = used[0].device;
    return {
      devices: [
        ...(fiveBar ? joinBoards(fiveBar, lent, clock) : lent),
        ...(keyboard?.devices ?? []),
      ],
      bindings: { ...bindings, ...keyboard?.bindings },
      real: true,
      lacksWatchdog: used.some(({ device }) => !device.hasWatchdog),
    };
  }

  /** Whether `plan` would give a rig once every connected device is ready. It borrows nothing. */
  couldPlan(controls: ControlSpecs): boolean {
    const devices = this.connections.flatMap(({ device }) => device ?? []);
    return this.match(controls, devices) !== undefined;
  }

  /** Ends every force, and frees every port. */
  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    await Promise.all(
      this.connections.splice(0).map((connection) => connection.occupy(() => connection.release())),
    );
  }

  private match(
    controls: ControlSpecs,
    devices: readonly RealDevice[],
  ): ReturnType<typeof matchWithFiveBar> | undefined {
    const candidates = devices.map(({ id, name, role, channels }) => {
      return { identity: id ?? name, role, channels };
    });
    const match = matchWithFiveBar(controls, candidates, this.linkage?.settings);
    return Object.keys(match.bindings).some((name) => isMotion(controls[name])) ? match : undefined;
  }

  private get ready(): { connection: DeviceConnection; device: RealDevice }[] {
    return this.connections.flatMap((connection) => {
      return connection.device && connection.state === 'ready'
        ? [{ connection, device: connection.device }]
        : [];
    });
  }

  /** A timer calls this. A run in virtual time calls it too. */
  poll(): void {
    if (this.connections.filter((connection) => connection.poll()).length > 0 && this.resting) {
      this.touches++;
      this.onChange?.();
    }
    const sensors = JSON.stringify(this.connections.flatMap((connection) => connection.sensors));
    if (sensors !== this.shownSensors) this.onChange?.();
    this.shownSensors = sensors;
    if (++this.polls % POLLS_PER_SEARCH === 0 && this.connections.some(isAwaited)) {
      // A search that fails is tried again, and the connection still says what is wrong.
      this.scan().catch(() => undefined);
    }
  }

  /** A board that comes back on another port takes over from the connection that still waits for it. */
  private changed(): void {
    for (const connection of this.connections.filter(({ device }) => device?.id !== undefined)) {
      const former = this.connections.find(
        (other) => !other.device && other.storedId === connection.device?.id,
      );
      if (!former) continue;
      connection.missed = former.missed && connection.state !== 'ready';
      this.connections = this.connections.filter((other) => other !== former);
      // Its port may now hold another board, which the next search then finds.
      void former.occupy(() => former.release()).then(() => this.scan().catch(() => undefined));
    }
    this.onChange?.();
  }
}

function isAwaited({ device, missed, problem }: DeviceConnection): boolean {
  return !device && (missed || problem?.id === 'port-missing');
}
