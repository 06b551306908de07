import type { FromSceneThread, SceneThread } from '../../engine/scene/scene-thread.ts';

export function startSceneThread(name: string): SceneThread {
  const worker = new Worker(new URL('./scene-worker.ts', import.meta.url), {
    type: 'module',
    name,
  });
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
