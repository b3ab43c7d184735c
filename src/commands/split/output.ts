import { skillsCommand } from '../../kit/index.js';
import { remarkLines } from '../../report/changes.js';
import type { Colors } from '../../report/terminal.js';
import { joinBlocks, jsonText, plainLine } from '../../report/text.js';
import { count, formatNumber, groupBy, listOf, quote } from '../../util/index.js';
import type { OutlineRow } from './outline.js';
import type { MapReport } from './report.js';

export interface SplitResult {
  readonly maps: readonly MapReport[];
  readonly mode: 'outline' | 'dry-run' | 'written';
}

const MOST_KEPT_SHOWN = 5;
const HOW_TO_CHOOSE =
  'To choose for yourself, give --section HEADING for each section, with --into FILE and --when CONDITION.';
const UNITS = ['tokens', 'bytes', 'lines'] as const;

export function splitJson({ maps }: SplitResult): string {
  const sizeOf = (size: MapReport['after']): object =>
    Object.fromEntries(UNITS.map((unit) => [unit, size[unit]]));
  const skills = maps.map(({ path, before, after, plan }) => {
    return { path, before: sizeOf(before), after: sizeOf(after), fits: !plan.isOverBudget };
  });
  const sections = maps.flatMap(({ path, outline }) => outline.map((row) => ({ path, ...row })));
  return jsonText({ version: 1, skills, sections });
}

export function splitText({ maps, mode }: SplitResult, colors: Colors): string {
  const linesOf = mode === 'outline' ? outlineLines : splitLines;
  return joinBlocks(maps.map((map) => linesOf(map, colors, mode === 'dry-run')));
}

/** Says why nothing moved, if the Map needs a split and has nothing that can safely go. */
export function refusalOf(map: MapReport): string | undefined {
  const { obstacle, moves, order, isOverBudget, kept } = map.plan;
  const nothing = `Nothing was moved out of ${quote(map.path)}.`;
  if (obstacle) return `${nothing} ${obstacle}`;
  if (moves.length > 0 || order.sections || !(isOverBudget || kept.length > 0)) return undefined;
  const reasons = whyKept(map).join('. ') || 'It has no headings below its title, so add some';
  return `${nothing} ${reasons}. ${nextStep(map)}`;
}

function outlineLines(map: MapReport, colors: Colors): string[] {
  const { path, before, after, plan, moved, outline } = map;
  const top = outline.reduce((least, { level }) => Math.min(least, level), 6);
  const byHeading = groupBy(outline, ({ heading }) => heading);
  const figures = (cells: readonly string[]): string =>
    cells.map((cell) => cell.padStart(8)).join('');
  const rowLine = (row: OutlineRow): string => {
    const anchor = byHeading.get(row.heading)?.length === 1 ? '' : ` (${row.anchor})`;
    const title = plainLine('  '.repeat(row.level - top) + row.heading + anchor);
    const verdict = row.file ? colors.green(row.verdict) : row.verdict;
    return `${figures(UNITS.map((unit) => formatNumber(row[unit])))}  ${verdict}  ${title}${colors.dim(plainLine(`: ${row.reason}`))}`;
  };
  const lines = [
    colors.bold(plainLine(`${quote(path)} is ${standing(before, map)}.`)),
    outline.length > 0 ? colors.dim(figures(UNITS)) : 'It has no headings.',
    ...outline.map(rowLine),
    moved.length > 0 &&
      `Moving ${count(moved.length, 'section')} would leave ${standing(after, map)}.`,
    plainLine(plan.obstacle ?? HOW_TO_CHOOSE),
  ];
  return lines.filter((line) => line !== false);
}

function splitLines(map: MapReport, colors: Colors, isDryRun: boolean): string[] {
  const { path, plan, moved, kept, before, after, updated } = map;
  const refusal = refusalOf(map);
  if (refusal) return remarkLines([refusal], { colors });
  const keptLines = whyKept(map).map((line) => plainLine(`  ${line}`));
  const nothing = `Nothing to move out of ${quote(path)}. It is ${standing(before, map)}.`;
  if (moved.length === 0) return [plainLine(nothing), ...keptLines];

  const percent = Math.floor((1 - after.tokens / before.tokens) * 100);
  const change = percent > 0 ? `${percent}% fewer on a use that reads no moved text` : 'no saving';
  const verb = isDryRun ? 'Would move' : 'Moved';
  const keptHeading = kept.length > MOST_KEPT_SHOWN ? 'The largest that stay:' : 'Kept:';
  const lines = [
    plainLine(`${verb} ${count(moved.length, 'section')} out of ${quote(path)}:`),
    ...moved.map(
      ({ heading, file = '', tokens }) =>
        `  ${plainLine(`${quote(heading)} to ${file}`)} ${colors.dim(`(${count(tokens, 'token')})`)}`,
    ),
    kept.length > 0 && keptHeading,
    ...keptLines,
    updated.length > 0 && !isDryRun && plainLine(`Updated ${listOf(updated.map(quote), 10)}.`),
    colors.bold(
      `Map: ${count(before.tokens, 'token')} before, ${formatNumber(after.tokens)} after (${change}).`,
    ),
    ...remarkLines(map.cautions, { colors }),
    plan.isOverBudget
      ? colors.yellow(plainLine(`It is still ${standing(after, map)}. ${nextStep(map)}`))
      : 'That is within its budget.',
    !isDryRun &&
      !plan.order.when &&
      'Next: check that each new "read" line says when to read its file.',
  ];
  return lines.filter((line) => line !== false);
}

/** "900 tokens, within budget", or "6,000 tokens, over budget by 4,000 bytes and 120 lines". */
function standing(size: MapReport['after'], { plan }: MapReport): string {
  const excess = UNITS.flatMap((unit) => {
    const over = size[unit] - plan.source.budgetIn(unit);
    return over > 0 ? count(over, unit.slice(0, -1)) : [];
  });
  return `${count(size.tokens, 'token')}, ${excess.length > 0 ? `over budget by ${listOf(excess)}` : 'within budget'}`;
}

function nextStep({ operand }: MapReport): string {
  return `Run ${skillsCommand('split', operand, '--outline')}, then name what only some uses need with --section.`;
}

function whyKept({ kept }: MapReport): string[] {
  return kept.slice(0, MOST_KEPT_SHOWN).map(({ heading, reason }) => `${quote(heading)} ${reason}`);
}
