import { labelOf, type Params } from './params.ts';

/** Quoted text, which is the user's own, or a word with the rest of any file name or path. */
const QUOTE_OR_WORD = /"(?:[^"\\]|\\.)*"|[\p{L}\p{N}_$]+(?:[./-][\p{L}\p{N}_$]+)*/gu;

/** After these a name is an ordinary noun, as in "a radius of 1 m". A dot marks an item's field. */
const BEFORE_OTHER_USE = /(?:\b(?:an?|the|its) |\.)$/i;

/** A message for the page: "blockMass is 0" becomes "Block mass is 0". */
export function withLabels(message: string, params: Params = {}): string {
  return message.replace(QUOTE_OR_WORD, (word, at: number) => {
    if (!Object.hasOwn(params, word)) return word;
    const before = message.slice(Math.max(0, at - 5), at);
    const isCamelCase = /[a-z][A-Z]/.test(word);
    return !isCamelCase && BEFORE_OTHER_USE.test(before) ? word : labelOf(word, params[word]);
  });
}
