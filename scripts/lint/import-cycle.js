// The lint rule that refuses an import cycle. Type imports and dynamic imports count too.
import { readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

/** The relative imports in a file's text: the file that each names, and where it says so. */
function importsIn(file, text) {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  const imports = [];
  const visit = (node) => {
    const name = moduleNameOf(node);
    if (name && ts.isStringLiteralLike(name) && name.text.startsWith('.')) {
      imports.push({ target: resolve(dirname(file), name.text), at: name.getStart(source) });
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return imports;
}

function moduleNameOf(node) {
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  const isDynamic =
    ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  return isDynamic ? node.arguments[0] : node.moduleSpecifier;
}

/** An editor keeps the linter running, so a file that has been saved since is read again. */
const cache = new Map();

function savedImportsOf(file) {
  const stats = /\.[jt]sx?$/.test(file) && statSync(file, { throwIfNoEntry: false });
  if (!stats) return [];
  const stamp = `${stats.mtimeMs} ${stats.size}`;
  if (cache.get(file)?.stamp !== stamp) {
    cache.set(file, { stamp, imports: importsIn(file, readFileSync(file, 'utf8')) });
  }
  return cache.get(file).imports;
}

/** The shortest chain of imports from `start` to `goal`, by breadth-first search. */
function chainOf(start, goal, deadEnds) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === goal) return chain;
    if (deadEnds.has(file)) continue;
    for (const { target } of savedImportsOf(file)) {
      if (!chains.has(target)) chains.set(target, [...chain, target]);
    }
  }
  for (const file of chains.keys()) deadEnds.add(file);
  return undefined;
}

export const importCycle = {
  meta: { type: 'problem', schema: [] },
  create: (context) => ({
    Program() {
      const { filename, sourceCode, cwd } = context;
      const deadEnds = new Set();
      for (const { target, at } of importsIn(filename, sourceCode.text)) {
        const chain = chainOf(target, filename, deadEnds);
        if (!chain) continue;
        const files = [filename, ...chain].map((file) => relative(cwd, file));
        context.report({
          loc: sourceCode.getLocFromIndex(at),
          message: `An import cycle: ${files.join(' → ')}.`,
        });
      }
    },
  }),
};
