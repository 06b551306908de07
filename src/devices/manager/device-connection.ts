import type { Device } from '../../core/device.ts';
import { messageOf } from '../../core/errors.ts';
import { Board } from '../hapkit/driver/board.ts';
import { Haply } from '../haply/haply.ts';
import type { SerialPortRef } from '../transport/link.ts';
import { explain } from '../setup/explain.ts';
import type { Finding } from '../setup/guide.ts';
import type { ConnectionState } from './messages.ts';
import { TouchWatch } from './touch-watch.ts';

/** A place where a real device may be. */
export interface Source {
  /** The same value each time that this place is found: a path, or the browser's own object. */
  readonly id: unknown;
  readonly name: string;
  readonly port?: SerialPortRef;
  /** Without it, `port` is opened as a board with Tactum's firmware. */
  readonly open?: (port: SerialPortRef | undefined) => Promise<Device>;
  /** Gives up the browser's permission. */
  readonly forget?: () => Promise<void>;
}

/** One real device, through its connections and losses. It outlasts the scenes that borrow it. */
export class DeviceConnection {
  device: Device | undefined;
  problem: Finding | undefined;
  /** The last device's name, and for a board its stored id. They stay when it is lost. */
  name: string;
  identity: string | undefined;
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

  get board(): Board | undefined {
    return this.device instanceof Board ? this.device : undefined;
  }

  get idle(): boolean {
    return this.activity === undefined;
  }

  get state(): ConnectionState {
    const { board } = this;
    if (this.activity === 'busy') return 'busy';
    if (!this.device) return this.missed ? 'lost' : (this.activity ?? 'failed');
    if (this.device instanceof Haply && !this.device.zeroed) return 'unzeroed';
    if (board && !board.settings.calibrated) return 'uncalibrated';
    return board && board.readiness === 'unzeroed' ? 'unzeroed' : 'ready';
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
    const { port, open } = this.source;
    try {
      if (open) this.device = await open(port);
      else if (port) this.device = await Board.open(port);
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
    await Promise.allSettled([(async () => device?.close?.())()]);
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
    return this.board?.settings.role !== 'vibration' && watch.sawMotion(device.channels);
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
  }

  /** A board survives some of its errors, and says which. Any other device is lost at its first. */
  private notice(thrown: unknown): void {
    if (this.board && !this.board.lost) return;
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
        if (this.device) this.identity = this.board?.settings.id ?? this.name;
        if (this.state === 'ready') this.missed = false;
        this.changed();
      }));
    this.activity = activity;
    this.changed();
    return turn.then(() => result);
  }
}
