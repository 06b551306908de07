import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Saves the files of an installed guide in `project`, and returns its commands in order. */
export function followGuide(project, page) {
  const text = readFileSync(join(project, 'node_modules/tactum/docs', page), 'utf8');
  const commands = [];
  for (const [, before, kind, body] of text.matchAll(/([^]*?)^```(\w+)\n([^]*?)^```/gm)) {
    if (kind === 'sh') commands.push(...body.trim().split('\n'));
    else writeFileSync(join(project, /save\s+this\s+as\s+`(.+?)`/i.exec(before)[1]), body);
  }
  return commands;
}
