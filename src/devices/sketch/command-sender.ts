import type { Connection } from '../hapkit/driver/connection.ts';
import type { Motor, Part } from './parts.ts';

/** A motor that is off is told so again this often, in case a frame was lost, ms. */
const REPEAT_OFF_MS = 10;

interface Turn {
  /** Of the part, on its board. */
  readonly index: number;
  readonly motor: Motor;
  type: number;
  wasOn: boolean;
  sentAtMs: number;
}

/** Shares the wire among a board's motors in turn, no faster than the board can read. */
export class CommandSender {
  /** The sequence number of the newest report. A board ends its force if this stops changing. */
  heard = 0;

  private readonly turns: readonly Turn[];
  private next = 0;

  constructor(
    private readonly connection: Connection,
    parts: readonly Part[],
  ) {
    this.turns = parts.flatMap(({ motor }, index) =>
      motor ? [{ index, motor, type: 0, wasOn: false, sentAtMs: -Infinity }] : [],
    );
  }

  /** Call it once a tick. A motor that has just been turned off does not wait for its turn. */
  send(): void {
    const { turns, connection } = this;
    for (let at = 0; at < turns.length; at++) {
      const turn = turns[at];
      turn.type = turn.motor.prepare();
      if (turn.wasOn && !turn.motor.isOn) this.sendTo(turn);
    }
    for (let left = turns.length; left > 0 && connection.wireIsFree(); left--) {
      const turn = turns[this.next];
      this.next = (this.next + 1) % turns.length;
      if (turn.motor.isOn || connection.nowMs - turn.sentAtMs >= REPEAT_OFF_MS) this.sendTo(turn);
    }
  }

  private sendTo(turn: Turn): void {
    const { connection } = this;
    connection.begin(turn.type);
    connection.out.put(turn.index, 1);
    connection.out.put(this.heard, 1);
    turn.motor.write(connection.out);
    if (!connection.send()) return;
    turn.wasOn = turn.motor.isOn;
    turn.sentAtMs = connection.nowMs;
  }
}
