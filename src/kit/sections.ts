import type { Document, Section } from '../model/index.js';

const LOOK_UP_TITLE = /\b(?:references?|examples|troubleshooting|appendix|appendices|faqs?)\b/i;
const PROCEDURE_TITLE =
  /\b(?:workflow|flow|steps?|phase|process|procedure|instructions|checklist|rules|required|router)\b/i;
/** What a skill is to say or produce is needed on every use, even when it is fenced. */
const PRODUCT_TITLE = /\b(?:output|prompt|deliverable)s?(?: format| template)?$/i;
/** A list of pointers is the Map's own job, however it is headed. */
const POINTER_LINE = /\]\((?![a-z]+:)|`[\w./-]+\/[\w.-]+\.\w+`/;
const LOOK_UP_SHARE = 0.6;

export type LookUpKind = 'tables and code' | 'look-up material';

/** The level-2 sections over `bytes` that are material to look up. None, if `bytes` is zero. */
export function largeLookUpSections(
  map: Document,
  bytes: number,
): { section: Section; kind: LookUpKind }[] {
  return (bytes > 0 ? map.sectionsOver(bytes) : []).flatMap((section) => {
    const kind = lookUpKind(map, section);
    return kind ? { section, kind } : [];
  });
}

/** Why a section is material to look up rather than to follow, if it is. */
export function lookUpKind({ text }: Document, section: Section): LookUpKind | undefined {
  const lines = text
    .slice(section.heading.end, section.end)
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
  const { dense, longestRun, pointers } = tally(lines);
  if (pointers * 2 > lines.length) return undefined;

  const title = section.title.replace(/(?<=\S) \(.*/, '');
  const isHeadedLookUp = LOOK_UP_TITLE.test(title);
  if (PRODUCT_TITLE.test(title) && !/\b(?:example|sample)/i.test(title)) return undefined;
  // The commands between a procedure's steps are needed on every use. One long listing is not a step.
  const counted = PROCEDURE_TITLE.test(title) && !isHeadedLookUp ? longestRun : dense;
  if (counted >= lines.length * LOOK_UP_SHARE) return 'tables and code';
  return isHeadedLookUp ? 'look-up material' : undefined;
}

/** Dense lines are code and table rows. A run is as many as stand together. */
function tally(lines: readonly string[]): { dense: number; longestRun: number; pointers: number } {
  let fence = '';
  let [dense, run, longestRun, pointers] = [0, 0, 0, 0];
  for (const line of lines) {
    const marker = /^(?:`{3,}(?!.*`)|~{3,})/.exec(line)?.[0];
    const isPointer = !fence && POINTER_LINE.test(line);
    const isDense = !isPointer && Boolean(fence || marker || line.startsWith('|'));
    pointers += Number(isPointer);
    dense += Number(isDense);
    run = isDense ? run + 1 : 0;
    longestRun = Math.max(longestRun, run);
    if (marker && !fence) fence = marker;
    else if (marker === line && marker.startsWith(fence)) fence = '';
  }
  return { dense, longestRun, pointers };
}

/** The sections that divide a document: those of the shallowest level below a lone title. */
export function mainSections(document: Document): Section[] {
  const depth = [2, 3].find((level) => document.sectionsAt(level).length > 0);
  const sections = document.sectionsAt(depth ?? 1);
  return depth === undefined && sections.length === 1 ? [] : sections;
}
