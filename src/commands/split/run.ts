import { Draft } from '../../files/draft.js';
import { findSkill } from '../../project/find-skill.js';
import { rulesFor } from '../../project/lint-project.js';
import { planSplit, type SplitOrder } from '../../upkeep/split/plan.js';
import { SkillsError, uniqueBy } from '../../util/index.js';
import { applyDrafts, type Drafted, type WriteOptions } from '../apply.js';
import { refusalOf } from './output.js';
import { type MapReport, reportOn } from './report.js';

export interface SplitRequest extends WriteOptions, SplitOrder {
  /** Names or paths. */
  readonly skills: readonly string[];
  readonly outline?: boolean;
}

/** Splits each skill, with one draft for each project, and writes all of them or none. */
export async function runSplit(request: SplitRequest): Promise<MapReport[]> {
  const { sections, into, when } = request;
  if (!sections && (into ?? when) !== undefined)
    throw new SkillsError(
      '--into and --when apply to the sections that you name. Give --section too.',
    );
  if (when !== undefined && !/[\p{L}\p{N}]/u.test(when))
    throw new SkillsError('--when takes a condition, such as "the input is a video".');
  const found = uniqueBy(
    request.skills.map((given) => findSkill(given, request)),
    ({ project, skill }) => `${project.target.top}\0${skill.path}`,
  );
  const drafts = new Map<string, Drafted>();
  const maps: MapReport[] = [];
  for (const { project, skill: before } of found) {
    await rulesFor(project, false); // A misspelt rule or option in the config stops the command.
    const drafted = drafts.get(project.target.top) ?? { project, draft: new Draft(project.tree) };
    drafts.set(project.target.top, drafted);
    // One skill may link into another, so each split starts from the result of the last.
    const { draft } = drafted;
    const workspace = project.workspace(draft.tree);
    const skill = workspace.skills.find(({ path }) => path === before.path) ?? before;
    const plan = planSplit(skill, request, workspace);
    const after = project.workspace(draft.apply(plan.edits).tree).files.document(skill.path);
    maps.push(reportOn(plan, after, project));
  }

  if (request.outline) return maps;
  // A skill that cannot be split does not hold up the others.
  const refusals = maps.flatMap((map) => refusalOf(map) ?? []);
  if (refusals.length > 0 && maps.every(({ moved }) => moved.length === 0))
    throw new SkillsError(refusals.join(' '));
  await applyDrafts([...drafts.values()], request);
  return maps;
}
