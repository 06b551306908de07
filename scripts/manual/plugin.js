// A Vite plugin that puts the manual under help/, in a build and on the development server.
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { layoutFiles } from './layout.js';
import { manualSite } from './pages.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** Browsers recognise the other kinds of file by their first bytes. */
const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

const helpFiles = () => new Map([...manualSite(ROOT).files, ...layoutFiles()]);

export function manual() {
  return {
    name: 'tactum-manual',
    generateBundle() {
      for (const [name, source] of helpFiles()) {
        this.emitFile({ type: 'asset', fileName: `help/${name}`, source });
      }
    },
    configureServer(server) {
      let files;
      server.middlewares.use('/help/', (request, response) => {
        const name = request.url.split('?')[0].slice(1) || 'index.html';
        // Each page is made anew, so that a reload shows an edit.
        if (!files || name.endsWith('.html')) files = helpFiles();
        if (!files.has(name)) return response.writeHead(404).end('The manual has no such file.\n');
        const type = TYPES[extname(name)] ?? 'application/octet-stream';
        response.writeHead(200, { ...server.config.server.headers, 'Content-Type': type });
        response.end(files.get(name));
      });
    },
  };
}
