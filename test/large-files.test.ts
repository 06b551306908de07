/** Where the value of a `file` parameter goes, once it is too large to copy freely. */
import { expect, it } from 'vitest';
import { sendFilesOnce } from '../src/app/client/send-files-once.ts';
import { LARGE_DATA_LENGTH } from '../src/core/file-values.ts';
import { checkScene } from '../src/engine/scene/check-scene.ts';
import { serveScene } from '../src/engine/scene/scene-thread.ts';
import { openIdeal } from '../src/devices/ideal/index.ts';
import { defineScene, file, linearAxis, number } from '../src/index.ts';
import { simulate } from '../src/runtime/node/index.ts';
import { openSimulation } from '../src/runtime/simulation.ts';
import { sourceOf } from '../src/studies/definition/attachments.ts';
import { readStudy } from '../src/studies/definition/read-study.ts';

const valueOf = (letter, length) => {
  return { name: letter, id: letter.repeat(12), data: letter.repeat(length) };
};
const LARGE = valueOf('a', LARGE_DATA_LENGTH + 1);

function sceneWith(more) {
  const read = async ({ given: [{ name, bytes }] }) => ({ name, data: String(bytes.length) });
  return defineScene({
    controls: { handle: linearAxis({ travel: 0.1 }) },
    params: {
      shape: file({ default: 'none', options: ['none'], read, live: true, ...more }),
      gain: number({ default: 1, min: 0, max: 9, live: true }),
    },
    start: ({ params }) => ({
      step() {},
      results: () => ({ seen: `${params.shape.data?.slice(0, 8)} ${params.gain}` }),
    }),
  });
}

it('ends the force before a large file goes to the host, and not for a slider or a small file', () => {
  const sent = [];
  const send = sendFilesOnce(() => (message) => sent.push(message))({ receive() {} });
  const set = (overrides) => send({ type: 'command', command: { type: 'params', overrides } });
  send({ type: 'open', id: 1, overrides: { shape: LARGE } });
  set({ shape: LARGE, gain: 2 });
  set({ shape: valueOf('b', 1000) });
  set({ shape: { ...LARGE, id: 'c' } });
  expect(sent.map(({ type }) => type).join()).toBe('disarm,open,command,command,disarm,command');
  expect(JSON.stringify(sent[2]).length).toBeLessThan(200);
});

it("sends a file to a scene's own thread once, however often a slider moves", async () => {
  const scene = sceneWith();
  let [receive, longest] = [undefined, 0];
  const serve = serveScene(
    async () => scene,
    (message) => receive(message),
  );
  const thread = {
    send(message) {
      longest = Math.max(longest, JSON.stringify(message).length);
      serve(structuredClone(message));
    },
    listen: (listener) => (receive = listener),
    end() {},
  };
  const [first, second] = [valueOf('a', 10_000), valueOf('b', 10_000)];
  const device = () => openIdeal(scene.controls);
  const overrides = { shape: first };
  const simulation = await openSimulation({ scene, overrides, device, threadFor: () => thread });
  const change = (shape, gain) => {
    longest = 0;
    simulation.setParams({ shape, gain });
    simulation.engine.tick();
    return [simulation.engine.runner.results().seen, longest > 10_000];
  };
  expect(change(first, 2)).toEqual(['aaaaaaaa 2', false]);
  expect(change(second, 3)).toEqual(['bbbbbbbb 3', true]);
  expect(change(second, 4)).toEqual(['bbbbbbbb 4', false]);
  expect(change(first, 5)).toEqual(['aaaaaaaa 5', true]);
});

it('takes files up to the size that their parameter declares', async () => {
  const params = { shape: new File([new Uint8Array(2 ** 24 + 1)], 'a.bin') };
  const run = (more) => simulate(sceneWith(more), { params, seconds: 0.001 });
  await expect(run()).rejects.toThrow('a.bin is larger than 16 MB');
  expect((await run({ maxBytes: 2 ** 25 })).results.seen).toBe('16777217 1');
});

it.each([
  [{ endings: ['obj'] }, 'is "obj", but must be an ending such as ".obj"'],
  [{ maxBytes: 2 ** 31 }, 'params.shape.maxBytes is 2147483648, but must be'],
])('refuses a parameter that declares %j', (more, message) => {
  expect(() => checkScene(sceneWith(more))).toThrow(message);
});

it('refuses a large file in a study, with its line and the limit', async () => {
  const scene = sceneWith();
  const text = `version: 1
name: shapes
scene: ./mine.ts
conditions: [{ name: one, seconds: 1 }]
params: { shape: ./statue.stl }`;
  const read = (value) =>
    readStudy(text, 'a.yaml', {
      scene: async () => ({ scene, source: sourceOf(scene, [{ name: 'mine.ts', text: '' }]) }),
      file: async () => value,
    });
  expect((await read(valueOf('b', 9))).files).toEqual({ 'b~bbbbbbbbbbbb': 'bbbbbbbbb' });
  await expect(read(LARGE)).rejects.toThrow('line 5: ./statue.stl makes more than 16 MB of data');
});
