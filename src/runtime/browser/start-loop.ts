import { loopCode, sceneCode } from 'tactum:worker-code';
import { InputError, messageOf } from '../../core/errors.ts';
import type { StartLoop } from '../library/link.ts';
import type { LoopClient } from '../library/loop-client.ts';
import { readSimulatedDevice } from '../library/options.ts';
import type { ToLoopWorker } from './loop-worker.ts';
import { onStopEvents } from './stop-events.ts';
import { watchWorker } from './watch-worker.ts';

const NOT_LOADED =
  "The force loop's worker did not start. A Content-Security-Policy must allow worker-src blob:.";

/** The page's open loops, oldest first. Only the first has the real devices. */
const loops = new Map<LoopClient, (message: ToLoopWorker) => void>();

/** The address of the worker's script, by built-in scene. */
const scripts = new Map<string | undefined, string>();

export const hasRealDevices = (client: LoopClient): boolean => [...loops.keys()][0] === client;

/** Starts a client's loop in a worker. `scene` names the built-in one that it runs, if any. */
export async function connectToWorker(client: LoopClient, scene?: string): Promise<void> {
  if (typeof document === 'undefined' || typeof Worker === 'undefined') {
    throw new InputError("real time needs a page's main thread, which has the stop key");
  }
  await client.connect(loopOf(client, await scriptFor(scene)));
}

/**
 * The script travels as text inside a module, and starts from a blob. So no bundler has a file to
 * find or copy, and the module may come from another origin, which a worker's script may not.
 */
async function scriptFor(scene: string | undefined): Promise<string> {
  const code = await Promise.all([scene === undefined ? '' : sceneCode(scene), loopCode()]);
  const address =
    scripts.get(scene) ?? URL.createObjectURL(new Blob(code, { type: 'text/javascript' }));
  scripts.set(scene, address);
  return address;
}

function loopOf(client: LoopClient, script: string): StartLoop {
  return (job, listener) => {
    readSimulatedDevice(
      job.devices,
      "In a page, a person connects a real one in showPanel's panel",
    );
    const worker = new Worker(script);
    const send = (message: ToLoopWorker): void => {
      try {
        worker.postMessage(message);
      } catch (thrown) {
        const text = `Only plain data can be sent to the force loop: ${messageOf(thrown)}`;
        client.fault = text;
        client.stop();
      }
    };
    // An error without a message is that of a script that did not load.
    worker.addEventListener('error', ({ message }) => message || listener.lose(NOT_LOADED));
    const endWorker = watchWorker(worker, listener);
    const listening = new AbortController();
    const { signal } = listening;
    onStopEvents(() => client.stop(), signal);
    // An older listener on the window can still swallow the press, but seldom also the release.
    addEventListener('keyup', ({ key }) => key === 'Escape' && client.stop(), {
      capture: true,
      signal,
    });
    loops.set(client, send);
    send(job);
    if (hasRealDevices(client)) send('devices');
    return {
      send,
      mayArm: () => !document.hidden,
      end() {
        listening.abort();
        endWorker();
        const handsOver = hasRealDevices(client);
        loops.delete(client);
        if (handsOver) [...loops.values()].at(0)?.('devices');
      },
    };
  };
}
