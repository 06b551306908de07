/** Lets Node import TypeScript. Sucrase only takes the types out, so a stack's lines stay true. */
import { readFileSync } from 'node:fs';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

// Node loads this file again, for its hook, on a thread of its own.
if (isMainThread) register(import.meta.url);
const sucrase = isMainThread ? undefined : await import('sucrase');

const OPTIONS = { transforms: ['typescript'], disableESTransforms: true, keepUnusedImports: true };

export function load(url, context, nextLoad) {
  if (!url.endsWith('.ts')) return nextLoad(url, context);
  const { code } = sucrase.transform(readFileSync(new URL(url), 'utf8'), OPTIONS);
  return { format: 'module', source: code, shortCircuit: true };
}
