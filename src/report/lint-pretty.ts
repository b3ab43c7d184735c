import { formatNumber, groupBy, largestFirst, type Severity } from '../kit/index.js';
import type { Finding } from '../lint/finding.js';
import type { LintRun } from './lint-run.js';
import { footnotes, verdict } from './lint-summary.js';
import { type Colors, padStart, widthOf } from './terminal.js';
import { plainLine } from './text.js';

export interface PrettyOptions {
  readonly colors: Colors;
  /** Shows every finding of a flood. */
  readonly verbose: boolean;
}

/** More findings of one rule in one file fold to a count. */
const MOST_OF_A_KIND = 5;
const FRAME_WIDTH = 100;

export function prettyLint(run: LintRun, options: PrettyOptions): string {
  const hasSeveralProfiles = run.skills.some(({ profiles }) => profiles.length > 1);
  const files = [...groupBy(run.findings, ({ file }) => file).values()].map((findings) =>
    fileSection(findings, hasSeveralProfiles, options),
  );
  return [...files, summary(run, options.colors)].join('\n\n');
}

function paint(colors: Colors, severity: Severity): (text: string) => string {
  return { error: colors.red, warning: colors.yellow, info: colors.blue }[severity];
}

function fileSection(
  findings: readonly Finding[],
  namesProfiles: boolean,
  { colors, verbose }: PrettyOptions,
): string {
  const byRule = groupBy(findings, ({ rule }) => rule);
  const folded = new Map(
    [...byRule].flatMap(([rule, group]) =>
      verbose || group.length <= MOST_OF_A_KIND + 1
        ? []
        : [[rule, group.slice(MOST_OF_A_KIND)] as const],
    ),
  );
  const hidden = new Set([...folded.values()].flat());

  const shown = findings
    .filter((finding) => !hidden.has(finding))
    .flatMap((finding) => {
      const { file, line, column, severity, message, help, rule, profiles } = finding;
      const ids = profiles.join(', ');
      const isUnsaid = namesProfiles && ids !== '' && !message.endsWith(`(affects ${ids})`);
      const tag = isUnsaid ? `${rule}; ${ids}` : rule;
      return [
        `${colors.bold(plainLine(`${file}:${line}:${column}`))} ${paint(colors, severity)(severity)} ${plainLine(message)} ${colors.dim(`[${plainLine(tag)}]`)}`,
        ...(severity === 'error' ? codeFrame(finding, colors) : []),
        ...(help ? [`  ${colors.cyan('help:')} ${plainLine(help)}`] : []),
      ];
    });
  const counts = [...folded].map(([rule, rest]) =>
    colors.dim(
      `  and ${formatNumber(rest.length)} more ${rule} in this file (--verbose shows them)`,
    ),
  );
  return [...shown, ...counts].join('\n');
}

function codeFrame(
  { sourceLine, line, column, endLine, endColumn }: Finding,
  colors: Colors,
): string[] {
  if (sourceLine.trim() === '') return [];
  const [start, end] = [column - 1, endLine === line ? endColumn - 1 : sourceLine.length];
  const from = end > FRAME_WIDTH ? Math.max(0, start - FRAME_WIDTH / 4) : 0;
  const to = from + FRAME_WIDTH;
  const [lead, marked, rest] = [
    (from > 0 ? '…' : '') + sourceLine.slice(from, start),
    sourceLine.slice(start, Math.min(end, to)),
    sourceLine.slice(Math.min(end, to), to) + (sourceLine.length > to ? '…' : ''),
  ];
  const gutter = ' '.repeat(String(line).length);
  return [
    `  ${colors.dim(`${line} |`)} ${plainLine(lead + marked + rest)}`,
    `  ${colors.dim(`${gutter} |`)} ${' '.repeat(widthOf(plainLine(lead)))}${colors.red('^'.repeat(Math.max(1, widthOf(plainLine(marked)))))}`,
  ];
}

function summary(run: LintRun, colors: Colors): string {
  const { findings } = run;
  const groups = largestFirst(
    groupBy(findings, ({ rule, severity }) => `${rule} ${severity}`).values(),
    ({ length }) => length,
  );
  const width = formatNumber(groups[0]?.length ?? 0).length;
  const byRule = groups.map(
    ([{ rule, severity }, ...rest]) =>
      `  ${padStart(formatNumber(rest.length + 1), width)}  ${paint(colors, severity)(severity.padEnd(7))}  ${rule}`,
  );

  const totals = verdict(run, (text, severity) =>
    (severity ? paint(colors, severity) : colors.green)(text),
  );
  return [colors.bold(totals), ...(findings.length > 1 ? byRule : []), ...footnotes(run)].join(
    '\n',
  );
}
