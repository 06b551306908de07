/** The thread that watches and bundles a served scene. Each message asks for its newest state. */
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { basename } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import type { Bundle, ServedFile } from '../../runtime/sandbox/served-file.ts';
import { messageOf } from '../../core/errors.ts';
import { buildScene } from '../../runtime/node/scene-file.ts';

const sceneFile = workerData as string;
let built: { inputs: string[]; stamp: string; served: ServedFile } | undefined;

parentPort?.on('message', () => void current().then((served) => parentPort?.postMessage(served)));

async function current(): Promise<ServedFile> {
  // Taken before the build, so that a save during it is not missed.
  const stamp = stampOf(built?.inputs ?? [sceneFile]);
  if (built?.stamp === stamp) return built.served;
  try {
    const { bundle, imported } = await bundleForPage(sceneFile);
    built = { inputs: [sceneFile, ...imported], stamp, served: named(bundle) };
    return built.served;
  } catch (thrown) {
    built = undefined;
    return named({ problem: messageOf(thrown) });
  }
}

function named(content: Bundle | { problem: string }): ServedFile {
  const version = createHash('sha256').update(JSON.stringify(content)).digest('hex');
  return { ...content, name: basename(sceneFile), version };
}

function stampOf(files: readonly string[]): string {
  const stamps = files.map((file) => {
    try {
      const { ino, ctimeMs, mtimeMs, size } = statSync(file);
      return [file, ino, ctimeMs, mtimeMs, size];
    } catch {
      return [];
    }
  });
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
