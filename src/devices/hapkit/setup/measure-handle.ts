import { MAX_PUSH_SHARE } from '../driver/protocol.ts';
import { DEFAULT_SETTINGS, type BoardSettings } from '../driver/settings.ts';
import { deadBandOf } from './dead-band.ts';
import { SetupError } from '../../setup/setup-error.ts';
import type { Finding } from '../../setup/guide.ts';
import { countsOf, type Probe, type Scale } from './probe.ts';
import { testMotor } from './push.ts';
import type { Build } from './questions.ts';
import { polarityOf, spanOf, sweep, type Sweep } from './sweep.ts';
import { degrees, handlePrompts, millimetres, type HandleRole } from './wording.ts';

/** What was found out about the handle or the rail. */
export interface Measured {
  readonly settings: Partial<BoardSettings>;
  /** The raw counts at the zero, under those settings. */
  readonly zero: number;
  readonly findings: Finding[];
}

/** A sector turns about 90°, and kits with other pulleys read as 67° to 115°. */
const POSSIBLE_DEGREES = { least: 45, most: 150 };
const USUAL_DEGREES = { least: 75, most: 105 };

/** Kits' sketches use 902 to 980. */
const COUNTS_PER_WRAP = { least: 800, most: 1010 };

/** Noise widens the extremes by about this many standard deviations, both ends together. */
const NOISE_WIDTH = 2.5;

/** What a board can store, m. */
const ENCODER_STEP = { least: 5e-6, most: 400e-6 };

/** A level platform or wheel is at most this share of the travel from its middle. */
const OFF_MIDDLE_SHARE = 0.15;

export async function measureHandle(
  probe: Probe,
  build: Build,
  role: HandleRole,
): Promise<Measured> {
  const stored = probe.board.settings;
  const prompts = handlePrompts(role);
  const { positionSource } = build;
  const known = stored.positionSource === positionSource ? stored : DEFAULT_SETTINGS;
  const guess = { ...known, positionSource, railMin: 0, railMax: build.railLength };
  const stops = await sweep(probe, prompts, guess);
  const scale =
    positionSource === 'encoder'
      ? encoderScale(stops, guess, build.swing * stored.radius)
      : magneticScale(stops, guess, stored.radius);
  const span = spanOf(stops, scale);
  const range = Math.abs(span) * scale.metresPerCount;

  let share = 0.5;
  if (role === 'balance' || role === 'wheel') {
    share = spanOf({ ...stops, positive: await probe.hold(prompts.centre, scale) }, scale) / span;
    if (Math.abs(share - 0.5) > OFF_MIDDLE_SHARE) throw offCentre(share);
  }
  const zero = Math.round(countsOf(stops.negative, scale) + share * span);

  const motor = await testMotor(probe, prompts, scale, stops);
  const deadBand = deadBandOf(motor.traces);
  const { countsPerWrap, metresPerCount } = scale;
  const settings = {
    countsPerWrap,
    metresPerCount,
    range,
    centre: share * range,
    centreReading: positionSource === 'encoder' ? 0 : readingAt(zero, stops, countsPerWrap),
    sensorPolarity: polarityOf(span),
    motorPolarity: polarityOf(span * motor.polarity),
    deadBand: Math.min(deadBand ?? stored.deadBand, MAX_PUSH_SHARE * stored.maxForce),
  };
  const findings = [
    sensorFinding(scale, span),
    rangeFinding(range, stored.radius, scale),
    motorFinding(settings, deadBand !== undefined),
  ];
  return { settings, zero, findings };
}

/** A wrap is half a turn of the motor, so its length stays whatever the count. */
function magneticScale(stops: Sweep, guess: Scale, radius: number): Scale {
  const swing = degrees((Math.abs(spanOf(stops, guess)) * guess.metresPerCount) / radius);
  const turned = `The handle turned ${swing}° from stop to stop, where about 90° is usual.`;
  if (swing < POSSIBLE_DEGREES.least) {
    const remedy = 'Take it all the way to each stop. If you did, tighten the drive cable.';
    throw new SetupError('range-too-short', `${turned} ${remedy}`);
  }
  if (swing > POSSIBLE_DEGREES.most) {
    const remedy = 'Check that it has a stop at each end, and that the magnet is not loose.';
    throw new SetupError('range-too-long', `${turned} ${remedy}`);
  }
  const { sensorMin, sensorMax, negative, positive } = stops;
  const noise = Math.min(negative.noise, positive.noise);
  const countsPerWrap = Math.round(sensorMax - sensorMin + 1 - NOISE_WIDTH * noise);
  if (countsPerWrap < COUNTS_PER_WRAP.least || countsPerWrap > COUNTS_PER_WRAP.most) {
    throw new SetupError(
      'odd-sensor',
      `The magnetic sensor read from ${sensorMin} to ${sensorMax}, where about 50 to 970 is ` +
        'usual. Check that the magnet faces it closely, and its joints for a loose contact.',
    );
  }
  const metresPerCount = (guess.metresPerCount * guess.countsPerWrap) / countsPerWrap;
  return { positionSource: 'magnetic', countsPerWrap, metresPerCount };
}

function encoderScale(stops: Sweep, guess: Scale, range: number): Scale {
  const counts = Math.abs(spanOf(stops, guess));
  const metresPerCount = range / counts;
  if (metresPerCount < ENCODER_STEP.least || metresPerCount > ENCODER_STEP.most) {
    const [least, most] = [range / ENCODER_STEP.most, range / ENCODER_STEP.least].map(Math.round);
    throw new SetupError(
      'odd-encoder',
      `The encoder counted ${Math.round(counts)} from stop to stop, and the board needs ${least} ` +
        `to ${most}. Take the handle all the way to each stop, or gear the encoder differently.`,
    );
  }
  return { ...guess, metresPerCount };
}

/** What the sensor reads at these raw counts. */
function readingAt(counts: number, { sensorMin }: Sweep, countsPerWrap: number): number {
  const reading = counts - Math.floor((counts - sensorMin) / countsPerWrap) * countsPerWrap;
  return Math.min(reading, 1023);
}

function offCentre(share: number): SetupError {
  return new SetupError(
    'off-centre',
    `Level was ${Math.round(100 * share)}% of the way from one stop to the other, and should be ` +
      'near 50%. Take it all the way to each stop, or fix it to the sector so that it is level ' +
      'at mid-travel.',
  );
}

function sensorFinding({ positionSource, countsPerWrap }: Scale, span: number): Finding {
  const way = `counts ${span > 0 ? 'up' : 'down'} in the positive direction`;
  const text =
    positionSource === 'encoder'
      ? `The encoder ${way}, by ${Math.round(Math.abs(span))} from stop to stop.`
      : `The magnetic sensor ${way}, and wraps every ${countsPerWrap} counts.`;
  return { id: 'sensor', level: 'good', text };
}

function rangeFinding(range: number, radius: number, { positionSource }: Scale): Finding {
  const swing = degrees(range / radius);
  const text = `The travel is ${swing}°, or ${millimetres(range)} at the hand.`;
  const isUsual = swing >= USUAL_DEGREES.least && swing <= USUAL_DEGREES.most;
  if (isUsual || positionSource === 'encoder') return { id: 'range', level: 'good', text };
  const remedy = 'About 90° is usual. If you did not reach both stops, calibrate again.';
  return { id: 'unusual-range', level: 'warning', text: `${text} ${remedy}` };
}

function motorFinding(
  { motorPolarity, deadBand }: Pick<BoardSettings, 'motorPolarity' | 'deadBand'>,
  wasMeasured: boolean,
): Finding {
  const wired = `The motor is wired ${motorPolarity > 0 ? 'forward' : 'in reverse, which does no harm'}.`;
  if (wasMeasured) {
    const text = `${wired} Its dead band is ${deadBand.toFixed(2)} N.`;
    return { id: 'motor', level: 'good', text };
  }
  return {
    id: 'dead-band-unknown',
    level: 'warning',
    text:
      `${wired} Its dead band could not be measured and stays at ${deadBand.toFixed(2)} N, so ` +
      'small forces may feel weak. Close other busy programs, and calibrate again.',
  };
}
