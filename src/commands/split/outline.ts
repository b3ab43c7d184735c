// Says of each section of a Map how large it is, whether a split moves it, and why.
import {
  conditionFor,
  judgeSection,
  LOOK_UP_NAMES,
  type MapUnit,
  movableSections,
  REASONS_TO_STAY,
  SMALLEST_WORTH_MOVING,
} from '../../analysis/index.js';
import type { Section, Skill } from '../../model/index.js';
import type { SplitPlan } from '../../upkeep/split/plan.js';
import { type Display, encloses, positionsIn, quote } from '../../util/index.js';

/** One section, as `--format json` gives it. Sizes include the subsections. */
export interface OutlineRow extends Record<MapUnit | 'level' | 'line', number> {
  readonly anchor: string;
  readonly heading: string;
  readonly verdict: 'moves' | 'stays';
  /** Worded to follow the heading. */
  readonly reason: string;
  /** Where a section that moves goes. */
  readonly file?: string;
}

/** What a section looks like, whatever becomes of it. */
export function signsIn(
  skill: Skill,
  section: Section,
): { need: 'sometimes' | 'always' | 'unknown'; sign: string } {
  const condition = conditionFor(skill, section);
  if (condition) return { need: 'sometimes', sign: `is conditional ("${condition}")` };
  const { kind, stays } = judgeSection(skill, section);
  if (kind) return { need: 'sometimes', sign: `holds ${LOOK_UP_NAMES[kind]}` };
  return { need: stays === 'unknown' ? stays : 'always', sign: REASONS_TO_STAY[stays] };
}

export function outlineOf(plan: SplitPlan, display: Display): OutlineRow[] {
  const { skill, workspace } = plan.source;
  const { text, sections } = skill.map;
  const moved = plan.moves.flatMap(({ sections: run, file }) =>
    run.map((section) => ({ section, file })),
  );
  const movable = [...movableSections(skill)];
  const wereNamed = Boolean(plan.order.sections?.length);

  const reasonFor = (section: Section, movesWith?: Section): string => {
    if (plan.obstacle) return 'cannot be moved out of this skill';
    if (movesWith && movesWith.start < section.start) return `goes with ${quote(movesWith.title)}`;
    const { need, sign } = signsIn(skill, section);
    if (movesWith && need === 'sometimes') return sign;
    if (movesWith) return wereNamed ? 'was named with --section' : 'is part of look-up material';
    const held = plan.kept.find((each) => each.section.start === section.start);
    if (held) return held.reason;
    if (section.depth === 1 && section === sections[0]) return 'is the title';
    if (need !== 'sometimes') return sign;
    if (plan.source.isKeptByComment(section.start)) return 'is kept by a `skills-disable` comment';
    if (section.bytes < SMALLEST_WORTH_MOVING) return 'is too small to be worth a pointer';
    if (wereNamed) return `${sign}, but was not named with --section`;
    return movable.some((outer) => encloses(outer.section, section.start))
      ? `${sign}, but need not move for \`SKILL.md\` to fit its budget`
      : `${sign}, but may be part of the instructions around it`;
  };

  const positionAt = positionsIn(text);
  return sections.map((section) => {
    const move = moved.find((outer) => encloses(outer.section, section.start));
    const { line } = positionAt(section.start);
    return {
      anchor: `#${section.slug}`,
      heading: section.title,
      level: section.depth,
      line,
      tokens: workspace.measures.countTokens(text.slice(section.start, section.end)),
      bytes: section.bytes,
      lines: positionAt(section.end - 1).line - line + 1,
      verdict: move ? 'moves' : 'stays',
      reason: reasonFor(section, move?.section),
      file: move && display(move.file),
    };
  });
}
