import { Draft } from '../../files/draft.js';
import type { Edit, Skill, Workspace } from '../../model/index.js';
import { findSkill } from '../../project/find-skill.js';
import { rulesFor } from '../../project/lint-project.js';
import type { Project, ProjectOptions } from '../../project/project.js';
import { quote, SkillsError } from '../../util/index.js';
import type { SplitReport } from './output.js';
import { planSplit } from './plan.js';
import { sourceOf } from './source.js';
import { verdictsOn } from './verdicts.js';

export interface SplitRequest extends ProjectOptions {
  /** A name or a path. */
  readonly skill: string;
  readonly sections: readonly string[];
}

/** Plans a split. It comes back as a draft, unwritten. */
export async function draftSplit(
  request: SplitRequest,
): Promise<{ project: Project; draft: Draft; report: SplitReport }> {
  const { project, workspace, skill } = findSkill(request.skill, request);
  const verdicts = verdictsOn(skill, workspace, await rulesFor(project, false), project.config);
  const { moves, edits, notes } = planSplit(sourceOf(skill, workspace, verdicts), request.sections);
  const map = project.display(skill.path);
  if (moves.length === 0 && notes.length > 0 && request.sections.length === 0)
    throw new SkillsError(`Nothing was moved out of ${quote(map)}. ${notes.join(' ')}`);

  const draft = new Draft(project.tree).apply(edits);
  const { files } = project.workspace(draft.tree);
  const after = files.document(skill.path);
  const touched = (kind: Edit['kind']): string[] =>
    [...new Set(edits.filter((edit) => edit.kind === kind).map(({ file }) => file))]
      .filter((file) => file !== skill.path)
      .map((file) => project.display(file));
  const copies = (moves.length > 0 ? copiesOf(skill, workspace) : []).map(
    (copy) => `${quote(project.display(copy))} is a copy of this Map, so split it too.`,
  );
  const report: SplitReport = {
    map,
    moved: moves.map(({ section, file }) => ({
      title: section.title,
      file: project.display(file),
      tokens: files.document(file).tokens,
    })),
    relinked: touched('replace'),
    mirrored: touched('link'),
    tokens: { before: skill.map.tokens, after: after.tokens },
    isOverBudget: verdicts.unitsOver(after.text).length > 0,
    notes: [...notes, ...copies],
  };
  return { project, draft, report };
}

function copiesOf({ path, dirName, map }: Skill, { skills }: Workspace): string[] {
  const copies = skills.filter(
    (other) => other.path !== path && other.dirName === dirName && other.map.text === map.text,
  );
  return [...new Set(copies.map((copy) => copy.path))];
}
