import { expect, test } from 'vitest';
import { openEngine, record } from '../../../test/support/simulate.ts';
import { defineScene, linearAxis, number } from '../../index.ts';
import { resolveParams } from '../../core/param-values.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import { loadScene, SCENE_NAMES } from '../../scenes/index.ts';
import { StabilityWarnings } from './warnings.ts';

/** Plays a scene with the force off. Returns the level of a setting's warning at a value. */
async function watch(named, params = {}, rig = {}, hand = undefined) {
  const scene = typeof named === 'string' ? await loadScene(named) : named;
  const engine = await openEngine(scene, { params, rig, hand });
  engine.rig.stop();
  const warnings = new StabilityWarnings();
  for (let frame = 0; frame < 22; frame++) {
    record(engine, 0.016);
    warnings.add(engine.rig.motors());
  }
  await engine.close();
  const settings = resolveParams(RIG_PARAMS, rig);
  const values = { ...resolveParams(scene.params ?? {}, params), ...settings };
  return (name, shown = values[name]) => {
    const param = scene.params?.[name] ?? RIG_PARAMS[name];
    return warnings.about({ name, param, value: values[name], shown }, settings)?.level;
  };
}

test('a stiffness warns before the limit of b/(T/2 + delay), and past it', async () => {
  const at = await watch('spring', { stiffness: 10 }, { render: 'host', linkDelay: 0.004 });
  // 0.25 N·s/m over 5.2 ms is 48 N/m.
  expect([30, 42, 55].map((value) => at('stiffness', value))).toEqual([
    undefined,
    'near',
    'unstable',
  ]);
  expect(at('position')).toBeUndefined();
});

test('so do the gain, the damping and, where it is in the loop, the delay', async () => {
  const host = await watch('spring', { stiffness: 50, damping: 1 }, { render: 'host' });
  expect([host('linkDelay'), host('linkDelay', 0.03)]).toEqual([undefined, 'unstable']);
  expect([host('damping', 40), host('damping', 5)]).toEqual(['unstable', undefined]);
  const servo = await watch('spring', { stiffness: 400 });
  expect([servo('linkDelay', 0.1), servo('gain'), servo('gain', 2)]).toEqual([
    undefined,
    undefined,
    'unstable',
  ]);
});

test('a spring that a scene makes of a push is found, and is late even in the servo', async () => {
  const scene = defineScene({
    controls: { handle: linearAxis({ travel: 0.1 }) },
    params: { k: number({ default: 40, min: 0, max: 500, unit: 'N/m' }) },
    start: ({ params }) => ({
      step: ({ handle }) => handle.push({ force: -params.k * handle.position }),
    }),
  });
  const at = await watch(scene, {}, {}, (time) => [0.02 * time]);
  expect([at('k'), at('k', 100), at('linkDelay', 0.02)]).toEqual([
    undefined,
    'unstable',
    'unstable',
  ]);
});

test("a fitted scene's damping is judged at the device", async () => {
  const at = await watch('stack', {}, { render: 'host', linkDelay: 0.02 });
  expect([at('damping'), at('damping', 2)]).toEqual([undefined, 'unstable']);
});

test.each(SCENE_NAMES)('%s starts with no warning', async (scene) => {
  expect((await watch(scene))('gain')).toBeUndefined();
});
