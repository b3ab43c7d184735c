import type picocolors from 'picocolors';
import stringWidth from 'string-width';
import { sum } from '../util/index.js';
import { plainLine } from './text.js';

export type Colors = ReturnType<typeof picocolors.createColors>;

type Grid = readonly (readonly string[])[];

/** Where a report is shown. */
export interface Screen {
  readonly colors: Colors;
  /** The terminal's width. A pipe or a file has none. */
  readonly columns?: number;
}

/** A wider cell overflows its column, so that it does not push the other rows along. */
const WIDEST_COLUMN = 44;
const NARROWEST_TEXT = 20;

/** A bar that fills `share` (0 to 1) of `width` columns. Any share above zero is visible. */
export function bar(share: number, width: number): string {
  return '█'.repeat(Math.ceil(Math.min(share, 1) * width));
}

/** In terminal columns, where a CJK character takes two. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

export function padEnd(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}

export function padStart(text: string, width: number): string {
  return ' '.repeat(Math.max(0, width - widthOf(text))) + text;
}

/** Lines of at most `width` columns, unless one word is wider. */
export function wrapWords(words: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const longer = `${lines.at(-1) ?? ''} ${word}`;
    if (lines.length > 0 && widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Wraps a skill's text. Each line is disarmed again, since wrapping can bring `::` to the start of one. */
export function wrapText(text: string, width: number): string[] {
  return wrapWords(plainLine(text).split(' '), width).map(plainLine);
}

/** The width of the column's widest cell, up to `most`. */
export function columnWidth(rows: Grid, column: number, most: number): number {
  return Math.min(
    rows.reduce((width, row) => Math.max(width, widthOf(row[column] ?? '')), 0),
    most,
  );
}

/** Sets each row's cells in columns. The last cell is wrapped, or with `isCut` cut, to fit `columns`. */
export function alignedRows(rows: Grid, columns: number, isCut = false): string[] {
  const leading = rows[0]?.slice(0, -1) ?? [];
  const widths = leading.map((_, index) => columnWidth(rows, index, WIDEST_COLUMN));
  const indent = ' '.repeat(sum(widths, (width) => width + 2));
  const room = Math.max(columns - indent.length, NARROWEST_TEXT);
  return rows.map((row) => {
    const last = row.at(-1) ?? '';
    const text = isCut
      ? truncate(last, room)
      : wrapWords(last.split(' '), room).join(`\n${indent}`);
    return [...widths.map((width, index) => padEnd(row[index] ?? '', width)), text]
      .join('  ')
      .trimEnd();
  });
}

export function truncate(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let kept = '';
  for (const character of text) {
    if (widthOf(kept + character) >= width) break;
    kept += character;
  }
  return `${kept}…`;
}
