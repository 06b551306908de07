import type { Device } from '../core/device.ts';
import type { Finding } from './setup/guide.ts';
import type { LinkClock } from './transport/link.ts';

export type Readiness = 'uncalibrated' | 'unzeroed' | 'ready';

/** A device that a driver has opened. */
export interface RealDevice extends Device {
  /** Whether it ends its force by itself when the host stops sending. */
  readonly hasWatchdog: boolean;
  /** Until it is ready, no scene gets it. */
  readonly readiness: Readiness;
  /** Whose tasks it has, if that is not the driver that opened its port. */
  readonly driverId?: string;
  /** Stored on the device, so that it is known again on any port. */
  readonly id?: string;
  /** What it was built for, such as `wheel`. Without one, each channel's name is its role. */
  readonly role?: string;
  /** What its user should know before playing, such as that its link is slow. */
  readonly warnings?: readonly Finding[];
  /** Its link's, if that is not the wall clock in every case. */
  readonly clock?: LinkClock;
  /** Whether it is still usable after `read` or `write` has thrown. Most devices are not. */
  readonly stillConnected?: boolean;
  /** Sends zero force, whatever was last written, and frees the port. It may be called twice. */
  close(): Promise<void>;
}
