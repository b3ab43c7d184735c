import { Draft } from '../../files/draft.js';
import { lintWorkspace } from '../../lint/lint.js';
import { selectPaths } from '../../lint/selection.js';
import type { Skill } from '../../model/index.js';
import { findSkill } from '../../project/find-skill.js';
import { rulesFor } from '../../project/lint-project.js';
import type { Project, ProjectOptions } from '../../project/project.js';
import { SkillsError, uniqueBy } from '../../util/index.js';
import type { RenameReport } from './output.js';
import { planRename } from './plan.js';

export interface RenameRequest extends ProjectOptions {
  /** A name or a path. */
  readonly skill: string;
  readonly name: string;
}

/** Plans a rename. It comes back as a draft, unwritten. */
export async function draftRename(
  request: RenameRequest,
): Promise<{ project: Project; draft: Draft; report: RenameReport }> {
  const { project, workspace, skill } = findSkill(request.skill, request, isCopyOf);
  const isByName = project.target.paths.length === 0;
  const copies = isByName ? workspace.skills.filter((other) => isCopyOf(skill, other)) : [];
  const skills = [skill, ...uniqueBy(copies, ({ path }) => path)] as const;
  const plan = planRename(skills, request.name, workspace, project.config);
  const draft = new Draft(project.tree).apply(plan.edits);

  // A team's own pattern for names, or a loader's reserved folder, shows only in the result.
  const after = project.withEdits(plan.edits, [plan.map]).workspace();
  const [misnamed] = lintWorkspace(after, {
    rules: (await rulesFor(project, false)).filter(({ id }) => id === 'name-format'),
    layers: project.config.layers,
    selection: selectPaths(after, [plan.map], []),
    withPlugins: false,
  });
  const refusal = skill.views.some((view) => view.refusal)
    ? undefined
    : after.skills.find((view) => view.path === plan.map && view.refusal)?.refusal;
  const fault = misnamed ?? refusal;
  if (fault) throw new SkillsError(`${fault.message}.`);

  const report: RenameReport = {
    from: skill.name,
    to: request.name,
    moved: plan.moved.map(([from, to]) => [project.display(from), project.display(to)]),
    updated: plan.updated.map((file) => project.display(file)),
    leftovers: plan.leftovers.map(({ file, line }) => `${project.display(file)}:${line}`),
    needsApproval: workspace.approvals !== undefined,
  };
  return { project, draft, report };
}

/** Copies in the harness roots of one folder are one skill, and would otherwise drift apart. */
function isCopyOf(skill: Skill, other: Skill): boolean {
  return (
    other.path !== skill.path &&
    other.seenAt === other.path &&
    other.dirName === skill.dirName &&
    other.root.path !== skill.root.path &&
    other.root.base === skill.root.base &&
    other.root.conventional &&
    skill.root.conventional
  );
}
