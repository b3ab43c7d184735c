import fs from 'node:fs';
import path from 'node:path';
import { nearestOnes } from '../catalog/lookup.js';
import { dirName, listOf, quote, type Skill, SkillsError, uniqueBy } from '../kit/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { locateTarget } from './locate.js';
import { openProject, type Project, type ProjectOptions } from './project.js';

export interface FoundSkill {
  readonly project: Project;
  readonly workspace: OpenWorkspace;
  /** As its own root sees it, not a mirror. */
  readonly skill: Skill;
}

/**
 * Opens for editing the one skill that a name or a path means, whether or not it loads.
 * @param isSame Whether a namesake will be dealt with too, and so leaves no doubt.
 */
export function findSkill(
  given: string,
  options: ProjectOptions,
  isSame: (skill: Skill, other: Skill) => boolean = () => false,
): FoundSkill {
  const open = (paths: string[]): Omit<FoundSkill, 'skill'> => {
    const target = locateTarget(options.cwd, paths);
    const project = openProject(target, { ...options, forEditing: true });
    return { project, workspace: project.workspace() };
  };
  const only = (opened: Omit<FoundSkill, 'skill'>, views: Skill[]): FoundSkill | undefined => {
    const [first, ...others] = uniqueBy(views, (view) => view.path);
    const skill = opened.workspace.skills.find((view) => view.path === first?.path);
    if (!first || others.every((other) => isSame(first, other)))
      return skill && { ...opened, skill };
    const paths = [first, ...others].map((each) =>
      quote(opened.project.display(each.flat ? each.path : each.dir)),
    );
    throw new SkillsError(
      `${quote(given)} means several skills. Give the path of one: ${listOf(paths, 8, 'or')}.`,
    );
  };

  const isPath = /[/\\]/.test(given);
  const exists = given !== '' && fs.existsSync(path.resolve(options.cwd, given));
  // A malformed name may hold a slash.
  if (!isPath || !exists) {
    const opened = open([]);
    const { skills } = opened.workspace;
    const found =
      only(
        opened,
        skills.filter((skill) => isNamed(skill, given)),
      ) ??
      only(
        opened,
        skills.filter((skill) => skill.dirName === given),
      );
    if (found) return found;
    const names = skills.map(({ name }) => name);
    if (!exists && !isPath)
      throw new SkillsError(`Unknown skill ${quote(given)}.${nearestOnes(given, names)}`);
  }

  const opened = open([given]);
  const { project, workspace } = opened;
  const selection = project.select(workspace);
  const selected = workspace.skills.filter((skill) => selection.hasSkill(skill));
  // A skill's folder means that skill, even if others are nested in it.
  const [named] = project.target.paths;
  const exact = selected.filter(({ flat, seenAt }) => !flat && dirName(seenAt) === named);
  const found = only(opened, exact) ?? only(opened, selected);
  if (found) return found;
  throw new SkillsError(`${quote(given)} is not a skill, nor a file of one.`);
}

function isNamed({ name, harness, root }: Skill, given: string): boolean {
  const names = root.plugin ? [name, `${root.plugin.name}:${name}`] : [name];
  return names.some((each) => harness.nameKey(each) === harness.nameKey(given));
}
