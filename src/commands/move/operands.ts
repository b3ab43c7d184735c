// What the two words of `skills move` mean.
import path from 'node:path';
import { homeOf, type Skill } from '../../model/index.js';
import { skillNamed } from '../../project/find-skill.js';
import type { Project } from '../../project/project.js';
import { entryPath } from '../../references/index.js';
import { areMirrored, originalOf } from '../../upkeep/copies.js';
import { isEmptiedBy } from '../../upkeep/entries.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  foldCase,
  isOutsideProject,
  isWithin,
  notFoundError,
  quote,
  SkillsError,
} from '../../util/index.js';
import { isRootName } from '../../workspace/find-maps.js';
import { throughNoLink } from '../../workspace/mirrors.js';

/** Both paths are the project's, through no linked folder. */
interface Move {
  readonly from: string;
  readonly to: string;
  /** The skill that moves, if `from` is one. */
  readonly skill?: Skill;
}

const CLOSING_SLASH = /[/\\]$/;

/** As for `mv`, a `to` that is a folder or ends with `/` is the folder to move into. */
export function moveFor(project: Project, typedFrom: string, typedTo: string): Move {
  const { tree } = project;
  const workspace = project.workspace();

  if (typedFrom === '' || typedTo === '') throw new SkillsError('Give a path, not an empty word.');

  const named = (): string => {
    // Only the config's mirrors follow a move, so any other copy leaves a doubt which is meant.
    const skill = skillNamed(project, typedFrom, areMirrored);
    if (skill) return homeOf(originalOf(skill, workspace));
    throw notFoundError(`No such file, folder or skill: ${quote(typedFrom)}.`);
  };
  const atPath = project.pathOf(typedFrom) === '' ? '' : entryPath(tree, project.pathOf(typedFrom));
  const from = atPath ?? named();
  const owner = workspace.skillAt(from);
  const skill = owner && homeOf(owner) === from ? owner : undefined;

  // Where case is ignored, a name in other case opens the very file that is to get it.
  const given =
    project.pathOf(typedTo) === from
      ? childPath(dirName(from), path.basename(path.resolve(typedTo)))
      : project.pathOf(typedTo);
  const exists = tree.kind(given) === 'folder' && tree.resolve(given)?.real !== from;
  // A shell completes a folder's name with `/`, so in `docs/ references/` neither means "into".
  const isNewName =
    tree.kind(from) === 'folder' &&
    (foldCase(baseName(from)) === foldCase(baseName(given)) ||
      (!skill && CLOSING_SLASH.test(typedFrom)));
  const isFolder = exists || (CLOSING_SLASH.test(typedTo) && !isNewName);
  // A root, or the category for a skill that is given by name, need not exist yet.
  const isPlace = atPath === undefined || (skill !== undefined && isRootName(baseName(given)));
  const isInto = isFolder || (isPlace && baseName(from) !== baseName(given));
  // A plugin, or a folder such as `.claude`, stands for the root in it.
  const inner = childPath(given, 'skills');
  const holdsRoot =
    !workspace.roots.some((root) => root.path === given) &&
    workspace.roots.some((root) => root.path === inner && (root.plugin ?? root.conventional));
  const folder = skill && holdsRoot ? inner : given;
  const wanted = isInto ? childPath(folder, baseName(from)) : given;
  const to = childPath(throughNoLink(tree, dirName(wanted)), baseName(wanted));

  if (skill && isInto && given !== '' && workspace.skillAt(dirName(to))?.dir === dirName(to))
    throw new SkillsError(
      `${project.quoted(given)} is a skill. To nest one in it, give the whole path, ${project.quoted(to)}.`,
    );

  const move = { from, to, skill };
  const fault = pathFault(move, project) ?? skillFault(move, project);
  if (fault) throw new SkillsError(fault);
  return move;
}

function pathFault({ from, to }: Move, project: Project): string | undefined {
  const { tree, quoted } = project;
  if (from === '') return 'The project itself cannot be moved.';
  const outside = [from, to].find((each) => isOutsideProject(each) || path.isAbsolute(each));
  if (outside)
    return `${quoted(outside)} is outside this project, where no reference could follow.`;
  const reserved = [from, to].find((each) => each.split('/').includes('.git'));
  if (reserved) return `${quoted(reserved)} is git's own.`;
  if (to.split('/').includes('node_modules'))
    return `${quoted(to)} is in \`node_modules\`, which the next install may clear.`;
  if (project.governsAll.includes(from))
    return `${quoted(from)} configures this project, and is looked for where it is.`;
  if (to === from) return `${quoted(from)} is already there.`;
  if (isWithin(from, to)) return `${quoted(from)} cannot be moved into itself.`;
  // Two names that differ only in case cannot be checked out together on macOS or Windows.
  const taken = tree.entry(to) ? to : tree.respell(to);
  if (taken !== undefined && taken !== from)
    return `${quoted(taken)} already exists, and is never overwritten.`;
  const twin = ancestors(to)
    .filter((folder) => folder !== '' && !tree.entry(folder))
    .map((folder) => tree.respell(folder))
    .find((folder) => folder !== undefined && !isEmptiedBy([from], folder, tree));
  return twin && `${quoted(to)} differs only in case from the folder ${quoted(twin)}. Spell it so.`;
}

function skillFault({ from, to, skill }: Move, project: Project): string | undefined {
  const { quoted } = project;
  const workspace = project.workspace();
  const copy = [from, ...ancestors(from), ...ancestors(to)]
    .map((each) => workspace.mirroring?.copyAt(each))
    .find(Boolean);
  if (copy)
    return `${quoted(copy.path)} is a copy that \`skills sync\` keeps. Make the move in ${quoted(copy.source)}.`;
  if (skill)
    return baseName(to) === baseName(from)
      ? undefined
      : `A skill keeps its name when it moves. To put it in the folder ${quoted(to)}, end that with \`/\`. To change its name, use \`skills rename\`.`;

  const owner = workspace.skillAt(from);
  if (owner?.path === from)
    return to === childPath(owner.dir, 'SKILL.md')
      ? undefined
      : `${quoted(from)} is the Map, without which there is no skill. To move the skill, give ${quoted(owner.dir)}.`;
  return baseName(to) === 'SKILL.md'
    ? `${quoted(to)} would make a skill of its folder. Use \`skills new\` for that.`
    : undefined;
}
