import { createChannel, type Channel } from '../../core/device.ts';
import { frictionStretchFor } from '../../haptics/host-servo.ts';
import { HAPKIT } from '../hapkit/simulation/hapkit-model.ts';
import { channelIndex, type Description } from './schema.ts';

/** The channels of a board, with the limits that its delay leaves to a loop closed on the host. */
export function channelsOf({ channels, input, output, delay: held }: Description): Channel[] {
  const delay = held + (output ? 1 / output.rate : 0);
  return channels.map((channel, index) => {
    if (channel.kind === 'rumble') return createChannel({ ...channel, delay });
    const field = input?.fields.find((each) => channelIndex(channels, each.channel) === index);
    const { scale = 0, decimals = Infinity } = field ?? {};
    // A spring K that acts T late is a damper of −K·T, which the handle's own must outweigh.
    const { maxStiffness = HAPKIT.handle.damping / delay } = channel;
    return createChannel({
      ...channel,
      resolution: Math.abs(scale) / 10 ** decimals,
      maxStiffness,
      frictionStretch: frictionStretchFor(channel.maxForce, maxStiffness),
      // A damper B that acts T late stops a mass m without ringing on while B·T is well below m.
      maxDamping: channel.maxDamping ?? HAPKIT.handle.mass / (2 * delay),
      // The hand sets these two, not the link.
      maxNegativeStiffness: 1 / HAPKIT.radius ** 2,
      maxSpeed: 2,
      delay,
    });
  });
}
