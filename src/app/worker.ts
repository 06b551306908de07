/** The engine's thread in a browser. It owns the serial ports and wheels. */
import { DeviceManager } from '../devices/manager/device-manager.ts';
import { findWebSources, onPluggedIn, webTransports } from '../devices/manager/web-sources.ts';
import type { GuestLine } from '../engine/guest-thread.ts';
import type { OpenRequest } from '../engine/host/messages.ts';
import { startSceneThread } from './start-scene-thread.ts';
import { Station, type FromStation, type ToStation } from './station.ts';

const dock = new DeviceManager(findWebSources);
const send = (message: FromStation): void => postMessage(message);
const station = new Station({
  dock,
  standIn: 'sim',
  transports: webTransports(),
  startSceneThread,
  reachGuest,
  send,
});

addEventListener('message', ({ data }: MessageEvent<ToStation>) => station.receive(data));
// The page ends this thread on an uncaught error, and a board with no watchdog would keep its force.
addEventListener('error', () => void dock.close());
onPluggedIn(() => void dock.scan());

function reachGuest({ guest }: OpenRequest): GuestLine {
  const port = guest?.port;
  if (!port) throw new Error('the sandbox is out of reach');
  return {
    send: (message) => port.postMessage(message),
    listen: (receive) => (port.onmessage = ({ data }) => receive(data)),
    end: () => port.close(),
  };
}
