import { InputError } from '../core/errors.ts';

/**
 * The text of a file however it was saved: UTF-8 or UTF-16, with or without a byte-order mark, or
 * Windows-1252. Every line ends in \n, and the lines of a Markdown code fence are left empty.
 */
export function decodeText(bytes: Uint8Array, file: string): string {
  if (isZip(bytes)) throw zipProblem(file);
  const text = decode(bytes);
  if (text.slice(0, 4096).includes('\0')) throw new InputError(`${file} is not a text file`);
  return text
    .replace(/\r+\n|\r/g, '\n')
    .replaceAll('\ufeff', '')
    .replace(/^```.*$/gm, '');
}

export function isZip(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === 'PK\u0003\u0004';
}

export function zipProblem(file: string): InputError {
  return new InputError(`${file} is a zip or spreadsheet file; save it as plain text`);
}

/** Which of the two kinds of UTF-16 the bytes start like, if either. */
export function utf16Of([first, second, third, fourth]: Uint8Array): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0 && fourth === 0)) {
    return 'utf-16le';
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0 && third === 0)) {
    return 'utf-16be';
  }
  return undefined;
}

function decode(bytes: Uint8Array): string {
  const utf16 = utf16Of(bytes);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
