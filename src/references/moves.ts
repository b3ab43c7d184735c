import { projectPath } from '../files/native-paths.js';
import type { FileTree } from '../files/tree.js';
import { ancestors, baseName, childPath, dirName, joinPath } from '../util/index.js';

/** The new path of each file, folder or symbolic link that moves, by its path through no link. */
export type Moves = ReadonlyMap<string, string>;

export function pathAfter(moves: Moves, path: string): string {
  const moved = [path, ...ancestors(path)].find((each) => moves.has(each));
  return moved === undefined ? path : (moves.get(moved) ?? '') + path.slice(moved.length);
}

/** A path's entry through no link, without following the entry itself. */
export function entryPath(tree: FileTree, path: string): string | undefined {
  const dir = tree.resolve(dirName(path))?.real;
  return dir !== undefined && tree.entry(path) ? childPath(dir, baseName(path)) : undefined;
}

/** Changes, one by one, the names in a path from `base` that the moves change. So its route stays. */
export function withNewNames(base: string, written: string, moves: Moves, tree: FileTree): string {
  const names = written.split('/');
  const renamed = names.map((name, index) => {
    const lead = names.slice(0, index + 1).join('/');
    const path = written.startsWith('/') ? projectPath(tree.top, lead) : joinPath(base, lead);
    const moved = name === baseName(path) ? moves.get(entryPath(tree, path) ?? '') : undefined;
    return moved === undefined ? name : baseName(moved);
  });
  return renamed.join('/');
}
