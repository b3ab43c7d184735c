import { type Colors, wrapWords } from '../../report/terminal.js';
import { markdownText, plainLine } from '../../report/text.js';
import { count } from '../../util/index.js';
import { type Fact, factsOf, headline, totalTokens } from './facts.js';
import type { DiffReport, SkillDiff } from './report.js';

const LABEL_WIDTH = 21;
const NARROWEST_TEXT = 30;
/** A fifth of a GitHub job summary, which also holds the findings and the cost. */
const LARGEST_MARKDOWN = 200 * 1024;

export function prettyDiff(report: DiffReport, colors: Colors, columns: number): string {
  const width = Math.max(columns - LABEL_WIDTH, NARROWEST_TEXT);
  const lineOf = ({ label, text, isRisk }: Fact): string => {
    // Each line is disarmed again, since wrapping can bring `::` to the start of one.
    const lines = wrapWords(plainLine(text).split(' '), width).map(plainLine);
    const paint = isRisk ? colors.yellow : colors.dim;
    return paint(`  ${label}`.padEnd(LABEL_WIDTH)) + lines.join(`\n${' '.repeat(LABEL_WIDTH)}`);
  };
  const blocks = report.skills.map((skill) =>
    [
      `${colors.bold(plainLine(skill.name))} ${plainLine(changeText(skill))}  ${colors.dim(plainLine(skill.path))}`,
      ...factsOf(skill).map(lineOf),
    ].join('\n'),
  );
  return [...blocks, summaryOf(report)].join('\n\n');
}

export function markdownDiff(report: DiffReport): string {
  const lineOf = ({ label, text, isRisk }: Fact): string =>
    `- ${isRisk ? `**${label}:**` : `${label}:`} ${markdownText(text)}`;
  const blocks: string[] = [];
  let bytes = 0;
  for (const skill of report.skills) {
    const block = [
      `### ${markdownText(`${skill.name}: ${changeText(skill)}`)}\n`,
      ...[...factsOf(skill), { label: 'Path', text: skill.path }].map(lineOf),
    ].join('\n');
    bytes += Buffer.byteLength(block) + 2;
    if (bytes > LARGEST_MARKDOWN) break;
    blocks.push(block);
  }
  const omitted = report.skills.length - blocks.length;
  return [
    '## Skill changes',
    `**${summaryOf(report)}**`,
    ...blocks,
    ...(omitted > 0 ? [`${count(omitted, 'more skill')} did not fit: run \`skills diff\`.`] : []),
  ].join('\n\n');
}

function changeText({ change, name, from }: SkillDiff): string {
  if (!from) return change;
  return from.name === name ? `moved from ${from.path}` : `renamed from ${from.name}`;
}

function summaryOf(report: DiffReport): string {
  const tokens = totalTokens(report);
  return `${headline(report)}.${tokens && ` Tokens: ${tokens}.`}`;
}
