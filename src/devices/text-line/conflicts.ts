/** The checks that span several fields of a description. Most keep a motor from a wrong force. */
import { looseName, quote, unknownName } from '../../core/errors.ts';
import { BITS_PER_BYTE } from '../transport/buffered-link.ts';
import type { Path } from '../../io/json.ts';
import { longestLine } from './line-writer.ts';
import { channelIndex, type Description, type OutputField } from './schema.ts';

export interface Conflict {
  readonly path: Path;
  /** It follows the name of the path. */
  readonly message: string;
}

/** Output may fill this share of the wire, so that a late line does not hold up the next. */
const MAX_WIRE_SHARE = 0.8;

/** The sets of output fields that say all there is to say about one channel. */
const COMPLETE = {
  motor: { kinds: ['force', 'direction duty'], needs: 'a "force", or a "direction" and a "duty"' },
  rumble: { kinds: ['duty', 'switch'], needs: 'a "duty" or a "switch"' },
  sensor: { kinds: [''], needs: 'nothing, since it has no maxForce' },
};

export function findConflict(description: Description): Conflict | undefined {
  for (const conflict of conflicts(description)) return conflict;
  return undefined;
}

function* conflicts(description: Description): Generator<Conflict> {
  const { channels, output, baud } = description;
  yield* nameConflicts(description);
  yield* channelConflicts(description);
  if (!output) return;
  for (const [index, field] of output.fields.entries()) {
    const channel = channels[channelIndex(channels, field.channel)];
    const message = fieldProblem(field, channel.kind === 'motion' ? channel.maxForce : 0);
    if (message) yield { path: ['output', 'fields', index], message };
  }
  const most = Math.floor(
    (MAX_WIRE_SHARE * baud) / (BITS_PER_BYTE * longestLine(output, channels)),
  );
  if (output.rate > most) {
    const message = `is ${output.rate}, but ${baud} baud carries at most ${most} such lines a second`;
    yield { path: ['output', 'rate'], message };
  }
}

function* nameConflicts(description: Description): Generator<Conflict> {
  const { channels } = description;
  const names = channels.map(({ name }) => name);
  for (const [index, name] of names.entries()) {
    if (names.findIndex((other) => looseName(other) === looseName(name)) === index) continue;
    yield { path: ['channels', index, 'name'], message: `is ${quote(name)}, which is taken` };
  }
  for (const part of ['input', 'output'] as const) {
    for (const [index, { channel }] of (description[part]?.fields ?? []).entries()) {
      if (channel === undefined || channelIndex(channels, channel) >= 0) continue;
      const message = `names an ${unknownName('channel', channel, names)}`;
      yield { path: [part, 'fields', index, 'channel'], message };
    }
  }
}

function* channelConflicts({ channels, input, output }: Description): Generator<Conflict> {
  for (const [index, channel] of channels.entries()) {
    const isOwn = (field: { channel?: string }): boolean =>
      channelIndex(channels, field.channel) === index;
    const who = quote(channel.name);
    const reads = input?.fields.filter(isOwn).length ?? 0;
    const wanted = channel.kind === 'motion' ? 1 : 0;
    if (reads !== wanted) {
      yield {
        path: ['input', 'fields'],
        message: `has ${reads} for ${who}, but must have ${wanted}`,
      };
    }
    const role = channel.kind === 'rumble' ? 'rumble' : channel.maxForce > 0 ? 'motor' : 'sensor';
    const kinds = (output?.fields.filter(isOwn) ?? []).map(({ kind }) => kind).sort();
    if (!COMPLETE[role].kinds.includes(kinds.join(' '))) {
      const has = kinds.map(quote).join(' and ') || 'nothing';
      const message = `has ${has} for ${who}, but must have ${COMPLETE[role].needs}`;
      yield { path: ['output', 'fields'], message };
    }
  }
}

function fieldProblem(field: OutputField, maxForce: number): string | undefined {
  switch (field.kind) {
    case 'force': {
      const most = maxForce * Math.abs(field.scale);
      const sends = `sends ${Number(most.toPrecision(4))} for the full ${maxForce} N`;
      if (most < 10 ** -field.decimals) return `${sends}, which its decimals make zero`;
      return most >= (field.below ?? Infinity)
        ? `${sends}, but must stay below ${field.below}; its scale is what to send for 1 N`
        : undefined;
    }
    case 'direction':
      return field.positive === field.negative ? 'sends the same for both directions' : undefined;
    case 'switch':
      return field.on === field.off ? 'sends the same for on and off' : undefined;
    case 'duty':
      return undefined;
  }
}
