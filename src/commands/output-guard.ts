import fs from 'node:fs';
import path from 'node:path';
import { CONFIG_NAME } from '../config/config.js';
import {
  contains,
  projectPath,
  realPath,
  throughNoLink,
  typedPath,
} from '../files/native-paths.js';
import { leavesProject } from '../files/draft.js';
import { BASELINE_NAME } from '../lint/baseline.js';
import { locateTarget, markedAbove, skillAbove } from '../project/locate.js';
import { openProject, type Project } from '../project/project.js';
import { dirName, hasMapName, quote, SkillsError } from '../util/index.js';
import { APPROVALS_NAME } from '../workspace/approvals.js';

const GOVERNS = 'decides how skills are loaded or checked';
/** Files that take effect by their name alone, so a report may not make one either. */
const GOVERNING_NAMES = [CONFIG_NAME, BASELINE_NAME, APPROVALS_NAME, '.gitignore'];

/**
 * Refuses an `--output` that names an existing file of a skill, or one that governs skills, or that
 * leaves the project through a link.
 * @param config The file that `--config` names.
 */
export function refuseSkillFile(output: string, cwd: string, config?: string): void {
  if (output === '') throw new SkillsError('--output needs the name of a file.');
  const file = throughNoLink(typedPath(cwd, output));
  const realCwd = realPath(cwd);
  const top = markedAbove(realCwd);
  const isInside = (each: string): boolean => top !== undefined && contains(top, each);
  if (isInside(typedPath(realCwd, output)) && !isInside(file)) throw leavesProject(file);
  const role =
    config !== undefined && file === throughNoLink(typedPath(cwd, config))
      ? GOVERNS
      : (roleByName(file) ?? roleInProject(file, cwd));
  if (role)
    throw new SkillsError(
      `${quote(output)} ${role}, and a report never replaces such a file. Give --output another file.`,
    );
}

function roleByName(file: string): string | undefined {
  // Windows and macOS would take a new `.Skillsrc.json` for the config.
  const name = path.basename(file).toLowerCase();
  if (GOVERNING_NAMES.includes(name)) return GOVERNS;
  if (hasMapName(name) && !fs.existsSync(file)) return 'would make a skill of its folder';
  const isGits = name === '.git' || path.basename(path.dirname(file)) === '.git';
  return isGits && /^(?:\.git|head|config|index|packed-refs)$/.test(name)
    ? "is git's own"
    : undefined;
}

function roleInProject(file: string, cwd: string): string | undefined {
  if (!fs.existsSync(file) || !fs.statSync(file).isFile()) return undefined;
  // Without a project or a skill around it, a search would cover all of a folder such as /tmp.
  const isPlaced = markedAbove(path.dirname(file)) ?? skillAbove(path.dirname(file));
  if (!isPlaced && !file.startsWith(realPath(cwd) + path.sep)) return undefined;

  const target = locateTarget(cwd, [file]);
  return roleOf(projectPath(target.top, file), openProject({ cwd }, target));
}

function roleOf(file: string, project: Project): string | undefined {
  const { skills, roots, guides, audiences, files } = project.workspace();
  const isIt = (other: string): boolean => files.realPath(other) === file;
  const owner = skills.find(
    (skill) =>
      skill.files.some((each) => isIt(each.path)) &&
      // In a project that is one skill, a loose file at the top may be the last report.
      (skill.dir !== '' || dirName(file) !== '' || files.isTracked(file) || skill.hops.has(file)),
  );
  if (owner) return `is a file of the skill ${quote(owner.name)}`;
  const governing = [
    ...project.governsAll,
    ...roots.flatMap(({ governors }) => governors),
    ...[...guides, ...audiences.flatMap(({ brief }) => brief ?? [])].map(
      (document) => document.path,
    ),
  ];
  return governing.some(isIt) ? GOVERNS : undefined;
}
