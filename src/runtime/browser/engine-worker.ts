/** The engine's thread in a browser. It owns the serial ports and wheels. */
import { DeviceManager } from '../../devices/manager/device-manager.ts';
import { findWebSources, onPluggedIn, webTransports } from '../../devices/manager/web-sources.ts';
import type { SandboxChannel } from '../../engine/scene/user-scene-thread.ts';
import type { OpenRequest } from '../server/messages.ts';
import { startSceneThread } from './start-scene-thread.ts';
import { EngineServer, type FromEngine, type ToEngine } from '../server/engine-server.ts';

const manager = new DeviceManager(findWebSources);
const send = (message: FromEngine): void => postMessage(message);
const engineServer = new EngineServer({
  manager,
  standIn: 'sim',
  transports: webTransports(),
  startSceneThread,
  reachSandbox,
  send,
});

addEventListener('message', ({ data }: MessageEvent<ToEngine>) => engineServer.receive(data));
// The page ends this thread on an uncaught error, and a board with no watchdog would keep its force.
addEventListener('error', () => void manager.close());
onPluggedIn(() => void manager.scan());

function reachSandbox({ guest }: OpenRequest): SandboxChannel {
  const port = guest?.port;
  if (!port) throw new Error('the sandbox is out of reach');
  return {
    send: (message) => port.postMessage(message),
    listen: (receive) => (port.onmessage = ({ data }) => receive(data)),
    end: () => port.close(),
  };
}
