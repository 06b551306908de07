import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { SERVED_FILE_PATH, SERVED_FILE_QUERY } from '../../runtime/sandbox/served-file.ts';
import { SITE_STUDIES_PATH } from '../../runtime/sandbox/served-file.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { readNumber } from '../../core/param-values.ts';
import { sceneName } from '../../scenes/index.ts';
import { builtPage } from '../server/built-page.ts';
import { readDeviceFlags, type DeviceChoice } from '../../runtime/node/device-names.ts';
import { DEFAULT_PORT, isLocalHost } from '../server/local-host.ts';
import { print, tell, warn } from '../terminal/output.ts';
import { pageFiles, replyWithError } from '../server/page-files.ts';
import { ISOLATION_HEADERS, OFFLINE_HEADERS, policyFor } from '../server/page-policy.ts';
import { withSiteScene } from '../server/site-scene.ts';
import { siteStudies, withSiteStudies } from '../server/site-studies.ts';
import { isSceneFile } from '../../runtime/node/scene-file.ts';
import { ServedScene } from '../server/served-scene.ts';
import { holdDevices, stopped } from '../terminal/way-out.ts';

const LOOPBACK = '127.0.0.1';

const HEADERS = {
  ...ISOLATION_HEADERS,
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

export interface ServeFlags {
  readonly port?: string;
  readonly device?: readonly string[];
  readonly study?: readonly string[];
}

/** `tactum serve`. Without `--port` it takes a free port when the usual one is busy. */
export async function serve(scene: string | undefined, flags: ServeFlags): Promise<void> {
  const range = { min: 0, max: 65_535, integer: true };
  const port = readNumber('--port', range, flags.port ?? DEFAULT_PORT);
  const file = scene !== undefined && isSceneFile(scene) ? new ServedScene(scene) : undefined;
  const home = file ? SERVED_FILE_QUERY : scene && `?scene=${sceneName(scene)}`;
  const studies = flags.study && (await siteStudies(flags.study));
  const marked = (page: string): string => {
    const withScene = scene && file ? withSiteScene(page, scene) : page;
    return studies ? withSiteStudies(withScene) : withScene;
  };
  const devices = flags.device && (await readDeviceFlags(flags.device));
  const folder = builtPage();
  const files = pageFiles(folder, { listOnce: devices !== undefined });
  const server = createServer((request, response) => {
    const [path, query] = (request.url ?? '').split('?');
    const isPage = ['/', '/index', '/index.html'].includes(path);
    const headers = {
      ...HEADERS,
      'Content-Security-Policy': policyFor(path),
      ...(isPage && OFFLINE_HEADERS),
    };
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (!isLocalHost(request.headers.host)) {
      response.writeHead(403).end('Tactum answers only to localhost.\n');
    } else if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    } else if (home && request.url === '/') {
      response.writeHead(302, { Location: `/${home}` }).end();
    } else if ((file ?? studies) && isPage) {
      readFile(`${folder}index.html`, 'utf8').then(
        (page) => response.setHeader('Content-Type', 'text/html').end(marked(page)),
        (thrown: unknown) => replyWithError(response, thrown),
      );
    } else if (studies && path === SITE_STUDIES_PATH) {
      response.setHeader('Content-Type', 'application/json').end(studies);
    } else if (file && path === SERVED_FILE_PATH) {
      file
        .respond(new URLSearchParams(query).get('have'), response)
        .catch((thrown: unknown) => replyWithError(response, thrown));
    } else files(request, response);
  });
  try {
    await listen(server, port);
  } catch (error) {
    const busy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    if (!busy || flags.port !== undefined) {
      const problem = busy ? 'is in use' : 'is not allowed';
      throw new InputError(`port ${port} ${problem}; choose another, or --port 0 for any free one`);
    }
    await listen(server, 0);
  }
  server.on('error', (error) => warn(messageOf(error)));
  const fragment = devices ? `#token=${await hostEngine(server, devices)}` : '';
  print(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${fragment}\n`);
  tell('Open that address in a browser. Ctrl+C stops the server.\n');
  if (devices) await stopped;
}

/** Runs the engine in this process, and returns the token that lets a page use it. */
async function hostEngine(server: Server, { find, simulated }: DeviceChoice): Promise<string> {
  const { DeviceManager } = await import('../../devices/manager/device-manager.ts');
  const { serveEngine } = await import('../server/engine-socket.ts');
  const manager = new DeviceManager(find ?? (() => Promise.resolve([])));
  const engine = serveEngine(server, manager, simulated);
  holdDevices(engine.close, engine.recover);
  // A device that is not there yet is no error: the page shows it, and the device manager keeps looking.
  manager.scan().then(
    () => manager.connections.forEach(({ problem }) => problem && warn(problem.text)),
    (thrown: unknown) => warn(messageOf(thrown)),
  );
  return engine.token;
}

function listen(server: Server, port: number): Promise<void> {
  return new Promise((resolve, reject) => {
    server.once('error', reject).listen(port, LOOPBACK, resolve);
  });
}
