/**
 * Joins a sandbox's port to a socket of `tactum serve --device`. It has a thread of its own, so
 * that the page's drawing does not delay a scene's answers.
 */
import { fromWire, toWire } from '../../runtime/sandbox/wire.ts';

addEventListener('message', ({ data: address, ports: [port] }: MessageEvent<string>) => {
  const socket = new WebSocket(address);
  socket.onopen = () => {
    port.onmessage = ({ data }) => socket.send(toWire(data));
  };
  socket.onmessage = ({ data }: MessageEvent<string>) => port.postMessage(fromWire(data));
  socket.onclose = () => port.close();
});
