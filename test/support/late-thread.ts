import { serveScene } from '../../src/engine/scene/scene-thread.ts';

/** A thread whose steps are answered this many ticks late. */
export function lateThread(scene, lateTicks) {
  const waiting = [];
  let receive;
  const serve = serveScene(
    async () => scene,
    (message) => receive(structuredClone(message)),
  );
  return {
    catchesUp: true,
    listen: (listener) => (receive = listener),
    send(message) {
      if (message.type === 'load') return serve(message);
      if (waiting.push(structuredClone(message)) > lateTicks) serve(waiting.shift());
    },
    end() {},
  };
}
