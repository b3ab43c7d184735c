// A report that is a list of items with labelled facts. The terminal and Markdown both draw it, so
// they say the same. No text in it is escaped yet.
import { formatNumber } from '../util/index.js';
import { type Screen, wrapText } from './terminal.js';
import { joinBlocks, markdownText, plainLine, thoseThatFit } from './text.js';

export interface Fact {
  /** Our own words, so they are never escaped. */
  readonly label: string;
  readonly text: string;
  /** The agent can now do something that it could not. */
  readonly isRisk?: boolean;
}

export interface Item {
  readonly title: string;
  readonly note: string;
  readonly facts?: readonly Fact[];
}

export interface Outline {
  readonly title: string;
  /** Opens the Markdown, and ends the text in a terminal, where the last lines stay in view. */
  readonly summary: readonly string[];
  /** The items by heading. A section with none is left out. */
  readonly sections: Readonly<Record<string, readonly Item[]>>;
  readonly remarks: readonly string[];
}

const LABEL_WIDTH = 21;
const NARROWEST_TEXT = 30;
/** The section that most reports are about. Alone, it needs no heading. */
const MAIN = 'Skills';
// Together a fifth of a GitHub job summary, which also holds the findings and the cost.
const MAIN_BYTES = 90 * 1024;
const SECTION_BYTES = 22 * 1024;

export function prettyOutline(outline: Outline, { colors, columns = 100 }: Screen): string {
  const width = Math.max(columns - LABEL_WIDTH, NARROWEST_TEXT);
  const factLine = ({ label, text, isRisk }: Fact): string => {
    const lines = wrapText(text, width);
    const paint = isRisk ? colors.yellow : colors.dim;
    return paint(`  ${label} `.padEnd(LABEL_WIDTH)) + lines.join(`\n${' '.repeat(LABEL_WIDTH)}`);
  };
  return joinBlocks([
    ...shownSections(outline).map(({ headings, items }) => [
      ...headings.map(colors.underline),
      ...items.flatMap(({ title, note, facts = [] }) => [
        `${colors.bold(plainLine(title))}  ${colors.dim(plainLine(note))}`,
        ...facts.map(factLine),
      ]),
    ]),
    [...outline.summary.map(plainLine), ...outline.remarks.map(plainLine).map(colors.dim)],
  ]);
}

export function markdownOutline(outline: Outline): string {
  const sections = shownSections(outline).flatMap(({ headings, items, mostBytes }) => {
    const lines = items.flatMap(({ title, note, facts = [] }) => [
      `- **${markdownText(title)}** (${markdownText(note)})`,
      ...facts.map(
        ({ label, text, isRisk }) =>
          `  - ${isRisk ? `**${label}:**` : `${label}:`} ${markdownText(text)}`,
      ),
    ]);
    const shown = thoseThatFit(lines, mostBytes, String);
    if (shown.length < lines.length)
      shown.push(`- Lines that did not fit: ${formatNumber(lines.length - shown.length)}.`);
    return [...headings.map((heading) => `### ${heading}`), shown.join('\n')];
  });
  const { title, summary, remarks } = outline;
  const opening = summary.map((line) => `**${markdownText(line)}**`);
  return [`## ${title}`, ...opening, ...sections, ...remarks.map(markdownText)].join('\n\n');
}

function shownSections({
  sections,
}: Outline): { headings: string[]; items: readonly Item[]; mostBytes: number }[] {
  const filled = Object.entries(sections).filter(([, items]) => items.length > 0);
  return filled.map(([heading, items]) => ({
    items,
    headings: heading === MAIN && filled.length === 1 ? [] : [heading],
    mostBytes: heading === MAIN ? MAIN_BYTES : SECTION_BYTES,
  }));
}
