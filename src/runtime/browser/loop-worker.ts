/** The force loop of a page that uses `tactum/run`. With a name, it is that scene's own thread. */
import { findWebSources } from '../../devices/manager/web-sources.ts';
import type { LoopJob, ToLoop } from '../library/link.ts';
import { serveProgram } from '../library/serve-program.ts';
import { sceneThreadOn, serveNamedScene } from './scene-thread.ts';
import { manageWebDevices } from './worker-devices.ts';

/** The job comes first. `devices` says that no other loop of the page has the real devices now. */
export type ToLoopWorker = LoopJob | ToLoop | 'devices';

function serveLoop({ devices: [standIn = 'sim'] }: LoopJob): void {
  let hasDevices = false;
  const devices = manageWebDevices(async () => (hasDevices ? findWebSources() : []));
  const startSceneThread = (name: string): ReturnType<typeof sceneThreadOn> =>
    sceneThreadOn(new Worker(location.href, { name }));
  const server = serveProgram({ ...devices, standIn, startSceneThread }, (message) =>
    postMessage(message),
  );
  self.onmessage = ({ data }: MessageEvent<ToLoop | 'devices'>) => {
    if (data !== 'devices') return server.receive(data);
    hasDevices = true;
    void devices.manager.scan();
  };
}

if (self.name) serveNamedScene();
else self.onmessage = ({ data }: MessageEvent<LoopJob>) => serveLoop(data);
