import { FEEL, KICK, MAX_KICKS } from '../core/feel.ts';
import type { Scene } from '../core/scene.ts';
import { ANSWER, ASKED, createAnswer } from '../engine/frames.ts';

/** 32 bits that stand for a scene's whole answer: every Feel, the autopilot's aims and the signals. */
export class AnswerChecksum {
  private answer: Float64Array | undefined;
  private words: Int32Array = new Int32Array();
  /**
   * The epoch and the kicks' ids count on through a restart, so they depend on what came before.
   * Whether an effect was weakened is left out too, since not every recording has it.
   */
  private readonly ignored: Uint8Array;

  constructor(scene: Scene) {
    this.ignored = new Uint8Array(createAnswer(scene).length);
    this.ignored[ANSWER.epoch] = 1;
    Object.keys(scene.controls).forEach((_, control) => {
      const asked = ANSWER.controls + control * ASKED.size;
      const kicks = asked + FEEL.kicks;
      this.ignored[asked + ASKED.weakened] = 1;
      for (let slot = 0; slot < MAX_KICKS; slot++) {
        this.ignored[kicks + slot * KICK.size + KICK.id] = 1;
      }
    });
  }

  /** Writes it to `target[at]`: a returned number of this size would be allocated. */
  write(answer: Float64Array, target: Float64Array, at: number): void {
    if (answer !== this.answer) {
      this.answer = answer;
      this.words = new Int32Array(answer.buffer, answer.byteOffset, 2 * this.ignored.length);
    }
    const { words, ignored } = this;
    let sum = 0;
    for (let index = 0; index < words.length; index += 2) {
      // Most slots are empty.
      if ((words[index] | words[index + 1]) === 0 || ignored[index >> 1] === 1) continue;
      sum = Math.imul((sum + index) ^ words[index], 0x9e3779b1);
      sum = Math.imul(sum ^ (sum >>> 15) ^ words[index + 1], 0x85ebca6b);
      sum ^= sum >>> 13;
    }
    target[at] = sum;
  }
}
