import type { Skill } from '../../model/index.js';
import { skillNamed, unknownSkill } from '../../project/find-skill.js';
import { locateTarget } from '../../project/locate.js';
import {
  noSkillsFound,
  openProject,
  type Project,
  type ProjectOptions,
} from '../../project/project.js';
import { dirName } from '../../util/index.js';
import { type ApprovalPlan, planApproval } from './plan.js';

/** @param words Skills by name or path. None means all. */
export function runApprove(
  options: ProjectOptions,
  words: readonly string[],
): ApprovalPlan & { project: Project } {
  const target = locateTarget(options.cwd);
  const project = openProject(target, options);
  const workspace = project.workspace();
  if (workspace.skills.length === 0 && !workspace.approvals)
    throw noSkillsFound([target], options.cwd);

  const chosen = words.map((word) => {
    const file = project.pathOf(word);
    const atPath = (skill: Skill): boolean =>
      [skill.path, skill.seenAt].some(
        (map) => map === file || (!skill.flat && dirName(map) === file),
      );
    const skill = skillNamed({ project, workspace }, word) ?? workspace.skills.find(atPath);
    if (skill) return skill;
    throw unknownSkill({ project, workspace }, word);
  });
  return {
    project,
    ...planApproval(project.tree, workspace, words.length > 0 ? chosen : undefined),
  };
}
