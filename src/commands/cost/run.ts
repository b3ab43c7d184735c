import { costChanges, libraryOf } from '../../catalog/cost.js';
import { chooseAudiences, skillsServing } from '../../catalog/lookup.js';
import { subSkillsOf } from '../../catalog/sub-skills.js';
import { type Turn, turnsOf } from '../../catalog/turns.js';
import type { Skill } from '../../model/index.js';
import { pathsOrNames } from '../../project/find-skill.js';
import { locateTargets } from '../../project/locate.js';
import {
  noSkillsFound,
  openProject,
  type Project,
  type ProjectOptions,
} from '../../project/project.js';
import { isRecord } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import { billOf, catalogCost, skillCost } from './figures.js';
import type { CostReport } from './report.js';
import { savingsOf } from './savings.js';

export interface CostRequest extends ProjectOptions {
  readonly paths: readonly string[];
  readonly onProgress?: (done: number, total: number) => void;
}

export function runCost(request: CostRequest): CostReport {
  const targets = locateTargets(request.cwd, pathsOrNames(request.paths, request));
  const [first, ...others] = targets;
  // The merge base cannot hold what git ignores, so a comparison leaves it out on both sides.
  const options = { ...request, asLoaded: request.base === undefined };
  const own = projectCost(openProject(options, first), request, others.length > 0);
  // One report has one vocabulary, whatever the later projects' configs say.
  const report = others
    .map((target) =>
      projectCost(openProject({ ...options, tokenizer: own.tokenizer }, target), request, true),
    )
    .reduce(joinReports, own);
  const { skills, changes = [], instructions } = report;
  const isEmpty = skills.length + changes.length + instructions.length === 0;
  const expectsSkills = !request.audience && targets.some((target) => target.expectsSkills);
  if (isEmpty && expectsSkills) throw noSkillsFound(targets, request.cwd);
  return report;
}

export function projectCost(
  project: Project,
  request: Pick<CostRequest, 'audience' | 'onProgress'>,
  isOneOfSeveral = false,
): CostReport {
  const workspace = project.workspace();
  const before = workspace.change?.before;
  const { config, display } = project;
  const [chosen] = chooseAudiences(workspace, request.audience, display);
  const audience = request.audience === undefined ? undefined : chosen?.name;
  const sides = before ? [workspace, before] : [workspace];
  const selected = new Set(
    sides.flatMap((side) => side.skills.filter(project.select(side).hasSkill)),
  );
  const isSelected = (skill: Skill): boolean => selected.has(skill);

  const library = libraryOf(workspace, audience);
  const skills = library.skills.filter(isSelected);
  const isPartial = skills.length < library.skills.length;
  const audiences = library.audiences.filter(
    (each) => audience !== undefined || !isPartial || skillsServing(each).some(isSelected),
  );
  const isWhole = audience === undefined && !isPartial;
  const turnsIn = (model: OpenWorkspace): Turn[] =>
    turnsOf(model).filter(
      (turn) => isWhole || audiences.some(({ name }) => name === turn.audience?.name),
    );
  const turns = turnsIn(workspace);
  const top = isOneOfSeveral ? display('') : undefined;
  return {
    version: 1,
    tokenizer: config.tokenizer,
    skills: skills.map((skill, index) => {
      request.onProgress?.(index, skills.length);
      return skillCost(skill, library, project);
    }),
    catalogs: audiences.map((each) => catalogCost(each, subSkillsOf(each, workspace), top)),
    ...billOf(turns, project, top),
    savings: savingsOf(turns, { ...workspace.measures, display }),
    partial: isPartial || undefined,
    changes: before && costChanges(workspace, { audience, isSelected, display }),
    before: before && billOf(turnsIn(before), project, top),
  };
}

/** Joins the lists of two reports, at any depth. Of other values, the first report's stands. */
function joinReports<T extends object>(first: T, second: T): T {
  const join = (a: unknown, b: unknown): unknown =>
    Array.isArray(a) ? a.concat(b) : isRecord(a) && isRecord(b) ? joinReports(a, b) : (a ?? b);
  const keys = Object.keys(first) as (keyof T)[];
  return Object.fromEntries(keys.map((key) => [key, join(first[key], second[key])])) as T;
}
