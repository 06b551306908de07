import { READING, type Device } from '../../core/device.ts';
import { messageOf } from '../../core/errors.ts';
import type { Driver } from '../driver.ts';
import { DRIVERS } from '../drivers.ts';
import type { RealDevice } from '../real-device.ts';
import { explain } from '../setup/explain.ts';
import type { Finding } from '../setup/guide.ts';
import type { ConnectionState, SensorView } from './messages.ts';
import { DEFAULT_DRIVER, serialOpener, type Source } from './source.ts';
import { TouchWatch } from './touch-watch.ts';

/** One real device, through its connections and losses. It outlasts the scenes that borrow it. */
export class DeviceConnection {
  device: RealDevice | undefined;
  problem: Finding | undefined;
  /** The last device's. They stay when it is lost. */
  name: string;
  storedId: string | undefined;
  lacksWatchdog = false;
  /** From a loss until it is ready again. */
  missed = false;
  /** Goes up whenever the device or its settings may have changed. */
  edition = 0;

  private activity: 'connecting' | 'busy' | undefined;
  private turn: Promise<unknown> = Promise.resolve();
  /** The one borrower that may still use the device, and what any other is told. */
  private loan: object | undefined;
  private recalledBecause = '';
  private readonly watch = new TouchWatch();

  constructor(
    readonly key: number,
    public source: Source,
    private readonly changed: () => void,
  ) {
    this.name = source.name;
  }

  get driver(): Driver {
    const named = DRIVERS.find(({ id }) => id === this.device?.driverId);
    return named ?? this.source.opener?.driver ?? DEFAULT_DRIVER;
  }

  get idle(): boolean {
    return this.activity === undefined;
  }

  get state(): ConnectionState {
    if (this.activity === 'busy') return 'busy';
    return this.device?.readiness ?? (this.missed ? 'lost' : (this.activity ?? 'failed'));
  }

  /** Its buttons too, so that a person can check their wiring. */
  get sensors(): SensorView[] {
    return (this.device?.channels ?? [])
      .filter(({ spec }) => spec.kind === 'sensor' || spec.kind === 'button')
      .map(({ spec: { name, kind, unit = '' }, reading }) => {
        if (kind === 'button')
          return { name, text: reading[READING.position] > 0.5 ? 'pressed' : 'up' };
        const value = Number(reading[READING.position].toPrecision(4));
        return { name, text: `${value} ${unit}`.trim() };
      });
  }

  /** Never rejects: a failure ends up in `problem`. */
  connect(): Promise<void> {
    return this.inTurn('connecting', () => this.reopen());
  }

  /** Takes the device back from any scene, for as long as `work` runs. */
  occupy<Result>(work: () => Promise<Result>): Promise<Result> {
    this.recall('it is being set up');
    return this.inTurn('busy', work);
  }

  /** Closes and opens it. Call it only from within `occupy`. */
  async reopen(): Promise<void> {
    await this.release();
    try {
      const opener = this.source.opener ?? (await serialOpener(DEFAULT_DRIVER, { text: '' }));
      this.device = await opener.open(this.source.port);
      this.problem = undefined;
    } catch (thrown) {
      this.problem = explain(thrown);
    }
  }

  /** Ends the force, and frees the port. */
  async release(): Promise<void> {
    const { device } = this;
    this.recall('it was disconnected');
    this.device = undefined;
    await Promise.allSettled([(async () => device?.close())()]);
  }

  /**
   * Reads a device that nobody else does, to keep its buffer empty and notice its loss. Returns
   * whether someone has moved it.
   */
  poll(): boolean {
    const { device, watch } = this;
    if (!device || this.loan || !this.idle) {
      watch.forget();
      return false;
    }
    try {
      device.read();
    } catch (thrown) {
      this.notice(thrown);
      return false;
    }
    // Such a board may have no handle, and then its sensor reads noise.
    return device.role !== 'vibration' && watch.sawMotion(device.channels);
  }

  /** The device for a rig. Closing it leaves the port open. */
  lend(device: Device): Device {
    this.recall('another scene uses it');
    const loan = (this.loan = {});
    const use = (call: 'read' | 'write'): void => {
      if (this.loan !== loan) throw new Error(this.recalledBecause);
      try {
        device[call]();
      } catch (thrown) {
        this.notice(thrown);
        throw thrown;
      }
    };
    return {
      name: device.name,
      channels: device.channels,
      calibration: device.calibration,
      read: () => use('read'),
      write: () => use('write'),
      close: () => {
        if (this.loan === loan) this.recall('its scene has ended');
      },
    };
  }

  /** Ends a loan at zero force. The borrower's next read throws, which disarms its whole rig. */
  recall(because: string): void {
    const { device, loan } = this;
    if (!loan) return;
    this.loan = undefined;
    this.recalledBecause = because;
    for (const { command } of device?.channels ?? []) command.fill(0);
    try {
      device?.write();
    } catch {
      // It is gone, so nothing more can reach it.
    }
    // The borrower gets no new readings, and must not go on showing the last speed and force.
    for (const { reading } of device?.channels ?? [])
      reading.fill(0, READING.velocity, READING.clipped);
  }

  private notice(thrown: unknown): void {
    if (this.device?.stillConnected) return;
    this.recall(messageOf(thrown));
    this.missed = true;
    this.problem = { id: 'lost', level: 'problem', text: messageOf(thrown) };
    void this.inTurn('connecting', () => this.release());
  }

  private inTurn<Result>(
    activity: 'connecting' | 'busy',
    work: () => Promise<Result>,
  ): Promise<Result> {
    const result = this.turn.then(work);
    const turn = (this.turn = result
      .catch(() => undefined)
      .then(() => {
        if (this.turn === turn) this.activity = undefined;
        this.edition++;
        this.watch.forget();
        this.name = this.device?.name ?? this.name;
        if (this.device) {
          this.storedId = this.device.id;
          this.lacksWatchdog = !this.device.hasWatchdog;
        }
        if (this.state === 'ready') this.missed = false;
        this.changed();
      }));
    this.activity = activity;
    this.changed();
    return turn.then(() => result);
  }
}
