import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, Server } from 'node:http';
import { WebSocketServer, type WebSocket } from 'ws';
import { EngineServer, type FromEngine } from '../../runtime/server/engine-server.ts';
import { messageOf } from '../../core/errors.ts';
import type { DeviceManager } from '../../devices/manager/device-manager.ts';
import { UserSceneSockets } from './user-scene-sockets.ts';
import { isLocalHost } from './local-host.ts';
import { checkMessage } from './page-messages.ts';
import { printError } from '../terminal/output.ts';
import { startSceneThread } from '../../runtime/node/start-scene-thread.ts';

/** The largest message is a parameter that holds a user's file. */
const MAX_MESSAGE_BYTES = 2 ** 28;

const TAKEN_OVER = 4000;
const BAD_MESSAGE = 1007;
const SERVER_ERROR = 1011;

export interface EngineSocket {
  /** The page must show it. It is new with each start. */
  readonly token: string;
  /** Ends every force, and frees the devices. */
  readonly close: () => Promise<void>;
  /** After an error that nothing caught, ends every force and sends the page away. */
  readonly recover: () => void;
}

/** Runs the engine in this process, for one page at a time, at `/engine`. */
export function serveEngine(server: Server, manager: DeviceManager, standIn: string): EngineSocket {
  const token = randomBytes(24).toString('base64url');
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  let page: WebSocket | undefined;
  const userScenes = new UserSceneSockets();
  /** Of the newest `open`. The page ignores a failure that has another. */
  let runId = 0;
  const send = (message: FromEngine): void => page?.send(JSON.stringify(message));
  const engineServer = new EngineServer({
    manager,
    standIn,
    startSceneThread,
    reachSandbox: ({ id }) => userScenes.reach(id),
    send,
  });
  /** It never rejects, and the force ends even if the scene cannot be closed. */
  const leave = async (): Promise<void> => {
    try {
      await engineServer.leave();
    } catch (thrown) {
      for (const connection of manager.connections) connection.recall('the engine failed');
      printError(messageOf(thrown));
    }
  };
  const receive = (given: { type: string; id?: unknown }): void => {
    if (given.type === 'open' && typeof given.id === 'number') runId = given.id;
    try {
      engineServer.receive(checkMessage(given));
    } catch (thrown) {
      engineServer.receive({ type: 'disarm' });
      send({ type: 'failed', id: runId, message: messageOf(thrown) });
    }
  };
  const dismiss = (socket: WebSocket | undefined, code?: number, reason?: string): void => {
    if (socket !== page) return;
    page = undefined;
    void leave();
    socket?.close(code, reason);
  };
  const welcome = (socket: WebSocket): void => {
    dismiss(page, TAKEN_OVER, 'Another tab has taken over the engine.');
    page = socket;
    socket.on('message', (data: Buffer) => {
      const message = parseMessage(data);
      if (!message) dismiss(socket, BAD_MESSAGE, 'The page sent something that is no message.');
      else if (socket === page) receive(message);
    });
    socket.on('close', () => dismiss(socket));
    socket.on('error', () => dismiss(socket));
  };
  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    const sandbox = /^\/guest\/(\d+)/.exec(request.url ?? '');
    if (!isOwnPage(request, `${sandbox?.[0] ?? '/engine'}?token=${token}`)) {
      stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    } else if (sandbox) {
      userScenes.server.handleUpgrade(request, stream, head, (socket) => {
        userScenes.take(Number(sandbox[1]), socket);
      });
    } else sockets.handleUpgrade(request, stream, head, welcome);
  });
  return {
    token,
    async close() {
      dismiss(page, 1001, '"tactum serve" has ended.');
      await Promise.all([leave(), manager.close()]);
    },
    recover: () => dismiss(page, SERVER_ERROR, 'The engine failed, and the force is off.'),
  };
}

/**
 * Any site may open a WebSocket to this port, so all three must hold: the name is ours (Host), the
 * page is ours (Origin), and whoever opened it has seen our terminal (the token).
 */
function isOwnPage(
  { headers: { host, origin }, url = '' }: IncomingMessage,
  urlWithToken: string,
): boolean {
  const [given, right] = [Buffer.from(url), Buffer.from(urlWithToken)];
  const hasToken = given.length === right.length && timingSafeEqual(given, right);
  return hasToken && isLocalHost(host) && origin === `http://${host}`;
}

function parseMessage(data: Buffer): { type: string } | undefined {
  try {
    const message = JSON.parse(data.toString()) as { type?: unknown } | null;
    return typeof message?.type === 'string' ? (message as { type: string }) : undefined;
  } catch {
    return undefined;
  }
}
