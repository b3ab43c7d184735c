// Workflow commands, which GitHub Actions turns into annotations.
import {
  placeLines,
  type ShownCause,
  shownCauses,
  weightiestFirst,
} from '../../../report/causes.js';
import type { LintRun } from '../../../report/lint-run.js';
import { footnotes, verdict } from '../../../report/lint-summary.js';
import { plainLine } from '../../../report/text.js';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;

/** GitHub shows only the first ten annotations of each level, and the rest reach the log. */
export function githubLint(run: LintRun): string {
  const causes = run.isSummary ? [] : weightiestFirst(shownCauses(run));
  return [...causes.map(annotation), verdict(run), ...footnotes(run)].join('\n');
}

function annotation(cause: ShownCause): string {
  const { lead, message, help } = cause;
  const { severity, rule, file, line, column, endLine, endColumn } = lead;
  const columns = endLine === line ? { col: column, endColumn } : {};
  const properties = Object.entries({ title: rule, file, line, endLine, ...columns }).map(
    ([name, value]) => `${name}=${escaped(String(value), /[%:,\p{Cc}]|(?<=##)\[/gu)}`,
  );
  // The log shows the message without its properties, so the message names the place too.
  const text = [message, help, `${file}:${line}:${column}`, ...placeLines(cause)]
    .filter(Boolean)
    .map(plainLine);
  return `::${COMMANDS[severity]} ${properties.join(',')}::${escaped(text.join('\n'), /[%\n]/g)}`;
}

function escaped(text: string, special: RegExp): string {
  return text.replace(special, (character) => encodeURIComponent(character));
}
