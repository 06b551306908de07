/** What passes between the engine and the servo. */
import { READING } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import type { LinkClock } from '../transport/link.ts';
import type { Ratings } from './hd-ratings.ts';

/** The servo's frame: the tip's reading, HDAPI's button bits, and 1 once it is calibrated. */
export const STATE = {
  buttons: READING.size,
  homed: READING.size + 1,
  size: READING.size + 2,
} as const;

/**
 * The engine's frame: a Feel, and how many force errors it has disarmed for. The count tells a
 * command that was already on its way from one that follows a new arming.
 */
export const COMMAND = { forceErrors: FEEL.size, size: FEEL.size + 1 } as const;

/** After a `forceError` the servo goes on at zero force. After a `problem` it ends. */
export type ServoMessage =
  | { readonly ratings: Ratings }
  | { readonly forceError: string }
  | { readonly problem: string };

/** The engine, as the servo sees it. Frames and messages may overtake each other. */
export interface ServoListener {
  onState(state: Float64Array): void;
  onMessage(message: ServoMessage): void;
}

/** The servo, as the engine sees it. */
export interface ServoLink {
  readonly clock: LinkClock;
  send(command: Float64Array): void;
  /** Resolves once the servo has ended. */
  close(): Promise<void>;
}

/** However the servo ends, the listener is told a `problem`. */
export type StartServo = (dimensions: 2 | 3, listener: ServoListener) => ServoLink;
