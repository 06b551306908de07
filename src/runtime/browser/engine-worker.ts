/** The engine's thread in the built-in page. It owns the serial ports and wheels. */
import type { SandboxChannel } from '../../engine/scene/user-scene-thread.ts';
import { EngineServer, type ToEngine } from '../server/engine-server.ts';
import type { OpenRequest } from '../server/messages.ts';
import { sceneThreadOn } from './scene-thread.ts';
import { manageWebDevices } from './worker-devices.ts';

const engineServer = new EngineServer({
  ...manageWebDevices(),
  standIn: 'sim',
  startSceneThread: (name) =>
    sceneThreadOn(
      new Worker(new URL('./scene-worker.ts', import.meta.url), { type: 'module', name }),
    ),
  reachSandbox,
  send: (message) => postMessage(message),
});

addEventListener('message', ({ data }: MessageEvent<ToEngine>) => engineServer.receive(data));

function reachSandbox({ guest }: OpenRequest): SandboxChannel {
  const port = guest?.port;
  if (!port) throw new Error('the sandbox is out of reach');
  return {
    send: (message) => port.postMessage(message),
    listen: (receive) => (port.onmessage = ({ data }) => receive(data)),
    end: () => port.close(),
  };
}
