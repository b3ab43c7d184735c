// A skill in a new place must still load there, and be listed as its new neighbours are.
import type { Draft } from '../files/draft.js';
import { distinctViews, type Skill } from '../model/index.js';
import type { Project } from '../project/project.js';
import { type Moves, pathAfter } from '../references/index.js';
import { enrolment, leftToDo } from './manifests.js';
import { dirName, quote, SkillsError } from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { rivalFor } from './name-check.js';

/** Adds to a draft that has moved the skills. Returns what the manifests still need from a person. */
export function settleSkills(
  moving: readonly Skill[],
  moves: Moves,
  draft: Draft,
  project: Project,
): string[] {
  const named = [...moves.values()];
  const skills = distinctViews(moving);
  let workspace = project.workspace(draft.tree, { named });
  const arrived = ({ path }: Skill): Skill | undefined =>
    workspace.skills.find((view) => view.path === pathAfter(moves, path));

  const folders = skills.flatMap((before) => {
    const skill = arrived(before);
    const isSameRoot = skill?.root.path === pathAfter(moves, before.root.path);
    if (!skill || isSameRoot) return [];
    const edits = enrolment(skill, workspace);
    const needed = edits.filter(({ kind, file }) => kind !== 'link' || !draft.tree.entry(file));
    if (needed.length > 0) workspace = project.workspace(draft.apply(needed).tree, { named });
    return [skill.dir, before.dir];
  });
  for (const before of skills) {
    const fault = faultOf(before, arrived(before), workspace, project);
    if (fault) throw new SkillsError(`${fault} Nothing was moved.`);
  }
  return leftToDo(folders, workspace);
}

function faultOf(
  before: Skill,
  after: Skill | undefined,
  workspace: OpenWorkspace,
  project: Project,
): string | undefined {
  const { quoted } = project;
  if (!after) return `No harness would find ${quote(before.name)} there.`;
  const hadRival = rivalFor(before.name, before.views, project.workspace().skills) !== undefined;
  const rival = hadRival ? undefined : rivalFor(after.name, after.views, workspace.skills);
  if (rival && !workspace.mirroring?.copyAt(dirName(rival.path)))
    return `The name ${quote(after.name)} is taken there by ${quoted(rival.path)}.`;
  const refused = after.views.find(
    ({ refusal }) => refusal && !refusal.doubtful && refusal.outcome !== 'tolerates',
  );
  return refused?.refusal && !before.views.some(({ refusal }) => refusal)
    ? `${refused.harness.id} would not load ${quote(after.name)} there. ${refused.refusal.message}.`
    : undefined;
}
