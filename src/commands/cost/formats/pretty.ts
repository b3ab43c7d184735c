import type { CostReport } from '../../../catalog/cost.js';
import {
  type Colors,
  padEnd,
  padStart,
  truncate,
  widthOf,
  wrapWords,
} from '../../../report/terminal.js';
import { plainLine } from '../../../report/text.js';
import { formatNumber, sum } from '../../../util/index.js';
import type { Column, Row, Table } from './table.js';
import { costTables, headline } from './tables.js';

const WIDTH = 80;
const MOST_ROWS = 24;
const ROWS_WHEN_CUT = 12;
const GAP = '  ';
const INDENT = '  ';
const [NARROWEST_BAR, WIDEST_BAR] = [8, 30];
const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

export function prettyCost(report: CostReport, colors: Colors): string {
  const tables = costTables(report);
  const isCut = tables.some((table) => rowsInView(table).length < table.rows.length);
  return [
    colors.bold(headline(report)),
    ...tables.map((table) => tableLines(table, colors).join('\n')),
    ...(isCut ? [colors.dim('For every row, use --format html or --format json.')] : []),
  ].join('\n\n');
}

function tableLines(table: Table, colors: Colors): string[] {
  return [
    colors.bold(table.title),
    ...wrap(table.caption ?? '', INDENT).map(colors.dim),
    ...(table.rows.length > 0 ? gridLines(table, colors) : []),
  ];
}

function rowsInView({ rows, isWhole }: Table): readonly Row[] {
  return isWhole || rows.length <= MOST_ROWS ? rows : rows.slice(0, ROWS_WHEN_CUT);
}

function gridLines(table: Table, colors: Colors): string[] {
  const { columns, rows, footer } = table;
  const shown = rowsInView(table).map((row) => ({ ...row, cells: row.cells.map(plainLine) }));
  const headings = columns.map(({ heading }) => heading);
  const hasBars = shown.some(({ share }) => share !== undefined);
  const room = WIDTH - INDENT.length - GAP.length * (columns.length - (hasBars ? 0 : 1));
  const widths = fitWidths(
    columns,
    [headings, footer ?? [], ...shown.map(({ cells }) => cells)],
    room - (hasBars ? NARROWEST_BAR : 0),
  );
  const barWidth = Math.min(room - sum(widths, (width) => width), WIDEST_BAR);

  const line = (cells: readonly string[]): string =>
    INDENT +
    widths
      .map((width, index) =>
        (columns[index]?.isNumeric ? padStart : padEnd)(shorten(cells[index] ?? '', width), width),
      )
      .join(GAP);
  const rowLines = ({ cells, share, remark = '', isOver }: Row): string[] => [
    share
      ? line(cells) + GAP + (isOver ? colors.red : colors.cyan)(bar(share, barWidth))
      : line(cells).trimEnd(),
    ...wrap(remark, INDENT.repeat(2)).map(isOver ? colors.red : colors.dim),
  ];
  return [
    ...(columns.length > 1 ? [colors.dim(line(headings).trimEnd())] : []),
    ...shown.flatMap(rowLines),
    ...(rows.length > shown.length
      ? [colors.dim(`${INDENT}and ${formatNumber(rows.length - shown.length)} more`)]
      : []),
    ...(footer ? [colors.bold(line(footer))] : []),
  ];
}

/** The widest column gives way. It is one of names, since figures are short. */
function fitWidths(
  columns: readonly Column[],
  grid: readonly (readonly string[])[],
  room: number,
): number[] {
  const widths = (grid[0] ?? []).map((_, index) =>
    Math.min(
      grid.reduce((most, cells) => Math.max(most, widthOf(cells[index] ?? '')), 0),
      room,
    ),
  );
  while (sum(widths, (width) => width) > room) {
    const yielding = widths.map((width, index) => (columns[index]?.isFixed ? 0 : width));
    const widest = Math.max(...yielding);
    if (widest <= 1) break;
    widths[yielding.indexOf(widest)] = widest - 1;
  }
  return widths;
}

/** Paths are told apart by their ends, and names by their starts. */
function shorten(text: string, width: number): string {
  if (!text.includes('/') || widthOf(text) <= width) return truncate(text, width);
  const kept = [...text].slice(-width);
  while (widthOf(kept.join('')) >= width) kept.shift();
  return `…${kept.join('')}`;
}

function bar(share: number, width: number): string {
  const eighths = Math.max(Math.floor(share * width * 8), 1);
  return '█'.repeat(eighths >> 3) + (EIGHTHS[eighths % 8] ?? '');
}

function wrap(text: string, indent: string): string[] {
  const room = WIDTH - indent.length;
  // Any word may come to start a line, so each is disarmed by itself.
  const words = text
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => shorten(plainLine(word), room));
  return wrapWords(words, room).map((line) => indent + line);
}
