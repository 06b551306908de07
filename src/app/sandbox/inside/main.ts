/**
 * What runs in the sandbox: in a worker for a scene, or in a frame for its view. The page runs it
 * as one script with a user's code. Nothing in this folder is a guard: that code can change all of it.
 */
import { messageOf } from '../../../core/errors.ts';
import { useAsMath } from '../../../core/maths/index.ts';
import type { ToSceneThread } from '../../../engine/scene/scene-thread.ts';
import type { OpenConsole, Question, Reply, ToView } from '../messages.ts';
import { answer } from './answer.ts';
import { forwardConsole } from './forward-console.ts';
import { loadProgram, located } from './program.ts';
import { runScene } from './run-scene.ts';
import { runView } from './run-view.ts';

function serve(port: MessagePort): void {
  const reply = (message: Reply): void => port.postMessage(message);
  const fail = (thrown: unknown): void => {
    reply({ type: 'failed', message: messageOf(located(thrown)) });
  };
  let toScene: ((message: ToSceneThread) => void) | undefined;
  let toView: ((message: ToView) => void) | undefined;
  const receive = async (
    message: Question | ToSceneThread | ToView | OpenConsole,
  ): Promise<void> => {
    if (message.type === 'step') return toScene?.(message);
    if (message.type === 'draw' || message.type === 'key') return toView?.(message);
    if (message.type === 'openConsole') return forwardConsole(message.port);
    if (message.type === 'load') {
      useAsMath();
      return (toScene = runScene(await loadProgram(), port))(message);
    }
    if (message.type === 'openView') {
      toView = await runView(await loadProgram(), message, port);
      return;
    }
    reply({ type: 'started' });
    reply({ type: 'replied', json: await answer(await loadProgram(), message, reply) });
  };
  port.onmessage = ({ data }: MessageEvent<Parameters<typeof receive>[0]>) => {
    receive(data).catch(fail);
  };
  // What a timer, a promise or a listener of the scene throws must end its force too.
  addEventListener('unhandledrejection', ({ reason }) => fail(reason));
  addEventListener('error', ({ error }) => {
    // With no error, it is a browser's remark, such as that about a ResizeObserver.
    if (error !== null) fail(error);
  });
}

addEventListener('message', ({ ports: [port] }) => serve(port), { once: true });
