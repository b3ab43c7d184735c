import type { Colors } from '../../report/terminal.js';
import { plainLine } from '../../report/text.js';
import { count, quote } from '../../util/index.js';

const MOST_LEFTOVERS = 20;

/** Paths are as the user would type them. */
export interface RenameReport {
  readonly from: string;
  readonly to: string;
  readonly moved: readonly (readonly [from: string, to: string])[];
  readonly updated: readonly string[];
  /** As `file:line`. */
  readonly leftovers: readonly string[];
  readonly needsApproval: boolean;
}

export function describeRename(report: RenameReport, colors: Colors, dryRun: boolean): string {
  const { from, to, moved, updated, leftovers, needsApproval } = report;
  const names = `${quote(from)} to ${quote(to)}`;
  const done = [
    ...moved.map(([before, after]) => `  moved    ${before} -> ${after}`),
    ...updated.map((file) => `  updated  ${file}`),
  ];
  const unshown = leftovers.length - MOST_LEFTOVERS;
  const toCheck = [
    `Check ${count(leftovers.length, 'line')} left unchanged that may mean the skill:`,
    ...leftovers.slice(0, MOST_LEFTOVERS).map((place) => `  ${place}`),
    ...(unshown > 0 ? [`  and ${count(unshown, 'more', 'more')}`] : []),
  ];
  return [
    colors.bold(plainLine(dryRun ? `Would rename ${names}.` : `Renamed ${names}:`)),
    ...(dryRun ? [] : done.map(plainLine)),
    ...(leftovers.length > 0 ? toCheck.map((line) => colors.yellow(plainLine(line))) : []),
    ...(needsApproval ? ['The changed skills need `skills approve` again.'] : []),
  ].join('\n');
}
