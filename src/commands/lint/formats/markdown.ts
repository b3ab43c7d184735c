import type { Finding } from '../../../model/index.js';
import { gravestFirst, type LintRun } from '../../../report/lint-run.js';
import { footnotes, verdict } from '../../../report/lint-summary.js';
import { markdownText } from '../../../report/text.js';
import { count } from '../../../util/index.js';

/** Half of what a GitHub job summary may hold, which leaves room for the cost report. */
const LARGEST_TABLE = 512 * 1024;
const HEADER = ['| Severity | Where | Problem | Rule |', '| --- | --- | --- | --- |'];

export function markdownLint(run: LintRun): string {
  const rows = rowsThatFit(gravestFirst(run));
  const omitted = run.findings.length - rows.length;
  return [
    '## Skills lint',
    `**${verdict(run)}**`,
    ...(rows.length > 0 ? [[...HEADER, ...rows].join('\n')] : []),
    ...(omitted > 0 ? [`${count(omitted, 'more finding')} did not fit: run \`skills lint\`.`] : []),
    ...footnotes(run),
  ].join('\n\n');
}

function rowsThatFit(findings: readonly Finding[]): string[] {
  const rows: string[] = [];
  let bytes = 0;
  for (const { severity, file, line, message, help, rule } of findings) {
    const problem = [message, help].filter(Boolean).join('. ');
    const row = `| ${[severity, `${file}:${line}`, problem, rule].map(markdownText).join(' | ')} |`;
    bytes += Buffer.byteLength(row) + 1;
    if (bytes > LARGEST_TABLE) break;
    rows.push(row);
  }
  return rows;
}
