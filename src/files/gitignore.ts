import ignore, { type Ignore } from 'ignore';
import { childPath, dirName, isOutsideProject, memoize, relativePath } from '../util/index.js';
import type { FileTree } from './tree.js';

interface IgnoreFile {
  readonly dir: string;
  readonly patterns: Ignore;
}

export type IgnoreTest = (path: string, isFolder?: boolean) => boolean;

/** Only committed `.gitignore` files count, so that every clone agrees. */
export function gitIgnoreTest(tree: FileTree): IgnoreTest {
  // Nearest first, which is the order in which git lets them decide.
  const filesFor = memoize((dir: string): readonly IgnoreFile[] => {
    const above = dir === '' ? [] : filesFor(dirName(dir)).map((file) => entering(dir, file));
    if (tree.list(dir).get('.gitignore') !== 'file') return above;
    const { text } = tree.readText(childPath(dir, '.gitignore'));
    return [{ dir, patterns: newPatterns().add(text) }, ...above];
  });

  const matches = (path: string, suffix: string): boolean => {
    if (isFolderIgnored(dirName(path))) return true;
    for (const { dir, patterns } of filesFor(dirName(path))) {
      const { ignored, unignored } = patterns.test(relativePath(dir, path) + suffix);
      if (ignored || unignored) return ignored;
    }
    return false;
  };
  const isFolderIgnored = memoize((dir: string): boolean => dir !== '' && matches(dir, '/'));

  return (path, isFolder = false) => {
    if (path === '' || isOutsideProject(path) || path.length > 1024) return false;
    if (filesFor(dirName(path)).length === 0) return false;
    return isFolder ? isFolderIgnored(path) : matches(path, '');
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
