import type { TokenCounter } from '../model/index.js';
import { memoize, withUnixLines } from '../util/index.js';
import { countMerged } from './bpe/merge.js';
import { packedVocabulary } from './bpe/packed.js';
import { forEachPiece, PATTERNS } from './bpe/pieces.js';
import { NO_TOKEN, Vocabulary } from './bpe/vocabulary.js';

export const TOKENIZERS = ['o200k_base', 'cl100k_base'] as const;
export type Tokenizer = (typeof TOKENIZERS)[number];

/** These limits keep the cache of a long-running language server to a few megabytes. */
const MOST_REMEMBERED = 50_000;
const LONGEST_REMEMBERED = 200;

// Most runs count nothing, so a vocabulary waits until a count is needed.
const loadCounter = memoize((name: Tokenizer): TokenCounter => {
  const vocabulary = new Vocabulary(packedVocabulary(name));
  const remembered = new Map<string, number>();

  const countPiece = (bytes: Buffer, start: number, end: number): number => {
    if (vocabulary.rankOf(bytes, start, end) !== NO_TOKEN) return 1;
    const key = bytes.toString('latin1', start, end);
    let count = remembered.get(key);
    if (count === undefined) {
      count = countMerged(bytes.subarray(start, end), vocabulary);
      if (remembered.size === MOST_REMEMBERED) remembered.clear();
      if (key.length <= LONGEST_REMEMBERED) remembered.set(key, count);
    }
    return count;
  };

  return (text) => {
    const bytes = Buffer.from(text);
    let count = 0;
    forEachPiece(text, PATTERNS[name], (start, end) => (count += countPiece(bytes, start, end)));
    return count;
  };
});

/** Special-token strings such as `<|endoftext|>` count as the plain text that they are. */
export function tokenCounter(name: Tokenizer): TokenCounter {
  return (text) => loadCounter(name)(withUnixLines(text));
}
