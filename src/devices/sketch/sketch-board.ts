import { READING, type Channel } from '../../core/device.ts';
import type { Connection } from '../hapkit/driver/connection.ts';
import { BoardError } from '../hapkit/driver/errors.ts';
import type { FrameReader } from '../hapkit/driver/frames.ts';
import { connectOver } from '../hapkit/driver/greeting.ts';
import { timeLink, type LinkDelays } from '../hapkit/driver/link-delay.ts';
import { BAUD, LIBRARY_PROTOCOL_VERSION, MESSAGE } from '../hapkit/driver/protocol.ts';
import { REPORT_HEAD_BYTES } from '../hapkit/driver/status.ts';
import { SLOW_USB_TIMER } from '../hapkit/driver/warnings.ts';
import type { Readiness, RealDevice } from '../real-device.ts';
import type { Finding } from '../setup/guide.ts';
import { SetupError } from '../setup/setup-error.ts';
import type { LinkClock, SerialPortRef } from '../transport/link.ts';
import { CommandSender } from './command-sender.ts';
import { askDescription, isHandle, type Description } from './description.ts';
import { Handle, SLOWDOWNS } from './handle.ts';
import { mistakeIn } from './mistakes.ts';
import { plainPart, type Part } from './parts.ts';
import { PayloadReader } from './payload.ts';
import { refuseSlowLoop, SLOWER } from './slow-loop.ts';

/** Limits go up again when the period is this near to that of the next. */
const FASTER = 1.03;

/** On Linux and on macOS. It has no USB adapter. */
const PSEUDO_TERMINAL = /^\/dev\/(pts\/|ttys)\d+$/;

/** A board whose sketch is built with the Arduino library, as a device. */
export class SketchBoard implements RealDevice {
  readonly driverId = 'sketch';
  readonly hasWatchdog = true;
  readonly name: string;
  readonly channels: readonly Channel[];
  readonly handles: readonly Handle[];
  readonly clock: LinkClock;
  /** Whether each motor has been seen, on this connection, to move its sensor the right way. */
  isChecked = false;

  private readonly parts: readonly Part[];
  /** With the handles' nudges. */
  private readonly allChannels: readonly Channel[];
  private readonly sender: CommandSender;
  private readonly payload = new PayloadReader(new DataView(new ArrayBuffer(0)));
  private readonly reportBytes: number;
  private slowdown = 0;
  private runawayReported = false;
  private delayIsForPrompt: boolean | undefined;

  private constructor(
    private readonly connection: Connection,
    readonly calibration: Description,
    private readonly delays: LinkDelays,
  ) {
    const { name, rate, parts } = calibration;
    this.name = name || `Board on ${connection.link.name}`;
    this.clock = connection.link.clock;
    this.parts = parts.map((part) =>
      isHandle(part) ? new Handle(part, connection, 1 / rate) : plainPart(part),
    );
    this.handles = this.parts.filter((part) => part instanceof Handle);
    this.channels = this.parts.map(({ channel }) => channel);
    this.allChannels = [...this.channels, ...this.handles.flatMap(({ nudges }) => nudges)];
    this.reportBytes = this.parts.reduce((sum, part) => sum + part.reportBytes, REPORT_HEAD_BYTES);
    this.sender = new CommandSender(connection, this.parts);
    connection.onReport = (reader) => this.readReport(reader);
  }

  /** Rejects with an error that explains itself, and then leaves the port closed. */
  static async open(port: SerialPortRef): Promise<SketchBoard> {
    return connectOver(await port.open(BAUD), (connection, [version]) => {
      if (version === LIBRARY_PROTOCOL_VERSION) return SketchBoard.afterHello(connection);
      throw new SetupError('no-sketch', `The board on ${port.name} has the Hapkit's firmware.`);
    });
  }

  static async afterHello(connection: Connection): Promise<SketchBoard> {
    // A very slow loop would not get through its description.
    await connection.refresh();
    refuseSlowLoop(connection);
    // Each entry is short, but a slow USB timer would hold it behind the reports.
    connection.pace.canPace = true;
    const description = await askDescription(connection);
    const mistake = mistakeIn(description);
    if (mistake !== undefined) {
      const board = `The sketch on ${connection.link.name}`;
      throw new SetupError(
        'bad-sketch',
        `${board} has a mistake: ${mistake}. Mend it, and upload it again.`,
      );
    }
    connection.msPerByte = description.microsPerByte / 1000;
    const board = new SketchBoard(connection, description, await timeLink(connection));
    await connection.refresh();
    refuseSlowLoop(connection, description.rate);
    // With nothing to hold, there is no zero to set and no polarity to check.
    if (board.handles.length === 0) await board.allow();
    board.read();
    return board;
  }

  /** The board obeys no Feel from a hello or a new zero until `allow`. */
  get readiness(): Readiness {
    return this.connection.status.zeroed ? 'ready' : 'unzeroed';
  }

  get stillConnected(): boolean {
    return this.connection.failure === undefined;
  }

  /** The servo's, as the board measures it, Hz. */
  get rate(): number {
    return 1e6 / this.connection.periodMicros;
  }

  get warnings(): readonly Finding[] {
    const { pace, link } = this.connection;
    // A slow servo leaves the same gaps between reports as a slow USB timer does.
    if (this.slowdown === 0) {
      return pace.isSlow && !PSEUDO_TERMINAL.test(link.name) ? [SLOW_USB_TIMER] : [];
    }
    const text =
      `The servo runs at about ${Number(this.rate.toPrecision(2))} Hz, and not at the ` +
      `${this.calibration.rate} Hz that its sketch states, so walls are softer. Take any waiting ` +
      'out of loop(), or state a lower rate. On an AVR, a scene with many forces can cause this.';
    return [{ id: 'slow-servo', level: 'warning', text }];
  }

  /** It throws for good once the board is lost, and once when the board cuts a motor by itself. */
  read(): void {
    const { connection, handles, allChannels } = this;
    connection.receive();
    connection.checkHeard();
    for (let at = 0; at < allChannels.length; at++) {
      allChannels[at].reading[READING.age] = (connection.nowMs - connection.heardAtMs) / 1000;
    }
    if (this.delayIsForPrompt !== connection.pace.isPrompt) this.fillDelays();
    this.followRate();
    let runaway: Handle | undefined;
    for (let at = 0; at < handles.length; at++) if (handles[at].hasRunAway) runaway = handles[at];
    const wasReported = this.runawayReported;
    this.runawayReported = runaway !== undefined;
    if (!runaway || wasReported) return;
    throw new SetupError(
      'runaway',
      `The ${runaway.channel.spec.name} ran away, so the board cut its motor. Hold it when the ` +
        "force is on. If it happens again, run Doctor to check the motor's polarity.",
    );
  }

  write(): void {
    this.sender.send();
  }

  /** Ends every force, and takes the present pose for the zero. Scenes must then wait for `allow`. */
  async goHome(): Promise<void> {
    await this.connection.request(MESSAGE.home);
    await this.connection.refresh();
    for (const handle of this.handles) handle.forgetTurns();
    await this.connection.refresh();
  }

  /** Lets the board obey Feels. */
  async allow(): Promise<void> {
    await this.connection.request(MESSAGE.allow);
    await this.connection.refresh();
  }

  /** Sends zero force and frees the port. It never throws, and may be called twice. */
  async close(): Promise<void> {
    const { connection } = this;
    for (const { command } of this.allChannels) command.fill(0);
    try {
      this.write();
    } catch {
      // The link is gone, and the board's own timeout stops the motors.
    }
    connection.fail(new BoardError('closed', `${connection.link.name} is closed`));
    await connection.link.close();
  }

  private readReport(reader: FrameReader): void {
    const { payload, parts } = this;
    if (reader.payloadLength < this.reportBytes) {
      throw new SetupError('bad-sketch', `${this.name} reports fewer parts than it described.`);
    }
    this.sender.heard = reader.sequence;
    payload.view = reader.payload;
    payload.at = REPORT_HEAD_BYTES;
    for (let at = 0; at < parts.length; at++) parts[at].readReport(payload);
  }

  private followRate(): void {
    const ratio = (this.connection.periodMicros * this.calibration.rate) / 1e6;
    let level = this.slowdown;
    while (level < SLOWDOWNS.length - 1 && ratio > SLOWER * SLOWDOWNS[level]) level++;
    while (level > 0 && ratio <= FASTER * SLOWDOWNS[level - 1]) level--;
    if (level === this.slowdown) return;
    this.slowdown = level;
    for (const handle of this.handles) handle.slowDown(level);
  }

  private fillDelays(): void {
    this.delayIsForPrompt = this.connection.pace.isPrompt;
    const delay = this.delayIsForPrompt ? this.delays.prompt : this.delays.slow;
    for (const { spec } of this.allChannels) Object.assign(spec, { delay });
  }
}
