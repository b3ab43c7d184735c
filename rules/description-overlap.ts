import { defineRule, optionsFrom, placeOfValue, sampleSkill } from '../src/kit/index.js';
import type { Skill } from '../src/model/index.js';
import { compareText, groupBy, looseName, quote, wordList } from '../src/util/index.js';

interface Entry {
  readonly skill: Skill;
  readonly description: string;
  readonly words: ReadonlySet<string>;
}

const FILLER = new Set(
  wordList(`a an and are as at be by for from if in is it of on or skill that the this to use used
    user when with you your`),
);
const PROPER_NOUN =
  /(?=\p{Lu})(?<=[^.!?\s]\s+|[(/])\p{Lu}[\p{L}\p{N}+#]*|\p{Lu}\p{L}*\p{Lu}\p{L}*/gu;
const WORD = /[\p{L}\p{M}\p{N}]+(?:[+#]+|(?:\.\d+)+)?/gu;
const UNSPACED = /[\u0e00-\u0eff\u3040-\u9fff]/;
/** A word that this many descriptions share says nothing, and following it would compare all pairs. */
const MOST_CANDIDATES_PER_WORD = 30;

export default defineRule({
  id: 'description-overlap',
  severity: 'warning',
  scope: 'audience',
  docs: {
    summary: 'No two descriptions in a catalog are so alike that a model cannot choose.',
    why: 'The model picks one at random. Skills that share a sentence pattern but name different subjects are fine.',
    bad: {
      ...sampleSkill('join', { description: 'Use when merging and splitting PDFs.' }),
      ...sampleSkill('cut', { description: 'Use when splitting and merging PDFs.' }),
    },
    good: {
      ...sampleSkill('join', { description: 'Use when merging PDFs.' }),
      ...sampleSkill('cut', { description: 'Use when splitting PDFs.' }),
    },
  },
  options: optionsFrom({
    similarity: {
      type: 'number',
      minimum: 0.1,
      maximum: 1,
      description: 'The share of their words that two descriptions must have in common.',
      default: 0.8,
    },
  }),
  check({ audience, options: { similarity }, report }) {
    const entries = audience.members
      .flatMap(({ skill, listing: { description, hidden } }) =>
        skill?.frontmatter.string('description') && !hidden
          ? { skill, description, words: wordsOf(description) }
          : [],
      )
      .sort((a, b) => compareText(a.skill.path, b.skill.path));

    const alike = likeEarlierOnes(entries, similarity);
    const paired = [...alike].flatMap(([entry, others]) => others.flatMap((each) => [entry, each]));
    const pairings = groupBy(paired, (entry) => entry);
    const isInFamily = (entry: Entry): boolean => (pairings.get(entry)?.length ?? 0) > 1;

    for (const [entry, others] of alike) {
      const twin = others.find(
        (other) => !differInSubject(entry, other, [entry, other].some(isInFamily)),
      );
      if (!twin) continue;
      const { skill } = entry;
      report({
        at: placeOfValue(skill, 'description'),
        subject: twin.skill.name,
        message: `Description is ${entry.description === twin.description ? 'the same as' : 'almost the same as'} that of ${quote(twin.skill.name)} (${quote(twin.skill.path)}), so the model cannot tell which to use`,
        help: 'Say in each description what sets that skill apart, or merge the two skills',
        cause: twin.skill.path,
        related: [twin.skill.path],
      });
    }
  },
});

/** Scripts without spaces are taken two characters at a time. */
function wordsOf(text: string): Set<string> {
  const words = new Set<string>();
  const mayBeUnspaced = UNSPACED.test(text);
  for (const word of text.toLowerCase().match(WORD) ?? []) {
    if (FILLER.has(word)) continue;
    if (mayBeUnspaced && UNSPACED.test(word))
      for (let at = 0; at < Math.max(word.length - 1, 1); at++) words.add(word.slice(at, at + 2));
    else words.add(word.length > 3 && word.endsWith('s') ? word.slice(0, -1) : word);
  }
  return words;
}

/**
 * For each entry, the earlier ones with a similar description. Two such descriptions must share one
 * of their rarest words, so only those words are indexed.
 */
function likeEarlierOnes(entries: readonly Entry[], similarity: number): Map<Entry, Entry[]> {
  const frequency = new Map<string, number>();
  for (const { words } of entries)
    for (const word of words) frequency.set(word, (frequency.get(word) ?? 0) + 1);

  const index = new Map<string, Entry[]>();
  const alike = new Map<Entry, Entry[]>();
  for (const entry of entries) {
    const { words, skill } = entry;
    const byRarity = [...words]
      .map((word) => ({ word, uses: frequency.get(word) ?? 0 }))
      .sort((a, b) => a.uses - b.uses || compareText(a.word, b.word))
      .map(({ word }) => word);
    const rarest = byRarity.slice(0, words.size - Math.ceil(words.size * similarity) + 1);
    const isAlike = (other: Entry): boolean => {
      // Stops once `other` lacks too many words to be alike, which with the rarest first is soon.
      let lacking = 0;
      if (byRarity.some((word) => !other.words.has(word) && ++lacking === rarest.length))
        return false;
      const shared = words.size - lacking;
      return (
        shared >= (words.size + other.words.size - shared) * similarity &&
        looseName(other.skill.name) !== looseName(skill.name)
      );
    };
    alike.set(entry, [...new Set(rarest.flatMap((word) => index.get(word) ?? []))].filter(isAlike));
    for (const word of rarest)
      index.set(word, [...(index.get(word) ?? []), entry].slice(-MOST_CANDIDATES_PER_WORD));
  }
  return alike;
}

/**
 * Whether two similar descriptions are about different things. They are if a word that only one has
 * is in its skill's name, is a proper noun or holds a digit, or if they are of a family (three
 * or more alike) and each has any word of its own.
 */
function differInSubject(a: Entry, b: Entry, isFamily: boolean): boolean {
  const ownWords = (entry: Entry, other: Entry): string[] =>
    [...entry.words].filter((word) => !other.words.has(word));
  const namesSubject = (entry: Entry, other: Entry): boolean => {
    const properNouns = entry.description.match(PROPER_NOUN) ?? [];
    const subjects = wordsOf(`${entry.skill.name} ${properNouns.join(' ')}`);
    return ownWords(entry, other).some((word) => subjects.has(word) || /\d/.test(word));
  };
  return (
    namesSubject(a, b) ||
    namesSubject(b, a) ||
    (stressesOwnName(a, b) && stressesOwnName(b, a)) ||
    (isFamily && ownWords(a, b).length > 0 && ownWords(b, a).length > 0)
  );
}

/**
 * Whether a description uses a word of its skill's name more than the other does. This tells "PDF,
 * not Word" from "Word, not PDF".
 */
function stressesOwnName(entry: Entry, other: Entry): boolean {
  const uses = (word: string, { description }: Entry): number =>
    description.toLowerCase().split(word).length;
  const shared = wordsOf(other.skill.name);
  return [...wordsOf(entry.skill.name)].some(
    (word) => !shared.has(word) && entry.words.has(word) && uses(word, entry) > uses(word, other),
  );
}
