/** WebSockets, read and written as a tick needs: with no waiting. It works in Node and in a worker. */
import { InputError, quote } from '../../core/errors.ts';
import type { SocketConnection } from '../../driver/index.ts';
import { attempt } from './buffered-link.ts';
import { PortError } from './link.ts';

export interface SocketLink extends SocketConnection {
  /** Sends what is waiting, and frees the socket. It never throws, and may be called twice. */
  close(): Promise<void>;
}

/** Node 20 has no WebSocket of its own. A bundler cannot follow a name that is in a variable. */
const NODE_ONLY = 'ws';

/** Beyond this many unread messages, the oldest give way. */
const MAX_WAITING = 256;

/** A write is dropped while this much has not left yet, bytes. */
const MAX_BACKLOG_BYTES = 4096;

const ANSWER_MS = 3000;

/** Checks an address. `localhost:9000` is short for `ws://localhost:9000`. */
export function readSocketAddress(given: string): URL {
  const text = given.trim().replace(/^(?=[\w.-]+:\d+(\/|$))/, 'ws://');
  if (/^wss?:\/\/[^#]+$/i.test(text) && URL.canParse(text)) return new URL(text);
  throw new InputError(
    `the address is ${quote(given)}, but must be a WebSocket's, such as ws://localhost:9000`,
  );
}

/** Rejects with a `PortError` if nothing answers. */
export async function openSocket(address: string): Promise<SocketLink> {
  const url = readSocketAddress(address);
  const { WebSocket: Socket } =
    typeof process === 'undefined'
      ? globalThis
      : ((await import(/* @vite-ignore */ NODE_ONLY)) as typeof globalThis);
  const socket = new Socket(url);
  const waiting: string[] = [];
  socket.onmessage = ({ data }: MessageEvent<unknown>) => {
    if (typeof data === 'string' && waiting.push(data) > MAX_WAITING) waiting.shift();
  };
  // A close always follows.
  socket.onerror = () => undefined;
  const closed = new Promise((resolve) => (socket.onclose = resolve));
  const timer = setTimeout(() => socket.close(), ANSWER_MS);
  await Promise.race([new Promise((resolve) => (socket.onopen = resolve)), closed]);
  clearTimeout(timer);
  const isOpen = (): boolean => socket.readyState === socket.OPEN;
  if (!isOpen()) {
    throw new PortError(
      'missing',
      `Nothing answers at ${address}. Check the address, and that the device's service is running.`,
    );
  }
  const lost = (): PortError => new PortError('lost', `The connection to ${address} has closed.`);
  return {
    read() {
      if (!isOpen()) throw lost();
      return waiting.shift();
    },
    write(text) {
      if (!isOpen()) throw lost();
      if (socket.bufferedAmount > MAX_BACKLOG_BYTES) return false;
      socket.send(text);
      return true;
    },
    close() {
      socket.close();
      return attempt(closed);
    },
  };
}
