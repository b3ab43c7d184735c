// A harness knows nothing of git, so it also loads skills that a lint run leaves alone.
import type { Config } from '../config/config.js';
import type { FileTree } from '../files/tree.js';
import { baseName, childPath, isOutsideProject, isWithin } from '../util/index.js';

/** The folders of the skills and commands in the dot-folders at the project's top, through any links. */
export function foldersThatHarnessesLoad(tree: FileTree, config: Config): string[] {
  const isWanted = (path: string): boolean =>
    !isOutsideProject(path) &&
    baseName(path) !== '.git' &&
    !config.ignore.some((matches) => matches(path));
  const seen = new Set<string>();
  const skillsIn = (path: string): string[] => {
    const target = tree.resolve(path);
    if (target?.kind !== 'folder' || !isWanted(path)) return [];
    // A link must be visible as well as what it leads to.
    const link = tree.entry(path) === 'link' ? [path] : [];
    if (
      seen.has(target.real) ||
      !isWanted(target.real) ||
      (link.length > 0 && isWithin(target.real, path))
    )
      return link;
    seen.add(target.real);
    const names = [...tree.list(path).keys()];
    if (names.includes('SKILL.md')) return [...link, target.real];
    return [...link, ...names.flatMap((name) => skillsIn(childPath(target.real, name)))];
  };
  return [...tree.list('').keys()]
    .filter((name) => name.startsWith('.'))
    .flatMap((name) => [
      ...[`${name}/skills`, `${name}/skill`].flatMap(skillsIn),
      ...[`${name}/commands`].filter((path) => tree.kind(path) === 'folder' && isWanted(path)),
    ]);
}
