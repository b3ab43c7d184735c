// How the mirror roots stand beside their source. `mirror-missing` reports it, and `sync` mends it.
import { isAbsolute } from 'node:path';
import { displayPath, nativePath, projectPath } from '../files/native-paths.js';
import type { FileTree } from '../files/tree.js';
import type { Mirror, Mirroring, MirrorSettings, Skill } from '../model/index.js';
import {
  ancestors,
  baseName,
  childPath,
  dirName,
  groupBy,
  isWithin,
  joinPath,
  relativePath,
  uniqueBy,
  withLazy,
} from '../util/index.js';
import { areSame, type BundledFile, bundleOf, isPrivateIn, NEVER_COPIED } from './bundle.js';
import type { Survey } from './survey.js';

/** A file that a copy lacks, has in excess, or has in another version. */
export interface Difference {
  readonly name: string;
  readonly wanted?: BundledFile;
  readonly present?: BundledFile;
}

export function mirroringOf(
  settings: MirrorSettings,
  skills: readonly Skill[],
  survey: Survey,
): Mirroring {
  const { tree } = survey;
  const from = throughNoLink(tree, settings.from);
  const roots = [...new Set(settings.to.map((root) => throughNoLink(tree, root)))];
  const mirrors = sourcesIn(from, roots, skills).flatMap(({ map, source }) =>
    roots.map((root): Mirror => {
      const path = childPath(root, baseName(source));
      const target = linkText(tree, root, source);
      const state = root === from ? 'same' : stateOf(tree, path, source);
      const differences = (): string[] =>
        state === 'copy' ? differencesOf({ source, path }, survey).map(({ name }) => name) : [];
      return withLazy({ map, source, root, path, target, state }, { differences });
    }),
  );

  const byPath = new Map(mirrors.map((mirror) => [mirror.path, mirror]));
  const orphans = roots
    .filter((root) => root !== from)
    .flatMap((root) => tree.pathsIn(root).sort())
    .filter((path) => {
      const target = byPath.has(path) ? undefined : pointsAt(tree, path);
      return (
        target !== undefined &&
        isWithin(from, throughNoLink(tree, target)) &&
        !holdsSkill(tree, path) &&
        !tree.source.git?.isPartlyCheckedOut?.(throughNoLink(tree, target))
      );
    });
  return {
    ...settings,
    from,
    to: roots,
    all: mirrors,
    bySkill: groupBy(mirrors, ({ map }) => map),
    orphans,
    copyAt: (path) => (byPath.get(path)?.state === 'copy' ? byPath.get(path) : undefined),
  };
}

/** What git ignores in the source is generated or private, so it is neither copied nor missed in a copy. */
export function differencesOf(
  { source, path }: Pick<Mirror, 'source' | 'path'>,
  survey: Survey,
): Difference[] {
  const filesByName = (home: string): Map<string, BundledFile> =>
    new Map(copiedFiles(home, source, survey).map((file) => [file.name, file]));
  const [inSource, inCopy] = [filesByName(source), filesByName(path)];
  return [...new Set([...inSource.keys(), ...inCopy.keys()])]
    .map((name) => ({ name, wanted: inSource.get(name), present: inCopy.get(name) }))
    .filter(({ wanted, present }) => !wanted || !present || !areSame(survey.tree, wanted, present));
}

/** The files at `home` that count in comparing a copy with the skill at `source`. */
export function copiedFiles(home: string, source: string, survey: Survey): readonly BundledFile[] {
  const real = survey.tree.resolve(home)?.real;
  if (real === undefined) return [];
  const isLeftOut = (file: BundledFile): boolean =>
    NEVER_COPIED.has(baseName(file.name)) ||
    survey.isGitIgnored(childPath(source, file.name)) ||
    isPrivateIn(source, file, survey.tree);
  return bundleOf(survey.tree, real, isLeftOut).files;
}

/** A path through no link, as far as it exists. */
export function throughNoLink(tree: FileTree, path: string): string {
  const existing = [path, ...ancestors(path)].find((each) => tree.resolve(each)) ?? '';
  return joinPath(tree.resolve(existing)?.real ?? existing, relativePath(existing, path));
}

/** Where a link points, whether or not anything is there. */
export function pointsAt(tree: FileTree, link: string): string | undefined {
  const target = tree.linkTarget(link);
  if (target === undefined) return undefined;
  return isAbsolute(target) ? projectPath(tree.top, target) : joinPath(dirName(link), target);
}

/** The text of a link in `folder` to `path`, which is relative unless it crosses drives. */
export function linkText({ top }: FileTree, folder: string, path: string): string {
  return displayPath(nativePath(top, folder), top, path);
}

/** The source root's outermost skills. One that is nested in another travels with that. */
function sourcesIn(
  from: string,
  roots: readonly string[],
  skills: readonly Skill[],
): Pick<Mirror, 'map' | 'source'>[] {
  const inner = roots.filter((root) => root !== from && isWithin(from, root));
  const found = skills
    .map(({ path, seenAt, flat }) => ({ map: path, source: flat ? seenAt : dirName(seenAt) }))
    .filter(({ source }) => source !== from && isWithin(from, source))
    .filter(({ source }) => !inner.some((root) => isWithin(root, source)));
  const homes = new Set(found.map(({ source }) => source));
  return uniqueBy(found, ({ source }) => source).filter(
    ({ source }) => !ancestors(source).some((dir) => homes.has(dir)),
  );
}

function stateOf(tree: FileTree, path: string, source: string): Mirror['state'] {
  const entry = tree.entry(path);
  if (!entry) return 'missing';
  const isSame = tree.resolve(path)?.real === tree.resolve(source)?.real;
  if (entry !== 'link') return isSame ? 'same' : 'copy';
  // The source may itself be a link to this one, which then is not ours to replace.
  if (pointsAt(tree, source) === path) return 'same';
  return isSame && !isAbsolute(tree.linkTarget(path) ?? '') ? 'link' : 'misled';
}

/** Deleting a skill in git can leave its folder behind, with nothing but caches in it. */
function holdsSkill(tree: FileTree, path: string): boolean {
  return (
    tree.kind(path) === 'file' ||
    [...tree.list(path).keys()].some((name) => !NEVER_COPIED.has(name))
  );
}
