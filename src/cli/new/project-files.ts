/** Everything that `tactum new` writes. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { copyScene, type ProjectFiles } from './copy-scene.ts';
import { ENTRY_POINTS, ROOT, VERSIONS } from './own-package.ts';
import { readme } from './readme.ts';

/** The types that code which imports a package also needs. */
const TYPES: Readonly<Record<string, string | undefined>> = {
  three: '@types/three',
};

const NPMRC = `# Install a copy of Tactum, with its own packages, in place of a link to its folder.
install-links=true
`;

/** Without an original, the scene is the small game in templates/. */
export function projectFiles(original?: { name: string; file: string }): ProjectFiles {
  const { files, packages } = copyScene(original?.file ?? join(ROOT, 'templates/scene.ts'));
  const tools = ['typescript', 'vitest', ...[...packages].flatMap((name) => TYPES[name] ?? [])];
  const scripts: Record<string, string> = {
    start: 'tactum serve scene.ts',
    test: 'vitest run',
    typecheck: 'tsc',
  };
  const text = readme(files, original?.name);
  if (files.has('spheres.wasm')) {
    for (const name of readdirSync(join(ROOT, 'kernel'))) {
      files.set(`kernel/${name}`, readFileSync(join(ROOT, 'kernel', name)));
    }
    scripts.kernel = 'asc kernel/index.ts --config kernel/asconfig.json --outFile spheres.wasm';
    tools.push('assemblyscript');
  }
  const manifest = {
    private: true,
    type: 'module',
    scripts,
    // Tactum is not on the npm registry, where its bare name could be anybody's package.
    dependencies: { tactum: `file:${withSlashes(ROOT)}`, ...versionsOf([...packages]) },
    devDependencies: versionsOf(tools),
  };
  const test = join(ROOT, 'templates', original ? 'copy.test.ts' : 'scene.test.ts');
  return files
    .set('scene.test.ts', readFileSync(test))
    .set('README.md', text)
    .set('package.json', toJson(manifest))
    .set('tsconfig.json', toJson(tsconfig(tools.includes('@types/node'))))
    .set('.npmrc', NPMRC)
    .set('.gitignore', 'node_modules/\n');
}

function tsconfig(usesNode: boolean): object {
  return {
    compilerOptions: {
      target: 'ES2022',
      lib: ['ES2023', 'DOM', 'DOM.Iterable'],
      module: 'NodeNext',
      types: usesNode ? ['node'] : [],
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      allowImportingTsExtensions: true,
      // A style sheet has no types.
      noUncheckedSideEffectImports: false,
      // Where these paths lead nowhere, as on another computer, TypeScript looks in node_modules.
      paths: Object.fromEntries(
        ENTRY_POINTS.map(({ name, types }) => [name, [withSlashes(types)]]),
      ),
    },
    exclude: ['node_modules', 'kernel', '**/*.test.ts'],
  };
}

function versionsOf(names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.toSorted().map((name) => [name, VERSIONS[name]]));
}

function withSlashes(path: string): string {
  return resolve(path).replaceAll(sep, '/');
}

function toJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
