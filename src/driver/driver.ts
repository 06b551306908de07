/** How a driver is declared. It only moves numbers: Tactum works out every force, and limits it. */

/** A kind of device. */
export interface DriverDefinition {
  /** What messages and the page call the device. */
  readonly name: string;
  /** The serial port or WebSocket address to use when `--device` gives none. */
  readonly address?: string;
  /** Connects, and declares the channels. It has 10 s, and runs again whenever the device is lost. */
  open(host: DriverHost): OpenDevice | Promise<OpenDevice>;
}

/** A connected device. `read` and `write` must not wait, and a throw means that the device is lost. */
export interface OpenDevice {
  /** Whether it ends its force by itself, within 100 ms, when nothing more reaches it. The default is false. */
  readonly hasWatchdog?: boolean;
  /** Called at the start of each 1 ms tick, to report whatever has arrived. */
  read(): void;
  /** Called at the end of each tick, to send each channel's force or level. */
  write(): void;
  /** Called after the last `write` of zero force. Tactum itself closes what the host opened. */
  close?(): void | Promise<void>;
}

/** What `open` is given. Channels and connections can be made only until `open` returns. */
export interface DriverHost {
  /** What precedes `=` in `--device`, or else the driver's own `address`. */
  readonly address: string | undefined;
  /** The time in ms. Unlike the system's clock, it also holds under `tactum conform`. */
  nowMs(): number;
  /** Waits on that clock. */
  sleep(ms: number): Promise<void>;
  /** Opens the address as a serial port, with 8 data bits, no parity and 1 stop bit. */
  openSerial(baud: number): Promise<SerialConnection>;
  /** Opens the address as a WebSocket that carries text. */
  openSocket(): Promise<SocketConnection>;
  /** Declares a handle, a knob or a point. */
  motion(options: MotionChannelOptions): MotionChannel;
  /** Declares a push button. */
  button(name: string): InputChannel<boolean>;
  /** Declares a sensor, such as a load cell. It serves an `inputOnly` axis of the same name. */
  sensor(name: string, unit: string): InputChannel<number>;
  /** Declares a vibration motor. */
  rumble(name: string): RumbleChannel;
}

/** What a handle can do, measured at the hand. */
export interface MotionChannelOptions {
  readonly name: string;
  /** The default is 1. */
  readonly dimensions?: 1 | 2 | 3;
  /** From end to end, m. It is `Infinity` for a knob that turns for ever. */
  readonly travel: number;
  /** From the pivot to the hand, m. A handle needs it to serve a control that turns. */
  readonly radius?: number;
  /** One step of the position, m. */
  readonly resolution?: number;
  /** N, up to 50. Leave it out if there is no motor. A motor needs the next three as well. */
  readonly maxForce?: number;
  /** The stiffest spring that is stable when nobody holds the handle, N/m. */
  readonly maxStiffness?: number;
  /** The strongest damper that is stable, N·s/m. */
  readonly maxDamping?: number;
  /** From sending a force to reading a position that shows it, s. */
  readonly delay?: number;
}

/** A handle. Zero is the middle of its travel. In space, x is right, y is up and z is toward you. */
export interface MotionChannel {
  /** Call it with each new position, m. The force ends after 100 ms without one. */
  report(x: number, y?: number, z?: number): void;
  /** The force to put on the hand now, N. Its size is never more than `maxForce`. */
  readonly force: { readonly x: number; readonly y: number; readonly z: number };
}

/** A button or a sensor. It keeps the last value that was reported. */
export interface InputChannel<Value> {
  report(value: Value): void;
}

/** A vibration motor. */
export interface RumbleChannel {
  /** The strength to play now, from 0 to 1. */
  readonly level: number;
}

/** An open serial port. Neither call waits, and both throw once the port is gone. */
export interface SerialConnection {
  /** Moves the oldest waiting bytes into `into`, and returns how many. */
  read(into: Uint8Array): number;
  /** Sends all of the bytes. If the port is backed up, it sends none and returns false. */
  write(bytes: Uint8Array): boolean;
}

/** An open WebSocket. Neither call waits, and both throw once it has closed. */
export interface SocketConnection {
  /** The oldest waiting message, if there is one. */
  read(): string | undefined;
  /** Sends a message. If the socket is backed up, it drops the message and returns false. */
  write(text: string): boolean;
}

/** Declares a driver. Make it a file's default export, and name that file with `--device`. */
export function defineDriver(driver: DriverDefinition): DriverDefinition {
  return driver;
}
