import type { Config } from '../config/config.js';
import { gitIgnoreTest } from '../files/gitignore.js';
import type { EntryKind } from '../files/source.js';
import type { FileTree } from '../files/tree.js';
import {
  ancestors,
  baseName,
  childPath,
  compareText,
  groupBy,
  isOutsideProject,
  isWithin,
  memoize,
} from '../util/index.js';

export interface Entry {
  readonly name: string;
  readonly path: string;
  readonly kind: EntryKind;
}

/** The project's files, less those that are ignored. */
export interface Survey {
  readonly tree: FileTree;
  /** Sorted. `dir` is a real path. */
  children(dir: string): readonly Entry[];
  /** Every regular file, folder by folder. */
  files(): string[];
  named(name: string): readonly string[];
  readonly links: readonly string[];
  isSkipped(path: string): boolean;
  isGitIgnored(path: string): boolean;
}

const NEVER_ENTERED = new Set(['.git', 'node_modules']);

/** @param named Paths from the command line, which no ignore rule hides. */
export function surveyProject(tree: FileTree, config: Config, named: readonly string[]): Survey {
  const gitIgnores = gitIgnoreTest(tree);
  const matchesRule = (path: string, isFolder: boolean): boolean =>
    NEVER_ENTERED.has(baseName(path)) ||
    gitIgnores(path, isFolder) ||
    config.ignore.some((matches) => matches(path));
  const isRuledOut = (path: string): boolean =>
    matchesRule(path, tree.kind(path) === 'folder') ||
    ancestors(path).some((dir) => NEVER_ENTERED.has(baseName(dir)));
  const rescued = named.filter(isRuledOut);
  const isRescued = (path: string): boolean => rescued.some((each) => isWithin(each, path));

  const isHidden = (path: string, isFolder: boolean): boolean => {
    if (path === config.template) return true;
    if (rescued.some((each) => isWithin(path, each))) return false;
    if (isRescued(path)) return NEVER_ENTERED.has(baseName(path));
    return rescued.length > 0 ? isRuledOut(path) : matchesRule(path, isFolder);
  };
  const children = memoize((dir: string): Entry[] =>
    [...tree.list(dir)]
      .map(([name, kind]) => ({ name, kind, path: childPath(dir, name) }))
      .filter(({ path, kind }) => !isHidden(path, kind === 'folder'))
      .sort((a, b) => compareText(a.name, b.name)),
  );

  // The loop also visits the entries that it appends.
  const entries = [...children('')];
  for (const { path, kind } of entries)
    if (kind === 'folder') for (const child of children(path)) entries.push(child);
  const byName = groupBy(entries, ({ name }) => name);

  const filesIn = (dir: string): string[] =>
    children(dir).flatMap(({ path, kind }) => {
      if (kind === 'folder') return filesIn(path);
      return kind === 'file' ? path : [];
    });

  return {
    tree,
    children,
    files: () => filesIn(''),
    named: (name) => byName.get(name)?.map(({ path }) => path) ?? [],
    links: entries.filter(({ kind }) => kind === 'link').map(({ path }) => path),
    isSkipped: (path) =>
      !isOutsideProject(path) &&
      [path, ...ancestors(path)].some(
        (each) => each !== '' && isHidden(each, each !== path || tree.kind(path) === 'folder'),
      ),
    // A path that is not there may be meant as a file or as a folder.
    isGitIgnored: (path) =>
      !isRescued(path) &&
      (gitIgnores(path) || (gitIgnores(path, true) && tree.kind(path) !== 'file')),
  };
}
