/** Odd requests to a server that this test starts. Each gets a reply, and the server runs on. */
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { pageFiles } from '../src/cli/server/page-files.ts';
import { scratchCli } from './support/cli.ts';
import { startServer } from './support/launch.ts';

async function ask(port, path, headers = {}) {
  const [reply] = await once(get({ host: '127.0.0.1', port, path, headers }), 'response');
  return { status: reply.statusCode, body: (await reply.toArray()).join('') };
}

describe.each([[[]], [['--device', 'ideal']]])('serve %j', (flags) => {
  let server, port, page;
  beforeAll(async () => {
    server = await startServer(...flags);
    ({ port } = new URL(server.url));
    ({ body: page } = await ask(port, '/'));
  });
  afterAll(() => server.stop());

  it.each(['5-1', '1-0', '-', '-0', 'a-b', '0-1,5-1', '99999999-', `${'9'.repeat(400)}-`])(
    'refuses a range (%#)',
    async (range) => expect((await ask(port, '/', { range: `bytes=${range}` })).status).toBe(416),
  );

  it('serves a range, or else the whole file', async () => {
    const part = (range) => ask(port, '/', { range: `bytes=${range}` });
    expect(await part('2-8')).toEqual({ status: 206, body: page.slice(2, 9) });
    expect(await part(`2-${'9'.repeat(30)}`)).toEqual({ status: 206, body: page.slice(2) });
    for (const range of ['0-0', '-5', '0-1,4-5']) {
      expect(await part(range)).toEqual({ status: 200, body: page });
    }
  });

  it.each([
    ['/%', 400],
    ['/%E0%A4%A', 400],
    ['/%00', 400],
    ['*', 404],
    ['/../cli/main.js', 404],
    ['/index.html/more', 404],
    [`/${'a'.repeat(5000)}`, 404],
    ['/?%', 200],
  ])('answers an odd address (%#)', async (path, status) => {
    expect((await ask(port, path)).status).toBe(status);
  });
});

const { folder, write } = scratchCli();

it('answers for a file that vanishes after it was listed', async () => {
  write('gone.js', 'text');
  const server = createServer(pageFiles(folder, { listOnce: true })).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const { port } = server.address();
  expect(await ask(port, '/gone.js')).toEqual({ status: 200, body: 'text' });
  rmSync(join(folder, 'gone.js'));
  expect(await ask(port, '/gone.js', { range: 'bytes=1-2' })).toEqual({
    status: 404,
    body: expect.stringContaining('no such file'),
  });
});
