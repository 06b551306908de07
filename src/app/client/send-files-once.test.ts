import { expect, it } from 'vitest';
import { toFileValue } from '../../core/file-values.ts';
import { formatParam, readParams } from '../../core/param-values.ts';
import { file, number } from '../../core/params.ts';
import { sendFilesOnce } from './send-files-once.ts';

const big = (fill) => toFileValue('big', Array(10_000).fill(fill));

/** A host on another thread, with declarations of its own, that drops what comes while it opens. */
function connectHost() {
  const params = {
    shape: file({ default: 'plain', options: ['plain'], read: async () => big(0) }),
    other: file({ default: 'plain', options: ['plain'], read: async () => big(0) }),
    gain: number({ default: 1, min: 0, max: 9 }),
  };
  const host = { values: {}, bytes: 0, isOpen: false };
  const send = sendFilesOnce((listener) => (message) => {
    const text = JSON.stringify(message);
    const { type, id, overrides, command } = JSON.parse(text);
    host.bytes = text.length;
    if (type === 'open') {
      host.values = readParams(params, overrides);
      host.finishOpening = () => {
        host.isOpen = true;
        listener.receive({ type: 'opened', id });
      };
    } else if (host.isOpen) host.values = readParams(params, command.overrides);
  })({ receive() {} });
  const set = (overrides) => send({ type: 'command', command: { type: 'params', overrides } });
  return { host, set, open: (overrides) => send({ type: 'open', id: 1, overrides }) };
}

it('sends a file once, however often a slider moves', () => {
  const { host, open, set } = connectHost();
  open({ shape: big(1) });
  host.finishOpening();
  for (const shape of [big(1), big(2), big(1)]) {
    set({ shape });
    set({ shape, gain: 2 });
    expect(host.bytes).toBeLessThan(200);
    expect(host.values).toEqual({ shape, gain: 2 });
  }
});

it('sends a file again that the host dropped while it was opening', () => {
  const { host, open, set } = connectHost();
  open({});
  set({ shape: big(1) });
  host.finishOpening();
  set({ shape: big(1) });
  expect(host.values).toEqual({ shape: big(1) });
});

it('sends a file again for another parameter, and after the host has forgotten it', () => {
  const { host, open, set } = connectHost();
  open({ shape: big(1) });
  host.finishOpening();
  set({ shape: big(1), other: big(1) });
  expect(host.values).toEqual({ shape: big(1), other: big(1) });
  for (const fill of [2, 3, 4, 5, 6, 1]) set({ shape: big(fill) });
  expect(host.values).toEqual({ shape: big(1) });
});

it('names a file by its contents', () => {
  expect(formatParam(big(1))).toMatch(/^big~[0-9a-f]{12}$/);
  expect(big(1).id).not.toBe(big(2).id);
});
