import { stemmer } from 'stemmer';
import { memoize, once } from '../util/index.js';
import { EVERYDAY_WORDS, STOP_WORDS } from './word-lists.js';

export interface Word {
  /** As written, in lower case. */
  readonly text: string;
  readonly stem: string;
  readonly isEveryday: boolean;
}

/**
 * `C++`, `C#` and `F#` keep the signs that tell them apart. The cap keeps the segmenter, whose
 * time grows with the square of its input, quick.
 */
const RUN_OF_LETTERS = /c\+\+|[cf]#|[\p{L}\p{M}\p{N}]{1,200}/gu;
const SCRIPT_WITHOUT_SPACES =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const JAPANESE_PARTICLE = /^\p{sc=Hiragana}{1,2}$/u;

const stopWords = new Set(STOP_WORDS);
const everydayStems = new Set(EVERYDAY_WORDS.map((word) => stemmer(word)));
// A fixed locale gives the same words on every machine.
const segmenter = once(() => new Intl.Segmenter('en', { granularity: 'word' }));

const wordsInRun = memoize((run: string): Word[] =>
  (SCRIPT_WITHOUT_SPACES.test(run)
    ? Array.from(segmenter().segment(run), ({ segment }) => segment)
    : [run]
  )
    .filter((text) => !stopWords.has(text) && !JAPANESE_PARTICLE.test(text))
    .map((text) => {
      const stem = stemmer(text);
      return { text, stem, isEveryday: everydayStems.has(stem) };
    }),
);

/** The words of a text that can tell one topic from another, in order. */
export function wordsOf(text: string): Word[] {
  const runs = text.normalize('NFKC').toLowerCase().match(RUN_OF_LETTERS) ?? [];
  return runs.flatMap((run) => wordsInRun(run));
}
