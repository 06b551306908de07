import fc from 'fast-check';
import { expect, test } from 'vitest';
import { button, linearAxis, point, rumble } from '../../core/controls.ts';
import { InputError } from '../../core/errors.ts';
import { choice, list, number, toggle } from '../../core/params.ts';
import { loadScene, SCENE_NAMES } from '../../scenes/index.ts';
import { checkScene, finiteJson, isControl, readDeclarations } from './check-scene.ts';

const DECLARED = {
  title: 'All kinds',
  controls: {
    a: linearAxis({ travel: 1, fullScale: 2, terms: { t: { signal: 'damping', cap: 0.5 } } }),
    b: point({ travel: 1, dimensions: 2, inputOnly: true }),
    c: button(),
    d: rumble({ floor: 0.2 }),
  },
  params: {
    k: number({ default: 1, min: 0, max: 9, slider: [0, 2], unit: 'N/m', live: true }),
    mode: choice({ default: 'soft', options: ['soft'], presets: { soft: { k: 2, on: true } } }),
    on: toggle({ default: false, help: 'Some help.' }),
    dots: list({ fields: { x: { min: 0, max: 1, default: 0 } }, maxItems: 3 }),
  },
  signals: { s: { label: 'S', unit: 'm' } },
};

function pathsOf(value, path = []) {
  if (typeof value !== 'object') return [path];
  return [path, ...Object.keys(value).flatMap((key) => pathsOf(value[key], [...path, key]))];
}

function withValue(path, value) {
  const holder = { root: structuredClone(DECLARED) };
  const steps = ['root', ...path];
  steps.slice(0, -1).reduce((inside, key) => inside[key], holder)[steps.at(-1)] = value;
  return holder.root;
}

test('sound declarations leave a sandbox whole', () => {
  expect(readDeclarations(DECLARED)).toStrictEqual(DECLARED);
});

test.each([
  ['null', null],
  ['a long text', 'x'.repeat(501)],
  ['infinity', Infinity],
  ['an inherited name', JSON.parse('[{"__proto__": 1}]')],
])('no part from a sandbox may be %s', (_, value) => {
  for (const path of pathsOf(DECLARED)) {
    expect(() => readDeclarations(withValue(path, value)), path.join('.')).toThrow(InputError);
  }
});

test('any value in any place is refused as bad input, or gives a scene', () => {
  const places = fc.constantFrom(...pathsOf(DECLARED));
  const property = fc.property(places, fc.jsonValue({ maxDepth: 2 }), (path, value) => {
    let read;
    try {
      read = readDeclarations(withValue(path, value));
    } catch (error) {
      return error instanceof InputError;
    }
    return Object.values(read.controls).every(isControl);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("the limits of a sandbox do not bind a user's own file", () => {
  const signals = Object.fromEntries(Array.from({ length: 65 }, (_, at) => [`s${at}`, {}]));
  for (const more of [{ signals }, { summary: 'x'.repeat(501) }, { params: null }]) {
    const scene = { ...DECLARED, ...more, start() {} };
    expect(checkScene(scene)).toBe(scene);
    expect(() => readDeclarations(scene)).toThrow('too long, or of the wrong type');
  }
});

test('a recording may hold the controls of any built-in scene, and no broken one', async () => {
  for (const name of SCENE_NAMES) {
    const { controls } = checkScene(await loadScene(name));
    expect(Object.values(JSON.parse(finiteJson(controls))).every(isControl), name).toBe(true);
  }
  const broken = [null, { kind: 'dial' }, { kind: 'linear' }, { kind: 'point', travel: 1 }];
  expect(broken.filter(isControl)).toEqual([]);
});
