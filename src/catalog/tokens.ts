import { memoize, requireLibrary, withUnixLines } from '../util/index.js';

export const TOKENIZERS = ['o200k_base', 'cl100k_base'] as const;
export type Tokenizer = (typeof TOKENIZERS)[number];
export type TokenCounter = (text: string) => number;

interface Encoding {
  countTokens(text: string, options: { disallowedSpecial: Set<string> }): number;
}

// Loading a vocabulary takes longer than a whole lint, so it waits until a count is needed.
const encoding = memoize(
  (name: Tokenizer) => requireLibrary(`gpt-tokenizer/encoding/${name}`) as Encoding,
);

/** Special-token strings such as `<|endoftext|>` count as the plain text that they are. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

export function tokenCounter(name: Tokenizer): TokenCounter {
  return (text) => encoding(name).countTokens(withUnixLines(text), AS_PLAIN_TEXT);
}
