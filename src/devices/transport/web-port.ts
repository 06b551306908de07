/** Web Serial. All of it works in a worker, apart from `chooseWebPort`. */
import { attempt, BufferedLink, RECEIVE_BYTES } from './buffered-link.ts';
import type { SerialPortRef } from './link.ts';
import {
  chooserCancelled,
  chooserForbidden,
  noWebSerial,
  portBusy,
  portBusyOrForbidden,
  portMissing,
} from './port-errors.ts';
import { WriteChain } from './write-chain.ts';

/** The browser's `navigator.serial`. Its `getPorts` gives a worker the ports that were chosen. */
export function webSerial(): Serial {
  const serial = (globalThis as { navigator?: Partial<Navigator> }).navigator?.serial;
  if (!serial) throw noWebSerial();
  return serial;
}

/** Shows the browser's chooser. It needs a window, and a click or key press just before. */
export async function chooseWebPort(): Promise<SerialPort> {
  const serial = webSerial();
  try {
    // No filter: boards come with many USB chips.
    return await serial.requestPort();
  } catch (error) {
    const { name } = error as Error;
    throw name === 'NotFoundError' || name === 'AbortError'
      ? chooserCancelled()
      : chooserForbidden();
  }
}

export function webPort(port: SerialPort, name = nameOf(port)): SerialPortRef {
  return {
    name,
    async open(baud) {
      try {
        await port.open({ baudRate: baud, bufferSize: RECEIVE_BYTES });
      } catch (error) {
        if ((error as Error).name === 'InvalidStateError') throw portBusy(name);
        throw isUnplugged(port) ? portMissing(name, 'is unplugged') : portBusyOrForbidden(name);
      }
      const writable = port.writable as WritableStream<Uint8Array> | null;
      if (writable) return new WebLink(name, baud, port, writable.getWriter());
      await attempt(port.close());
      throw portMissing(name, 'is unplugged');
    },
  };
}

/** A page is told neither a port's path nor its serial number. */
function nameOf(port: SerialPort): string {
  const { usbVendorId, usbProductId = 0 } = port.getInfo();
  if (usbVendorId === undefined) return 'Serial port';
  const ids = [usbVendorId, usbProductId].map((id) => id.toString(16).padStart(4, '0'));
  return `USB port ${ids.join(':')}`;
}

/** Older browsers have no `connected`. */
function isUnplugged(port: Partial<SerialPort>): boolean {
  return port.connected === false;
}

class WebLink extends BufferedLink {
  private readonly writes: WriteChain;
  private readonly reading: Promise<void>;
  private reader: ReadableStreamDefaultReader<Uint8Array> | undefined;

  constructor(
    name: string,
    baud: number,
    private readonly port: SerialPort,
    private readonly writer: WritableStreamDefaultWriter<Uint8Array>,
  ) {
    super(name, baud);
    this.writes = new WriteChain((bytes) => writer.write(bytes), this.abandon);
    this.reading = this.receive();
    void this.reading.then(this.abandon, this.abandon);
  }

  protected send(bytes: Uint8Array, length: number): boolean {
    return this.writes.offer(bytes, length);
  }

  protected async signal(dtr: boolean, rts: boolean): Promise<void> {
    try {
      await this.port.setSignals({ dataTerminalReady: dtr, requestToSend: rts });
    } catch (error) {
      // A port with no modem lines fails in the same way as one that is gone.
      if (isUnplugged(this.port)) throw error;
    }
  }

  protected async release(): Promise<void> {
    const { reader, writer } = this;
    // Closing the port throws away unsent bytes; closing the writer sends them.
    await attempt(this.writes.done.then(() => writer.close()));
    await attempt(writer.abort());
    writer.releaseLock();
    if (reader) await attempt(reader.cancel());
    await attempt(this.reading);
    await attempt(this.port.close());
  }

  /** A lost port is freed at once, so that it can be opened when it is plugged in again. */
  private readonly abandon = (): void => {
    this.lose();
    void this.close();
  };

  /** After a framing, parity, break or overrun error the port offers a new stream. */
  private async receive(): Promise<void> {
    let spent: ReadableStream<Uint8Array> | undefined;
    while (!this.ended && this.port.readable && this.port.readable !== spent) {
      spent = this.port.readable;
      const reader = (this.reader = spent.getReader());
      try {
        for (let next = await reader.read(); !next.done; next = await reader.read()) {
          this.received.push(next.value);
        }
        return;
      } catch (error) {
        if ((error as Error).name === 'NetworkError') return;
      } finally {
        reader.releaseLock();
      }
    }
  }
}
