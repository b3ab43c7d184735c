import { isDeepStrictEqual } from 'node:util';
import { Draft } from '../../files/draft.js';
import { distinctViews, type Skill } from '../../model/index.js';
import { skillNamed, unknownSkill } from '../../project/find-skill.js';
import { noSkillsFound, openProject } from '../../project/project.js';
import { print } from '../../report/output.js';
import { plainLine } from '../../report/text.js';
import { dirName } from '../../util/index.js';
import { APPROVALS_NAME, serializeApprovals } from '../../workspace/approvals.js';
import { applyDrafts, type WriteOptions } from '../apply.js';

/** @param words Skills by name or path. With none it records all, and forgets those that are gone. */
export async function runApprove(words: readonly string[], options: WriteOptions): Promise<void> {
  const project = openProject(options);
  const workspace = project.workspace();
  if (workspace.skills.length === 0 && !workspace.approvals)
    throw noSkillsFound([project.target], options.cwd);

  const chosen = words.map((word) => {
    const file = project.pathOf(word);
    const atPath = (skill: Skill): boolean =>
      [skill.path, skill.seenAt].some(
        (map) => map === file || (!skill.flat && dirName(map) === file),
      );
    const skill = skillNamed(project, word) ?? workspace.skills.find(atPath);
    if (skill) return skill;
    throw unknownSkill(project, word);
  });
  const isAll = words.length === 0;
  const before = workspace.approvals ?? new Map<string, ReadonlyMap<string, string>>();
  const after = new Map(
    [...before].filter(([path]) => !isAll || workspace.files.isNotCheckedOut(path)),
  );
  for (const skill of distinctViews(isAll ? workspace.skills : chosen))
    after.set(
      skill.path,
      new Map(workspace.reviewedFiles(skill).map((file) => [file.name, file.digest])),
    );
  const text = serializeApprovals(after, isAll ? undefined : project.tree);
  const draft = new Draft(project.tree).put(APPROVALS_NAME, text);
  await applyDrafts([{ project, draft }], options);
  if (options.dryRun && draft.steps.length > 0) return;

  const lines = [...new Set([...after.keys(), ...before.keys()])].flatMap((path) => {
    const shown = plainLine(project.display(path));
    if (!after.has(path)) return `Dropped the approval of ${shown}, which no longer exists`;
    return isDeepStrictEqual(after.get(path), before.get(path)) ? [] : `Approved ${shown}`;
  });
  print(lines.join('\n') || 'Nothing has changed since it was approved.');
}
