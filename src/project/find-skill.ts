import fs from 'node:fs';
import path from 'node:path';
import { nativePath, typedPath } from '../files/native-paths.js';
import { nearestOnes } from '../catalog/lookup.js';
import { distinctViews, homeOf, type Skill, skillsNamed } from '../model/index.js';
import {
  dirName,
  listOf,
  nearest,
  notFoundError,
  once,
  quote,
  SkillsError,
} from '../util/index.js';
import type { OpenWorkspace } from '../workspace/workspace.js';
import { locateTarget } from './locate.js';
import { openProject, type Project, type ProjectOptions } from './project.js';

/** Whether the command treats two skills of one name as one, as it does a skill and its copy. */
type IsSame = (skill: Skill, other: Skill, workspace: OpenWorkspace) => boolean;

/**
 * Opens for editing the one skill that a name or a path means, whether or not it loads. `skill` is
 * the view from its own root, and not from a mirror.
 */
export function findSkill(
  given: string,
  options: ProjectOptions,
  isSame?: IsSame,
): { project: Project; workspace: OpenWorkspace; skill: Skill } {
  const isPath = /[/\\]/.test(given);
  const exists = given !== '' && fs.existsSync(typedPath(options.cwd, given));
  // A malformed name may hold a slash.
  if (!isPath || !exists) {
    const project = openProject(options);
    const skill = skillNamed(project, given, isSame);
    if (skill) return { project, workspace: project.workspace(), skill };
    if (!exists && !isPath) throw unknownSkill(project, given);
    // A path pasted from a finding's help starts at the project's top, whatever the working folder.
    const fromTop = path.resolve(project.target.top, given);
    if (!exists && fs.existsSync(fromTop)) return findSkill(fromTop, options, isSame);
  }

  const project = openProject(options, locateTarget(options.cwd, [given]));
  const workspace = project.workspace();
  const selected = workspace.skills.filter(project.select(workspace).hasSkill);
  // A skill's folder means that skill, even if others are nested in it.
  const [named] = project.target.paths;
  const exact = selected.filter(({ flat, seenAt }) => !flat && dirName(seenAt) === named);
  const skill = onlySkill(project, given, exact.length > 0 ? exact : selected, isSame);
  if (skill) return { project, workspace, skill };
  throw notFoundError(`${quote(given)} is not a skill, nor a file of one.`);
}

/** Opens the one project that some paths, or names of skills, are in. */
export function openSelected(args: readonly string[], options: ProjectOptions): Project {
  return openProject(options, locateTarget(options.cwd, pathsOrNames(args, options)));
}

/**
 * Replaces each argument that is a skill's name, and not a path, with the Maps of the skills of
 * that name. With `fix` the command writes, so a loose spelling is not enough.
 */
export function pathsOrNames(
  args: readonly string[],
  options: ProjectOptions & { readonly fix?: unknown },
): string[] {
  const { cwd, config, profiles, staged } = options;
  const mayBeName = (arg: string): boolean =>
    /^[^/\\*?]+$/.test(arg) && !fs.lstatSync(typedPath(cwd, arg), { throwIfNoEntry: false });
  const opened = once(() => openProject({ cwd, config, profiles, staged }));
  return args.flatMap((arg) => {
    if (!mayBeName(arg)) return arg;
    const project = opened();
    const { skills } = project.workspace();
    const named = skillsNamed(arg, skills, options.fix ? 'strict' : 'loose', (skill) => skill);
    if (named.length > 0)
      return [...new Set(named.map((skill) => nativePath(project.target.top, skill.path)))];
    const names = skills.map(({ name }) => name);
    const guess = nearest(arg, names);
    throw notFoundError(
      `No such file or folder: ${quote(arg)}, and no skill has that name.${guess ? ` Did you mean ${quote(guess)}?` : ''}`,
    );
  });
}

/** The one skill of that name, if there is any, for a command that writes. */
export function skillNamed(project: Project, given: string, isSame?: IsSame): Skill | undefined {
  const named = skillsNamed(given, project.workspace().skills, 'strict', (skill) => skill);
  return onlySkill(project, given, named, isSame);
}

export function unknownSkill(project: Project, given: string): SkillsError {
  const names = project.workspace().skills.map(({ name }) => name);
  return notFoundError(`Unknown skill ${quote(given)}.${nearestOnes(given, names)}`);
}

/** The one skill that the views show. Throws if they show several. */
function onlySkill(
  project: Project,
  given: string,
  views: Skill[],
  isSame?: IsSame,
): Skill | undefined {
  const workspace = project.workspace();
  const [first, ...others] = distinctViews(views);
  if (!first || others.every((other) => isSame?.(first, other, workspace)))
    return workspace.skills.find((view) => view.path === first?.path);
  const paths = [first, ...others].map((each) => project.quoted(homeOf(each)));
  throw new SkillsError(
    `${quote(given)} means several skills. Give the path of one: ${listOf(paths, 8, 'or')}.`,
  );
}
