/** The text at the top of a PLY file, which lists its elements and their properties. */
import { quote, unknownName } from '../../core/errors.ts';
import { NUMBER_KINDS, type NumberKind } from './binary-numbers.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { CUT_SHORT, type TextScanner } from './text-scanner.ts';

export interface PlyProperty {
  readonly name: string;
  readonly kind: NumberKind;
  /** A list starts with its length, as a number of this kind. */
  readonly lengthKind: NumberKind | undefined;
}

export interface PlyElement {
  readonly name: string;
  readonly count: number;
  readonly properties: PlyProperty[];
}

const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'];

const { int8, uint8, int16, uint16, int32, uint32, float32, float64 } = NUMBER_KINDS;
const KINDS = new Map<string, NumberKind>(
  Object.entries({
    ...{ char: int8, uchar: uint8, short: int16, ushort: uint16, int: int32, uint: uint32 },
    ...{ float: float32, double: float64, ...NUMBER_KINDS },
  }),
);

/** Leaves `text` at the first byte after the header. */
export function readPlyHeader(
  text: TextScanner,
  mesh: MeshBuilder,
): { format: string; elements: PlyElement[] } {
  const kindOf = (word: string): NumberKind => {
    const kind = KINDS.get(word);
    if (kind) return kind;
    throw mesh.error(text.isAtEnd ? CUT_SHORT : unknownName('type', word, [...KINDS.keys()]));
  };
  const elements: PlyElement[] = [];
  let format = '';
  let lineEnd = 0;
  for (let word = ''; word !== 'end_header'; text.skipLine()) {
    lineEnd = text.at;
    if (!text.findWord()) throw mesh.error(`"end_header" is missing, so ${CUT_SHORT}`);
    word = text.word();
    if (word === 'format') {
      format = text.word();
      if (!FORMATS.includes(format)) throw mesh.error(unknownName('format', format, FORMATS));
    } else if (word === 'element') {
      const [name, count] = [text.word(), text.number()];
      if (!Number.isInteger(count) || count < 0) {
        throw mesh.error(`the count of ${quote(name)} is ${count}, but must be a whole number`);
      }
      elements.push({ name, count, properties: [] });
    } else if (word === 'property') {
      const type = text.word();
      const lengthKind = type === 'list' ? kindOf(text.word()) : undefined;
      const kind = kindOf(lengthKind ? text.word() : type);
      if (elements.length === 0) throw mesh.error('a property must come after its element');
      elements[elements.length - 1].properties.push({ name: text.word(), kind, lengthKind });
    }
  }
  if (format === '') throw mesh.error('its header has no "format" line; export it again');
  // Binary data may start with the byte of a line feed, so the line before shows how lines end.
  const endsInCrLf = (at: number): boolean =>
    text.bytes[at] === 0x0d && text.bytes[at + 1] === 0x0a;
  const hasLoneCr = text.bytes[lineEnd] === 0x0d && !endsInCrLf(lineEnd);
  if (format !== 'ascii') text.at += endsInCrLf(text.at) && !hasLoneCr ? 2 : 1;
  return { format, elements };
}
