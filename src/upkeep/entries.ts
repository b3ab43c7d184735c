// Questions about what is on disk, ignored or not.
import type { Draft } from '../files/draft.js';
import type { FileTree } from '../files/tree.js';
import { ancestors, baseName, isCacheName, isWithin } from '../util/index.js';

/** Every file and link at or below a path, through no link and without untracked caches. */
export function entriesAt(tree: FileTree, path: string): string[] {
  const kind = tree.entry(path);
  if (!kind || (isCacheName(baseName(path)) && !tree.source.git?.tracked(path))) return [];
  if (kind !== 'folder') return [path];
  const inner = tree.pathsIn(path).sort();
  // A folder that cannot be listed stands for whatever it holds.
  return tree.unlistable.has(path) ? [path] : inner.flatMap((each) => entriesAt(tree, each));
}

/** Removes the empty folders above a path that has gone, but none of `kept` and none above those. */
export function removeEmptied(draft: Draft, gone: string, kept: readonly { path: string }[]): void {
  for (const folder of ancestors(gone)) {
    const isKept = folder === '' || kept.some(({ path }) => isWithin(folder, path));
    if (isKept || draft.tree.list(folder).size > 0) return;
    if (draft.tree.entry(folder) === 'folder') draft.remove(folder);
  }
}

/** Whether a path holds nothing once these have gone. Git keeps no empty folder, so it is gone too. */
export function isEmptiedBy(gone: readonly string[], path: string, tree: FileTree): boolean {
  const goes = (entry: string): boolean => gone.some((each) => isWithin(each, entry));
  return (
    goes(path) ||
    (path !== '' && gone.some((each) => isWithin(path, each)) && entriesAt(tree, path).every(goes))
  );
}
