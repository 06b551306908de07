import type { FromEngine, ToEngine } from '../../runtime/server/engine-server.ts';
import { watchWorker, type WorkerListener } from '../../runtime/browser/watch-worker.ts';

export type HostListener = WorkerListener<FromEngine>;

/** Opens the way to a host, and returns the function that sends to it. */
export type Connect = (listener: HostListener) => (message: ToEngine) => void;

/**
 * `tactum serve --device` prints an address that ends in `#token=…`. A browser sends that part to
 * no server, and shows it to no other site.
 */
export function nodeHostToken(): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get('token') ?? undefined;
}

export const connectToHost: Connect = (listener) => {
  const token = nodeHostToken();
  return token === undefined ? connectToWorker(listener) : connectToNode(token, listener);
};

const connectToWorker: Connect = (listener) => {
  const worker = new Worker(new URL('../../runtime/browser/engine-worker.ts', import.meta.url), {
    type: 'module',
  });
  watchWorker(worker, listener);
  return (message) => {
    const port = message.type === 'open' && message.guest?.port;
    worker.postMessage(message, port ? [port] : []);
  };
};

function connectToNode(token: string, listener: HostListener): ReturnType<Connect> {
  const address = (path: string): string =>
    `ws://${location.host}/${path}?token=${encodeURIComponent(token)}`;
  const socket = new WebSocket(address('engine'));
  let relay: Worker | undefined;
  const early: string[] = [];
  socket.onopen = () => early.splice(0).forEach((text) => socket.send(text));
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    listener.receive(JSON.parse(data) as FromEngine);
  };
  socket.onclose = ({ reason }) => {
    const usual = 'The engine is not answering. Open the address that "tactum serve" printed last.';
    listener.lose(`${reason || usual} The force is off here.`);
  };
  return (message) => {
    if (message.type === 'open' && message.guest?.port) {
      const { port, declarations } = message.guest;
      relay ??= new Worker(new URL('../sandbox/relay.ts', import.meta.url), { type: 'module' });
      relay.postMessage(address(`guest/${message.id}`), [port]);
      message = { ...message, guest: { declarations } };
    }
    const text = JSON.stringify(message);
    if (socket.readyState === WebSocket.CONNECTING) early.push(text);
    else if (socket.readyState === WebSocket.OPEN) socket.send(text);
  };
}
