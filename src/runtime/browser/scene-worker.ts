/** A scene's own thread in a browser. Its name is the scene's. */
import { serveScene, type ToSceneThread } from '../../engine/scene/scene-thread.ts';
import { loadScene } from '../../scenes/index.ts';

const receive = serveScene(
  () => loadScene(self.name),
  (message) => postMessage(message),
);

addEventListener('message', ({ data }: MessageEvent<ToSceneThread>) => receive(data));
