import type { Finding, Severity } from '../model/index.js';
import { ancestors, dirName, formatNumber, groupBy, largestFirst } from '../util/index.js';
import { countOf, type LintRun } from './lint-run.js';
import { footnotes, verdict } from './lint-summary.js';
import { type Colors, padStart, widthOf } from './terminal.js';
import { plainLine } from './text.js';

export interface PrettyOptions {
  readonly colors: Colors;
  /** Shows every finding of a flood. */
  readonly verbose: boolean;
  /** The run covers a whole project as it stands, so a baseline could be made of it. */
  readonly isSurvey?: boolean;
  /** Of the terminal, if there is one. */
  readonly columns?: number;
}

/** More findings of one rule in one file fold to a count. */
const MOST_OF_A_KIND = 5;
const WIDEST_FRAME = 100;
const NARROWEST_FRAME = 20;
/** More errors than this are unlikely to be mended at one sitting. */
const MANY_ERRORS = 20;

export function prettyLint(run: LintRun, options: PrettyOptions): string {
  const profilesByFolder = new Map(
    run.skills.map(({ path, profiles }) => [dirName(path), profiles]),
  );
  const files = [...groupBy(run.findings, ({ file }) => file)].map(([file, findings]) => {
    const [own = []] = ancestors(file).flatMap((dir) => {
      const profiles = profilesByFolder.get(dir);
      return profiles ? [profiles] : [];
    });
    return fileSection(findings, own, options);
  });
  return [...files, summary(run, options)].join('\n\n');
}

/** The rule, and the profiles too if only some of the skill's raise it and the message names none. */
function tagOf({ rule, message, profiles }: Finding, skillProfiles: readonly string[]): string {
  const isPartial = profiles.length > 0 && skillProfiles.some((id) => !profiles.includes(id));
  const remark = /\([^()]*\)$/.exec(message)?.[0] ?? '';
  const isSaid = profiles.some((id) => remark.includes(id));
  return isPartial && !isSaid ? `${rule}; ${profiles.join(', ')}` : rule;
}

function paint(colors: Colors, severity: Severity): (text: string) => string {
  return { error: colors.red, warning: colors.yellow, info: colors.blue }[severity];
}

function fileSection(
  findings: readonly Finding[],
  skillProfiles: readonly string[],
  { colors, verbose, columns }: PrettyOptions,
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
      const { file, line, column, severity, message, help } = finding;
      const tag = tagOf(finding, skillProfiles);
      return [
        `${colors.bold(plainLine(`${file}:${line}:${column}`))} ${paint(colors, severity)(severity)} ${plainLine(message)} ${colors.dim(`[${plainLine(tag)}]`)}`,
        ...(severity === 'error' ? codeFrame(finding, colors, columns) : []),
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
  columns = Infinity,
): string[] {
  if (sourceLine.trim() === '') return [];
  // A line that wraps would part the marks from what they mark.
  const room = columns - `  ${line} | ……`.length;
  const width = Math.max(NARROWEST_FRAME, Math.min(WIDEST_FRAME, room));
  const [start, end] = [column - 1, endLine === line ? endColumn - 1 : sourceLine.length];
  const from = end > width ? Math.max(0, start - Math.floor(width / 4)) : 0;
  const to = from + width;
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

function summary(run: LintRun, { colors, isSurvey }: PrettyOptions): string {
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
  const offersBaseline = isSurvey && run.baselined === 0 && countOf(run, 'error') > MANY_ERRORS;
  return [
    colors.bold(totals),
    ...(groups.length > 1 ? byRule : []),
    ...footnotes(run),
    ...(offersBaseline
      ? ['To accept these for now and fail only on new ones, add --update-baseline.']
      : []),
  ].join('\n');
}
