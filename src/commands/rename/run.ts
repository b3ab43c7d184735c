import { lintPaths } from '../../lint/lint.js';
import { homeOf, isSameName, namesOf, type Skill } from '../../model/index.js';
import { findSkill } from '../../project/find-skill.js';
import { rulesFor } from '../../project/lint-project.js';
import type { Project, ProjectOptions } from '../../project/project.js';
import { type Moves, pathAfter } from '../../references/index.js';
import { describeRelocation, type RelocationReport } from '../../report/changes.js';
import { areCopies, copiesOf, originalOf } from '../../upkeep/copies.js';
import { badName, rivalFor } from '../../upkeep/name-check.js';
import { type MovePlan, planMoves } from '../../upkeep/plan-moves.js';
import { mirrorsOf } from '../../upkeep/symlinks.js';
import {
  baseName,
  childPath,
  dirName,
  foldCase,
  isOutsideProject,
  quote,
  SkillsError,
} from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';
import type { Drafted, WriteOptions } from '../apply.js';
import { applyLinksOrCopies } from '../links-or-copies.js';
import { type Renaming, rewritingOf } from './names.js';

type PlannedRename = Drafted & RelocationReport;

/** Renames the skill that a name or a path means, and its copies. */
export function runRename(given: string, name: string, options: WriteOptions): Promise<void> {
  const plan = (canLink: boolean): Promise<PlannedRename> =>
    draftRename(given, name, options, canLink);
  return applyLinksOrCopies(plan, describeRelocation, options);
}

async function draftRename(
  given: string,
  name: string,
  options: ProjectOptions,
  canLink: boolean,
): Promise<PlannedRename> {
  const { project, workspace, skill: found } = findSkill(given, options, areCopies);
  const skill = originalOf(found, workspace);
  const plan = planRename(skill, name, project, canLink);

  // A team's own pattern for names shows only in the result.
  const map = pathAfter(plan.moves, skill.path);
  const after = project.withTree(plan.draft.tree, [map]).workspace();
  const rules = (await rulesFor(project, false)).filter(({ id }) => id === 'name-format');
  const [misnamed] = lintPaths(after, rules, [map]);
  if (misnamed) throw new SkillsError(`${misnamed.message}.`);
  return { ...plan, project, command: 'rename', from: skill.name, to: name };
}

export function planRename(skill: Skill, name: string, project: Project, canLink = true): MovePlan {
  const workspace = project.workspace();
  const skills = [skill, ...copiesOf(skill, project)];
  const views = skills.flatMap((each) => each.views);
  const oldNames = [...new Set(views.flatMap((view) => [...namesOf(view), view.dirName]))];
  const renaming = { workspace, skills, name, oldNames };
  const moves = new Map(skills.flatMap((each) => movesFor(each, name, workspace)));
  const fault = badName(name, views) ?? obstacleTo(renaming, moves);
  if (fault) throw new SkillsError(fault);
  const plan = planMoves(project, moves, { ...rewritingOf(renaming), canLink });
  if (plan.draft.steps.length > 0) return plan;
  throw new SkillsError(`The skill is already named ${quote(name)}.`);
}

/** The skill's folder, and each link or folder that shows it elsewhere under the same name. */
function movesFor(skill: Skill, name: string, workspace: OpenWorkspace): [string, string][] {
  const home = homeOf(skill);
  const last = skill.flat ? `${name}.md` : name;
  // A project that is one skill keeps its folder.
  if (home === '' || baseName(home) === last) return [];
  return [home, ...mirrorsOf(skill, workspace)]
    .filter((path) => baseName(path) === baseName(home) && !isOutsideProject(path))
    .map((path) => [path, childPath(dirName(path), last)]);
}

function obstacleTo({ skills, name, workspace }: Renaming, moves: Moves): string | undefined {
  const views = skills.flatMap((skill) => skill.views);
  // In a catalog of several roots, one of two namesakes would hide the other.
  const namesake = workspace.audiences
    .filter(
      ({ kind, roots }) => kind !== 'persona' && views.some(({ root }) => roots.includes(root)),
    )
    .flatMap(({ roots }) => roots.flatMap((root) => root.skills))
    .filter((other) => !views.some(({ path }) => path === other.path))
    .find((other) => isSameName(other.harness, other.name, name));
  const rival = rivalFor(name, views, workspace.skills) ?? namesake;
  if (rival) return `The name ${quote(name)} is taken by ${quote(rival.path)}.`;

  for (const skill of skills) {
    if (isOutsideProject(skill.path))
      return `${quote(homeOf(skill))} is outside this project. Rename it where it is kept.`;
    if (skill.map.unreadable) return `${quote(skill.path)} ${skill.map.unreadable}.`;
  }
  for (const [from, to] of moves) {
    const taken = workspace.reader.tree.respell(to);
    if (taken !== undefined && foldCase(taken) !== foldCase(from))
      return `${quote(taken)} already exists, and is never overwritten.`;
  }
  return undefined;
}
