import { readFileSync } from 'node:fs';
import { checkOutputs } from '../files/check-outputs.ts';
import { outputName, writeWhole } from '../files/output-file.ts';
import { builtPage } from '../server/built-page.ts';
import { print, printResult } from '../terminal/output.ts';

/** `tactum arduino`. It writes the same zip that the page hands out. */
export async function arduino(flags: {
  readonly out: string;
  readonly json?: boolean;
}): Promise<void> {
  const { out: file, json } = flags;
  await checkOutputs({ '--out': file }, [], json);
  const zip = readFileSync(`${builtPage()}Tactum.zip`);
  writeWhole(file, zip);
  if (json) return printResult({ file, bytes: zip.length }, true);
  print(
    `Wrote ${outputName(file)}. In the Arduino IDE, choose Sketch > Include Library > Add .ZIP Library.\n`,
  );
}
