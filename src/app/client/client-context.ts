import type { ToEngine } from '../../runtime/server/engine-server.ts';

/** How a part of the page reaches the host and the user. */
export interface ClientContext {
  readonly send: (message: ToEngine) => void;
  /** Shows that something went wrong. */
  readonly tell: (notice: string) => void;
  /** Has the page drawn again. */
  readonly changed: () => void;
}
