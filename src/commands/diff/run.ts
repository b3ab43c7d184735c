import { costChanges } from '../../catalog/cost.js';
import { distinctViews, type Skill } from '../../model/index.js';
import { openSelected } from '../../project/find-skill.js';
import { noSkillsFound, type ProjectOptions } from '../../project/project.js';
import { routingRegressions } from '../../routing/regressions.js';
import { SkillsError } from '../../util/index.js';
import { removedSkills } from '../../workspace/history.js';
import type { Branch, Pair } from './branch.js';
import { comparer } from './compare.js';
import { otherChanges } from './others.js';
import { pluginChanges } from './plugins.js';
import type { DiffReport } from './report.js';
import { riskiestFirst } from './risk.js';
import { madeStale } from './stale.js';
import { waiversOf } from './waivers.js';

export function runDiff(options: ProjectOptions, paths: readonly string[]): DiffReport {
  const project = openSelected(paths, options);
  const workspace = project.workspace();
  const { change } = workspace;
  if (!change)
    throw new SkillsError('Say what to compare with, as in `skills diff --base origin/main`.');
  const { display, target } = project;
  const selection = project.select(workspace);
  const branch = { ...change, project, workspace, selection };
  const pairs = pairsIn(branch);
  const waivers = waiversOf(branch);
  const allOthers = otherChanges(branch);
  const others = allOthers
    .filter(({ path }) => selection.hasFinding(path))
    .map((other) => ({ ...other, path: display(other.path), scripts: other.scripts.map(display) }));
  if (pairs.length + others.length + waivers.length === 0 && target.expectsSkills)
    throw noSkillsFound([target], options.cwd);

  const compare = comparer(branch);
  const changed = pairs.flatMap((pair) => compare(pair) ?? []);
  // The figures of `skills cost --base`, counted only for the skills that changed.
  const changedPaths = new Set(changed.flatMap(({ path, from }) => [path, from?.path]));
  const isSelected = ({ path }: { path: string }): boolean => changedPaths.has(display(path));
  const costs = changed.length > 0 ? costChanges(workspace, { isSelected, display }) : [];
  const costByPath = new Map(costs.map((cost) => [cost.path, cost]));
  const skills = changed.map((skill) => {
    const { catalog = 0, map = 0, atlas = 0 } = costByPath.get(skill.path) ?? {};
    return { ...skill, tokens: { catalog, map, atlas } };
  });
  return {
    version: 1,
    waivers,
    skills: riskiestFirst(skills),
    others: others.filter(({ kind }) => kind !== 'permissions'),
    settings: others.filter(({ kind }) => kind === 'permissions'),
    stale: madeStale(branch),
    plugins: pluginChanges(branch, allOthers),
    ...routingOf(branch),
  };
}

/** A damaged trigger set must not keep the other changes from the reviewer. */
function routingOf(branch: Branch): Pick<DiffReport, 'regressions' | 'routingFault'> {
  const options = { display: branch.project.display, isSelected: branch.selection.hasSkill };
  try {
    return { regressions: routingRegressions(branch.workspace, options) };
  } catch (error) {
    if (!(error instanceof SkillsError)) throw error;
    return { regressions: [], routingFault: error.message };
  }
}

/** Each skill with what it was, and then those that are gone. One side must be selected. */
function pairsIn(branch: Branch): Pair<Skill>[] {
  const { project, workspace, before, selection } = branch;
  const selectedThen = project.select(before);
  const pairs: Pair<Skill>[] = [
    ...workspace.distinctSkills.map((now) => ({ now, then: branch.earlier(now), latest: now })),
    ...distinctViews(removedSkills(workspace)).map((then) => ({ then, latest: then })),
  ];
  return pairs.filter(
    ({ now, then }) => (now && selection.hasSkill(now)) || (then && selectedThen.hasSkill(then)),
  );
}
