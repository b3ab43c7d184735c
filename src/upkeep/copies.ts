// Copies of a skill count as that skill, or a command would leave them to drift apart.
import { distinctViews, homeOf, type Skill, type Workspace } from '../model/index.js';
import type { Project } from '../project/project.js';
import { ancestors, childPath, relativePath } from '../util/index.js';

/** The skill that the config's `mirrors` copies to this one, or else this one. */
export function originalOf(skill: Skill, { mirroring, skills }: Workspace): Skill {
  // A nested skill is copied with the one around it.
  const copy = [skill.path, ...ancestors(skill.path)]
    .map((path) => mirroring?.copyAt(path))
    .find(Boolean);
  const isNested = copy && copy.path !== homeOf(skill);
  const map = isNested ? childPath(copy.source, relativePath(copy.path, skill.path)) : copy?.map;
  return (map !== undefined && skills.find(({ path }) => path === map)) || skill;
}

/** Whether the config's `mirrors` keep two skills equal. */
export function areMirrored(skill: Skill, other: Skill, workspace: Workspace): boolean {
  return originalOf(skill, workspace).path === originalOf(other, workspace).path;
}

/**
 * Whether two skills are copies: by the config's `mirrors`, or as namesakes in the harness roots of
 * one folder.
 */
export function areCopies(skill: Skill, other: Skill, workspace: Workspace): boolean {
  if (other.path === skill.path || other.dirName !== skill.dirName) return false;
  return (
    areMirrored(skill, other, workspace) ||
    (other.seenAt === other.path &&
      other.root.path !== skill.root.path &&
      other.root.base === skill.root.base &&
      other.root.conventional &&
      skill.root.conventional)
  );
}

/** A skill that was given by its path is one of several namesakes, so only its mirrors go with it. */
export function copiesOf(skill: Skill, project: Project): Skill[] {
  const workspace = project.workspace();
  const isByName = project.target.paths.length === 0;
  const copies = workspace.skills
    .filter((other) => areCopies(skill, other, workspace))
    .filter((other) => isByName || originalOf(other, workspace).path === skill.path);
  return distinctViews(copies);
}
