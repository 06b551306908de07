/** The description of a board that speaks lines of text. See docs/reference/text-line.md. */
// Unlike `{ z }`, this lets esbuild leave out the parts that are not used.
import * as z from 'zod';
import { matchName } from '../../core/errors.ts';
import { parseTypedNumber } from '../../core/number-text.ts';
import { describeRange } from '../../core/param-values.ts';

/** Version 2 added points, knobs, buttons and sensors. */
export const VERSION = 2;

export const AXES = ['x', 'y', 'z'] as const;

/** Each message completes "FIELD is VALUE, but must be …". */
function numberIn(min: number, max: number, unit?: string, integer = false): z.ZodType<number> {
  const error = describeRange({ min, max, unit, integer });
  return z.preprocess(
    (given) => (typeof given === 'string' ? parseTypedNumber(given) : given),
    z
      .number({ error })
      .refine((value) => value >= min && value <= max && (!integer || value % 1 === 0), { error }),
  );
}

function textLike(pattern: RegExp, error: string): z.ZodString {
  return z.string({ error }).regex(pattern, { error });
}

const AN_OBJECT = { error: 'an object in { }' };

function listOf<Item extends z.ZodType>(item: Item, most: number): z.ZodArray<Item> {
  const error = `a list of 1 to ${most} items in [ ]`;
  return z.array(item, { error }).min(1, { error }).max(most, { error });
}

const name = textLike(/^[^\p{Cc}]{1,60}$/u, 'a text of 1 to 60 characters');
const wireNumber = numberIn(-1e6, 1e6);
const wireInteger = numberIn(-1e6, 1e6, undefined, true);
const scale = wireNumber.refine((value) => value !== 0, { error: 'other than 0' });
const decimals = numberIn(0, 6, undefined, true);
const prefix = textLike(/^([!-~][ -~]{0,15})?$/, 'up to 16 ASCII characters, such as "x="').default(
  '',
);
const separator = textLike(
  /^(?!.*[\d.+-])[\t -~]{1,4}$/,
  '1 to 4 ASCII characters that are no part of a number, such as ","',
).default(',');

const axis = z.enum(AXES, { error: '"x", "y" or "z"' }).optional();
const travel = numberIn(0.001, 10, 'm');
const radius = numberIn(0.001, 1, 'm');
const motor = {
  maxForce: numberIn(0, 50, 'N').default(0),
  maxStiffness: numberIn(0, 10_000, 'N/m').optional(),
  maxDamping: numberIn(0, 100, 'N·s/m').optional(),
};

const channel = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({
      kind: z.literal('motion'),
      name,
      travel,
      radius: radius.optional(),
      ...motor,
    }),
    z.strictObject({
      kind: z.literal('point'),
      name,
      dimensions: numberIn(2, 3, undefined, true),
      travel,
      ...motor,
    }),
    z.strictObject({ kind: z.literal('knob'), name, radius, ...motor }),
    z.strictObject({ kind: z.literal('button'), name }),
    z.strictObject({ kind: z.literal('sensor'), name, unit: name.optional() }),
    z.strictObject({ kind: z.literal('rumble'), name }),
  ],
  { error: 'a channel of kind "motion", "point", "knob", "button", "sensor" or "rumble"' },
);

const inputField = z.strictObject(
  {
    channel: name.optional(),
    axis,
    prefix,
    scale: scale.default(1),
    centre: wireNumber.default(0),
    decimals: decimals.optional(),
    perTurn: numberIn(-(2 ** 32), 2 ** 32)
      .refine((value) => value !== 0, { error: 'other than 0' })
      .optional(),
    wrap: numberIn(0.001, 2 ** 32).optional(),
    pressed: numberIn(0, 1, undefined, true).optional(),
  },
  AN_OBJECT,
);

const outputField = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({
      kind: z.literal('force'),
      channel: name,
      axis,
      prefix,
      scale: scale.default(1),
      decimals: decimals.default(2),
      below: numberIn(0, 1e6).optional(),
    }),
    z.strictObject({
      kind: z.literal('direction'),
      channel: name,
      axis,
      prefix,
      positive: wireInteger.default(1),
      negative: wireInteger.default(0),
    }),
    z.strictObject({
      kind: z.literal('duty'),
      channel: name,
      axis,
      prefix,
      full: numberIn(1, 65535, undefined, true).default(255),
      law: z.enum(['linear', 'square'], { error: '"linear" or "square"' }).default('linear'),
    }),
    z.strictObject({
      kind: z.literal('switch'),
      channel: name,
      axis,
      prefix,
      on: wireNumber.default(1),
      off: wireNumber.default(0),
      decimals: decimals.default(0),
    }),
  ],
  { error: 'a field of kind "force", "direction", "duty" or "switch"' },
);

export const DESCRIPTION = z.strictObject({
  version: numberIn(1, VERSION, undefined, true),
  name: name.default('Text-line board'),
  baud: numberIn(300, 4_000_000, undefined, true),
  bootTime: numberIn(0, 30, 's').default(2),
  delay: numberIn(0.001, 0.09, 's').default(0.016),
  channels: listOf(channel, 16),
  input: z.strictObject({ separator, fields: listOf(inputField, 16) }, AN_OBJECT).optional(),
  output: z
    .strictObject(
      {
        rate: numberIn(20, 1000, 'Hz'),
        separator,
        ending: z.enum(['\n', '\r\n'], { error: '"\\n" or "\\r\\n"' }).default('\n'),
        fields: listOf(outputField, 8),
      },
      AN_OBJECT,
    )
    .optional(),
});

export type Description = z.infer<typeof DESCRIPTION>;
export type ChannelDescription = Description['channels'][number];
export type InputFormat = NonNullable<Description['input']>;
export type InputField = InputFormat['fields'][number];
export type OutputFormat = NonNullable<Description['output']>;
export type OutputField = OutputFormat['fields'][number];

/** Every name that an object of a description can hold. */
export const KEYS = [
  'preset',
  ...new Set(
    [DESCRIPTION, DESCRIPTION.shape.input.unwrap(), DESCRIPTION.shape.output.unwrap(), inputField]
      .map(({ shape }): object => shape)
      .concat([...channel.options, ...outputField.options].map(({ shape }) => shape))
      .flatMap(Object.keys),
  ),
];

/** The place in `channels` of the one that a field names, or −1. */
export function channelIndex(channels: readonly ChannelDescription[], given?: string): number {
  const names = channels.map((each) => each.name);
  const found = given === undefined ? undefined : matchName(given, names);
  return found === undefined ? -1 : names.indexOf(found);
}
