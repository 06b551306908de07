// A Vite plugin that puts firmware/Tactum/ beside the page as Tactum.zip. `tactum arduino` copies that.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';

const LIBRARY = fileURLToPath(new URL('../firmware/Tactum', import.meta.url));
const NAME = 'Tactum.zip';
const UNIX = 3;

/** The Arduino IDE takes a zip only if it has exactly one top folder, which is the library. */
function libraryZip() {
  const entries = readdirSync(LIBRARY, { recursive: true })
    .map((name) => name.replaceAll(sep, '/'))
    .filter((name) => !/(^|\/)\./.test(name) && statSync(join(LIBRARY, name)).isFile())
    .sort()
    .map((name) => {
      const mode = name.endsWith('.sh') ? 0o100755 : 0o100644;
      const options = { os: UNIX, attrs: mode * 2 ** 16 };
      return [`Tactum/${name}`, [readFileSync(join(LIBRARY, name)), options]];
    });
  // With a fixed date, the same files give the same bytes.
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2020, 0, 1) });
}

export function arduinoLibrary() {
  return {
    name: 'tactum-arduino-library',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: NAME, source: libraryZip() });
    },
    configureServer(server) {
      server.middlewares.use(`/${NAME}`, (_, response) => {
        response.writeHead(200, { 'Content-Type': 'application/zip' }).end(libraryZip());
      });
    },
  };
}
