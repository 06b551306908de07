import { InputError } from '../core/errors.ts';
import { CHUNK_TICKS } from './format.ts';
import { MAX_STEPS_A_MESSAGE } from './message-shapes.ts';

export interface Message {
  readonly topic: string | undefined;
  readonly tick: number;
  readonly json: string;
}

/** One stretch may hold a user's file. Each message counts for some letters besides its own. */
const MAX_HELD_LETTERS = 2 ** 28;
const LETTERS_A_MESSAGE = 256;

/**
 * Gathers messages into stretches of time that are complete. The chunks do not show those, because
 * another tool may have cut them anywhere, and may have sorted the messages by time.
 */
export class MessageSorter {
  private held: Message[] = [];
  private heldLetters = 0;
  private firstTick = Infinity;
  private nextRow = 0;

  /** @param name The file's, for a message. */
  constructor(private readonly name: string) {}

  /** Returns the stretch that this message shows to be complete, if there is one. */
  add(message: Message): Message[] | undefined {
    const { topic, tick } = message;
    this.hold(message);
    if (this.heldLetters > MAX_HELD_LETTERS) {
      throw new InputError(`${this.name} holds too much at one time to be a recording`);
    }
    if (topic !== '/signals' && topic !== '/steps') return undefined;
    // In either order, all that is earlier than a table of steps comes before it.
    let end = tick;
    if (topic === '/signals') {
      const followsGap = tick > this.nextRow;
      this.nextRow = tick + 1;
      if (followsGap) return this.take(tick);
      end -= MAX_STEPS_A_MESSAGE;
    }
    return end - this.firstTick >= CHUNK_TICKS ? this.take(end) : undefined;
  }

  /** Takes out all that is earlier than the tick `end`. */
  take(end = Infinity): Message[] {
    const { held } = this;
    [this.held, this.heldLetters, this.firstTick] = [[], 0, Infinity];
    for (const message of held) if (message.tick >= end) this.hold(message);
    return held.filter(({ tick }) => tick < end);
  }

  private hold(message: Message): void {
    this.held.push(message);
    this.heldLetters += message.json.length + LETTERS_A_MESSAGE;
    if (message.tick < this.firstTick) this.firstTick = message.tick;
  }
}
