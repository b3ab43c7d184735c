import type { Document } from '../model/index.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  hasMapName,
  isMarkdown,
  isOutsideProject,
  isWithin,
  stem,
} from '../util/index.js';
import type { Entry, Survey } from './survey.js';

/** One way to come upon a Map. A mirrored skill is found several times. */
export interface FoundMap {
  /** The Map's path as walked, through any links. */
  readonly path: string;
  /** The path that identifies the skill. */
  readonly map: string;
  readonly flat: boolean;
  /** The last linked folder on the way, as walked. */
  readonly link?: string;
  readonly linkedEntry: boolean;
}

interface Walk {
  readonly path: string;
  readonly real: string;
  readonly inSkill: boolean;
  readonly link?: string;
  /** The folders seen since the first link on this walk, which is what ends a cycle. */
  readonly seen?: Set<string>;
}

export function isRootName(name: string): boolean {
  return name === 'skills' || name === 'skill';
}

/** A linked file may be read only if it stays inside its skill or the project. */
export function staysInside(real: string, skillDir: string): boolean {
  return !isOutsideProject(real) || isWithin(skillDir, real);
}

/**
 * @param starts The project, and any roots outside it.
 * @param roots The roots that are known already.
 * @param isPersonal The roots are the user's own, where a Map is often a link to a page among dotfiles.
 */
export function findMaps(
  { survey, document }: { survey: Survey; document: (path: string) => Document },
  starts: readonly string[],
  roots: readonly string[],
  isPersonal = false,
): FoundMap[] {
  const { tree } = survey;
  const found: (FoundMap & { target: string })[] = [];
  const walks = starts.flatMap((path): Walk[] => {
    const real = tree.resolve(path)?.real;
    return real === undefined ? [] : [{ path, real, inSkill: false }];
  });

  // `skill.md` may also be a page about skills, so it needs more than its name.
  const isMiscasedMap = ({ name, path }: Entry, walk: Walk): boolean =>
    hasMapName(name) &&
    !walk.inSkill &&
    (isRootName(baseName(dirName(walk.path))) ||
      roots.includes(dirName(walk.path)) ||
      ['name', 'description'].every((key) => document(path).frontmatter.field(key)));

  for (const walk of walks) {
    const { link } = walk;
    const entries = survey.children(walk.real);
    const files = entries.filter(({ kind }) => kind !== 'folder');
    const entry =
      files.find(({ name }) => name === 'SKILL.md') ??
      files.find((each) => isMiscasedMap(each, walk));
    const target = entry && tree.resolve(entry.path);
    const mayRead =
      target && (staysInside(target.real, walk.real) || (isPersonal && isMarkdown(target.real)));
    if (entry && mayRead && target.kind !== 'folder') {
      const path = childPath(walk.path, entry.name);
      const linkedEntry = entry.kind === 'link';
      found.push({ path, map: entry.path, target: target.real, flat: false, link, linkedEntry });
    }

    // A whole repository may be one skill, and still hold roots.
    const inSkill = walk.inSkill || (entry !== undefined && walk.path !== '');
    for (const { name, path: child, kind } of entries) {
      const isLink = kind === 'link' && !inSkill;
      if (kind !== 'folder' && !isLink) continue;
      const path = childPath(walk.path, name);
      const real = isLink ? linkedFolder(child, path, survey, roots) : child;
      if (real === undefined || walk.seen?.has(real) || !survey.mayHoldSkills(real)) continue;
      const seen = (walk.seen ?? (isLink ? new Set<string>() : undefined))?.add(real);
      walks.push({ path, real, inSkill, seen, link: isLink ? path : link });
    }
  }

  const plainMaps = new Set(found.filter(({ linkedEntry }) => !linkedEntry).map(({ map }) => map));
  return found.map(({ target, ...foundMap }) =>
    plainMaps.has(target) ? { ...foundMap, map: target } : foundMap,
  );
}

function linkedFolder(
  link: string,
  walked: string,
  survey: Survey,
  roots: readonly string[],
): string | undefined {
  const target = survey.tree.resolve(link);
  if (
    target?.kind !== 'folder' ||
    ancestors(link).includes(target.real) ||
    survey.isSkipped(target.real)
  )
    return undefined;
  if (!isOutsideProject(target.real)) return target.real;
  // Only a link that stands for a root or a skill is worth leaving the project for.
  const isAbove = baseName(target.real) === '..';
  const isSkillOrRoot =
    roots.includes(dirName(walked)) || walked.split('/').slice(-2).some(isRootName);
  return !isAbove && isSkillOrRoot ? target.real : undefined;
}

/** The Markdown files in a root, for loaders that take each as a skill or a command. Settings may name one file as a root. */
export function findFlatMaps(root: string, survey: Survey, atAnyDepth = false): FoundMap[] {
  const real = survey.tree.resolve(root)?.real;
  if (survey.tree.kind(root) === 'file')
    return findFlatMaps(dirName(root), survey).filter(({ path }) => path === root);
  return (real === undefined ? [] : survey.children(real)).flatMap(({ name, path, kind }) => {
    if (kind === 'folder' && atAnyDepth) return findFlatMaps(childPath(root, name), survey, true);
    const target = survey.tree.resolve(path);
    const isSkill =
      name.endsWith('.md') &&
      !hasMapName(name) &&
      !stem(name).startsWith('.') &&
      target?.kind === 'file';
    if (!isSkill || !staysInside(target.real, dirName(path))) return [];
    return { path: childPath(root, name), map: path, flat: true, linkedEntry: kind === 'link' };
  });
}
