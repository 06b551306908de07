/**
 * Web Serial as its specification describes it, with real streams and locks, over any
 * SerialPortRef. No Node imports, so it can be bundled and injected into a page or a worker.
 */
import {
  REAL_CLOCK,
  type SerialLink,
  type SerialPortRef,
} from '../../src/devices/transport/link.ts';
import { keepPace } from './links.ts';

const failure = (name: string, message: string) => new DOMException(message, name);
const deviceLost = () => failure('NetworkError', 'The device has been lost.');

export class MockSerialPort extends EventTarget {
  connected = true;
  /** Every stream that it has handed out, so that a test can look for locks left on them. */
  readonly streams: (ReadableStream | WritableStream)[] = [];
  state: 'closed' | 'opening' | 'opened' | 'closing' = 'closed';

  private link: SerialLink;
  private bufferSize = 255;
  private input: { stream: ReadableStream; controller: ReadableStreamDefaultController } | null =
    null;
  private output: WritableStream | null = null;
  private readFatal = false;
  private writeFatal = false;
  /** Written, but not yet on the wire. Aborting the stream discards it. */
  private unsent: Uint8Array[] = [];
  private signals = { dtr: true, rts: true };
  private pumping: Promise<void>;

  constructor(private readonly port: SerialPortRef) {
    super();
  }

  getInfo() {
    return { usbVendorId: 0x0403, usbProductId: 0x6001 };
  }

  async open({ baudRate, bufferSize = 255 }) {
    if (this.state !== 'closed') throw failure('InvalidStateError', 'The port is already open.');
    if (!(baudRate > 0 && bufferSize > 0)) throw new TypeError('Invalid options.');
    this.state = 'opening';
    try {
      if (!this.connected) throw deviceLost();
      this.link = await this.port.open(baudRate);
    } catch {
      this.state = 'closed';
      throw failure('NetworkError', 'Failed to open serial port.');
    }
    this.bufferSize = bufferSize;
    this.signals = { dtr: true, rts: true };
    this.state = 'opened';
    this.pumping = this.pump();
  }

  get readable() {
    if (this.input) return this.input.stream;
    if (this.state !== 'opened' || this.readFatal) return null;
    let controller;
    const stream = new ReadableStream(
      { start: (given) => void (controller = given), cancel: () => void (this.input = null) },
      new ByteLengthQueuingStrategy({ highWaterMark: this.bufferSize }),
    );
    this.input = { stream, controller };
    this.streams.push(stream);
    return stream;
  }

  get writable() {
    if (this.output) return this.output;
    if (this.state !== 'opened' || this.writeFatal) return null;
    const drainTo = async (bytes: number, signal: AbortSignal) => {
      while (this.connected && this.unsent.reduce((sum, { length }) => sum + length, 0) > bytes) {
        if (signal.aborted) return;
        await REAL_CLOCK.sleep(1);
      }
      if (this.connected) return;
      this.writeFatal = true;
      this.output = null;
      throw deviceLost();
    };
    let signal: AbortSignal;
    this.output = new WritableStream(
      {
        start: (controller) => void (signal = controller.signal),
        write: (chunk) => {
          this.unsent.push(new Uint8Array(chunk));
          return drainTo(this.bufferSize, signal);
        },
        close: () => drainTo(0, signal).then(() => void (this.output = null)),
        abort: () => {
          this.unsent = [];
          this.output = null;
        },
      },
      new ByteLengthQueuingStrategy({ highWaterMark: this.bufferSize }),
    );
    this.streams.push(this.output);
    return this.output;
  }

  async setSignals({ dataTerminalReady = this.signals.dtr, requestToSend = this.signals.rts }) {
    if (this.state !== 'opened') throw failure('InvalidStateError', 'The port is closed.');
    if (!this.connected) throw failure('NetworkError', 'Failed to set control signals.');
    this.signals = { dtr: dataTerminalReady, rts: requestToSend };
    await this.link.setSignals(this.signals);
  }

  /** Like the real one, it rejects with a TypeError while either stream is locked. */
  async close() {
    if (this.state !== 'opened') throw failure('InvalidStateError', 'The port is already closed.');
    await Promise.all([this.input?.stream.cancel(), this.output?.abort()]);
    this.state = 'closing';
    await this.pumping;
    await this.link.close();
    this.unsent = [];
    this.readFatal = this.writeFatal = false;
    this.state = 'closed';
  }

  /** Ends the current stream with an error such as FramingError. The next one works. */
  failRead(name: string) {
    const { input } = this;
    this.input = null;
    input?.controller.error(failure(name, name));
  }

  unplug() {
    this.connected = false;
    this.readFatal = this.state === 'opened';
    this.failRead('NetworkError');
    this.dispatchEvent(new Event('disconnect'));
  }

  plugIn() {
    this.connected = true;
    this.dispatchEvent(new Event('connect'));
  }

  private async pump() {
    const { link, bufferSize } = this;
    const pace = keepPace(link.clock);
    const chunk = new Uint8Array(bufferSize);
    try {
      while (this.state === 'opened' && !this.readFatal) {
        const { unsent, input } = this;
        while (unsent.length > 0 && link.write(unsent[0], unsent[0].length)) unsent.shift();
        await pace();
        const count =
          input && input === this.input && input.controller.desiredSize > 0 ? link.read(chunk) : 0;
        if (count > 0) input.controller.enqueue(chunk.slice(0, count));
        await REAL_CLOCK.sleep(1);
      }
    } catch {
      this.unplug();
    }
  }
}

/** Stands in for `navigator.serial`. */
export class MockSerial extends EventTarget {
  /** What the user picks in the chooser. Undefined cancels it. */
  choice: MockSerialPort | undefined;

  /** @param granted The ports that the user has already chosen. */
  constructor(readonly granted: MockSerialPort[] = []) {
    super();
  }

  async getPorts() {
    return this.granted.filter(({ connected }) => connected);
  }

  async requestPort() {
    if (!this.choice) throw failure('NotFoundError', 'No port selected by the user.');
    if (!this.granted.includes(this.choice)) this.granted.push(this.choice);
    return this.choice;
  }
}
