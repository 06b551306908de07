/** The bridge and its clients in virtual time, with no socket. */
import { onTestFinished } from 'vitest';
import { Bridge } from '../../src/cli/bridge/bridge.ts';
import { Session } from '../../src/cli/bridge/session.ts';
import { VirtualLoop } from '../../src/analysis/conformance/virtual-loop.ts';

export const TOKEN = 'the-token';
export const HANDLE = { handle: { kind: 'linear', travel: 0.08 } };
export const FRAME_MS = 16;

export function virtualBridge({ device = 'ideal', rig = {}, loop = new VirtualLoop() } = {}) {
  const logged = [];
  const log = (sentence) => logged.push(sentence);
  const bridge = new Bridge({ token: TOKEN, device, rig, clock: loop, log });
  const sessions = [];
  onTestFinished(() => sessions.forEach((session) => session.dismiss()));
  const { onMillisecond } = loop;
  let ms = 0;
  loop.onMillisecond = (blocked) => {
    if (++ms % 100 === 0 && !blocked) sessions.forEach((session) => session.checkTime());
    return onMillisecond(blocked);
  };

  function connect() {
    const peer = {
      send(line) {
        const answer = JSON.parse(line);
        client.answers.push(answer);
        if (client.isReading) client.seen = answer.tick ?? client.seen;
        client.wake();
        return !client.isFull;
      },
      end: () => (client.ended = true),
    };
    const session = new Session(bridge, peer);
    sessions.push(session);
    const client = {
      session,
      answers: [],
      seen: 0,
      isReading: true,
      isFull: false,
      ended: false,
      wake() {},
      write: (bytes) => session.receive(Buffer.from(bytes)),
      /** Returns the answer, if it came at once. */
      send(message) {
        const count = client.answers.length;
        client.write(`${JSON.stringify(message)}\n`);
        return client.answers[count];
      },
      async ask(message) {
        const count = client.answers.length;
        if (!client.send(message)) await new Promise((resolve) => (client.wake = resolve));
        return client.answers[count];
      },
      open: (controls = HANDLE, more = {}) =>
        client.ask({ type: 'open', version: 1, token: TOKEN, controls, ...more }),
      update: (forces = {}) => client.send({ type: 'update', seen: client.seen, forces }),
      /** Updates at about 60 Hz. It ends on an update, and returns that one's answer. */
      async play(forces, ms) {
        for (let done = 0; done < ms; done += FRAME_MS) {
          client.update(forces);
          await loop.run(FRAME_MS);
        }
        return client.update(forces);
      },
      errors: () => client.answers.filter(({ type }) => type === 'error'),
    };
    return client;
  }

  return { connect, loop, logged };
}
