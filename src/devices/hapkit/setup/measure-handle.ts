import type { Finding } from '../../setup/guide.ts';
import { SetupError } from '../../setup/setup-error.ts';
import { DEFAULT_SETTINGS, type BoardSettings } from '../driver/settings.ts';
import { nominalForceOf } from './kit-size.ts';
import { measureMotor } from './measure-motor.ts';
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

const OTHER_SIZE = 'If the kit has another size, say so when you are asked which kit it is.';

/** Kits' sketches use 902 to 980. */
const COUNTS_PER_WRAP = { least: 800, most: 1010 };

/** Noise widens the extremes by about this many standard deviations, both ends together. */
const NOISE_WIDTH = 2;

/** What a board can store, m. */
const STEP_M = { least: 5e-6, most: 400e-6 };

/** A level platform or wheel is at most this share of the travel from its middle. */
const OFF_MIDDLE_SHARE = 0.15;

export async function measureHandle(
  probe: Probe,
  build: Build,
  role: HandleRole,
): Promise<Measured> {
  const { settings: stored, status } = probe.board;
  const prompts = handlePrompts(role);
  const { positionSource, size } = build;
  const byEncoder = positionSource === 'encoder';
  const known = stored.positionSource === positionSource ? stored : DEFAULT_SETTINGS;
  const guess = { ...known, positionSource, railMin: 0, railMax: build.railLength };
  const stops = await sweep(probe, prompts, guess);
  const scaleNow = (): Scale =>
    byEncoder
      ? scaleFromSwing(stops, guess, build)
      : magneticScale(stops, guess, build, status.sensorMin, status.sensorMax);
  let scale = scaleNow();

  let share = 0.5;
  if (role === 'balance' || role === 'wheel') {
    const level = await probe.hold(prompts.centre, scale);
    share = spanOf({ ...stops, positive: level }, scale) / spanOf(stops, scale);
    if (Math.abs(share - 0.5) > OFF_MIDDLE_SHARE) throw offCentre(share);
  }

  const motor = await testMotor(probe, prompts, scale, stops, (test) => {
    // A lagging sensor shows each end of its range only to a handle that moves toward that end.
    // By now the handle has crossed wraps both ways.
    scale = scaleNow();
    const wrapLength = byEncoder ? undefined : scale.countsPerWrap * scale.metresPerCount;
    const force = { nominal: nominalForceOf(size, wrapLength), measured: size.measuredForce };
    return measureMotor(probe, scale, stops, test, force);
  });

  scale = scaleNow();
  const { countsPerWrap, metresPerCount } = scale;
  const span = spanOf(stops, scale);
  const range = Math.abs(span) * metresPerCount;
  const zero = Math.round(countsOf(stops.negative, scale) + share * span);
  const settings = {
    countsPerWrap,
    metresPerCount,
    radius: size.radius,
    range,
    centre: share * range,
    centreReading: byEncoder ? 0 : readingAt(zero, status.sensorMin, countsPerWrap),
    sensorPolarity: polarityOf(span),
    ...motor.settings,
  };
  const isSwingKnown = byEncoder || size.wrapLength === undefined;
  const findings = [
    sensorFinding(scale, span),
    rangeFinding(range, size.radius, isSwingKnown),
    motor.finding,
  ];
  return { settings, zero, findings };
}

/** A wrap is half a turn of the motor, so its length stays whatever the count. */
function magneticScale(
  stops: Sweep,
  guess: Scale,
  build: Build,
  sensorMin: number,
  sensorMax: number,
): Scale {
  const { radius, wrapLength } = build.size;
  if (wrapLength !== undefined) {
    checkSwing(((Math.abs(spanOf(stops, guess)) / guess.countsPerWrap) * wrapLength) / radius);
  }
  const noise = Math.min(stops.negative.noise, stops.positive.noise);
  const countsPerWrap = Math.round(sensorMax - sensorMin + 1 - NOISE_WIDTH * noise);
  if (countsPerWrap < COUNTS_PER_WRAP.least || countsPerWrap > COUNTS_PER_WRAP.most) {
    throw new SetupError(
      'odd-sensor',
      `The magnetic sensor read from ${sensorMin} to ${sensorMax}, where about 50 to 970 is ` +
        'usual. Check that the magnet faces it closely, and its joints for a loose contact.',
    );
  }
  const counted = { ...guess, countsPerWrap };
  if (wrapLength === undefined) return scaleFromSwing(stops, counted, build);
  return { ...counted, metresPerCount: wrapLength / countsPerWrap };
}

function checkSwing(radians: number): void {
  const swing = degrees(radians);
  const turned = `The handle turned ${swing}° from stop to stop, where about 90° is usual.`;
  if (swing < POSSIBLE_DEGREES.least) {
    const remedy = 'Take it all the way to each stop. If you did, tighten the drive cable.';
    throw new SetupError('range-too-short', `${turned} ${remedy} ${OTHER_SIZE}`);
  }
  if (swing > POSSIBLE_DEGREES.most) {
    const remedy = 'Check that it has a stop at each end, and that the magnet is not loose.';
    throw new SetupError('range-too-long', `${turned} ${remedy} ${OTHER_SIZE}`);
  }
}

function scaleFromSwing(stops: Sweep, guess: Scale, { swing, size }: Build): Scale {
  const range = swing * size.radius;
  const counts = Math.abs(spanOf(stops, guess));
  const metresPerCount = range / counts;
  if (metresPerCount >= STEP_M.least && metresPerCount <= STEP_M.most) {
    return { ...guess, metresPerCount };
  }
  const [least, most] = [range / STEP_M.most, range / STEP_M.least].map(Math.round);
  const counted =
    `counted ${Math.round(counts)} from stop to stop, and for a travel of ${millimetres(range)} ` +
    `the board needs ${least} to ${most}. Take the handle all the way to each stop`;
  throw guess.positionSource === 'encoder'
    ? new SetupError('odd-encoder', `The encoder ${counted}, or gear the encoder differently.`)
    : new SetupError('odd-size', `The sensor ${counted}, and check its length and swing.`);
}

/** What the sensor reads at these raw counts. */
function readingAt(counts: number, sensorMin: number, countsPerWrap: number): number {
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

function rangeFinding(range: number, radius: number, isSwingKnown: boolean): Finding {
  const swing = degrees(range / radius);
  const text = `The travel is ${swing}°, or ${millimetres(range)} at the hand.`;
  const isUsual = swing >= USUAL_DEGREES.least && swing <= USUAL_DEGREES.most;
  if (isUsual || isSwingKnown) return { id: 'range', level: 'good', text };
  const remedy = 'About 90° is usual. If you did not reach both stops, calibrate again.';
  return { id: 'unusual-range', level: 'warning', text: `${text} ${remedy} ${OTHER_SIZE}` };
}
