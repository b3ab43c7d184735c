// Writes a table as Markdown.
import type { Table } from './table.js';
import { truncate } from './terminal.js';
import { andMore, markdownText, plainLine } from './text.js';

// These keep the report far inside the 1 MiB that GitHub allows a job summary.
const MOST_ROWS = 25;
const WIDEST_CELL = 300;

export function markdownRow(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}

/**
 * @param rows In Markdown, so a skill's text in a cell must have been through `markdownText`.
 * @param isNumeric Whether the column at an index is aligned to the right.
 */
export function markdownTable(
  headings: readonly string[],
  rows: readonly (readonly string[])[],
  isNumeric: (column: number) => boolean = () => false,
): string {
  const rule = headings.map((_, column) => (isNumeric(column) ? '---:' : '---'));
  return [headings, rule, ...rows].map(markdownRow).join('\n');
}

export function markdownBlocks(table: Table): string[] {
  const { title, caption, rows } = table;
  return [
    `### ${title}`,
    ...(caption ? [caption] : []),
    ...(rows.length > 0 ? [gridOf(table)] : []),
  ];
}

function gridOf({ columns, rows, footer }: Table): string {
  const shown = rows.slice(0, MOST_ROWS);
  const all = shown.some(({ remark, command }) => remark ?? command)
    ? [...columns, { heading: 'Note' }]
    : columns;
  const padded = (cells: readonly string[]): string[] => all.map((_, index) => cells[index] ?? '');
  const bold = (text: string): string => text && `**${text}**`;
  const body = [
    ...shown.map(({ cells, command = '', remark = command, isOver }) =>
      padded([...cells.map(cellText), isOver ? bold(cellText(remark)) : cellText(remark)]),
    ),
    ...andMore(rows.length - MOST_ROWS).map((line) => padded([line])),
    ...(footer ? [padded(footer.map(bold))] : []),
  ];
  const headings = all.map(({ heading }) => heading);
  return markdownTable(headings, body, (column) => columns[column]?.isNumeric === true);
}

function cellText(text: string): string {
  return markdownText(truncate(plainLine(text.slice(0, WIDEST_CELL * 2)), WIDEST_CELL));
}
