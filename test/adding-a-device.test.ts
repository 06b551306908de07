/** Runs the manual's driver through the manual's test, as if both were in the checkout. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, scratchCli } from './support/cli.ts';

const { folder, write } = scratchCli();
const page = readFileSync(join(ROOT, 'docs/reference/adding-a-device.md'), 'utf8');
const inCheckout = (_, path) => `from ${JSON.stringify(join(ROOT, 'src/devices/slider', path))}`;
const [driver, test] = [...page.matchAll(/```ts\r?\n(.*?)```/gs)].map(([, code]) =>
  code.replace(/from '(\.\..*)'/g, inCheckout),
);
write('index.ts', driver);
write('conformance.ts', test);
await import(join(folder, 'conformance.ts'));
