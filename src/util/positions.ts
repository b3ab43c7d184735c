import { lastStartingBy } from './collections.js';

export interface Position {
  readonly line: number;
  /** In UTF-16 units, as editors and SARIF count. */
  readonly column: number;
  /** The whole line, without its ending. */
  readonly lineText: string;
}

/** Turns offsets in a text into lines and columns, both from 1. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [0];
  for (const ending of text.matchAll(/\r\n?|\n/g)) starts.push(ending.index + ending[0].length);
  return (offset) => {
    const clamped = Math.min(Math.max(offset, 0), text.length);
    const index = lastStartingBy(starts, clamped, (start) => start);
    const [start = 0, next] = [starts[index], starts[index + 1]];
    const end =
      next === undefined ? text.length : next - (text.startsWith('\r\n', next - 2) ? 2 : 1);
    return { line: index + 1, column: clamped - start + 1, lineText: text.slice(start, end) };
  };
}

/** The number of the line that an offset is on. For many offsets, `positionsIn` is quicker. */
export function lineOf({ text }: { readonly text: string }, offset: number): number {
  return positionsIn(text)(offset).line;
}
