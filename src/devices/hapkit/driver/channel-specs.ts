import type { ChannelSpec } from '../../../core/device.ts';
import { handLimits } from '../../../haptics/bounds.ts';
import { dynamicsOf, HAPKIT } from '../simulation/hapkit-model.ts';
import { specLimits } from '../simulation/stiffness-limits.ts';
import { MAX_PUSH_SHARE, SOFT_STOP_MARGIN_M, VERSION_1_MAX_SHARE } from './protocol.ts';
import type { BoardSettings } from './settings.ts';

type Specs = Record<'handle' | 'rail' | 'testPush', Partial<ChannelSpec>>;

/** The parts of a board's channels that follow from its settings. */
export function channelSpecs(settings: BoardSettings, hasOlderFirmware: boolean): Specs {
  const { range, centre, radius, maxForce, metresPerCount: resolution } = settings;
  const pushShare = hasOlderFirmware ? VERSION_1_MAX_SHARE : MAX_PUSH_SHARE;
  return {
    handle: {
      ...handLimits(radius),
      ...specLimits(settings.stiffnessLimits),
      // A scene's ends are where the soft stops begin.
      travel: 2 * (Math.min(centre, range - centre) - SOFT_STOP_MARGIN_M),
      radius,
      resolution,
      maxForce: maxForce - settings.deadBand,
      dynamics: dynamicsOf(HAPKIT.handle),
    },
    rail: {
      travel: settings.railMax - settings.railMin,
      resolution: settings.railMetresPerCount,
    },
    testPush: { resolution, maxForce: pushShare * maxForce },
  };
}
