/** What a guest says about itself is copied field by field, with each one's type and size checked. */
import * as z from 'zod/mini';
import { InputError, quote } from '../../core/errors.ts';
import { MAX_USER_TEXT, sceneOf, type Declarations } from '../../engine/scene/user-scene-thread.ts';

const MAX_ENTRIES = 64;

const text = z.optional(z.string().check(z.maxLength(MAX_USER_TEXT)));
const flag = z.optional(z.boolean());
const figure = z.optional(z.number());
const word = z.string().check(z.maxLength(100));
const options = z.array(word).check(z.maxLength(MAX_ENTRIES));

/** A name such as `constructor` would be found in every record of values. */
const name = word.check(z.refine((given) => !(given in Object.prototype)));

function named<Value extends z.ZodMiniType>(value: Value): z.ZodMiniRecord<typeof name, Value> {
  return z
    .record(name, value)
    .check(z.refine((record) => Object.keys(record).length <= MAX_ENTRIES));
}

const term = z.object({
  signal: z.optional(z.enum(['force', 'damping'])),
  floor: figure,
  cap: figure,
});
const motion = {
  travel: z.number(),
  fullScale: figure,
  inputOnly: flag,
  terms: z.optional(named(term)),
};
const control = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['linear', 'rotary']), ...motion }),
  z.object({ kind: z.literal('point'), dimensions: z.literal([2, 3]), ...motion }),
  z.object({ kind: z.literal('button') }),
  z.object({ kind: z.literal('rumble'), floor: figure }),
]);

const about = { label: text, help: text, group: text, live: flag };
const range = { min: z.number(), max: z.number(), unit: text };
const param = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('number'),
    default: z.number(),
    integer: flag,
    slider: z.optional(z.tuple([z.number(), z.number()])),
    ...range,
    ...about,
  }),
  z.object({
    // A file's reader is code, which cannot leave the sandbox, so only its built-in names remain.
    kind: z.pipe(
      z.enum(['choice', 'file']),
      z.transform(() => 'choice' as const),
    ),
    default: word,
    options,
    presets: z.optional(named(named(z.union([z.number(), z.boolean()])))),
    ...about,
  }),
  z.object({ kind: z.literal('toggle'), default: z.boolean(), ...about }),
  z.object({
    kind: z.literal('list'),
    default: z.array(named(z.number())),
    fields: named(z.object({ ...range, default: figure })),
    maxItems: z.number(),
    ...about,
  }),
]);

const DECLARATIONS = z.object({
  title: text,
  summary: text,
  controls: named(control),
  params: z.optional(named(param)),
  signals: z.optional(named(z.object({ label: text, unit: text }))),
});

export function readDeclarations(given: unknown): Declarations {
  const { data, error } = DECLARATIONS.safeParse(given);
  if (error) {
    const where = quote(error.issues[0].path.join('.'));
    throw new InputError(`${where} in the scene is missing, too long, or of the wrong type`);
  }
  sceneOf(data);
  return data;
}
