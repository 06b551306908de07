import { once } from 'node:events';
import { vi } from 'vitest';
import { WebSocket } from 'ws';

/** Stands in for the page, at the address that `tactum serve --device` printed. */
export async function connectPage(url) {
  const { host, origin, hash } = new URL(url);
  const socket = new WebSocket(`ws://${host}/engine?${hash.slice(1)}`, { origin });
  const received = [];
  socket.on('message', (data) => received.push(JSON.parse(String(data))));
  await once(socket, 'open');
  const send = (message) => socket.send(JSON.stringify(message));
  const polling = setInterval(() => send({ type: 'poll' }), 20);
  socket.on('close', () => clearInterval(polling));
  /** Waits until the newest message of a type fits, and returns it. */
  const newest = (type, fits) =>
    vi.waitUntil(
      () => {
        const message = received.findLast((each) => each.type === type);
        return message && fits(message) && message;
      },
      { timeout: 30_000, interval: 10 },
    );
  let id = 0;
  return {
    socket,
    received,
    send,
    open(scene, overrides = {}) {
      send({ type: 'open', id: ++id, scene, overrides, seed: 1, rig: {} });
      return newest('opened', (opened) => opened.id === id);
    },
    /** A column's value in the last of a frame's rows. */
    newest(rows, name) {
      const { columns } = received.findLast(({ type }) => type === 'opened');
      return rows.at(columns.findIndex((column) => column.name === name) - columns.length);
    },
    frameWhere: (fits) => newest('frame', (frame) => frame.id === id && fits(frame)),
    devicesWhere: (fits) => newest('dock', fits),
  };
}
