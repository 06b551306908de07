/** The shapes of what a page may send to the engine. The engine itself checks the values. */
import { z } from 'zod';
import type { ToEngine } from '../../runtime/server/engine-server.ts';
import { InputError, unknownName } from '../../core/errors.ts';
import { DEVICE_ACTIONS } from '../../devices/manager/messages.ts';

const fields = z.looseObject({});
/** JSON turns a number that is not finite into null, which a hand ignores. */
const numbers = z.array(z.number().nullable());

const SHAPES: Record<ToEngine['type'], z.ZodType> = {
  open: z.object({
    id: z.number(),
    scene: z.string(),
    overrides: fields,
    seed: z.number(),
    rig: fields,
    guest: z.object({ declarations: fields }).optional(),
    controls: fields.optional(),
    keepArmed: z.boolean().optional(),
  }),
  command: z.object({ command: z.object({ type: z.string() }) }),
  rig: z.object({ rig: fields }),
  record: z.object({ seed: z.number().optional() }),
  hand: z.object({ hand: z.object({ targets: numbers, accelerations: numbers }).optional() }),
  dock: z.object({
    action: z.enum(DEVICE_ACTIONS),
    key: z.number().optional(),
    resting: z.boolean().optional(),
    linkage: z.string().optional(),
    driver: z.string().optional(),
    options: z.object({ text: z.string(), file: z.string().optional() }).optional(),
    serial: z.number().optional(),
    answer: z.string().optional(),
  }),
  forces: z.object({ forces: fields }),
  close: fields,
  mark: fields,
  arm: fields,
  disarm: fields,
  poll: fields,
};

/** Throws an InputError that says what is wrong with it. */
export function checkMessage(message: { readonly type: string }): ToEngine {
  const { type } = message;
  if (!Object.hasOwn(SHAPES, type)) {
    throw new InputError(unknownName('message', type, Object.keys(SHAPES)));
  }
  const issue = SHAPES[type as ToEngine['type']].safeParse(message).error?.issues[0];
  if (issue) {
    throw new InputError(
      `the "${type}" message has a bad ${issue.path.join('.')}: ${issue.message}`,
    );
  }
  return message as ToEngine;
}
