/** Both ends of a built-in scene's own thread in a browser. */
import { serveScene } from '../../engine/scene/scene-thread.ts';
import type { FromSceneThread, SceneThread } from '../../engine/scene/scene-thread.ts';
import type { ToSceneThread } from '../../engine/scene/scene-thread.ts';
import { loadScene } from '../../scenes/index.ts';

export function sceneThreadOn(worker: Worker): SceneThread {
  return {
    send: (message) => worker.postMessage(message),
    listen(receive) {
      worker.onmessage = ({ data }: MessageEvent<FromSceneThread>) => receive(data);
      worker.onerror = (event) => {
        event.preventDefault();
        receive({ type: 'failed', message: event.message || 'its thread did not load' });
      };
    },
    end: () => worker.terminate(),
  };
}

/** Call it in that worker, whose name is the scene's. */
export function serveNamedScene(): void {
  const receive = serveScene(
    () => loadScene(self.name),
    (message) => postMessage(message),
  );
  addEventListener('message', ({ data }: MessageEvent<ToSceneThread>) => receive(data));
}
