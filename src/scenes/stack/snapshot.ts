/** What the view knows of the game. Places are in m, with the pivot's rail at y = 0. */
export interface StackSnapshot {
  /** Since the start, s. */
  readonly time: number;
  readonly platform: { readonly x: number; readonly angle: number };
  readonly blocks: readonly {
    readonly serial: number;
    readonly x: number;
    readonly y: number;
    readonly angle: number;
    readonly landed: boolean;
  }[];
  readonly carried: number;
  /** The top of the stack. */
  readonly height: number;
  /** Of the carried blocks, with their weight in N. */
  readonly centreOfMass?: { readonly x: number; readonly y: number; readonly weight: number };
  /** `progress` runs from 0 to 1, when the block falls. */
  readonly next?: { readonly x: number; readonly y: number; readonly progress: number };
  /** The newest landing or knock. A new `count` means a new one. `speed` is in m/s. */
  readonly hit: {
    readonly count: number;
    readonly speed: number;
    readonly landing: boolean;
    readonly x: number;
    readonly y: number;
  };
  readonly score: number;
  readonly level: number;
  readonly livesLeft: number;
  readonly over: boolean;
  /** On a tilt table: whether a block has slid or toppled, and so has stopped the table. */
  readonly gaveWay?: boolean;
}
