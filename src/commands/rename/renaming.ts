// What one rename moves, and the questions that every kind of reference asks about it.
import type { FileTree } from '../../files/tree.js';
import type { Skill } from '../../model/index.js';
import { ancestors, baseName, childPath, dirName, groupBy, isWithin } from '../../util/index.js';
import type { OpenWorkspace } from '../../workspace/workspace.js';

export interface Renaming {
  readonly workspace: OpenWorkspace;
  /** The skill, then any copies of it. */
  readonly skills: readonly [Skill, ...Skill[]];
  /** What it answers to now: a folder's name and a `name` may differ. */
  readonly oldNames: readonly string[];
  readonly name: string;
  /** Folders, files and links that get another last name, by their paths through no link. */
  readonly moves: ReadonlyMap<string, string>;
}

export function isRenamed({ skills }: Renaming, { path }: Skill): boolean {
  return skills.some((skill) => skill.path === path);
}

export function pathAfter({ moves }: Pick<Renaming, 'moves'>, path: string): string {
  const moved = [path, ...ancestors(path)].find((each) => moves.has(each));
  return moved === undefined ? path : (moves.get(moved) ?? '') + path.slice(moved.length);
}

/** A path's entry through no link, without following the entry itself. */
export function entryPath(tree: FileTree, path: string): string | undefined {
  const dir = tree.resolve(dirName(path))?.real;
  return dir !== undefined && tree.entry(path) ? childPath(dir, baseName(path)) : undefined;
}

/** Of several skills of one name, a file is taken to mean those that share most folders with it. */
export function isNearest(renaming: Renaming, namesakes: readonly Skill[], file: string): boolean {
  const folders = ancestors(file);
  const byDistance = groupBy(namesakes, ({ path }) =>
    folders.findIndex((dir) => isWithin(dir, path)),
  );
  const nearest = byDistance.get(Math.min(...byDistance.keys()));
  return nearest?.every((skill) => isRenamed(renaming, skill)) ?? false;
}
