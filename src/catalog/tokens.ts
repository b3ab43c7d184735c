import { createRequire } from 'node:module';
import { memoize, sum, withUnixLines } from '../kit/index.js';

export const TOKENIZERS = ['o200k_base', 'cl100k_base'] as const;
export type Tokenizer = (typeof TOKENIZERS)[number];
export type TokenCounter = (text: string) => number;

interface Encoding {
  countTokens(text: string, options: { disallowedSpecial: Set<string> }): number;
}

// Loading a vocabulary takes longer than a whole lint, so it waits until a count is needed.
const encoding = memoize(
  (name: Tokenizer) => createRequire(import.meta.url)(`gpt-tokenizer/encoding/${name}`) as Encoding,
);

/** Special-token strings such as `<|endoftext|>` count as the plain text that they are. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };
/** Merging is quadratic in the length of one word, so a longer run is counted in pieces. */
const LONG_RUN = /(?<!\S)\S{1001,}|(?<!\s)\s{1001,}/g;

export function tokenCounter(name: Tokenizer): TokenCounter {
  return (text) =>
    sum(pieces(withUnixLines(text)), (piece) => encoding(name).countTokens(piece, AS_PLAIN_TEXT));
}

function* pieces(text: string): Generator<string> {
  let offset = 0;
  for (const { 0: run, index } of text.matchAll(LONG_RUN)) {
    for (const { 0: piece, index: start } of run.matchAll(/[^]{1000}/gu)) {
      if (!isOneWord(piece)) continue;
      yield text.slice(offset, index + start + piece.length);
      offset = index + start + piece.length;
    }
  }
  yield text.slice(offset);
}

/** Long data such as base64 falls into short words by itself, and needs no cut. */
function isOneWord(piece: string): boolean {
  return !/\p{N}\p{L}|\p{L}[^\p{L}\p{M}]/u.test(piece);
}
