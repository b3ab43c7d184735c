import type { Document, Section } from '../../model/index.js';

/** A section's lines, trimmed and sorted by kind. Blank lines are left out. */
export interface SectionLines {
  readonly headings: string[];
  readonly prose: string[];
  readonly rows: string[];
  /** The first row of each table. */
  readonly tableHeads: string[];
  readonly codeBlocks: { readonly language: string; readonly lines: string[] }[];
}

/** The languages of code blocks that hold plain text. */
export const TEXT_LANGUAGES = new Set(['', 'text', 'txt', 'plain', 'plaintext', 'markdown', 'md']);

const FENCE = /^(`{3,}(?!.*`)|~{3,})\s*([\w+#-]*)/;
const HEADING = /^#{1,6}\s+(.*)/;
const HORIZONTAL_RULE = /^[-*_]{3,}$/;

/** A scan of lines is enough for counting, and much faster than a parse. */
export function linesOf({ text }: Document, section: Section): SectionLines {
  const found: SectionLines = { headings: [], prose: [], rows: [], tableHeads: [], codeBlocks: [] };
  let fence = '';
  let previous = '';
  for (const written of text.slice(section.heading.end, section.end).split(/\r\n?|\n/)) {
    const line = written.trim();
    const [, marker, language = ''] = FENCE.exec(line) ?? [];
    const heading = HEADING.exec(line)?.[1];
    if (fence) {
      if (marker === line && marker.startsWith(fence)) fence = '';
      else if (line) found.codeBlocks.at(-1)?.lines.push(line);
    } else if (marker) {
      fence = marker;
      found.codeBlocks.push({ language: language.toLowerCase(), lines: [] });
    } else if (line.startsWith('|')) {
      if (!previous.startsWith('|')) found.tableHeads.push(line);
      found.rows.push(line);
    } else if (heading !== undefined) found.headings.push(heading);
    else if (line && !HORIZONTAL_RULE.test(line)) found.prose.push(line);
    previous = line;
  }
  return found;
}
