// remark is superlinear on some input. These caps keep even a full parse of any accepted file
// within seconds; docs/performance.md states them.
import { formatNumber } from '../kit/index.js';
import type { Block } from './blocks.js';

export const DEEPEST_NESTING = 200;
const MOST_LINES = 50_000;
const MOST_LIST_ITEMS = 10_000;
const MOST_MARKS = 100_000;
/** Parsing time grows with the square of the marks in one paragraph. */
const MOST_MARKS_IN_PARAGRAPH = 10_000;

const MARK = /[[\]*_<`\\&]/g;
const CONTAINERS = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))){1,201}/gm;
/** No file can pass a cap without one of these, or without being large. */
const SUSPICIOUS = /^[ \t>*+\d.)-]{200}/m;

const TOO_DEEP = `is nested more than ${DEEPEST_NESTING} levels deep`;

/** The cap that a file's body passes, worded to follow the file's name. */
export function passedLimit(
  text: string,
  lines: number,
  blocks: () => readonly Block[],
): string | undefined {
  if (lines > MOST_LINES) return over(lines, 'lines', MOST_LINES);
  const isSmall =
    text.length < 2 * MOST_MARKS_IN_PARAGRAPH ||
    occurrences(text, MARK) < MOST_MARKS_IN_PARAGRAPH / 2;
  if (isSmall && lines < MOST_LIST_ITEMS / 10 && !SUSPICIOUS.test(text) && !hasDeepBrackets(text))
    return undefined;

  const prose = blocks()
    .filter(({ fenced }) => !fenced)
    .map(({ start, end }) => text.slice(start, end))
    .join('\n');
  let items = 0;
  for (const [markers] of prose.matchAll(CONTAINERS)) {
    const depth = occurrences(markers, /[>*+.)-]/g);
    // A level of indentation takes two columns at least.
    if (depth + markers.search(/\S/) / 2 > DEEPEST_NESTING || /^\t{200}/.test(markers))
      return TOO_DEEP;
    items += depth;
  }
  if (items > MOST_LIST_ITEMS) return over(items, 'list items and quoted lines', MOST_LIST_ITEMS);

  const paragraphs = prose.split(/(?:\r\n?|\n)[ \t]*[\r\n]/);
  if (paragraphs.some(hasDeepBrackets)) return TOO_DEEP;
  const marks = paragraphs.map((paragraph) => occurrences(paragraph, MARK));
  const total = marks.reduce((all, each) => all + each, 0);
  if (total > MOST_MARKS) return over(total, 'markup characters', MOST_MARKS);
  const density = Math.round(Math.sqrt(marks.reduce((all, each) => all + each * each, 0)));
  return density > MOST_MARKS_IN_PARAGRAPH
    ? over(density, 'markup characters in unbroken text', MOST_MARKS_IN_PARAGRAPH)
    : undefined;
}

function over(amount: number, what: string, limit: number): string {
  return `has ${formatNumber(amount)} ${what}, over the limit of ${formatNumber(limit)}`;
}

function occurrences(text: string, pattern: RegExp): number {
  let found = 0;
  for (pattern.lastIndex = 0; pattern.test(text);) found++;
  return found;
}

function hasDeepBrackets(text: string): boolean {
  let depth = 0;
  let close = text.indexOf(']');
  for (let open = text.indexOf('['); open >= 0; open = text.indexOf('[', open + 1)) {
    for (; close >= 0 && close < open; close = text.indexOf(']', close + 1))
      depth = Math.max(0, depth - 1);
    if (++depth > DEEPEST_NESTING) return true;
  }
  return false;
}
