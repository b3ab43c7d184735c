// `primaryLocationLineHash`, by which GitHub's code scanning follows an alert. Its uploader works the
// value out too, and warns of each result that has another.
import { groupBy } from '../../../util/index.js';

const WINDOW = 100;
const BASE = 37n;
const END_OF_FILE = '\uffff';

/**
 * A line is known by the 100 characters from its start, less spaces and tabs, and by how many
 * lines up to it start with the same.
 */
export function lineHasher(text: string): (line: number) => string | undefined {
  const dense = text.replace(/\r\n?/g, '\n').replace(/[ \t]/g, '') + END_OF_FILE;
  const starts = [0, ...[...dense.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const windowAt = (start: number): string => dense.slice(start, start + WINDOW);
  const alike = groupBy(starts, windowAt);

  return (line) => {
    const start = starts[line - 1];
    if (start === undefined) return undefined;
    const window = windowAt(start);
    const hash = window
      .padEnd(WINDOW, '\0')
      .split('')
      .reduce((sum, unit) => BigInt.asUintN(64, sum * BASE + BigInt(unit.charCodeAt(0))), 0n);
    return `${hash.toString(16)}:${(alike.get(window)?.indexOf(start) ?? 0) + 1}`;
  };
}
