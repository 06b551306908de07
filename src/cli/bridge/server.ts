/** The bridge's sockets. */
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { InputError, messageOf } from '../../core/errors.ts';
import type { Bridge } from './bridge.ts';
import type { BridgeError } from './protocol.ts';
import { Session } from './session.ts';

export const BRIDGE_HOST = '127.0.0.1';

/** Past this, the oldest that does not drive is dropped, so idle ones cannot keep a client out. */
export const MAX_CONNECTIONS = 64;

/** Of answers that the system has no more room for. */
const MAX_UNSENT_BYTES = 64 * 1024;

/** Closing a socket that has unread bytes resets it, and the client could lose its error. */
const LINGER_MS = 1000;

const CHECK_MS = 100;

export interface BridgeServer {
  readonly port: number;
  /** Cuts the force, and sends every client away. */
  dismissAll(error: BridgeError): void;
  /** Does that, and stops listening. */
  close(error: BridgeError): void;
}

export async function serveBridge(bridge: Bridge, port: number): Promise<BridgeServer> {
  const sessions = new Map<Socket, Session>();
  const server = createServer({ noDelay: true }, (socket) => {
    for (const [other, { isDriving }] of sessions) {
      if (sessions.size < MAX_CONNECTIONS) break;
      if (!isDriving) sessions.delete(other.destroy());
    }
    const session = converse(bridge, socket);
    sessions.set(socket, session);
    socket.on('close', () => sessions.delete(socket));
  });
  try {
    await once(server.listen(port, BRIDGE_HOST), 'listening');
  } catch (error) {
    const isBusy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const problem = isBusy ? 'is in use' : 'is not allowed';
    throw new InputError(`port ${port} ${problem}; choose another, or --port 0 for any free one`);
  }
  server.on('error', (error) => bridge.log(`A connection failed: ${messageOf(error)}.`));
  const timer = setInterval(() => sessions.forEach((session) => session.checkTime()), CHECK_MS);
  const dismissAll = (error: BridgeError): void =>
    sessions.forEach((session) => session.dismiss(error));
  return {
    port: (server.address() as AddressInfo).port,
    dismissAll,
    close(error) {
      dismissAll(error);
      clearInterval(timer);
      server.close();
    },
  };
}

function converse(bridge: Bridge, socket: Socket): Session {
  const session = new Session(bridge, {
    send(line) {
      if (socket.writable) socket.write(line);
      return socket.writableLength <= MAX_UNSENT_BYTES;
    },
    end() {
      if (socket.destroyed) return;
      const timer = setTimeout(() => socket.destroy(), LINGER_MS).unref();
      socket.on('close', () => clearTimeout(timer));
      socket.pause().end();
    },
  });
  socket.on('data', (chunk) => session.receive(chunk));
  for (const event of ['end', 'error', 'close']) socket.on(event, () => session.dismiss());
  return session;
}
