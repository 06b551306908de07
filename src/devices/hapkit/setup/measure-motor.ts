import type { Finding } from '../../setup/guide.ts';
import { MAX_DEAD_BAND_SHARE, VERSION_1_MAX_SHARE } from '../driver/protocol.ts';
import type { BoardSettings, ForceLaw, Polarity } from '../driver/settings.ts';
import { fitMotor, type Tap } from './motor-fit.ts';
import type { Probe, Scale } from './probe.ts';
import type { PushTest } from './push.ts';
import { polarityOf, spanOf, type Stops } from './sweep.ts';
import { tapHandle } from './taps.ts';

/** The force at the handle at full duty, N. */
export interface FullForce {
  readonly nominal: number;
  readonly measured: number | undefined;
}

export interface MeasuredMotor {
  readonly settings: Pick<
    BoardSettings,
    'motorPolarity' | 'forceLaw' | 'maxForce' | 'deadBand' | 'forceMeasured' | 'motorMeasured'
  >;
  readonly finding: Finding;
}

/** Taps a handle that has just followed its nudges, and finds the motor's law and dead band. */
export async function measureMotor(
  probe: Probe,
  scale: Scale,
  stops: Stops,
  test: PushTest,
  force: FullForce,
): Promise<MeasuredMotor> {
  const { settings: stored, hasOlderFirmware } = probe.board;
  const laws: ForceLaw[] = hasOlderFirmware ? ['square'] : ['square', 'linear'];
  const isEnough = (taps: readonly Tap[]): boolean => fitMotor(taps, laws)?.isSure ?? false;
  const fit = fitMotor(await tapHandle(probe, scale, stops, test, isEnough), laws);
  const kept = { law: stored.forceLaw, deadBandShare: stored.deadBand / stored.maxForce };
  const { law, deadBandShare } = fit ?? kept;
  const share = Math.min(
    deadBandShare,
    hasOlderFirmware ? VERSION_1_MAX_SHARE : MAX_DEAD_BAND_SHARE,
  );
  // A kit's nominal force is that of its square law, before any dead band. No line has such a
  // figure, so a linear law is made to end at the nominal force, as it is at a measured one.
  const isNominalSquare = law === 'square' && force.measured === undefined;
  const maxForce = isNominalSquare
    ? force.nominal
    : (force.measured ?? force.nominal) / (1 - share);
  const motorPolarity = polarityOf(spanOf(stops, scale) * test.polarity);
  const settings = {
    motorPolarity,
    forceLaw: law,
    maxForce,
    deadBand: share * maxForce,
    forceMeasured: force.measured !== undefined,
    motorMeasured: fit !== undefined || stored.motorMeasured,
  };
  return { settings, finding: findingOf(motorPolarity, settings, fit !== undefined) };
}

function findingOf(
  polarity: Polarity,
  { forceLaw, deadBand }: MeasuredMotor['settings'],
  wasMeasured: boolean,
): Finding {
  const wired = `The motor is wired ${polarity > 0 ? 'forward' : 'in reverse, which does no harm'}.`;
  const newtons = `${deadBand.toFixed(2)} N`;
  if (wasMeasured) {
    const text = `${wired} Its force follows a ${forceLaw} law, with a dead band of ${newtons}.`;
    return { id: 'motor', level: 'good', text };
  }
  return {
    id: 'dead-band-unknown',
    level: 'warning',
    text:
      `${wired} Its law and dead band could not be measured, and stay ${forceLaw} and ` +
      `${newtons}, so small forces may feel wrong. Keep your hands off it, close other busy ` +
      'programs, and calibrate again.',
  };
}
