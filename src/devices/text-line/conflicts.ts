/** The checks that span several fields of a description. Most keep a motor from a wrong force. */
import { looseName, quote, unknownName } from '../../core/errors.ts';
import { BITS_PER_BYTE } from '../transport/buffered-link.ts';
import type { Path } from '../../io/json.ts';
import { longestLine } from './line-writer.ts';
import { AXES, channelIndex } from './schema.ts';
import type { ChannelDescription, Description, OutputField } from './schema.ts';
import { maxForceOf } from './slots.ts';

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

/** The keys of an input field that only some channels use, and their values when they are left out. */
const INPUT_KEYS: Record<string, { kinds: ChannelDescription['kind'][]; unset?: number }> = {
  scale: { kinds: ['motion', 'point', 'sensor'], unset: 1 },
  centre: { kinds: ['motion', 'point', 'knob', 'sensor'], unset: 0 },
  perTurn: { kinds: ['knob'] },
  wrap: { kinds: ['knob'] },
  pressed: { kinds: ['button'] },
};

export function findConflict(description: Description): Conflict | undefined {
  for (const conflict of conflicts(description)) return conflict;
  return undefined;
}

function* conflicts(description: Description): Generator<Conflict> {
  const { channels, output, baud } = description;
  yield* versionConflicts(description);
  yield* nameConflicts(description);
  yield* keyConflicts(description);
  yield* channelConflicts(description);
  if (!output) return;
  for (const [index, field] of output.fields.entries()) {
    const channel = channels[channelIndex(channels, field.channel)];
    const message = fieldProblem(field, maxForceOf(channel));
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

function* versionConflicts({ version, channels }: Description): Generator<Conflict> {
  for (const [index, { kind }] of channels.entries()) {
    if (version > 1 || kind === 'motion' || kind === 'rumble') continue;
    yield { path: ['channels', index, 'kind'], message: `is "${kind}", which needs "version": 2` };
  }
}

/** A key that would be ignored is refused, since its author expects something of it. */
function* keyConflicts(description: Description): Generator<Conflict> {
  const { channels } = description;
  for (const part of ['input', 'output'] as const) {
    for (const [index, field] of (description[part]?.fields ?? []).entries()) {
      if (field.channel === undefined) continue;
      const channel = channels[channelIndex(channels, field.channel)];
      const at = (key: string, message: string): Conflict => {
        return { path: [part, 'fields', index, key], message };
      };
      const idle = `does not apply to a ${channel.kind} channel`;
      const axes = axesOf(channel);
      if (!axes.includes(field.axis)) {
        const given = field.axis ? quote(field.axis) : 'missing';
        const wanted = axes.map(quote).join(' or ');
        yield at('axis', channel.kind === 'point' ? `is ${given}, but must be ${wanted}` : idle);
      }
      if ('kind' in field) continue;
      for (const [key, { kinds, unset }] of Object.entries(INPUT_KEYS)) {
        if (Reflect.get(field, key) !== unset && !kinds.includes(channel.kind)) yield at(key, idle);
      }
      if (channel.kind === 'knob' && field.perTurn === undefined) {
        yield at('perTurn', "is missing, but must be how much a knob's number grows in one turn");
      }
    }
  }
}

function axesOf(channel: ChannelDescription): (string | undefined)[] {
  return channel.kind === 'point' ? AXES.slice(0, channel.dimensions) : [undefined];
}

function* channelConflicts({ channels, input, output }: Description): Generator<Conflict> {
  for (const [index, channel] of channels.entries()) {
    for (const axis of axesOf(channel)) {
      const isOwn = (field: { channel?: string; axis?: string }): boolean =>
        channelIndex(channels, field.channel) === index && field.axis === axis;
      const who = `${axis ? `the ${axis} of ` : ''}${quote(channel.name)}`;
      const reads = input?.fields.filter(isOwn).length ?? 0;
      const wanted = channel.kind === 'rumble' ? 0 : 1;
      if (reads !== wanted) {
        yield {
          path: ['input', 'fields'],
          message: `has ${reads} for ${who}, but must have ${wanted}`,
        };
      }
      const role =
        channel.kind === 'rumble' ? 'rumble' : maxForceOf(channel) > 0 ? 'motor' : 'sensor';
      const kinds = (output?.fields.filter(isOwn) ?? []).map(({ kind }) => kind).sort();
      if (!COMPLETE[role].kinds.includes(kinds.join(' '))) {
        const has = kinds.map(quote).join(' and ') || 'nothing';
        const message = `has ${has} for ${who}, but must have ${COMPLETE[role].needs}`;
        yield { path: ['output', 'fields'], message };
      }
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
