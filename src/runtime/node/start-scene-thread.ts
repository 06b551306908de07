import { Worker } from 'node:worker_threads';
import { messageOf } from '../../core/errors.ts';
import type { SceneThread } from '../../engine/scene/scene-thread.ts';
import type { RigPlan } from '../../core/rig.ts';
import { isSceneFile } from './scene-file.ts';

/** Built, and so also found from the source. */
const WORKER = new URL('../../../dist/runtime/node/scene-worker.js', import.meta.url);

/** Starts a thread for a built-in scene or a user's file. */
export function startSceneThread(nameOrFile: string): SceneThread {
  const worker = new Worker(WORKER, { workerData: nameOrFile });
  return {
    send: (message) => worker.postMessage(message),
    listen(receive) {
      worker.on('message', receive);
      worker.on('error', (error) => receive({ type: 'failed', message: messageOf(error) }));
      worker.on('exit', () => receive({ type: 'failed', message: 'its thread ended' }));
    },
    end: () => void worker.terminate(),
  };
}

/** A real motor never shares its thread with a user's code, or with any scene if it has no watchdog. */
export function threadFor(nameOrFile: string, plan: RigPlan): SceneThread | undefined {
  const apart = plan.lacksWatchdog || (plan.real && isSceneFile(nameOrFile));
  return apart ? startSceneThread(nameOrFile) : undefined;
}
