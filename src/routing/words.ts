import { stemmer } from 'stemmer';
import { memoize, once, wordList } from '../util/index.js';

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

/** Words that say nothing of a topic: English grammar, and the stock phrases of a description. */
const STOP_WORDS = wordList(`
  a about after again all also am an and any are as at be because been before being both but by
  can could did do does doing for from had has have having he her here him his how i if in into is
  it its just me my no nor not of on once only or other our out over own same she should so some
  such than that the their them then there these they this those through to too under until up us
  very was we were what when where which while who whom why will with would you your
  d ll m re s t ve doesn don isn
  ask asks help helps need needs please skill skills use used user users uses using want wants
  的 了 和 是 在 我 请 把 这 这个
`);

/** Words of everyday speech. A small catalog holds too little text to show that they are common. */
const EVERYDAY_WORDS = wordList(`
  across actually add already anything back between current down each even every everything
  existing few first get give go going good got keep know last let like look make many more most
  much new next now off one per put really right run say says see set show something specific
  still sure take tell thing things think today try trying two via way well whether within without
  work yet
`);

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
