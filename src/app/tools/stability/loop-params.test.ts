import { expect, test } from 'vitest';
import { openEngine } from '../../../../test/support/simulate.ts';
import { RIG_PARAMS } from '../../../core/rig.ts';
import { hostLoop } from '../../../haptics/host-rendering.ts';
import { loadScene } from '../../../scenes/index.ts';
import { withChanges } from '../../client/param-changes.ts';
import { mappedLoop, readOptions } from './loop-params.ts';

/** The lab after an address's options, and then after each change of its fields. */
function lab(query, ...changes) {
  let [rig, options] = [{}, {}];
  const apply = (settings) => {
    [rig, options] = [withChanges(RIG_PARAMS, rig, settings.rig), settings.options];
  };
  apply(readOptions(Object.fromEntries(new URLSearchParams(query))));
  for (const change of changes) apply(mappedLoop(rig, options).change(change));
  return { rig, options, ...mappedLoop(rig, options) };
}

test.each([
  ['', []],
  ['', [{ delay: 0.0204 }]],
  ['', [{ loop: 'host' }, { mass: 0.1 }, { damping: 1 }, { friction: 0 }]],
  ['', [{ delay: 0.01 }, { loop: 'servo' }]],
  ['', [{ loop: 'host' }, { rate: 500 }, { rate: 1000 }]],
  ['delay=0.02&mass=0.1', []],
  ['loop=frame&rate=30', [{ loop: undefined, rate: undefined }]],
])('after "%s" and %j, the map is of the loop that the scene runs', async (query, changes) => {
  const { rig, options, loop, isScenes } = lab(query, ...changes);
  expect([isScenes, options]).toEqual([true, {}]);
  const engine = await openEngine(await loadScene('wall'), { rig });
  const [{ dynamics, linkDelay }] = engine.rig.motors();
  await engine.close();
  const run = rig.render === 'host' ? hostLoop(dynamics, linkDelay) : dynamics;
  expect(loop).toEqual({ ...run, delay: expect.closeTo(run.delay, 9) });
});

test('the Delay field is the link, and puts the link in the loop', () => {
  expect(lab('', { delay: 0.02 }).rig).toEqual({ render: 'host', linkDelay: 0.02 });
  expect(lab('', { delay: 0.02 }, { loop: undefined, delay: undefined }).rig).toEqual({});
});

test.each([
  ['delay=0.02', true, { period: 0.001, delay: 0.0197, velocityCutoff: 200 }],
  ['loop=servo&friction=0', true, { period: 0.0005, delay: 0.0002, friction: 0 }],
  ['loop=frame', false, { period: 1 / 60, delay: 0.0027, velocityCutoff: Infinity }],
  ['rate=250&damping=1', false, { period: 0.004, delay: 0.0027, damping: 1 }],
  ['loop=servo&delay=0.001', false, { period: 0.0005, delay: 0.001 }],
  ['delay=0.15', false, { period: 0.001, delay: 0.15 }],
  ['delay=0', false, { period: 0.001, delay: 0 }],
])(
  'the options "%s" give their loop, and again once they are rewritten',
  (query, isScenes, loop) => {
    const first = lab(query);
    expect(first).toMatchObject({ isScenes, loop });
    const again = readOptions(first.options);
    expect(mappedLoop({ ...first.rig, ...again.rig }, again.options).loop).toEqual(first.loop);
  },
);

test("a real kit's delay is mapped, and has no field", () => {
  const { loop, params } = mappedLoop({ render: 'host', linkDelay: 0.05 }, {}, 0.016);
  expect([loop.delay, params.delay]).toEqual([0.0167, undefined]);
});

test('a wrong option is named, and the others hold', () => {
  const { options, problems } = readOptions({ rate: 'fast', stiffness: '22' });
  expect([options, problems]).toEqual([{ stiffness: 22 }, [expect.stringContaining('rate')]]);
});
