import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { basename } from 'node:path';
import type { Bundle, ServedFile } from '../app/sandbox/served-file.ts';
import { messageOf } from '../core/errors.ts';
import { buildScene, readSceneText } from './scene-file.ts';

/**
 * The file of `tactum serve FILE`. It is bundled here and run only in the page's sandbox. The page
 * asks for it a few times a second, so it does not matter how an editor saves.
 */
export class ServedScene {
  private built: { inputs: string[]; stamp: string; served: ServedFile } | undefined;
  /** Requests share one look, so that a slow disk cannot fill the thread pool. */
  private looking: Promise<ServedFile> | undefined;

  /** Throws if the file cannot be read. Mistakes in it are left for the page to show. */
  constructor(private readonly file: string) {
    readSceneText(file);
  }

  async respond(have: string | null, response: ServerResponse): Promise<void> {
    this.looking ??= this.current().finally(() => (this.looking = undefined));
    const served = await this.looking;
    if (have === served.version) response.writeHead(204).end();
    else
      response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(served));
  }

  private async current(): Promise<ServedFile> {
    const inputs = this.built?.inputs ?? [this.file];
    // Taken before the build, so that a save during it is not missed.
    const stamp = await stampOf(inputs);
    if (this.built?.stamp === stamp) return this.built.served;
    try {
      const { bundle, imported } = await bundleForPage(this.file);
      this.built = { inputs: [this.file, ...imported], stamp, served: this.named(bundle) };
      return this.built.served;
    } catch (thrown) {
      this.built = undefined;
      return this.named({ problem: messageOf(thrown) });
    }
  }

  private named(content: Bundle | { problem: string }): ServedFile {
    const version = createHash('sha256').update(JSON.stringify(content)).digest('hex');
    return { ...content, name: basename(this.file), version };
  }
}

async function stampOf(files: readonly string[]): Promise<string> {
  const stamps: unknown[] = [];
  for (const file of files) {
    const stats = await stat(file).catch(() => undefined);
    stamps.push(file, stats?.ino, stats?.ctimeMs, stats?.mtimeMs, stats?.size);
  }
  return stamps.join();
}

async function bundleForPage(file: string): Promise<{ bundle: Bundle; imported: string[] }> {
  const { outputFiles = [], metafile } = await buildScene(file, 'tactum', {
    platform: 'browser',
    outfile: 'scene.js',
    sourcemap: 'external',
    sourcesContent: false,
    metafile: true,
  });
  const textOf = (ending: string): string =>
    outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  const code = textOf('.js');
  const map = new SourceMap(JSON.parse(textOf('.map')) as SourceMapPayload);
  const origins = code.split('\n').map((text, line) => {
    const entry = map.findEntry(line, text.length - text.trimStart().length);
    if (!('originalSource' in entry)) return '';
    const source = entry.originalSource.endsWith('<stdin>') ? file : entry.originalSource;
    return `${basename(source)}, line ${entry.originalLine + 1}`;
  });
  const imported = Object.keys(metafile?.inputs ?? {}).filter((input) => input !== '<stdin>');
  return { bundle: { code, origins }, imported };
}
