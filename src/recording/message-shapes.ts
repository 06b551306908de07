/** What the reader accepts from a file. Parameters are checked later, against their scene. */
import { z } from 'zod';
import { SEED_RANGE } from '../core/random.ts';
import { isControl, PLAIN_NAME } from '../engine/scene/check-scene.ts';
import type { Happening, RunInfo } from './format.ts';
import type { PackedTable } from './packed-table.ts';

const MAX_COLUMNS = 2000;
export const MAX_STEPS_A_MESSAGE = 1000;

/** Text may reach a terminal, which would obey its control characters. */
const text = z.string().transform((given) => given.replace(/\p{Cc}/gu, ' '));
const record = z.record(z.string(), z.unknown());
const seed = z.int().min(SEED_RANGE.min).max(SEED_RANGE.max);

const column = z.object({
  name: z.string().regex(PLAIN_NAME),
  label: text,
  unit: text,
  role: z.enum(['position', 'term', 'signal', 'device', 'alteration']),
  control: z.string().optional(),
  isEndless: z.boolean().optional(),
});

const result = z.object({
  label: text.optional(),
  unit: text.optional(),
  digits: z.int().min(0).max(10).optional(),
  best: z.enum(['highest', 'lowest']).optional(),
});

const run = z.object({
  scene: text,
  revision: z.number().int().nonnegative().optional(),
  seed,
  params: record,
  rig: record,
  controls: z.record(z.string(), z.custom(isControl)),
  columns: z.array(column).max(MAX_COLUMNS),
  results: z.record(z.string(), result).optional(),
  // Any other address would have the page fetch it.
  assets: z.record(z.string(), z.string().startsWith('data:')).optional(),
  devices: z.array(
    z.object({ name: text, channels: z.array(record), calibration: record.optional() }),
  ),
  bindings: z.record(z.string(), z.array(text)),
  real: z.boolean(),
  ownThread: z.boolean(),
  clip: z.boolean(),
  runtime: text,
  startedAt: text.optional(),
});

const happening = z.discriminatedUnion('type', [
  z.object({ type: z.literal('params'), overrides: record }),
  z.object({ type: z.literal('rig'), rig: record }),
  z.object({ type: z.literal('pause'), paused: z.boolean() }),
  z.object({ type: z.literal('restart'), seed }),
  z.object({ type: z.literal('fault'), message: text }),
  z.object({ type: z.literal('mark') }),
]);

const table = z.object({
  count: z.int().min(1).max(MAX_STEPS_A_MESSAGE),
  columns: z.array(z.string()).max(MAX_COLUMNS),
});

function read(shape: z.ZodType, what: string, json: string): unknown {
  const { data, error } = shape.safeParse(JSON.parse(json));
  if (error) throw new Error(`${what} has a wrong ${error.issues[0].path.join('.') || 'form'}`);
  return data;
}

export const readRun = (json: string): RunInfo => read(run, 'its set-up', json) as RunInfo;
export const readHappening = (json: string): Happening =>
  read(happening, 'an event', json) as Happening;
export const readSteps = (json: string): PackedTable =>
  read(table, 'a table of steps', json) as PackedTable;
