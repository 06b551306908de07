/** A line's numbers are kept in one flat array, with a slot for each axis of each channel. */
import { AXES, channelIndex, type ChannelDescription } from './schema.ts';

export function slotCountOf(channel: ChannelDescription): number {
  return channel.kind === 'point' ? channel.dimensions : 1;
}

/** Where the slots of the channel at `index` begin. For the length of the list, that is their count. */
export function firstSlot(channels: readonly ChannelDescription[], index: number): number {
  return channels.slice(0, index).reduce((sum, channel) => sum + slotCountOf(channel), 0);
}

/** The slot that a field reads or writes. */
export function slotOf(
  channels: readonly ChannelDescription[],
  { channel, axis = 'x' }: { channel?: string; axis?: (typeof AXES)[number] },
): number {
  return firstSlot(channels, channelIndex(channels, channel)) + AXES.indexOf(axis);
}

/** In N, and zero for a channel with no motor. */
export function maxForceOf(channel: ChannelDescription): number {
  return 'maxForce' in channel ? channel.maxForce : 0;
}
