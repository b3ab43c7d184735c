// Whether a section of a Map is needed on some uses only. Losing a step does more harm than keeping
// a table, so a section needs a sign of being look-up material, and no sign of anything else.
import type { Placeholder, Section, Skill } from '../../model/index.js';
import { encloses, sum } from '../../util/index.js';
import { livePlaceholders } from '../arguments.js';
import { linesOf, type SectionLines, TEXT_LANGUAGES } from './content.js';
import { firstCodeEnd, isCited, isEnglish, linesThatPoint, partsOf } from './context.js';
import * as cues from './cues.js';

/** The kinds of look-up material, as a message names them. */
export const LOOK_UP_NAMES = {
  failures: 'troubleshooting',
  examples: 'examples',
  appendix: 'look-up material',
  links: 'links to other sites',
  table: 'tables',
  code: 'code listings',
} as const;
export type LookUpKind = keyof typeof LOOK_UP_NAMES;

/** Each is worded to follow a section's title. */
export const REASONS_TO_STAY = {
  placeholder: 'holds text that the harness replaces or runs only in `SKILL.md`',
  steps: 'holds steps to follow',
  rules: 'holds rules to keep',
  output: 'gives the form of the result',
  orientation: 'helps the agent decide what to do',
  index: 'says which files to read or run',
  user: 'says how to deal with the user',
  subject: 'is what this skill is for',
  'main-usage': "shows the skill's main usage",
  cited: 'is called for elsewhere in `SKILL.md`',
  unknown: 'shows no sign of being needed only sometimes',
} as const;
export type ReasonToStay = keyof typeof REASONS_TO_STAY;

export type Judgement =
  | { readonly kind: LookUpKind; readonly stays?: undefined }
  | { readonly kind?: undefined; readonly stays: ReasonToStay };

const DENSE_SHARE = 0.6;
const POINTER_SHARE = 0.04;
/** A table with fewer rows is often advice to be read whole, and not something to look up. */
const FEWEST_ROWS = 20;
const NUMBERED_ITEM = /^(?:\d+[.)]|step \d+\b.?|[-*] \[[ x]\])\s/i;
const BRANCH = /\?.*(?:→|->)|^[│|\s]*(?:[├└]|[+|]-).*(?:\?|→|->|\b(?:yes|no)\b)/i;
const WEB_LINK = /https?:\/\//;
const DIAGRAM_LANGUAGES = new Set(['mermaid', 'dot', 'graphviz', 'plantuml']);

/** @param within The kind of the parent section, if the parent is look-up material. */
export function judgeSection(skill: Skill, section: Section, within?: LookUpKind): Judgement {
  const title = plainTitle(section.title);
  const headedAs = kindByHeading(title) ?? within;
  // A remark in brackets is judged too, since one such as "(required)" keeps a section in the Map.
  const headingReason =
    reasonInHeading(title) ??
    reasonInHeading(/\(.*/.exec(section.title)?.[0] ?? '') ??
    reasonInPart(skill, section);
  if (headingReason) return { stays: headingReason };
  if (placeholderIn(skill, section)) return { stays: 'placeholder' };

  const content = linesOf(skill.map, section);
  const stays = reasonInContent(content, headedAs);
  if (stays) return { stays };
  if (isSubjectOf(skill, title, headedAs)) return { stays: 'subject' };
  // A path in the code of a worked example does not tell the agent to read that file.
  const pointers = linesThatPoint(skill, section, headedAs !== 'examples');
  if (pointers >= Math.max(2, lineCount(content) * POINTER_SHARE)) return { stays: 'index' };

  const kind = kindByContent(content);
  if (headedAs) return { kind: headedAs === 'appendix' && kind === 'links' ? kind : headedAs };
  if (!kind || !isEnglish(skill.map)) return { stays: 'unknown' };
  if (kind === 'links' || cues.OCCASIONAL_HEADING.test(section.title)) return { kind };
  if (cues.NUMBERED_HEADING.test(section.title)) return { stays: 'steps' };
  if (kind === 'code' && section.start < firstCodeEnd(skill.map)) return { stays: 'main-usage' };
  return isCited(skill.map, title, section) ? { stays: 'cited' } : { kind };
}

/** Tables and code are weaker evidence than the author's own heading, or a list of links. */
export function isPlainlyLookUp(kind: LookUpKind): boolean {
  return kind !== 'table' && kind !== 'code';
}

/** Text that a harness replaces or runs, which it would not do in an Atlas file. */
export function placeholderIn(skill: Skill, section: Section): Placeholder | undefined {
  return livePlaceholders(skill).find(({ start }) => encloses(section, start));
}

/** Drops a leading emoji or number and a remark in brackets: "2. Setup (once)" gives "Setup". */
export function plainTitle(title: string): string {
  return title.slice(0, 200).replace(/^\P{L}+| \(.*/gu, '');
}

function kindByHeading(title: string): LookUpKind | undefined {
  if (cues.FAILURE_HEADING.test(title)) return 'failures';
  if (cues.EXAMPLES_HEADING.test(title)) return 'examples';
  return cues.APPENDIX_HEADING.test(title) ? 'appendix' : undefined;
}

function reasonInHeading(title: string): ReasonToStay | undefined {
  if (cues.STEP_HEADING.test(title)) return 'steps';
  if (cues.RULES_HEADING.test(title)) return 'rules';
  if (cues.OUTPUT_HEADING.test(title)) return 'output';
  if (cues.CHIEFLY_LOOK_UP.test(title) && kindByHeading(title)) return undefined;
  if (cues.PROCEDURE_HEADING.test(title)) return 'steps';
  return cues.ORIENTATION_HEADING.test(title) ? 'orientation' : undefined;
}

/** Some Maps have level-1 parts after their title, and what stands under "# Workflow" is its steps. */
function reasonInPart(skill: Skill, section: Section): ReasonToStay | undefined {
  const parts = section.depth > 1 ? partsOf(skill.map) : [];
  const part = parts.find((each) => encloses(each, section.start));
  return part && reasonInHeading(plainTitle(part.title));
}

/** Whether a section's heading alone keeps the section and its subsections in the Map. */
export function staysByHeading({ title }: Section): boolean {
  return reasonInHeading(plainTitle(title)) !== undefined;
}

/** Rules and the form of the result apply without a sentence that sends the agent to them. */
export function bindsEveryUse({ title }: Section): boolean {
  return [cues.RULES_HEADING, cues.OUTPUT_HEADING].some((cue) => cue.test(plainTitle(title)));
}

function reasonInContent(content: SectionLines, headedAs?: LookUpKind): ReasonToStay | undefined {
  const { headings, prose, rows, tableHeads, codeBlocks } = content;
  const fencedLines = codeBlocks.flatMap(({ lines }) => lines);
  const fencedText = codeBlocks.flatMap((each) =>
    TEXT_LANGUAGES.has(each.language) ? each.lines : [],
  );
  const matches = (lines: readonly string[], pattern: RegExp): number =>
    sum(lines, (line) => line.match(pattern)?.length ?? 0);

  // A long table of fields says "must" now and then without being a table of rules.
  const demands =
    matches([...headings, ...prose], cues.DEMAND) +
    matches(rows, cues.DEMAND) / Math.max(rows.length / 20, 1) +
    matches(fencedLines, cues.SHOUTED_DEMAND) / 2;
  if (demands >= 2) return 'rules';
  if (headedAs !== 'examples' && prose.some((line) => cues.ABOUT_THE_USER.test(line)))
    return 'user';
  if (prose.some((line) => cues.PRESCRIBED_FORM.test(line))) return 'output';
  // The steps of a remedy, or of a worked example, are not the skill's own.
  if (headedAs === 'failures' || headedAs === 'examples') return undefined;

  if (headings.some((heading) => cues.STEP_HEADING.test(plainTitle(heading)))) return 'steps';
  if (tableHeads.some((head) => cues.CHOICE_COLUMN.test(head))) return 'orientation';
  if (matches(fencedText, BRANCH) >= 3) return 'orientation';
  const steps = [...prose.filter((line) => !WEB_LINK.test(line)), ...fencedText];
  const stepCount = matches(steps, NUMBERED_ITEM);
  return stepCount >= 3 && stepCount * 8 >= lineCount(content) ? 'steps' : undefined;
}

function isSubjectOf({ name, listing }: Skill, title: string, headedAs?: LookUpKind): boolean {
  const topic = `${name} ${listing?.description.slice(0, 40) ?? ''}`;
  return headedAs === 'failures'
    ? cues.DIAGNOSING.test(topic)
    : cues.MAPPING_HEADING.test(title) && cues.CONVERTING.test(topic);
}

/** Headings are left out, and a code block counts with its two fences. */
function lineCount({ prose, rows, codeBlocks }: SectionLines): number {
  return prose.length + rows.length + sum(codeBlocks, ({ lines }) => lines.length + 2);
}

function kindByContent(content: SectionLines): LookUpKind | undefined {
  const { prose, rows, codeBlocks } = content;
  const enough = Math.max(lineCount(content) * DENSE_SHARE, 1);
  if (prose.filter((line) => WEB_LINK.test(line)).length >= enough) return 'links';
  // A diagram usually shows the workflow, so it does not count as code.
  const code = sum(codeBlocks, ({ language, lines }) =>
    DIAGRAM_LANGUAGES.has(language) ? 0 : lines.length + 2,
  );
  if (code + rows.length < enough) return undefined;
  if (code > rows.length) return 'code';
  return rows.length >= FEWEST_ROWS ? 'table' : undefined;
}
