// What a split does to one Map. Paths are as the user would type them.
import { type MapUnit, sectionsBelowTitle } from '../../analysis/index.js';
import { skillOperand } from '../../kit/index.js';
import type { Document, Section } from '../../model/index.js';
import type { Project } from '../../project/project.js';
import type { SplitPlan } from '../../upkeep/split/plan.js';
import { largestFirst, quote } from '../../util/index.js';
import { outlineOf, type OutlineRow, signsIn } from './outline.js';

export interface MapReport extends Record<'before' | 'after', Pick<Document, MapUnit>> {
  readonly path: string;
  /** What names the skill in a command. */
  readonly operand: string;
  readonly plan: SplitPlan;
  readonly outline: readonly OutlineRow[];
  readonly moved: readonly OutlineRow[];
  /** The named sections that stay, or else the main sections that do. The largest come first. */
  readonly kept: readonly OutlineRow[];
  /** Other files that change: those that link into the Map, and mirrors. */
  readonly updated: readonly string[];
  readonly cautions: readonly string[];
}

export function reportOn(plan: SplitPlan, after: Document, project: Project): MapReport {
  const { skill } = plan.source;
  const { map, path, dirName } = skill;
  const { display, quoted } = project;
  const workspace = project.workspace();
  const outline = outlineOf(plan, display);
  const rowsOf = (sections: readonly Section[]): OutlineRow[] => {
    const anchors = new Set(sections.map(({ slug }) => `#${slug}`));
    return outline.filter(({ anchor }) => anchors.has(anchor));
  };
  const moved = plan.moves.flatMap(({ sections }) => sections);
  const { sections: named, when } = plan.order;
  const considered = named ? plan.kept.map(({ section }) => section) : sectionsBelowTitle(map);
  const updated = plan.edits.filter(({ kind, file }) => kind !== 'create' && file !== path);
  // An author who gives `--when` has judged the sections already.
  const doubts = (named && when === undefined ? moved : []).flatMap((section) => {
    const { need, sign } = signsIn(skill, section);
    return need === 'always'
      ? `${quote(section.title)} ${sign}. If every use reads its file, moving it saves nothing.`
      : [];
  });
  const copies = workspace.distinctSkills
    .filter((each) => each.path !== path && each.dirName === dirName && each.map.text === map.text)
    .map((copy) => `${quoted(copy.path)} is a copy of this file, so split it too.`);
  return {
    path: display(path),
    operand: skillOperand(skill, workspace),
    plan,
    before: map,
    after,
    outline,
    moved: rowsOf(moved),
    kept: largestFirst(rowsOf(considered), ({ bytes }) => bytes).filter(({ file }) => !file),
    updated: [...new Set(updated.map(({ file }) => display(file)))],
    cautions: [...doubts, ...copies],
  };
}
