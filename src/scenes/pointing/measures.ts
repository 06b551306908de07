/** What a sequence measures, with the adjustment for accuracy that Fitts' law studies use. */
import { maths } from '../../index.ts';
import type { Sequence } from './sequence.ts';

/** √(2πe): 96% of a normal scatter lies within this many standard deviations, side to side. */
const WIDTH_PER_SD = 4.133;
/** A scatter below this is only rounding, m. */
const LEAST_SD = 1e-9;

export const RESULTS = {
  throughput_bps: { label: 'Throughput', unit: 'bit/s', digits: 2, best: 'highest' },
  movementTime_s: { label: 'Movement time', unit: 's', digits: 3 },
  errorRate: { label: 'Error rate', digits: 2 },
  difficulty_bits: { label: 'Difficulty', unit: 'bit', digits: 2 },
  effectiveDifficulty_bits: { label: 'Effective difficulty', unit: 'bit', digits: 2 },
  effectiveWidth_m: { label: 'Effective width', unit: 'm', digits: 4 },
  effectiveDistance_m: { label: 'Effective distance', unit: 'm', digits: 4 },
} as const;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]): number => sum(values) / values.length;

/** The Shannon form of the index of difficulty, bit. */
export const difficultyOf = (distance: number, width: number): number =>
  maths.log2(distance / width + 1);

/** A part of a sequence has no measures, so that it can never pass for a whole one. */
export function measure(sequence: Sequence): Record<string, unknown> {
  const { params, endpoints, times, isComplete } = sequence;
  const difficulty_bits = difficultyOf(params.distance, params.width);
  if (!isComplete) return { difficulty_bits, gameOver: false };

  const timed = Array.from({ length: params.movements }, (_, index) => index + 1);
  const overshoots = timed.map((movement) => sequence.overshootOf(movement));
  const bias = mean(overshoots);
  const sd = Math.sqrt(sum(overshoots.map((each) => (each - bias) ** 2)) / (timed.length - 1));
  const width = sd < LEAST_SD ? 0 : WIDTH_PER_SD * sd;
  const distance = mean(timed.map((at) => Math.abs(endpoints[at] - endpoints[at - 1])));
  const time = mean(timed.map((movement) => times[movement]));
  // With no scatter, the effective difficulty would be infinite.
  const bits = width > 0 ? difficultyOf(distance, width) : undefined;
  return {
    difficulty_bits,
    movementTime_s: time,
    errorRate: timed.filter((movement) => !sequence.isHit(movement)).length / timed.length,
    effectiveWidth_m: width,
    effectiveDistance_m: distance,
    ...(bits !== undefined && { effectiveDifficulty_bits: bits, throughput_bps: bits / time }),
    gameOver: true,
  };
}
