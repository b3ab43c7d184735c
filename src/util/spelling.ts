import { distance } from 'fastest-levenshtein';

/** Edit distance is quadratic, so only the start of a long text is compared. */
const LONGEST_COMPARED = 200;

/** Candidates in order of likeness. */
export function byLikeness(word: string, candidates: Iterable<string>): string[] {
  const scored = [...new Set(candidates)].map((text) => ({ text, score: likeness(word, text) }));
  return scored.sort((a, b) => a.score - b.score).map(({ text }) => text);
}

/** The candidate that `word` is probably a misspelling of. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const [best] = byLikeness(word, candidates);
  const allowed = word.length < 5 ? 1 : Math.max(2, Math.floor(word.length / 5));
  return best !== undefined && likeness(word, best) <= allowed ? best : undefined;
}

function likeness(a: string, b: string): number {
  const [left, right] = [
    looseName(a.slice(0, LONGEST_COMPARED)),
    looseName(b.slice(0, LONGEST_COMPARED)),
  ];
  const edits = distance(left, right);
  const isSwap = edits === 2 && [...left].sort().join('') === [...right].sort().join('');
  return isSwap ? 1 : edits;
}

/** A name without the differences that people overlook: case, Unicode form, and `_` for `-`. */
export function looseName(name: string): string {
  return name.normalize('NFKC').toLowerCase().replaceAll('_', '-');
}
