import { createChannel, type Channel } from '../../core/device.ts';
import { handLimits, lateDamping, lateStiffness } from '../../haptics/bounds.ts';
import { frictionStretchFor } from '../../haptics/host-servo.ts';
import { HAPKIT } from '../hapkit/simulation/hapkit-model.ts';
import { scaleOf } from './field-value.ts';
import { channelIndex, type Description } from './schema.ts';

/** The channels of a board, with the limits that its delay leaves to a loop closed on the host. */
export function channelsOf({ channels, input, output, delay: held }: Description): Channel[] {
  const delay = held + (output ? 1 / output.rate : 0);
  return channels.map((channel, index) => {
    if (!('maxForce' in channel)) return createChannel({ ...channel, delay });
    const steps = (input?.fields ?? [])
      .filter((field) => channelIndex(channels, field.channel) === index)
      .map((field) => Math.abs(scaleOf(field, channel)) / 10 ** (field.decimals ?? Infinity));
    const { maxStiffness = lateStiffness(HAPKIT.handle.damping, delay) } = channel;
    return createChannel({
      ...channel,
      kind: 'motion',
      resolution: Math.max(0, ...steps),
      maxStiffness,
      frictionStretch: frictionStretchFor(channel.maxForce, maxStiffness),
      maxDamping: channel.maxDamping ?? lateDamping(HAPKIT.handle.mass, delay),
      ...handLimits(HAPKIT.radius),
      delay,
    });
  });
}
