import type { BoardSettings, Polarity } from '../driver/settings.ts';
import { SetupError } from '../../setup/setup-error.ts';
import { problem } from './errors.ts';
import { countsOf, type Pose, type Probe, type Rest, type Scale } from './probe.ts';
import type { HandlePrompts } from './wording.ts';

/** Where a handle's stops are. */
export interface Stops {
  readonly negative: Pose;
  readonly positive: Pose;
}

/** A handle held against each of its stops. */
export interface Sweep extends Stops {
  readonly negative: Rest;
  readonly positive: Rest;
}

/** With a rail, the encoder's movement says nothing about the handle. */
type Sensors = Scale & Pick<BoardSettings, 'railMin' | 'railMax'>;

/** Fewer counts than this are noise or play, and no movement. */
const LEAST_COUNTS = 50;

/** Has the person take the handle to both stops. It throws if the sensor saw nothing of that. */
export async function sweep(probe: Probe, prompts: HandlePrompts, scale: Sensors): Promise<Sweep> {
  const { board } = probe;
  await board.clearExtremes();
  const negative = await probe.hold(prompts.negative, scale);
  const positive = await probe.hold(prompts.positive, scale);
  await requireMovement(probe, prompts, scale, [negative, positive]);
  return { negative, positive };
}

/** To the board a stuck handle and a frozen sensor look the same, so it asks the person. */
export async function requireMovement(
  probe: Probe,
  prompts: HandlePrompts,
  scale: Sensors,
  [from, to]: readonly [Rest, Rest],
): Promise<void> {
  const movedOn = (positionSource: Scale['positionSource']): boolean =>
    Math.abs(spanOf({ negative: from, positive: to }, { ...scale, positionSource })) >=
    LEAST_COUNTS;
  if (movedOn(scale.positionSource)) return;
  const byEncoder = scale.positionSource === 'encoder';
  if (scale.railMax <= scale.railMin && movedOn(byEncoder ? 'magnetic' : 'encoder')) {
    const [silent, other] = byEncoder
      ? ['encoder', 'magnetic sensor']
      : ['magnetic sensor', 'encoder'];
    throw new SetupError(
      'wrong-sensor',
      `The ${silent} saw no movement, but the ${other} did. If that is what measures the handle, ` +
        `calibrate and say so. If not, check the ${silent}.`,
    );
  }
  const answer = await probe.ask(prompts.didItMove);
  if (answer === 'moved') throw problem(byEncoder ? 'frozen-encoder' : 'frozen-sensor');
  throw problem(answer === 'stuck' ? 'stuck-handle' : 'not-moved');
}

/** Raw counts from the negative stop to the positive one. */
export function spanOf(ends: Stops, scale: Scale): number {
  return countsOf(ends.positive, scale) - countsOf(ends.negative, scale);
}

export function polarityOf(counts: number): Polarity {
  return counts < 0 ? -1 : 1;
}
