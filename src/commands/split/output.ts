import type { Colors } from '../../report/terminal.js';
import { plainLine } from '../../report/text.js';
import { count, formatNumber, listOf, quote } from '../../util/index.js';

/** What a split does. Paths are as the user would type them. */
export interface SplitReport {
  readonly map: string;
  readonly moved: readonly {
    readonly title: string;
    readonly file: string;
    readonly tokens: number;
  }[];
  /** Other files, whose links into the Map changed. */
  readonly relinked: readonly string[];
  /** New symbolic links in mirrors. */
  readonly mirrored: readonly string[];
  readonly tokens: { readonly before: number; readonly after: number };
  readonly isOverBudget: boolean;
  readonly notes: readonly string[];
}

export function splitText(report: SplitReport, isDryRun: boolean, colors: Colors): string {
  const { map, moved, relinked, mirrored, tokens, isOverBudget } = report;
  const notes = report.notes.map((note) => colors.yellow(plainLine(note)));
  if (moved.length === 0) {
    const why =
      notes.length > 0
        ? ''
        : ': `map-budget` and `map-holds-atlas` find nothing in it. To move a section anyway, give --section';
    return [
      plainLine(`Nothing to move out of ${quote(map)} (${count(tokens.before, 'token')})${why}.`),
      ...notes,
    ].join('\n');
  }

  const also = (done: string, planned: string, paths: readonly string[]): string[] =>
    paths.length > 0
      ? [plainLine(`${isDryRun ? planned : done} ${listOf(paths.map(quote), 10)}.`)]
      : [];
  const percent = Math.floor(Math.abs(1 - tokens.after / tokens.before) * 100);
  const change = `${percent}% ${tokens.after > tokens.before ? 'more' : 'fewer'} on every use`;
  return [
    plainLine(
      `${isDryRun ? 'Would move' : 'Moved'} ${count(moved.length, 'section')} out of ${quote(map)}:`,
    ),
    ...moved.map(
      ({ title, file, tokens: size }) =>
        `  ${plainLine(`${quote(title)} to ${file}`)} ${colors.dim(`(${count(size, 'token')})`)}`,
    ),
    ...also('Updated links in', 'Would update links in', relinked),
    ...also('For its mirrors, linked', 'For its mirrors, would link', mirrored),
    colors.bold(
      `Map: ${count(tokens.before, 'token')} before, ${formatNumber(tokens.after)} after (${change}).`,
    ),
    ...(isOverBudget ? [colors.yellow('It is still over budget.')] : []),
    ...notes,
    ...(isDryRun ? [] : ['Next: check that each pointer in the Map says when its file is needed.']),
  ].join('\n');
}
