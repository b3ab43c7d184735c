// What the commands that change a project print below their heading.
import type { Finding } from '../model/index.js';
import type { MovePlan } from '../upkeep/plan-moves.js';
import type { LeftoverMention } from '../upkeep/texts.js';
import { count, type Display, partition, quote } from '../util/index.js';
import { colorsFor } from './output.js';
import type { Colors } from './terminal.js';
import { plainLine } from './text.js';

export interface ChangeStyle {
  readonly display: Display;
  readonly colors: Colors;
  /** The diff has shown the changes already. */
  readonly dryRun: boolean;
}

export function styleFor({ display }: Pick<ChangeStyle, 'display'>, dryRun = false): ChangeStyle {
  return { display, colors: colorsFor(), dryRun };
}

export function changeLine(action: string, what: string): string {
  return plainLine(`  ${action.padEnd(8)} ${what}`);
}

/** Nothing, if there is no item. */
export function section(heading: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${heading}:`, ...items.map((item) => `  ${item}`)] : [];
}

export function findingLine(finding: Finding, display: Display): string {
  const { file, line, severity, message, rule } = finding;
  return `${display(file)}:${line} ${severity} ${message} [${rule}]`;
}

/** What `rename` or `move` did, with the old and new name or path as the user would type them. */
export interface RelocationReport extends MovePlan {
  readonly command: 'rename' | 'move';
  readonly from: string;
  readonly to: string;
}

export function describeRelocation(report: RelocationReport, style: ChangeStyle): string {
  const { command, from, to, moves, updated, mirrors, added, leftovers, toDo } = report;
  const { display, colors, dryRun } = style;
  const done = [
    ...[...moves].map(([from, to]) => changeLine('moved', `${display(from)} -> ${display(to)}`)),
    ...updated.map((file) => changeLine('updated', display(file))),
    ...mirrors.map(({ action, path }) => changeLine(action, display(path))),
  ];
  const [unapproved, others] = partition(added, ({ rule }) => rule === 'approval-stale');
  const findings = others.map((finding) => findingLine(finding, display));
  const remarks = [
    ...section(`This brings ${count(findings.length, 'new finding')}`, findings),
    ...(unapproved.length > 0 ? ['The changed skills need `skills approve` again.'] : []),
  ];
  const [past, doubt] =
    command === 'move'
      ? ['Moved', 'may depend on the old path']
      : ['Renamed', 'may mean the skill'];
  const names = `${quote(from)} to ${quote(to)}`;
  return [
    colors.bold(plainLine(dryRun ? `Would ${command} ${names}.` : `${past} ${names}:`)),
    ...(dryRun ? [] : done),
    ...remarkLines([...remarks, ...toDo], style),
    ...leftoverLines(leftovers, doubt, style),
  ].join('\n');
}

/** @param meaning Ends "Check 3 lines left unchanged that". */
export function leftoverLines(
  places: readonly LeftoverMention[],
  meaning: string,
  { display, colors }: ChangeStyle,
): string[] {
  const heading = `Check ${count(places.length, 'line')} left unchanged that ${meaning}`;
  const lines = places.map(({ file, line }) => `${display(file)}:${line}`);
  return remarkLines(section(heading, lines), { colors });
}

/** Lines that ask something of the user. */
export function remarkLines(
  lines: readonly string[],
  { colors }: Pick<ChangeStyle, 'colors'>,
): string[] {
  return lines.map((line) => colors.yellow(plainLine(line)));
}
