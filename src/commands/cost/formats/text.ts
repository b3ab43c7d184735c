// The cost report for a terminal, and as Markdown.
import { markdownBlocks } from '../../../report/markdown-table.js';
import { isCutShort, tableLines } from '../../../report/table-pretty.js';
import type { Table } from '../../../report/table.js';
import type { Colors } from '../../../report/terminal.js';
import { joinBlocks } from '../../../report/text.js';
import { count } from '../../../util/index.js';
import type { CostReport } from '../report.js';
import { changeTables } from './changes.js';
import { costliestTable, filesTable, notCountedTable, totalsTable } from './skills.js';
import { instructionsTable, savingsTable, turnsTable } from './turns.js';

const IN_READING_ORDER = [
  turnsTable,
  savingsTable,
  instructionsTable,
  totalsTable,
  costliestTable,
  filesTable,
  notCountedTable,
];

export function costTables(report: CostReport): Table[] {
  const tables = report.before
    ? changeTables(report, report.before)
    : IN_READING_ORDER.map((tableOf) => tableOf(report));
  return tables.filter(({ rows }) => rows.length > 0);
}

export function headline(report: CostReport): string {
  const { skills, tokenizer, before } = report;
  if (!before) return `${count(skills.length, 'skill')}, in ${tokenizer} tokens`;
  return costTables(report).length > 0
    ? `Changes since the merge base, in ${tokenizer} tokens`
    : 'No cost has changed since the merge base';
}

export function prettyCost(report: CostReport, colors: Colors): string {
  const tables = costTables(report);
  const whereTheRestIs = colors.dim('For every row, use --format html or --format json.');
  return joinBlocks([
    [colors.bold(headline(report))],
    ...tables.map((table) => tableLines(table, colors)),
    tables.some(isCutShort) ? [whereTheRestIs] : [],
  ]);
}

export function markdownCost(report: CostReport): string {
  const blocks = costTables(report).flatMap(markdownBlocks);
  return [`## Skill cost: ${headline(report)}`, ...blocks].join('\n\n');
}
