/** The part of STK500 version 1 that Arduino bootloaders speak. */
import type { SerialLink } from '../../transport/link.ts';

export const PAGE_BYTES = 128;

const COMMAND = {
  sync: 0x30,
  enter: 0x50,
  leave: 0x51,
  loadAddress: 0x55,
  writePage: 0x64,
  readPage: 0x74,
  readSignature: 0x75,
} as const;
const END_OF_COMMAND = 0x20;
const IN_SYNC = 0x14;
const OK = 0x10;
const FLASH_MEMORY = 0x46;

/** Long enough for the reset capacitor to charge, and for the old sketch's last bytes to arrive. */
const RESET_MS = 100;
/** Optiboot blinks for 375 ms before it answers. */
const FIRST_REPLY_MS = 700;
/** Longer than a USB adapter holds bytes back. */
const QUIET_MS = 30;
const REPLY_MS = 1000;

/** Why flashing failed, apart from the port. */
export type FlashProblem = 'no-bootloader' | 'wrong-chip' | 'interrupted' | 'mismatch';

export class FlashError extends Error {
  override name = 'FlashError';

  constructor(
    readonly problem: FlashProblem,
    message: string,
  ) {
    super(message);
  }
}

export class Bootloader {
  private readonly chunk = new Uint8Array(256);

  constructor(private readonly link: SerialLink) {}

  /** Resets the board, and returns its chip's signature if a bootloader answers. */
  async start(): Promise<number[] | undefined> {
    const { link } = this;
    for (const asserted of [false, true]) {
      await link.setSignals({ dtr: asserted, rts: asserted });
      await link.clock.sleep(RESET_MS);
    }
    this.receive();
    // Only one: while it blinks, a second would overrun its receiver, and it would quit.
    const endsInReply = (bytes: number[]): boolean =>
      bytes.at(-2) === IN_SYNC && bytes.at(-1) === OK;
    if (!(await this.exchange([COMMAND.sync], FIRST_REPLY_MS, endsInReply))) return undefined;
    // A running sketch may send those two bytes by chance, but not two exact replies.
    await link.clock.sleep(QUIET_MS);
    this.receive();
    const entered = await this.tryCommand([COMMAND.enter], 0);
    return entered && this.tryCommand([COMMAND.readSignature], 3);
  }

  async readPage(address: number): Promise<number[]> {
    await this.loadAddress(address);
    return this.command([COMMAND.readPage, 0, PAGE_BYTES, FLASH_MEMORY], PAGE_BYTES);
  }

  async writePage(address: number, page: Uint8Array): Promise<void> {
    await this.loadAddress(address);
    await this.command([COMMAND.writePage, 0, PAGE_BYTES, FLASH_MEMORY, ...page], 0);
  }

  /** Starts the sketch. If the command is lost, the bootloader's own time limit does. */
  async leave(): Promise<void> {
    await this.tryCommand([COMMAND.leave], 0);
  }

  /** The bootloader counts in 16-bit words, low byte first. */
  private async loadAddress(address: number): Promise<void> {
    await this.command([COMMAND.loadAddress, (address >> 1) & 0xff, address >> 9], 0);
  }

  private async command(bytes: number[], dataLength: number): Promise<number[]> {
    const data = await this.tryCommand(bytes, dataLength);
    if (data) return data;
    throw new FlashError(
      'interrupted',
      `The bootloader on ${this.link.name} stopped answering properly. Check the USB cable, ` +
        'close any other program that uses the port, and flash again.',
    );
  }

  private async tryCommand(bytes: number[], dataLength: number): Promise<number[] | undefined> {
    const length = dataLength + 2;
    const reply = await this.exchange(bytes, REPLY_MS, (sofar) => sofar.length >= length);
    const isSound = reply?.length === length && reply[0] === IN_SYNC && reply.at(-1) === OK;
    return isSound ? reply.slice(1, -1) : undefined;
  }

  private async exchange(
    command: number[],
    limitMs: number,
    isWhole: (reply: number[]) => boolean,
  ): Promise<number[] | undefined> {
    const { link } = this;
    const bytes = Uint8Array.of(...command, END_OF_COMMAND);
    const deadlineMs = link.clock.nowMs() + limitMs;
    const reply: number[] = [];
    let sent = false;
    while (link.clock.nowMs() < deadlineMs) {
      sent ||= link.write(bytes, bytes.length);
      await link.clock.sleep(1);
      reply.push(...this.receive());
      if (sent && isWhole(reply)) return reply;
    }
    return undefined;
  }

  private receive(): number[] {
    const bytes: number[] = [];
    for (let count = this.chunk.length; count === this.chunk.length;) {
      count = this.link.read(this.chunk);
      bytes.push(...this.chunk.subarray(0, count));
    }
    return bytes;
  }
}
