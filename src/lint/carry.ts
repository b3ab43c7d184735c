import type { Raised } from './run-rules.js';

/** A problem that was raised on an earlier text of its file, at its place in the present one. */
export function carriedOver(raised: Raised, before: string, after: string): Raised {
  if (before === after) return raised;
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const moved = (offset: number): number =>
    offset <= head ? offset : Math.max(offset, before.length - tail) + after.length - before.length;

  const { at } = raised.problem;
  // Its fix was made for the earlier text.
  const problem = {
    ...raised.problem,
    at: { ...at, start: moved(at.start), end: moved(at.end) },
    edits: [],
  };
  return { ...raised, problem };
}
