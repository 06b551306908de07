import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './cli.ts';

const page = readFileSync(join(ROOT, 'docs/reference/adding-a-device.md'), 'utf8');

/** The text of the two files that the manual has its reader save. */
export const [SLIDER, SLIDER_MOCK] = [...page.matchAll(/```ts\r?\n(.*?)```/gs)].map(
  ([, code]) => code,
);
