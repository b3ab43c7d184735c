import type { CostReport } from '../../../catalog/cost.js';
import { truncate } from '../../../report/terminal.js';
import { markdownText, plainLine } from '../../../report/text.js';
import { formatNumber } from '../../../util/index.js';
import type { Table } from './table.js';
import { costTables, headline } from './tables.js';

// These keep the report far inside the 1 MiB that GitHub allows a job summary.
const MOST_ROWS = 25;
const WIDEST_CELL = 300;

export function markdownCost(report: CostReport): string {
  return [`## Skill cost: ${headline(report)}`, ...costTables(report).flatMap(blocksOf)].join(
    '\n\n',
  );
}

function blocksOf(table: Table): string[] {
  const { title, caption, rows } = table;
  return [
    `### ${title}`,
    ...(caption ? [caption] : []),
    ...(rows.length > 0 ? [gridOf(table)] : []),
  ];
}

function gridOf({ columns, rows, footer }: Table): string {
  const shown = rows.slice(0, MOST_ROWS);
  const all = shown.some(({ remark }) => remark) ? [...columns, { heading: 'Note' }] : columns;
  const line = (cells: readonly string[]): string =>
    `| ${all.map((_, index) => cells[index] ?? '').join(' | ')} |`;
  const bold = (text: string): string => text && `**${text}**`;
  return [
    line(all.map(({ heading }) => heading)),
    line(all.map(({ isNumeric }) => (isNumeric ? '---:' : '---'))),
    ...shown.map(({ cells, remark = '', isOver }) =>
      line([...cells.map(cellText), isOver ? bold(cellText(remark)) : cellText(remark)]),
    ),
    ...(rows.length > MOST_ROWS
      ? [line([`and ${formatNumber(rows.length - MOST_ROWS)} more`])]
      : []),
    ...(footer ? [line(footer.map(bold))] : []),
  ].join('\n');
}

function cellText(text: string): string {
  return markdownText(truncate(plainLine(text.slice(0, WIDEST_CELL * 2)), WIDEST_CELL));
}
