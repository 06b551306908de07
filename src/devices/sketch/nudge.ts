/** Finds out, at low force, whether a motor moves its sensor the way that it is told to. */
import { READING, type Channel } from '../../core/device.ts';
import { createFeel, FEEL } from '../../core/feel.ts';
import { SafetyStage } from '../../haptics/safety.ts';
import type { Guide } from '../setup/guide.ts';
import { SetupError } from '../setup/setup-error.ts';
import { NUDGE_SHARE } from './handle.ts';
import type { SketchBoard } from './sketch-board.ts';

/** A nudge rises to its most in this time, and is given up a little later. */
const RISE_MS = 1500;
const GIVE_UP_MS = 1900;

/** It ends when the hand's place has moved this far: m, and at least this many counts. */
const MOVE_M = 0.002;
const MOVE_COUNTS = 3;

/** A joint is still once it has stayed within this share of that move, for this long. */
const STILL_SHARE = 0.4;
const STILL_MS = 300;
const SETTLE_MS = 8000;

/** Nudges one motor each way, with nobody holding it. It throws unless the sensor follows. */
export async function checkPolarity(
  board: SketchBoard,
  joint: Channel,
  guide: Guide,
): Promise<void> {
  const nudger = new Nudger(board, joint, guide);
  const { name, maxForce } = joint.spec;
  const [forward, back] = [await nudger.nudge(1), await nudger.nudge(-1)];
  if (forward > 0 && back < 0) return;
  if (forward < 0 && back > 0) {
    throw new SetupError(
      'motor-reversed',
      `The motor of the ${name} pushes the wrong way, so it gets no force. Swap the motor's two ` +
        'wires, or change the sign of the force in the sketch. If it is the position that runs ' +
        'backwards, make the number of counts negative instead.',
    );
  }
  if (forward === 0 && back === 0) {
    throw new SetupError(
      'no-motion',
      `The ${name} did not move under ${Number(maxForce.toPrecision(2))} N, which is ` +
        `${100 * NUDGE_SHARE}% of its force. Let go of it, and check the motor's power and the ` +
        "sensor's wires.",
    );
  }
  throw new SetupError(
    'one-way-only',
    `The ${name} did not follow both nudges. Keep your hands off it, and start away from its ` +
      "stops. If it only ever moves one way, check the motor's direction pin.",
  );
}

class Nudger {
  private readonly wanted = createFeel();
  private readonly safety: SafetyStage;
  private readonly move: number;

  constructor(
    private readonly board: SketchBoard,
    private readonly joint: Channel,
    private readonly guide: Guide,
  ) {
    this.safety = new SafetyStage([{ channel: joint, wanted: this.wanted }]);
    this.move = Math.max(MOVE_M, MOVE_COUNTS * joint.spec.resolution);
  }

  private get position(): number {
    return this.joint.reading[READING.position];
  }

  /** Returns the way that the joint moved, or 0. However it ends, the force is off. */
  async nudge(direction: number): Promise<number> {
    const { safety, wanted } = this;
    await this.settle();
    const start = this.position;
    const hasMoved = (): boolean => Math.abs(this.position - start) >= this.move;
    safety.arm();
    try {
      await this.run((elapsedMs) => {
        if (!safety.armed) throw new SetupError('link-stalled', `${safety.fault} Try again.`);
        wanted[FEEL.bias] = direction * this.joint.spec.maxForce * Math.min(elapsedMs / RISE_MS, 1);
        return hasMoved() || elapsedMs >= GIVE_UP_MS;
      });
    } finally {
      safety.disarm();
      if (this.board.stillConnected) this.board.write();
    }
    return hasMoved() ? Math.sign(this.position - start) : 0;
  }

  private settle(): Promise<void> {
    let [place, sinceMs] = [this.position, 0];
    return this.run((elapsedMs) => {
      if (Math.abs(this.position - place) > STILL_SHARE * this.move) {
        [place, sinceMs] = [this.position, elapsedMs];
      }
      if (elapsedMs < SETTLE_MS) return elapsedMs - sinceMs >= STILL_MS;
      throw new SetupError(
        'not-still',
        `The ${this.joint.spec.name} does not come to rest. Let go of it, and try again. If ` +
          'nothing moves it, check its sensor for noise.',
      );
    });
  }

  /** Reads and writes about once a millisecond, until `isDone`, which comes between the two. */
  private async run(isDone: (elapsedMs: number) => boolean): Promise<void> {
    const { board, guide, safety } = this;
    const startMs = board.clock.nowMs();
    for (let passes = 0; ; await board.clock.sleep(1)) {
      guide.signal.throwIfAborted();
      board.read();
      const elapsedMs = board.clock.nowMs() - startMs;
      if (isDone(elapsedMs)) return;
      // The stage counts its ramp in milliseconds, and a sleep may last many.
      for (; passes <= elapsedMs; passes++) safety.pass(0);
      board.write();
    }
  }
}
