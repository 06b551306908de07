import { createChannel, type Channel, type ChannelSpec } from '../../core/device.ts';
import { handLimits } from '../../haptics/bounds.ts';
import { frictionStretchFor } from '../../haptics/host-servo.ts';

/** The pole of the servo's velocity filter, Hz. Higher turns the encoders' steps into a hiss. */
export const VELOCITY_CUTOFF_HZ = 200;

export type StylusLimits = Pick<
  ChannelSpec,
  'travel' | 'resolution' | 'maxForce' | 'maxStiffness' | 'maxDamping' | 'delay' | 'dynamics'
>;

/** The tip, and then the two buttons. In two dimensions the tip moves across and up. */
export function createStylusChannels(dimensions: 2 | 3, limits: StylusLimits): Channel[] {
  const { delay, maxForce, maxStiffness } = limits;
  return [
    createChannel({
      name: 'stylus',
      kind: 'motion',
      dimensions,
      ...handLimits(),
      frictionStretch: frictionStretchFor(maxForce, maxStiffness),
      ...limits,
    }),
    createChannel({ name: 'first stylus button', kind: 'button', delay }),
    createChannel({ name: 'second stylus button', kind: 'button', delay }),
  ];
}
