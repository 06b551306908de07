import { describeRange, formatParam } from '../../core/param-values.ts';
import type { Param, Params } from '../../core/params.ts';
import { print, printResult } from '../terminal/output.ts';
import { findScene } from '../../runtime/node/scene-file.ts';

/** `tactum params`. */
export async function params(sceneName: string, flags: { readonly json?: boolean }): Promise<void> {
  const declared = (await findScene(sceneName)).params ?? {};
  if (flags.json) printResult(declared, true);
  else print(paramTable(declared));
}

/** A Markdown table of declarations. The docs hold this same text, and a test compares them. */
export function paramTable(declared: Params): string {
  const rows = Object.entries(declared).map(([name, param]) => [
    `\`${name}\``,
    formatParam(param.default),
    valuesOf(param),
    [param.help, param.live ? '' : 'Restarts.'].filter(Boolean).join(' '),
  ]);
  const header = ['Name', 'Default', 'Values', 'Notes'];
  const widths = header.map((_, at) => Math.max(...[header, ...rows].map((r) => r[at].length)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |\n`)
    .join('');
}

function valuesOf(param: Param): string {
  switch (param.kind) {
    case 'number':
      return describeRange(param).replace(/^a (whole )?number from /, '$1');
    case 'choice':
      return param.options.join(', ');
    case 'file':
      return [...param.options, 'or a file'].join(', ');
    case 'toggle':
      return 'true, false';
    case 'list':
      return `up to ${param.maxItems} of {${Object.keys(param.fields).join(', ')}}`;
  }
}
