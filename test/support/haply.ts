/** A simulated Haply on a serial port. No Node imports, so it also runs in a browser. */
import { SimulatedHaplyBoard } from '../../src/devices/haply/simulated-board.ts';
import { readHaplyModel } from '../../src/devices/haply/versions.ts';
import { HANDS } from '../../src/devices/plant/mechanics.ts';
import { SimulatedPort, VirtualClock } from './links.ts';

export class HaplyPort extends SimulatedPort {
  readonly board: SimulatedHaplyBoard;
  /** What becomes of each millisecond's bytes on their way to the host. */
  cable = (bytes: number[]) => bytes;

  constructor(built = 'haply-v3', hand = HANDS.firm) {
    const clock = new VirtualClock();
    super(clock);
    this.board = new SimulatedHaplyBoard(readHaplyModel(built), hand);
    const chunk = new Uint8Array(1024);
    clock.listeners.push(() => {
      this.say(this.cable([...chunk.subarray(0, this.board.replies.take(chunk))]));
      this.board.advance();
    });
  }

  /** The larger of the two, N·m. */
  get torque() {
    return Math.max(...this.board.torques.map(Math.abs));
  }

  /** A person who does as each prompt says. */
  readonly guide = {
    signal: new AbortController().signal,
    say: () => undefined,
    ask: async ({ id }) => {
      if (id === 'haply-start-pose') this.board.placeAtStart();
      else this.board.place(0.005, -0.005);
      return '';
    },
  };

  protected override hear(byte: number) {
    super.hear(byte);
    this.board.hear(byte);
  }
}
