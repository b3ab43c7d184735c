import { type CostReport, costOf } from '../../catalog/cost.js';
import { chooseAudiences } from '../../catalog/lookup.js';
import { tokenCounter } from '../../catalog/tokens.js';
import { pathsOrNames } from '../../project/find-skill.js';
import { locateTarget } from '../../project/locate.js';
import { noSkillsFound, openProject, type ProjectOptions } from '../../project/project.js';

export interface CostRequest extends ProjectOptions {
  readonly paths: readonly string[];
  readonly audience?: string;
  readonly onProgress?: (done: number, total: number) => void;
}

export function runCost(request: CostRequest): CostReport {
  const target = locateTarget(request.cwd, pathsOrNames(request.paths, request));
  // The merge base cannot hold what git ignores, so a comparison leaves it out on both sides.
  const project = openProject(target, { ...request, asLoaded: request.base === undefined });
  const workspace = project.workspace();
  const { display } = project;

  const [chosen] = chooseAudiences(workspace, request.audience, display);
  const selection = project.select(workspace);
  const before = project.before();
  const selectionBefore = before && project.select(before);
  const report = costOf(workspace, {
    tokenizer: project.config.tokenizer,
    countTokens: tokenCounter(project.config.tokenizer),
    audience: request.audience === undefined ? undefined : chosen?.name,
    isSelected: (skill) => selection.hasSkill(skill),
    wasSelected: (skill) => selectionBefore?.hasSkill(skill) ?? false,
    display,
    onProgress: request.onProgress,
  });
  if (
    report.skills.length === 0 &&
    !report.changes?.length &&
    request.audience === undefined &&
    target.expectsSkills
  )
    throw noSkillsFound([target], request.cwd);
  return report;
}
