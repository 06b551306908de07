import type { SandboxChannel } from '../../engine/scene/user-scene-thread.ts';
import { EngineServer, type EngineServerOptions } from '../server/engine-server.ts';
import type { OpenRequest } from '../server/messages.ts';
import type { FromLoop, ToLoop } from './link.ts';

export interface ProgramServer {
  receive(message: ToLoop): void;
  /** The program has gone: every force ends at once, and the devices are freed. */
  abandon(): Promise<void>;
}

/** The loop's end of a link. It runs where the devices are. */
export function serveProgram(
  options: Omit<EngineServerOptions, 'reachSandbox' | 'send' | 'client'>,
  send: (message: FromLoop) => void,
): ProgramServer {
  const scenes = new Map<number, (message: unknown) => void>();
  const reachSandbox = ({ id }: OpenRequest): SandboxChannel => ({
    catchesUp: true,
    send: (message) => send({ type: 'scene', id, message }),
    listen: (receive) => scenes.set(id, receive),
    end() {
      scenes.delete(id);
      send({ type: 'scene', id });
    },
  });
  const server = new EngineServer({ ...options, reachSandbox, send, client: 'program' });
  const freeAfter = (leaving: Promise<void>): Promise<void> =>
    leaving.catch(() => undefined).then(() => options.manager.close());
  return {
    receive(message) {
      if (message.type === 'scene') scenes.get(message.id)?.(message.message);
      else if (message.type !== 'end') server.receive(message);
      else void freeAfter(server.finish()).then(() => send({ type: 'ended' }));
    },
    abandon: () => freeAfter(server.leave()),
  };
}
