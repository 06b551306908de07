import type { Dynamics } from '../../../core/device.ts';
import { resolveParams, type ParamOverrides } from '../../../core/param-values.ts';
import { choice, number, type Params } from '../../../core/params.ts';
import { RIG_PARAMS, type RigSettings } from '../../../core/rig.ts';
import { dynamicsOf, handleOf } from '../../../devices/hapkit/simulation/hapkit-model.ts';
import { significant } from '../../../drawing/charts/axis.ts';
import { hostLoop } from '../../../engine/rig/motor-report.ts';

const FRAME_S = 1 / 60;

export interface MappedLoop {
  /** The lab's settings. Their defaults follow the rig. */
  readonly params: Params;
  readonly place: 'host' | 'servo' | 'frame';
  readonly loop: Dynamics;
}

/** @param linkDelay The round trip, s. */
export function mappedLoop(rig: RigSettings, linkDelay: number, given: ParamOverrides): MappedLoop {
  const servo = dynamicsOf(handleOf(rig));
  const host = hostLoop(servo, linkDelay);
  const loops = { host, servo, frame: { ...host, period: FRAME_S, velocityCutoff: Infinity } };
  const timing = ({ period, delay }: Dynamics): { rate: number; delay: number } => {
    return { rate: significant(1 / period), delay: significant(delay) };
  };
  const device = { group: 'Mapped device', live: true };
  const params = {
    loop: choice({
      default: 'host',
      options: ['host', 'servo', 'frame'],
      live: true,
      label: 'Computed in',
      help: 'On the host every tick, in the servo on the board, or once a frame as in a game.',
      presets: { servo: timing(servo), frame: timing(loops.frame) },
    }),
    rate: number({ default: timing(host).rate, min: 20, max: 5000, unit: 'Hz', live: true }),
    delay: number({
      default: timing(host).delay,
      min: 0,
      max: 0.2,
      slider: [0, 0.04],
      unit: 's',
      live: true,
      help: "From a sample to its force: the link's round trip, and the board's own time.",
    }),
    mass: { ...RIG_PARAMS.handleMass, ...device, default: rig.handleMass },
    damping: { ...RIG_PARAMS.handleDamping, ...device, default: rig.handleDamping },
    friction: { ...RIG_PARAMS.handleFriction, ...device, default: rig.handleFriction },
  };
  const { loop: place, rate, ...rest } = resolveParams(params, given);
  const { velocityCutoff } = loops[place];
  return { params, place, loop: { ...rest, period: 1 / rate, velocityCutoff } };
}
