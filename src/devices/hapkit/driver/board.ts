import { createChannel, READING, type Channel } from '../../../core/device.ts';
import { FEEL } from '../../../core/feel.ts';
import type { Readiness, RealDevice } from '../../real-device.ts';
import type { Finding } from '../../setup/guide.ts';
import type { LinkClock, SerialLink, SerialPortRef } from '../../transport/link.ts';
import { channelSpecs } from './channel-specs.ts';
import type { Connection } from './connection.ts';
import { BoardError } from './errors.ts';
import { FeelEncoder } from './feel-encoder.ts';
import { connectOver, greetingOf, type Greeting } from './greeting.ts';
import { timeLink, type LinkDelays } from './link-delay.ts';
import {
  BAUD,
  DEAD_BAND_SLOPE,
  FULL_DUTY,
  FULL_FORCE,
  HOT_SHARE,
  MESSAGE,
  SERVO_PERIOD_S,
  STATE_PERIOD_MS,
  VERSION_1_DEAD_BAND_SLOPE,
  VERSION_1_MAX_SHARE,
  ZERO,
} from './protocol.ts';
import {
  asVersion1,
  decodeSettings,
  encodeSettings,
  NO_ID,
  randomId,
  SETTINGS_VERSION,
  shareOfDuty,
  VERSION_1_BYTES,
} from './settings.ts';
import type { BoardSettings } from './settings.ts';
import type { BoardStatus } from './status.ts';
import { StopCheck } from './stop-check.ts';
import { warningsOf } from './warnings.ts';

export interface ConnectOptions {
  /** How long to listen for the firmware. */
  readonly timeoutMs?: number;
}

/** A board that runs Tactum's firmware, as a device. */
export class Board implements RealDevice {
  readonly hasWatchdog = true;
  readonly handle = createChannel({ name: 'handle', kind: 'motion' });
  readonly rail = createChannel({ name: 'rail', kind: 'motion' });
  readonly vibration = createChannel({ name: 'vibration motor', kind: 'rumble' });
  /**
   * A weak push that needs no calibration, for finding polarities. It is not among `channels`.
   * Only its command's bias counts, and while that is not zero it replaces the handle's Feel.
   * Its reading is raw: force is positive with the direction pin high, position as counts rise.
   * Whatever law and dead band are stored, its force stands for a duty of √(force / maxForce).
   */
  readonly testPush = createChannel({ name: 'test push', kind: 'motion' });
  /** The handle, then the rail and the vibration motor if the settings say that there are any. */
  channels: readonly Channel[] = [];
  /** Refreshed by `read`, and by each request before it resolves. */
  readonly status: Readonly<BoardStatus>;
  readonly clock: LinkClock;
  /** Firmware 1.0.0 plays, but has a weaker test push and stores only settings of version 1. */
  readonly hasOlderFirmware: boolean;

  private readonly stopCheck = new StopCheck(this.handle);
  private stored: BoardSettings;
  private encoder: FeelEncoder;
  private lastSave = Promise.resolve();
  private railZero: number;
  private railCounts = 0;
  private railTick = -1;
  private runawayReported: boolean;
  private motorWasOn = false;
  private delayIsForPrompt: boolean | undefined;

  private constructor(
    private readonly connection: Connection,
    readonly greeting: Greeting,
    record: Uint8Array,
    private readonly delays: LinkDelays,
  ) {
    const settings = decodeSettings(record);
    this.hasOlderFirmware = !connection.pace.canPace;
    this.status = connection.status;
    this.clock = connection.link.clock;
    this.railZero = greeting.railZero;
    this.runawayReported = this.status.runaway;
    this.stored = settings;
    this.encoder = this.adopt(settings);
  }

  /** Rejects with a `PortError` or a `BoardError`, and then leaves the port closed. */
  static async open(port: SerialPortRef, options?: ConnectOptions): Promise<Board> {
    return Board.connect(await port.open(BAUD), options);
  }

  /** The board owns the link from here on, and closes it if connecting fails. */
  static connect(link: SerialLink, options: ConnectOptions = {}): Promise<Board> {
    return connectOver(link, Board.afterHello, options.timeoutMs);
  }

  /** The rest of connecting, from the reply to a hello. */
  static async afterHello(this: void, connection: Connection, reply: Uint8Array): Promise<Board> {
    const greeting = greetingOf(connection, reply);
    const record = await readRecord(connection);
    // Pacing came with version 2 of the record.
    connection.pace.canPace = record[0] >= SETTINGS_VERSION;
    const board = new Board(connection, greeting, record, await timeLink(connection));
    await board.refresh();
    return board;
  }

  get name(): string {
    return this.stored.name || `Hapkit on ${this.connection.link.name}`;
  }

  get id(): string | undefined {
    return this.stored.id === NO_ID ? undefined : this.stored.id;
  }

  get role(): string {
    return this.stored.role;
  }

  /** A board forgets its zeros at every reset, and opening its port resets it. */
  get readiness(): Readiness {
    const { stored, status } = this;
    if (!stored.calibrated) return 'uncalibrated';
    const zeroed = status.zeroed && (status.railZeroed || !this.channels.includes(this.rail));
    return zeroed || stored.role === 'vibration' ? 'ready' : 'unzeroed';
  }

  get stillConnected(): boolean {
    return this.lost === undefined;
  }

  get calibration(): BoardSettings {
    return this.stored;
  }

  get settings(): BoardSettings {
    return this.stored;
  }

  get warnings(): readonly Finding[] {
    const { pace } = this.connection;
    const { settings, hasOlderFirmware } = this;
    return warningsOf({
      settings,
      hasOlderFirmware,
      hasSlowTimer: pace.isSlow,
      hasLongGaps: pace.hasLongGaps,
    });
  }

  /** The board adds the dead band to a force, but never more than this many times the force. */
  get deadBandSlope(): number {
    return this.hasOlderFirmware ? VERSION_1_DEAD_BAND_SLOPE : DEAD_BAND_SLOPE;
  }

  /** Whether states arrive as they are sent. If not, `status` changes only about every 16 ms. */
  get linkIsPrompt(): boolean {
    return this.connection.pace.isPrompt;
  }

  /** The time between the board's states, s. `status` shows only the newest that has arrived. */
  get statePeriod(): number {
    return STATE_PERIOD_MS[this.status.paced ? 'paced' : 'full'] / 1000;
  }

  /** The newest round trip, s. Every `write` measures one. */
  get roundTrip(): number {
    return this.connection.roundTripMs / 1000;
  }

  /** Damaged frames from the board. `status.rejectedFrames` counts those on the way to it. */
  get rejectedFrames(): number {
    return this.connection.rejectedFrames;
  }

  /** Why the board is gone for good, once it is: connect again. */
  get lost(): Error | undefined {
    return this.connection.failure;
  }

  /**
   * It throws from the moment the board is `lost`. It also throws once, with the problem
   * `runaway`, when the board cuts its own motor, so that the rig disarms.
   */
  read(): void {
    const { connection, status } = this;
    connection.receive();
    this.fillReadings();
    connection.checkHeard();
    const isNews = status.runaway && !this.runawayReported;
    this.runawayReported = status.runaway;
    if (isNews) throw new BoardError('runaway', 'the handle ran away, so the board cut its motor');
  }

  /** While a long Feel is still on the wire this sends nothing, unless it is to stop the motor. */
  write(): void {
    const { connection, stopCheck } = this;
    const { command, spec } = this.testPush;
    stopCheck.follow(connection);
    const { overrides } = stopCheck;
    const limit = overrides ? spec.maxForce : command[FEEL.maxForce];
    const wanted = overrides
      ? this.stored.motorPolarity * stopCheck.push
      : command[FEEL.gain] * command[FEEL.bias];
    const newtons = Math.min(Math.max(wanted, -limit), limit);
    const push = Math.round((newtons / this.stored.maxForce) * FULL_FORCE) | 0;
    const motorIsOn = push !== 0 || this.handle.command[FEEL.gain] > 0;
    if (!connection.wireIsFree() && (motorIsOn || !this.motorWasOn)) return;
    const isPush = push !== 0 || overrides;
    connection.begin(isPush ? MESSAGE.push : MESSAGE.feel);
    if (isPush) connection.out.put(push, 2);
    else this.encoder.encode(this.handle.command, this.vibration.command);
    if (connection.send()) this.motorWasOn = motorIsOn;
  }

  /**
   * Stores new settings, which takes up to half a second with the motors off. A board with no id
   * is given one. The channels' specs change in place, so build a rig afterwards. A new
   * `countsPerWrap` or `positionSource` unsets the handle's zero. Older firmware drops what
   * version 2 adds, and this rejects with `old-version` if the motor cannot work without that.
   */
  writeSettings(changes: Partial<BoardSettings>): Promise<void> {
    const saved = this.lastSave.then(() => this.save({ ...this.stored, ...changes }));
    this.lastSave = saved.catch(() => undefined);
    return saved;
  }

  /** Says which raw counts are the centre: of `status.counts`, and of `status.encoder`. */
  async setZero({ handle, rail }: { handle?: number; rail?: number }): Promise<void> {
    for (const counts of [handle, rail]) {
      if (!Number.isFinite(counts ?? 0)) throw new RangeError(`a zero cannot be ${counts}`);
    }
    const payload = new DataView(new ArrayBuffer(9));
    const which = (handle === undefined ? 0 : ZERO.handle) | (rail === undefined ? 0 : ZERO.rail);
    payload.setUint8(0, which);
    payload.setInt32(1, Math.round(handle ?? 0), true);
    payload.setInt32(5, Math.round(rail ?? 0), true);
    await this.connection.request(MESSAGE.setZero, new Uint8Array(payload.buffer));
    if (rail !== undefined) this.railZero = Math.round(rail);
    await this.refresh();
  }

  /** Starts `status.sensorMin` and `status.sensorMax` afresh. */
  async clearExtremes(): Promise<void> {
    await this.connection.request(MESSAGE.clearExtremes);
    await this.refresh();
  }

  /** Sends zero force and frees the port. It never throws, and may be called twice. */
  async close(): Promise<void> {
    const { connection } = this;
    for (const { command } of [this.handle, this.vibration, this.testPush]) command.fill(0);
    try {
      this.motorWasOn = true;
      this.write();
    } catch {
      // The link is gone, and the board's own timeout stops the motors.
    }
    connection.fail(new BoardError('closed', `${connection.link.name} is closed`));
    await connection.link.close();
  }

  private async save(wanted: BoardSettings): Promise<void> {
    let record = encodeSettings(wanted.id === NO_ID ? { ...wanted, id: randomId() } : wanted);
    if (this.hasOlderFirmware) {
      if (wanted.forceLaw !== 'square' || wanted.deadBand > VERSION_1_MAX_SHARE * wanted.maxForce) {
        const board = `the board on ${this.connection.link.name}`;
        throw new BoardError('old-version', `${board} cannot drive this motor: run "tactum flash"`);
      }
      record = asVersion1(record);
    }
    await this.connection.request(MESSAGE.writeSettings, record);
    this.encoder = this.adopt(decodeSettings(record));
    await this.refresh();
  }

  private adopt(settings: BoardSettings): FeelEncoder {
    this.stored = settings;
    const specs = channelSpecs(settings, this.hasOlderFirmware);
    for (const key of ['handle', 'rail', 'testPush'] as const) {
      Object.assign(this[key].spec, specs[key]);
    }
    this.channels = [
      this.handle,
      ...(settings.railMax > settings.railMin ? [this.rail] : []),
      ...(settings.vibration === 'none' ? [] : [this.vibration]),
    ];
    return new FeelEncoder(this.connection.out, settings);
  }

  private async refresh(): Promise<void> {
    await this.connection.refresh();
    this.fillReadings();
  }

  private fillReadings(): void {
    const { status, nowMs, heardAtMs } = this.connection;
    const { metresPerCount, countsPerWrap, maxForce, deadBand, forceLaw } = this.stored;
    const byEncoder = this.stored.positionSource === 'encoder';
    status.counts = byEncoder ? status.encoder : status.wraps * countsPerWrap + status.sensor;
    const velocity = (status.velocity * metresPerCount) / SERVO_PERIOD_S;
    const driven = maxForce * shareOfDuty(status.drive, forceLaw);
    const felt = Math.max(driven - deadBand, driven / (1 + this.deadBandSlope));
    const direction = Math.sign(status.drive);

    const handle = this.handle.reading;
    handle[READING.position] = status.position * metresPerCount;
    handle[READING.velocity] = velocity;
    handle[READING.force] = this.stored.motorPolarity * direction * felt + 0;
    handle[READING.clipped] = status.clipped || this.isAtHeatLimit() ? 1 : 0;
    handle[READING.hot] = status.hot ? 1 : 0;
    const raw = this.testPush.reading;
    raw[READING.position] = status.counts * metresPerCount;
    raw[READING.velocity] = this.stored.sensorPolarity * velocity;
    raw[READING.force] = direction * maxForce * shareOfDuty(status.drive, 'square');
    this.vibration.reading[READING.force] = status.rumble / FULL_DUTY;
    this.fillRail();
    if (this.delayIsForPrompt !== this.linkIsPrompt) this.fillDelays();
    const age = (nowMs - heardAtMs) / 1000;
    handle[READING.age] = raw[READING.age] = age;
    this.rail.reading[READING.age] = this.vibration.reading[READING.age] = age;
  }

  /** No flag says so, but a hot motor that is within a step of its lowered limit is held by it. */
  private isAtHeatLimit(): boolean {
    const { hot, drive } = this.status;
    const { forceLaw, deadBand, maxForce } = this.stored;
    const idle = forceLaw === 'linear' ? deadBand / maxForce : 0;
    return hot && shareOfDuty(Math.abs(drive) + 1, forceLaw) >= idle + HOT_SHARE * (1 - idle);
  }

  private fillDelays(): void {
    this.delayIsForPrompt = this.linkIsPrompt;
    const delay = this.linkIsPrompt ? this.delays.prompt : this.delays.slow;
    for (const { spec } of [this.handle, this.rail, this.vibration, this.testPush]) {
      Object.assign(spec, { delay });
    }
  }

  /** The position is from the middle of the rail. */
  private fillRail(): void {
    const { reading } = this.rail;
    const { encoder, tick } = this.status;
    const { railPolarity, railMetresPerCount, railMin, railMax } = this.stored;
    const step = railPolarity * railMetresPerCount;
    reading[READING.position] = ((encoder - this.railZero) | 0) * step - (railMin + railMax) / 2;
    const elapsed = ((tick - this.railTick) & 0xffff) * SERVO_PERIOD_S;
    if (this.railTick >= 0 && elapsed > 0) {
      reading[READING.velocity] = (((encoder - this.railCounts) | 0) * step) / elapsed;
    }
    this.railCounts = encoder;
    this.railTick = tick;
  }
}

async function readRecord(connection: Connection): Promise<Uint8Array> {
  const record = await connection.request(MESSAGE.readSettings);
  if (record.length >= VERSION_1_BYTES) return record;
  throw new BoardError('other-firmware', `the board on ${connection.link.name} has no settings`);
}
