import { FEEL, KICK, MAX_KICKS } from '../core/feel.ts';
import type { Scene } from '../core/scene.ts';
import { ANSWER, ASKED, createAnswer } from '../engine/frames.ts';

/** 32 bits that stand for a scene's whole answer: every Feel, the autopilot's aims and the signals. */
export class AnswerChecksum {
  private readonly copy: Float64Array;
  private readonly words: Int32Array;
  /** The epoch and the kicks' ids count on through a restart, so they depend on what came before. */
  private readonly counters: number[] = [ANSWER.epoch];

  constructor(scene: Scene) {
    this.copy = createAnswer(scene);
    this.words = new Int32Array(this.copy.buffer);
    Object.keys(scene.controls).forEach((_, control) => {
      const kicks = ANSWER.controls + control * ASKED.size + FEEL.kicks;
      for (let slot = 0; slot < MAX_KICKS; slot++) {
        this.counters.push(kicks + slot * KICK.size + KICK.id);
      }
    });
  }

  /** Writes it to `target[at]`: a returned number of this size would be allocated. */
  write(answer: Float64Array, target: Float64Array, at: number): void {
    const { copy, words, counters } = this;
    copy.set(answer);
    for (let index = 0; index < counters.length; index++) copy[counters[index]] = 0;
    let sum = 0;
    for (let index = 0; index < words.length; index += 2) {
      // Most slots are empty.
      if ((words[index] | words[index + 1]) === 0) continue;
      sum = Math.imul((sum + index) ^ words[index], 0x9e3779b1);
      sum = Math.imul(sum ^ (sum >>> 15) ^ words[index + 1], 0x85ebca6b);
      sum ^= sum >>> 13;
    }
    target[at] = sum;
  }
}
