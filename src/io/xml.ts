/** Reads XML as programs really write it, and keeps its line numbers. It expands no entities. */
import { parseXml as parse, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../core/errors.ts';

export type { XmlElement };

const MAX_TAGS = 1_500_000;

/** Text in CDATA, which is left alone, or an ampersand that starts no entity. */
const BARE_AMPERSAND = /(<!\[CDATA\[.*?(?:\]\]>|$))|&(?!#?\w{1,32};)/gs;

export interface Xml {
  readonly file: string;
  readonly root: XmlElement;
  /** The file, and the line of an element or of an offset into its text. */
  readonly where: (element: XmlElement, offset?: number) => string;
}

export function parseXml(given: string, file: string): Xml {
  if (count(given, '<', MAX_TAGS) > MAX_TAGS) {
    throw new InputError(`${file} has more than ${MAX_TAGS} tags, which is the most`);
  }
  // Map programs forgive a misplaced declaration, a bare & and control characters, so files have them.
  const text = given
    .replace(/<\?xml\s[^<>]*>/i, (declaration) => declaration.replace(/./g, ' '))
    .replace(BARE_AMPERSAND, (_, cdata?: string) => cdata ?? '&amp;')
    .replace(/[^\P{Cc}\t\n]/gu, ' ');
  const where: Xml['where'] = ({ start, text: inner }, offset = 0) => {
    const above = text.slice(0, start) + inner.slice(0, offset);
    return `${file}, line ${1 + count(above, '\n')}`;
  };
  try {
    const { root } = parse(text, { includeOffsets: true, ignoreUndefinedEntities: true });
    return { file, root: root as XmlElement, where };
  } catch (thrown) {
    if (thrown instanceof RangeError) throw new InputError(`${file} nests its tags too deeply`);
    if (!(thrown instanceof XmlError)) throw thrown;
    const [cause] = thrown.message.split(' (line ');
    const rootName = /<([\w:]+)/.exec(text)?.[1];
    const isCutOff = rootName !== undefined && !text.includes(`</${rootName}`);
    const problem = isCutOff
      ? `the XML is cut off before </${rootName}>; export it again`
      : `not XML: ${cause[0].toLowerCase()}${cause.slice(1, 120)}`;
    throw new InputError(`${file}, line ${thrown.line}: ${problem}`);
  }
}

function count(text: string, sign: string, most = Infinity): number {
  let found = 0;
  for (let at = text.indexOf(sign); at >= 0 && found <= most; at = text.indexOf(sign, at + 1))
    found++;
  return found;
}

/** In lower case and without its prefix, since many files never declare the ones that they use. */
export function tagOf({ name }: XmlElement): string {
  return name.slice(name.indexOf(':') + 1).toLowerCase();
}

/** The children of `parent` that have this tag, or all of them. */
export function childrenOf(parent: XmlElement, tag?: string): XmlElement[] {
  return parent.children.filter((child): child is XmlElement => {
    return child instanceof XmlElement && (tag === undefined || tagOf(child) === tag);
  });
}

/** The elements at the end of a path of tags. */
export function elementsAt(parent: XmlElement, ...path: string[]): XmlElement[] {
  return path.reduce((all, tag) => all.flatMap((one) => childrenOf(one, tag)), [parent]);
}

export function textAt(parent: XmlElement, ...path: string[]): string | undefined {
  return elementsAt(parent, ...path).at(0)?.text;
}
