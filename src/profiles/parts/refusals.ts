// Places and shapes that more than one loader skips.
import type { Refusal, Skill } from '../../model/index.js';
import {
  baseName,
  childPath,
  count,
  hasMapName,
  isMarkdown,
  joinPath,
  quote,
  relativePath,
  stem,
  wholeFile,
} from '../../util/index.js';
import type { Placement, ProjectReader } from '../profile.js';

export function skips(file: string, message: string, help: string, doubtful = false): Refusal {
  return { at: wholeFile(file), message, help, outcome: 'skips', doubtful };
}

export function tooDeep(
  { trail = [] }: Placement,
  skill: Skill,
  deepest: number,
  doubtful = false,
): Refusal | undefined {
  if (trail.length <= deepest) return undefined;
  const root = quote(skill.root.path || '.');
  const message = `Skill is ${count(trail.length, 'folder')} below ${root}, and the loader looks only ${count(deepest, 'folder')} down`;
  return moveIntoRoot(skill, message, doubtful);
}

/** For a skill that would load if its folder stood directly in its root. */
export function moveIntoRoot({ path, root }: Skill, message: string, doubtful = false): Refusal {
  const help = `Move its folder directly into ${quote(root.path || '.')}`;
  return { ...skips(path, message, help, doubtful), subject: 'depth' };
}

/** For loaders that look only at `ROOT/NAME/SKILL.md`. */
export function notOneDown(placement: Placement, skill: Skill): Refusal | undefined {
  if (skill.flat || !skill.root.conventional || placement.trail?.length !== 0)
    return tooDeep(placement, skill, 1);
  const message = `The Map stands directly in ${quote(skill.root.path)}, and a skill must be a folder in it`;
  return skips(skill.path, message, 'Move it into a folder named after the skill');
}

export function inHiddenFolder({ trail = [] }: Placement, skill: Skill): Refusal | undefined {
  const hidden = trail.find((name) => name.startsWith('.'));
  if (hidden === undefined) return undefined;
  const message = `Skill is inside the hidden folder ${quote(hidden)}, which the scan skips`;
  return skips(skill.path, message, 'Move it out, or drop the dot');
}

/** For loaders whose scan enters no folder below a `SKILL.md`. */
export function belowAnotherSkill({ trail = [] }: Placement, skill: Skill): Refusal | undefined {
  const { parentDir, dir, flat } = skill;
  if (flat || parentDir === undefined) return undefined;
  if (relativePath(parentDir, dir).split('/').length > trail.length) return undefined;
  const message = `Skill is below ${quote(joinPath(parentDir, 'SKILL.md'))}, and the scan stops at the first \`SKILL.md\``;
  return moveIntoRoot(skill, message);
}

export function blankBody({ map, path }: Skill): Refusal | undefined {
  if (map.body.trim() !== '') return undefined;
  const message = 'The Map has no text after its frontmatter';
  return skips(path, message, 'Write the instructions, or delete the skill');
}

const NEVER_A_SKILL = /^(?:[._]|(?:skill|readme|index|agents|claude|changelog|license)\.)/i;

/**
 * Markdown files directly in a root that were plainly meant as skills.
 * @param isBare A skill may have no frontmatter here, so a file needs no description to be meant as one.
 */
export function looseSkills(root: string, reader: ProjectReader, isBare = false): Refusal[] {
  return [...reader.tree.list(root)]
    .filter(([name, kind]) => kind === 'file' && isMarkdown(name) && !NEVER_A_SKILL.test(name))
    .map(([name]) => childPath(root, name))
    .filter((path) => isBare || reader.document(path).frontmatter.field('description'))
    .map((path) => {
      const help = `Move it to ${quote(`${childPath(root, stem(path))}/SKILL.md`)}`;
      return skips(path, 'A skill must be a folder, and this is a loose file', help);
    });
}

/** In a folder of a root that holds no Map, the first Markdown file with a skill's name and description. */
export function misnamedMaps(root: string, reader: ProjectReader): Refusal[] {
  const isMeant = (path: string): boolean =>
    isMarkdown(path) &&
    ['name', 'description'].every((key) => reader.document(path).frontmatter.field(key));
  const message = 'The file looks like a skill, and its folder has no `SKILL.md`';
  return reader.tree
    .pathsIn(root)
    .filter((dir) => !/^[._]/.test(baseName(dir)) && !reader.tree.entry(`${dir}/SKILL.md`))
    .filter((dir) => reader.tree.entry(dir) === 'folder' && !holdsMap(entriesBelow(dir, reader)))
    .flatMap((dir) => reader.tree.pathsIn(dir).find(isMeant) ?? [])
    .map((path) => skips(path, message, 'Give it a folder of its own, as `SKILL.md`', true));
}

/** Every file and link below a folder, through no link and past no dot-entry. */
export function entriesBelow(dir: string, reader: ProjectReader): string[] {
  return reader.tree.filesBelow(dir, (name) => !name.startsWith('.'));
}

/** In any spelling and at any depth: a Map that is misnamed or too deep has its own finding. */
export function holdsMap(entries: readonly string[]): boolean {
  return entries.some(hasMapName);
}

/** Folders in a root that hold files but no Map. One with no Markdown may just be shared assets. */
export function foldersWithoutMap(root: string, reader: ProjectReader): Refusal[] {
  return [...reader.tree.list(root)]
    .filter(([name, kind]) => kind === 'folder' && !/^[._]/.test(name))
    .flatMap(([name]) => {
      const dir = childPath(root, name);
      const entries = entriesBelow(dir, reader).filter((path) => !reader.isGitIgnored(path));
      if (entries.length === 0 || holdsMap(entries)) return [];
      const help = "Add one, or start the folder's name with `_` if it is not meant as a skill";
      const mayBeAssets = !entries.some(isMarkdown);
      return skips(dir, `Folder ${quote(name)} has no \`SKILL.md\``, help, mayBeAssets);
    });
}
