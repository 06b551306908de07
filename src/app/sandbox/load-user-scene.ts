/** Learns what a program declares, and checks all of it: the code could forge any reply. */
import * as z from 'zod/mini';
import { MAX_ALL_ASSET_BYTES } from '../../core/assets.ts';
import type { ControlSpecs } from '../../core/controls.ts';
import { InputError, unknownName } from '../../core/errors.ts';
import { FILE_ID, MAX_DATA_LENGTH } from '../../core/file-values.ts';
import { readParams } from '../../core/param-values.ts';
import type { FileParam, Params } from '../../core/params.ts';
import type { Scene } from '../../core/scene.ts';
import { MAX_FILE_BYTES, MAX_FILES } from '../../core/user-files.ts';
import type { CompleteView } from '../../core/view.ts';
import { defaultView } from '../../drawing/default-view.ts';
import { readDeclarations } from '../../engine/scene/check-scene.ts';
import { sceneOf } from '../../engine/scene/user-scene-thread.ts';
import type { UserScene } from '../client/user-scene.ts';
import type { SandboxedFileParam } from '../file-readers/questions.ts';
import type { Program } from './compile.ts';
import { FramedView } from './framed-view.ts';
import { framesAreOffline } from './offline-check.ts';
import { Sandbox } from './sandbox.ts';
import { readReply, text } from './shapes.ts';

const MAX_DECLARATIONS_LENGTH = 100_000;

/** Base64 takes four characters for three bytes. */
const DESCRIBING = {
  timeMs: 2000,
  length: (4 / 3) * MAX_ALL_ASSET_BYTES + 2 * MAX_DECLARATIONS_LENGTH,
};
/** A view may first load a library for 3D. */
const DESCRIBING_VIEW = { timeMs: 5000 };
const READING_MS = 30_000;

const NO_VIEW_FROM_LINK =
  'This scene came from a link, and its own view is not shown, because the browser could not keep ' +
  'it off the network. Use Chrome or Edge 152 or later, and load the page again.';

const DESCRIPTION = z.object({
  declarations: z.unknown(),
  assets: z.optional(z.record(z.string(), z.string().check(z.startsWith('data:')))),
  hasView: z.boolean(),
});

const list = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniArray<Item> =>
  z.array(item).check(z.maxLength(64));
const [number, words, word] = [z.optional(z.number()), z.optional(list(text)), z.optional(text)];

const VIEW = z.object({
  howTo: list(
    z.object({
      action: text,
      control: word,
      keys: words,
      pointer: word,
      touch: word,
      gamepad: word,
      unless: word,
    }),
  ),
  inputs: list(
    z.object({
      control: text,
      axis: z.optional(z.literal([0, 1, 2])),
      keys: z.optional(z.object({ less: words, more: list(text) })),
      gamepad: z.optional(
        z.object({ stick: number, reversed: z.optional(z.boolean()), less: number, more: number }),
      ),
      speed: z.number(),
      returnSpeed: number,
      reach: number,
      acceleration: number,
    }),
  ),
  playDefaults: z.optional(z.record(z.string(), z.unknown())),
});

const FILE_SETS = list(list(z.int().check(z.gte(0), z.lt(MAX_FILES))));

const FILE_READING = z.union([
  z.object({ refusal: text }),
  z.object({ choose: z.tuple([text, text, z.array(text)]) }),
  z.object({
    value: z.object({ name: text, id: z.string().check(z.regex(FILE_ID)), data: z.unknown() }),
    warnings: z.pipe(
      z.array(text),
      z.transform((all) => all.slice(0, 20)),
    ),
  }),
]);

/** Runs a program's top level, and that of its view. */
export async function loadUserScene(program: Program, signal: AbortSignal): Promise<UserScene> {
  const sandbox = await Sandbox.of(program);
  const reply = await sandbox.ask({ type: 'describe' }, DESCRIBING, signal);
  const { declarations: given, assets, hasView } = readReply(DESCRIPTION, 'the scene', reply);
  if (JSON.stringify(given ?? null).length > MAX_DECLARATIONS_LENGTH) {
    throw new InputError(`it declares more than ${MAX_DECLARATIONS_LENGTH / 1000} kB`);
  }
  const declarations = readDeclarations(given);
  const params = withReaders(declarations.params, sandbox);
  const scene = { ...sceneOf({ title: 'Your scene', ...declarations }), params, assets };
  const isHeldBack = hasView && program.fromLink === true && !(await framesAreOffline());
  const view =
    hasView && !isHeldBack ? await loadView(scene, sandbox, signal) : defaultView(scene.controls);
  const remark = isHeldBack ? NO_VIEW_FROM_LINK : undefined;
  const start: UserScene['start'] = () => {
    const started = sandbox.startWorker();
    sandbox.console.listenTo(started.port);
    return started;
  };
  return { declarations, scene, view, hasView, remark, console: sandbox.console, start };
}

async function loadView(
  scene: Scene,
  sandbox: Sandbox,
  signal: AbortSignal,
): Promise<CompleteView> {
  const reply = await sandbox.ask({ type: 'describeView' }, DESCRIBING_VIEW, signal);
  const { howTo, inputs, playDefaults } = readReply(VIEW, 'the view', reply);
  for (const { control } of inputs) checkControl(scene.controls, control);
  return {
    howTo,
    inputs,
    playDefaults: playDefaults && readParams(scene.params ?? {}, playDefaults),
    create: (context) => new FramedView(sandbox, context, inputs),
  };
}

function checkControl(controls: ControlSpecs, name: string): void {
  if (Object.hasOwn(controls, name)) return;
  throw new InputError(
    `in the view's inputs, ${unknownName('control', name, Object.keys(controls))}`,
  );
}

/** A file's reader is code, so the page hands the files to the sandbox. */
function withReaders(params: Params = {}, sandbox: Sandbox): Params {
  const withReader = (name: string, param: FileParam): SandboxedFileParam => ({
    ...param,
    async askReader(question, { signal, progress = () => undefined }) {
      const length = (param.maxBytes ?? 0) > MAX_FILE_BYTES ? MAX_DATA_LENGTH : MAX_FILE_BYTES;
      const limits = { timeMs: READING_MS, length, progress };
      const reply = await sandbox.ask({ ...question, param: name }, limits, signal);
      return question.type === 'sortFiles'
        ? readReply(FILE_SETS, 'the sets of files', reply)
        : readReply(FILE_READING, 'what was read', reply);
    },
  });
  return Object.fromEntries(
    Object.entries(params).map(([name, param]) => {
      return [name, param.kind === 'file' ? withReader(name, param) : param];
    }),
  );
}
