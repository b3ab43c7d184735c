import fs from 'node:fs';
import path from 'node:path';
import { projectPath } from '../files/disk.js';
import { locateTarget, markedAbove } from '../project/locate.js';
import { openProject, type Project } from '../project/project.js';
import { dirName, quote, SkillsError } from '../util/index.js';

/** Refuses an `--output` that names an existing file of a skill, or one that governs skills. */
export function refuseSkillFile(output: string, cwd: string): void {
  const named = path.resolve(cwd, output);
  if (!fs.existsSync(named) || !fs.statSync(named).isFile()) return;
  const file = fs.realpathSync(named);
  // Without a project or a skill around it, a search would cover all of a folder such as /tmp.
  const isPlaced =
    markedAbove(path.dirname(file)) ?? markedAbove(path.dirname(file), ['SKILL.md', 'skill.md']);
  if (!isPlaced && !file.startsWith(fs.realpathSync(cwd) + path.sep)) return;

  const target = locateTarget(cwd, [file]);
  const role = roleOf(projectPath(target.top, file), openProject(target, { cwd }));
  if (role)
    throw new SkillsError(
      `${quote(output)} ${role}, and a report never replaces that. Give --output another file.`,
    );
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
  return governing.some(isIt) ? 'governs skills' : undefined;
}
