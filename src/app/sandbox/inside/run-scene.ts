/** Steps a user's scene in the sandbox's worker, for an engine on another thread. */
import { InputError } from '../../../core/errors.ts';
import { withLabels } from '../../../core/param-labels.ts';
import { readParams, type ParamOverrides } from '../../../core/param-values.ts';
import { declaredResults, shownResults } from '../../../core/results.ts';
import { hasOwnView, type Scene } from '../../../core/scene.ts';
import { checkTogether } from '../../../engine/scene/check-scene.ts';
import { serveScene } from '../../../engine/scene/scene-thread.ts';
import type { FromSceneThread, ToSceneThread } from '../../../engine/scene/scene-thread.ts';

/** Returns the handler of the engine's messages. It throws if the scene refuses its settings. */
export function runScene(scene: Scene, port: MessagePort): (message: ToSceneThread) => void {
  const [hasView, specs] = [hasOwnView(scene), declaredResults(scene)];
  // Only a view of the scene's own can make sense of a snapshot that is no drawing.
  const start: Scene['start'] = (context) => {
    const run = scene.start(context);
    return hasView ? run : (Object.create(run, { snapshot: { value: undefined } }) as typeof run);
  };
  const send = (message: FromSceneThread): void => {
    if (message.type !== 'answer' || !message.report) return port.postMessage(message);
    const { snapshot, results, game } = message.report;
    const report = {
      snapshot: hasView ? JSON.stringify(snapshot) : snapshot,
      results: shownResults(specs, results),
      game,
    };
    port.postMessage({ ...message, report });
  };
  return serveScene(
    () => Promise.resolve({ ...scene, start }),
    send,
    (overrides) => checkSettings(scene, overrides),
  );
}

/** The page shows the message, so it names parameters by their labels. */
function checkSettings(scene: Scene, overrides: ParamOverrides): void {
  // A file's data may come from storage, and only the scene can tell whether it is whole.
  readParams(scene.params ?? {}, overrides);
  try {
    checkTogether(scene, overrides);
  } catch (thrown) {
    if (thrown instanceof InputError) thrown.message = withLabels(thrown.message, scene.params);
    throw thrown;
  }
}
