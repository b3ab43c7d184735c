import type { Document, Section } from './document.js';

const LOOK_UP_TITLE = /\b(?:references?|examples|troubleshooting|appendix|appendices|faqs?)\b/i;
/** A list of pointers is the Map's own job, however it is headed. */
const POINTER_LINE = /\]\((?![a-z]+:)|`[\w./-]+\/[\w.-]+\.\w+`/;
const LOOK_UP_SHARE = 0.6;

/** Why a section is material to look up rather than to follow, if it is. */
export function lookUpKind(
  { text }: Document,
  section: Section,
): 'tables and code' | 'look-up material' | undefined {
  const lines = text
    .slice(section.heading.end, section.end)
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
  let fence = '';
  let [dense, pointers] = [0, 0];
  for (const line of lines) {
    const marker = /^(?:`{3,}(?!.*`)|~{3,})/.exec(line)?.[0];
    if (!fence && POINTER_LINE.test(line)) pointers++;
    else if (fence || marker || line.startsWith('|')) dense++;
    if (marker && !fence) fence = marker;
    else if (marker === line && marker.startsWith(fence)) fence = '';
  }
  if (pointers * 2 > lines.length) return undefined;
  if (dense >= lines.length * LOOK_UP_SHARE) return 'tables and code';
  return LOOK_UP_TITLE.test(section.title) ? 'look-up material' : undefined;
}

/** The sections that divide a document: those of the shallowest level below a lone title. */
export function mainSections({ sections }: Document): Section[] {
  const at = (depth: number): Section[] => sections.filter((section) => section.depth === depth);
  return [2, 3].map(at).find((level) => level.length > 0) ?? at(1).slice(at(1).length > 1 ? 0 : 1);
}
