import type { Config } from '../config/config.js';
import type { EntryKind, Search } from '../files/source.js';
import type { FileTree } from '../files/tree.js';
import {
  ancestors,
  baseName,
  childPath,
  compareText,
  dirName,
  groupBy,
  isOutsideProject,
  isWithin,
  memoize,
} from '../util/index.js';
import { type Shipping, shippingOf } from './shipping.js';

export interface Entry {
  readonly name: string;
  readonly path: string;
  readonly kind: EntryKind;
}

/** The project's files, less those that are ignored. */
export interface Survey {
  readonly tree: FileTree;
  readonly shipping: Shipping;
  /** Sorted. `dir` is a real path. */
  children(dir: string): readonly Entry[];
  /** Every regular file, folder by folder. */
  readonly files: () => string[];
  readonly named: (name: string) => readonly string[];
  readonly links: readonly string[];
  /** False only if the folder is known to hold no Map and no link, at any depth. */
  mayHoldSkills(dir: string): boolean;
  isSkipped(path: string): boolean;
  readonly isGitIgnored: (path: string) => boolean;
}

export const NEVER_ENTERED = new Set(['.git', 'node_modules']);

/** @param named Paths from the command line, which no ignore rule hides. */
export function surveyProject(tree: FileTree, config: Config, named: readonly string[]): Survey {
  const shipping = shippingOf(tree);
  const matchesRule = (path: string, isFolder: boolean): boolean =>
    NEVER_ENTERED.has(baseName(path)) ||
    config.ignore.some((matches) => matches(path)) ||
    shipping.isLeftOut(path, isFolder);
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

  const isSkipped = (path: string): boolean =>
    !isOutsideProject(path) &&
    [path, ...ancestors(path)].some(
      (each) => each !== '' && isHidden(each, each !== path || tree.kind(path) === 'folder'),
    );
  const { search } = tree.source;

  const filesIn = (dir: string): string[] =>
    children(dir).flatMap(({ path, kind }) => {
      if (kind === 'folder') return filesIn(path);
      return kind === 'file' ? path : [];
    });

  return {
    tree,
    children,
    files: () => filesIn(''),
    ...(search ? searched(search, tree, isSkipped) : walked(children)),
    shipping,
    isSkipped,
    isGitIgnored: (path) => !isRescued(path) && shipping.isGenerated(path),
  };
}

type Finder = Pick<Survey, 'named' | 'links' | 'mayHoldSkills'>;

function walked(children: Survey['children']): Finder {
  // The loop also visits the entries that it appends.
  const entries = [...children('')];
  for (const { path, kind } of entries)
    if (kind === 'folder') for (const child of children(path)) entries.push(child);
  const byName = groupBy(entries, ({ name }) => name);
  return {
    named: (name) => byName.get(name)?.map(({ path }) => path) ?? [],
    links: entries.filter(({ kind }) => kind === 'link').map(({ path }) => path),
    mayHoldSkills: () => true,
  };
}

/** Finds the same paths as `walked`, in the same order, but lists only the folders that lead to them. */
function searched(search: Search, tree: FileTree, isSkipped: Survey['isSkipped']): Finder {
  const isThere = (path: string): boolean =>
    tree.entry(path) !== undefined && tree.resolve(dirName(path))?.real === dirName(path);
  const kept = (paths: readonly string[]): string[] =>
    [...new Set(paths)].filter((path) => isThere(path) && !isSkipped(path)).sort(inWalkOrder);
  const leads = search.linksAndMaps();
  const holders = new Set(leads.flatMap(ancestors));
  return {
    named: memoize((name: string) => kept(search.named(name))),
    links: kept(leads.filter((path) => tree.entry(path) === 'link')),
    mayHoldSkills: (dir) => holders.has(dir) || isOutsideProject(dir),
  };
}

function inWalkOrder(a: string, b: string): number {
  const [left, right] = [a.split('/'), b.split('/')];
  return left.length - right.length || compareText(left.join('\0'), right.join('\0'));
}
