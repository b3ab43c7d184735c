// Finds the skills that stand where no harness reads them.
import { qualifiedName, type Skill, withoutPlugin } from '../../model/index.js';
import { profiles } from '../../profiles/index.js';
import type { ProjectReader } from '../../profiles/profile.js';
import { isPartOfParent } from '../../references/index.js';
import {
  baseName,
  childPath,
  dirName,
  hasMapName,
  isMarkdown,
  isWithin,
  looseName,
  stem,
  uniqueBy,
} from '../../util/index.js';
import { userRootsOf } from '../../workspace/machine.js';
import { NEVER_ENTERED } from '../../workspace/survey.js';
import type { Machine } from './machine.js';

export interface Misplaced {
  readonly name: string;
  /** Its Map, or the folder that lacks one. */
  readonly path: string;
  readonly skill?: Skill;
  readonly fault?: 'no-map' | 'archive' | 'loose-file' | 'in-plugin';
}

/** As deep as a skill of an installed plugin lies below a harness's home folder. */
const DEEPEST_SEARCH = 7;
const MOST_FOLDERS = 5000;
const ARCHIVE = /\.(?:zip|skill)$/i;
/** Such as `SKILLS.md`, or the `SKILL.md.txt` that some editors save. */
const NEARLY_A_MAP = /^skills?\.(?:md|markdown|txt)\b/i;

export function misplaced(skill: Skill): Misplaced {
  const fault = skill.root.plugin && 'in-plugin';
  return { name: qualifiedName(skill), path: skill.path, skill, fault };
}

export function unreadSkills({ workspace, readings }: Machine): Misplaced[] {
  const { reader } = workspace;
  const read = new Set(readings.flatMap(({ standings }) => standings).map(({ path }) => path));
  const roots = readings
    .map(({ harness }) => harness)
    .flatMap((each) => [...userRootsOf(each, reader), ...each.discovery.detect(reader, true)])
    .filter(
      (root) => !root.plugin && !root.commands && (root.conventional ?? root.layer === 'user'),
    )
    .map(({ path }) => path);
  const strays = onceEach(roots, reader)
    .flatMap((root) => reader.tree.pathsIn(root).sort())
    .flatMap((path) => halfInstalled(path, reader) ?? [])
    .filter(({ path }) => !workspace.skills.some(({ seenAt }) => isWithin(path, seenAt)));
  return workspace.distinctSkills
    .filter((skill) => !read.has(skill.path) && !isPartOfParent(skill, workspace))
    .map(misplaced)
    .concat(strays);
}

/** What was put into a root as a skill and is none: an archive, or a folder with a misnamed Map. */
function halfInstalled(path: string, reader: ProjectReader): Misplaced | undefined {
  const { tree } = reader;
  const name = baseName(path);
  if (ARCHIVE.test(name) && tree.kind(path) === 'file') {
    const isUnpacked = tree.kind(path.replace(ARCHIVE, ''));
    return isUnpacked ? undefined : { name: stem(name), path, fault: 'archive' };
  }
  const inside = [...tree.list(path).keys()];
  const isMeantAsMap = (entry: string): boolean =>
    NEARLY_A_MAP.test(entry) ||
    (['README.md', `${name}.md`].includes(entry) && isDescribed(childPath(path, entry), reader));
  const lacksMap = inside.some(isMeantAsMap) && !inside.some(hasMapName);
  return lacksMap ? { name, path, fault: 'no-map' } : undefined;
}

/**
 * Looks for a name among things that are no skill to any harness: in the project, and around the home roots.
 * @param given The path that the user typed in place of a name, which may lead anywhere.
 */
export function searchFor(name: string, given: string | undefined, machine: Machine): Misplaced[] {
  const { reader, survey } = machine.workspace;
  const homeRoots = profiles.flatMap((profile) => userRootsOf(profile, reader));
  const homes = homeRoots.filter(({ plugin }) => !plugin).map(({ path }) => dirName(path));
  const roots = new Set([...homeRoots, ...machine.workspace.roots].map(({ path }) => path));

  const ifMeantAsSkill = (path: string, called = baseName(path)): Misplaced[] => {
    if (reader.tree.kind(path) === 'file')
      return isDescribed(path, reader) ? [{ name: stem(path), path, fault: 'loose-file' }] : [];
    const entry = [...reader.tree.list(path).keys()].find(hasMapName);
    const isInRoot = roots.has(dirName(path)) || baseName(dirName(path)) === 'skills';
    if (entry === undefined) return isInRoot ? [{ name: called, path, fault: 'no-map' }] : [];
    const isInStore = homes.some((home) => isWithin(childPath(home, 'plugins'), path));
    return [
      { name: called, path: childPath(path, entry), ...(isInStore && { fault: 'in-plugin' }) },
    ];
  };
  if (given !== undefined) return ifMeantAsSkill(hasMapName(given) ? dirName(given) : given);

  const wanted = looseName(withoutPlugin(name));
  const candidates = [...survey.named(name), ...survey.named(`${name}.md`)];
  const starts = new Set([...homes, childPath(reader.user?.home ?? '', 'skills')]);
  const queue = [...starts].map((dir) => ({ dir, depth: 1 }));
  for (const { dir, depth } of queue) {
    for (const [entry, kind] of reader.tree.list(dir)) {
      const path = childPath(dir, entry);
      if ([wanted, `${wanted}.md`].includes(looseName(entry))) candidates.push(path);
      const hasRoom = depth < DEEPEST_SEARCH && queue.length < MOST_FOLDERS;
      if (kind === 'folder' && hasRoom && !NEVER_ENTERED.has(entry))
        queue.push({ dir: path, depth: depth + 1 });
    }
  }
  // A home folder is often a link into a folder of dotfiles, and the link is what the user knows.
  const places = onceEach(candidates.reverse(), reader).reverse();
  return places.flatMap((path) => ifMeantAsSkill(path, name));
}

/** Of the paths that lead to one place, the first. */
function onceEach(paths: readonly string[], { tree }: ProjectReader): string[] {
  return uniqueBy(paths, (path) => tree.resolve(path)?.real ?? path);
}

function isDescribed(file: string, reader: ProjectReader): boolean {
  return isMarkdown(file) && reader.document(file).frontmatter.field('description') !== undefined;
}
