import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/errors.ts';

/** The folder of the built page. */
export function builtPage(): string {
  const folder = fileURLToPath(new URL('../../../dist/page/', import.meta.url));
  if (existsSync(`${folder}index.html`)) return folder;
  throw new InputError('the page is not built; run "npm run build"');
}
