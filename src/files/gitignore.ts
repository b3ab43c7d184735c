// Reads `.gitignore` patterns, for what git cannot be asked: a path that does not exist or is not
// yet written, the patterns of an earlier commit, and a folder that is in no repository.
import ignore, { type Ignore } from 'ignore';
import type { IgnorePattern } from '../model/index.js';
import { dirName, isOutsideProject, joinPath, memoize, relativePath } from '../util/index.js';
import { inRepository } from './git-source.js';
import { type FileTree, LONGEST_PATH } from './tree.js';

interface IgnoreFile {
  /** From the top of the repository. */
  readonly dir: string;
  /** From the project. */
  readonly path: string;
  readonly patterns: Ignore;
}

export interface IgnorePatterns {
  /** Whether any `.gitignore` bears on what is in a folder. */
  appliesIn(dir: string): boolean;
  /** The pattern that keeps a path out, unless it is tracked. */
  match(path: string, isFolder?: boolean): IgnorePattern | undefined;
}

/**
 * Only `.gitignore` files count, not the user's own lists, so that every clone agrees.
 * @param prefix Where the project is in its repository.
 * @param skips Lines to leave out.
 */
export function ignorePatterns(
  tree: FileTree,
  prefix: string,
  skips: readonly IgnorePattern[] = [],
): IgnorePatterns {
  // Nearest first, which is the order in which git lets them decide.
  const filesFor = memoize((dir: string): readonly IgnoreFile[] => {
    const listing = tree.list(relativePath(prefix, dir));
    const above =
      dir === '' || isSubmodule(dir)
        ? []
        : filesFor(dirName(dir)).map((file) => entering(dir, file));
    if (listing.get('.gitignore') !== 'file') return above;
    const path = joinPath(relativePath(prefix, dir), '.gitignore');
    const lines = tree
      .readText(path)
      .text.split(/\r?\n/)
      .map((pattern, index) => ({ pattern, mark: String(index + 1) }))
      .filter(
        ({ mark }) => !skips.some(({ file, line }) => file === path && String(line) === mark),
      );
    return [{ dir, path, patterns: newPatterns().add(lines) }, ...above];
  });
  const isSubmodule = (dir: string): boolean =>
    filesFor(dirName(dir)).length > 0 &&
    tree.source.git?.tracked(relativePath(prefix, dir)) === 'submodule';

  const match = (path: string, suffix: string): IgnorePattern | undefined => {
    const ofFolder = matchFolder(dirName(path));
    if (ofFolder) return ofFolder;
    for (const { dir, path: file, patterns } of filesFor(dirName(path))) {
      const { ignored, unignored, rule } = patterns.test(relativePath(dir, path) + suffix);
      if (ignored) return { file, line: Number(rule?.mark), pattern: rule?.pattern.trim() ?? '' };
      if (unignored) break;
    }
    return undefined;
  };
  const matchFolder = memoize((dir: string): IgnorePattern | undefined =>
    dir === '' || isSubmodule(dir) ? undefined : match(dir, '/'),
  );

  const appliesIn = (dir: string): boolean => {
    const folder = inRepository(prefix, dir);
    return !isOutsideProject(folder) && filesFor(folder).length > 0;
  };
  return {
    appliesIn,
    match(given, isFolder = false) {
      const path = inRepository(prefix, given);
      if (path === '' || isOutsideProject(path) || path.length > LONGEST_PATH) return undefined;
      if (filesFor(dirName(path)).length === 0) return undefined;
      return isFolder ? matchFolder(path) : match(path, '');
    },
  };
}

/** A nearer file took this folder back, so a farther one's match on it must not hide what is inside. */
function entering(folder: string, file: IgnoreFile): IgnoreFile {
  const path = `${relativePath(file.dir, folder)}/`;
  if (!file.patterns.ignores(path)) return file;
  return {
    ...file,
    patterns: newPatterns()
      .add(file.patterns)
      .add(`!/${path.replace(/[\\*?[\]]/g, '\\$&')}`),
  };
}

function newPatterns(): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true });
}
