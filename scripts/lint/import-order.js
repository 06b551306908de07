// The lint rule that keeps imports running down the layers of src/.
import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('../../src', import.meta.url));
const LAYERS = [
  'cli',
  'app',
  'studies',
  'analysis',
  'runtime',
  'recording',
  'engine',
  'scenes',
  'devices',
  'driver',
  'tracks',
  'world2d',
  'touch',
  'view.ts',
  'drawing',
  'index.ts',
  'effects',
  'haptics',
  'io',
  'core',
];

/** The public entry points that a built-in scene may import, as a user's scene does. */
const FOR_SCENES = ['index.ts', 'view.ts', 'touch/index.ts', 'world2d/index.ts', 'tracks/index.ts'];

/** The built-in drivers that have only `tactum/driver`, as a user's driver does. */
const PUBLIC_DRIVERS = ['inverse3'];

/** Why the file `from` may not import `to`. Both are paths under src/, split at the slashes. */
function objectionTo(from, to, isLazy) {
  const [source, target] = [from[0], to[0]];
  if (!LAYERS.includes(source) || !LAYERS.includes(target)) return 'it is in no layer';
  if (LAYERS.indexOf(target) < LAYERS.indexOf(source)) return `${target} is above ${source}`;
  if (source === 'engine' && ['scenes', 'devices'].includes(target)) {
    return 'the engine is handed its scenes and devices';
  }
  if (source === 'devices' && PUBLIC_DRIVERS.includes(from[1])) {
    const isAllowed = to[1] === from[1] || to.join('/') === 'driver/index.ts';
    return isAllowed ? undefined : 'this driver uses only the public API: driver/index.ts';
  }
  if (source !== 'scenes' || from.length === 2) return undefined;
  if (target === 'devices') return 'scenes know no device';
  const isView = (path) => path.includes('view') || path.includes('view.ts');
  if (target === 'scenes' && to[1] !== from[1]) return 'scenes do not import each other';
  if (target !== 'scenes' && !FOR_SCENES.includes(to.join('/'))) {
    return `a scene uses only the public API: ${FOR_SCENES.join(', ')}`;
  }
  if (!isView(to) || isView(from) || (isLazy && target === 'scenes')) return undefined;
  return 'a scene does not import its view, but declares it with import()';
}

export const importOrder = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const partsOf = (file) => relative(SOURCE, file).split(sep);
    const check = ({ type, source }) => {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const target = resolve(dirname(context.filename), source.value);
      const isLazy = type === 'ImportExpression';
      const objection = objectionTo(partsOf(context.filename), partsOf(target), isLazy);
      if (objection) context.report({ node: source, message: `Not allowed: ${objection}.` });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
      TSImportType: check,
    };
  },
};
