/** How a stand-in for a device's electronics is declared. Tactum simulates the handle and the hand. */
import type { DriverDefinition } from './driver.ts';

/** A model of a device, on which the conformance suite runs its driver. */
export interface MockDefinition {
  readonly driver: DriverDefinition;
  /** The handle that is tested, in kg, N·s/m, N of Coulomb friction, and m between its stops. */
  readonly handle: { mass: number; damping: number; friction: number; travel: number };
  /** Switches a new device on. Each check gets its own. */
  start(world: MockWorld): MockDevice;
}

/** What a mock's electronics are wired to. The handle moves along x only. */
export interface MockWorld {
  /** Where the handle truly is, m. */
  readonly position: number;
  /** Set it to what the motor gives, N. It stays until you set it again. */
  force: number;
  /** Sends bytes or text to the driver's serial port, or one message to its WebSocket. */
  send(data: Uint8Array | string): void;
}

/** A mock that is switched on. */
export interface MockDevice {
  /** Called once for each millisecond. */
  step(): void;
  /** Called with the bytes of each write to the serial port. */
  receiveBytes?(bytes: Uint8Array): void;
  /** Called with each message to the WebSocket. */
  receiveText?(text: string): void;
  /** Makes the device vanish. Only a driver that opens no connection through its host needs it. */
  unplug?(): void;
}

/** Declares a mock. Make it a file's default export, and give that file to `tactum conform`. */
export function defineMock(mock: MockDefinition): MockDefinition {
  return mock;
}
