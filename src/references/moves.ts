import type { FileTree } from '../files/tree.js';
import { ancestors, baseName, childPath, dirName } from '../util/index.js';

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
