import type Box2DFactory from 'box2d-wasm';

export type Box2DModule = Awaited<ReturnType<typeof Box2DFactory>>;

let loading: Promise<Box2DModule> | undefined;
let loaded: Box2DModule | undefined;

export async function loadBox2D(): Promise<Box2DModule> {
  return (loaded = await (loading ??=
    typeof process === 'undefined' ? loadBundled() : loadInNode()));
}

export function loadedBox2D(): Box2DModule {
  if (loaded) return loaded;
  throw new Error('a World needs its physics first: add "load: loadPhysics" to the scene');
}

async function loadBundled(): Promise<Box2DModule> {
  const built: { default: unknown } = await import('box2d-wasm/dist/es/Box2D.simd.js');
  return (built.default as typeof Box2DFactory)();
}

function loadInNode(): Promise<Box2DModule> {
  const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);
  const script = require.resolve('box2d-wasm/dist/umd/Box2D.simd.js');
  // Left to itself it tries to fetch() a file path.
  const wasm = process.getBuiltinModule('node:fs').readFileSync(script.replace(/js$/, 'wasm'));
  const events = ['uncaughtException', 'unhandledRejection'];
  const emitter: NodeJS.EventEmitter = process;
  const before = events.map((event) => emitter.listeners(event));
  const ready = (require(script) as typeof Box2DFactory)({
    wasmBinary: new Uint8Array(wasm).buffer,
  });
  // It also installs handlers that rethrow, which would take over the host's error handling.
  events.forEach((event, index) => {
    for (const listener of emitter.listeners(event)) {
      if (!before[index].includes(listener)) emitter.off(event, listener as () => void);
    }
  });
  return ready;
}
