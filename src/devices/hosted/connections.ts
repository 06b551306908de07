/** The ports and sockets of one driver. Tactum keeps them, so it can free them however the driver ends. */
import { InputError, quote } from '../../core/errors.ts';
import { readNumber } from '../../core/param-values.ts';
import type { SerialConnection, SocketConnection } from '../../driver/index.ts';
import type { LinkClock, SerialLink } from '../transport/link.ts';
import type { SocketLink } from '../transport/socket.ts';

/** Where a driver runs: on this computer's ports and clock, or on a mock's. */
export interface Surroundings {
  readonly address: string | undefined;
  readonly clock: LinkClock;
  openSerial(address: string, baud: number): Promise<Pick<SerialLink, 'read' | 'write' | 'close'>>;
  openSocket(address: string): Promise<SocketLink>;
  /** Adds the line of the user's file to what the driver threw. */
  locate?(thrown: unknown): unknown;
}

const BAUD = { min: 300, max: 4_000_000, integer: true };

/** A driver that finds nothing this often in a row is waiting in a loop, which stops every force. */
const MOST_EMPTY_READS = 10_000;

export class Connections {
  /** Whether a write was dropped since `beginCall`. */
  hasDropped = false;

  private readonly links: { close(): Promise<void> }[] = [];
  private emptyReads = 0;
  private isClosed = false;

  constructor(private readonly surroundings: Surroundings) {}

  /** Call it whenever the driver is entered, or has waited properly. */
  beginCall(): void {
    this.emptyReads = 0;
    this.hasDropped = false;
  }

  async openSerial(baud: number): Promise<SerialConnection> {
    const speed = readNumber('the baud rate', BAUD, baud);
    const address = this.address('a serial port', 'COM3');
    const link = await this.keep(this.surroundings.openSerial(address, speed));
    return {
      read: (into) => {
        const count = link.read(checkBytes('read', into));
        this.noteRead(count > 0);
        return count;
      },
      write: (bytes) => this.noteWrite(link.write(checkBytes('write', bytes), bytes.length)),
    };
  }

  async openSocket(): Promise<SocketConnection> {
    const address = this.address("a WebSocket's address", 'ws://localhost:9000');
    const link = await this.keep(this.surroundings.openSocket(address));
    return {
      read: () => {
        const text = link.read();
        this.noteRead(text !== undefined);
        return text;
      },
      write: (text) => this.noteWrite(link.write(text)),
    };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.links.splice(0).map((link) => link.close()));
  }

  private address(what: string, example: string): string {
    const { address } = this.surroundings;
    if (address !== undefined) return address;
    throw new InputError(`the driver needs ${what}, as in --device ${example}=./my-driver.ts`);
  }

  /** A link may open after its driver was given up. */
  private async keep<Link extends { close(): Promise<void> }>(
    opening: Promise<Link>,
  ): Promise<Link> {
    const link = await opening;
    this.links.push(link);
    if (this.isClosed) await this.close();
    return link;
  }

  private noteRead(hasFound: boolean): void {
    this.emptyReads = hasFound ? 0 : this.emptyReads + 1;
    if (this.emptyReads < MOST_EMPTY_READS) return;
    throw new InputError(
      'the driver waits for data in a loop. In read, return when nothing has arrived. In open, ' +
        'wait with host.sleep',
    );
  }

  private noteWrite(isTaken: boolean): boolean {
    this.hasDropped ||= !isTaken;
    return isTaken;
  }
}

function checkBytes(call: string, given: Uint8Array): Uint8Array {
  if (given instanceof Uint8Array) return given;
  throw new InputError(`a serial port's ${call} needs a Uint8Array, and not ${quote(given)}`);
}
