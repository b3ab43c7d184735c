// The config's globs and folders, which must go on applying to what moves.
import type { Config } from '../config/config.js';
import { globMatcher } from '../config/globs.js';
import type { FileTree } from '../files/tree.js';
import { replace, type Replacement } from '../model/index.js';
import { type Moves, pathAfter } from '../references/index.js';
import { baseName, escapeRegExp, isRecord, joinPath, type Located } from '../util/index.js';
import { entriesAt } from './entries.js';

/** The globs of `ignore` and `overrides`, wherever they are written. */
export function globsOf({ layers }: Config): Located<string>[] {
  const files = new Set(layers.flatMap(({ origin }) => origin?.json ?? []));
  return [...files].flatMap((json) => [
    ...json.strings(['ignore']),
    ...(isRecord(json.value) && Array.isArray(json.value.overrides)
      ? json.value.overrides
      : []
    ).flatMap((_, index) => json.strings(['overrides', index, 'files'])),
  ]);
}

/** The roots of `mirrors` may be one word, which no search would take for a path. */
export function mirrorRootEdits({ layers }: Config, moves: Moves): Replacement[] {
  const files = new Set(layers.flatMap(({ origin }) => origin?.json ?? []));
  return [...files]
    .flatMap((json) => [json.string(['mirrors', 'from']) ?? [], json.strings(['mirrors', 'to'])])
    .flat()
    .flatMap((root) => {
      const path = joinPath(root.value);
      const moved = pathAfter(moves, path);
      return moved === path
        ? []
        : replace(root, JSON.stringify(root.value.replace(path, () => moved)));
    });
}

/** Whether a glob matches some of the moving files now, and would cease to. */
export function losesFiles(glob: string, moves: Moves, tree: FileTree, globAfter = glob): boolean {
  const matcher = (text: string): ((path: string) => boolean) =>
    globMatcher([text.replace(/^!/, '')]);
  const [matches, willMatch] = [matcher(glob), matcher(globAfter)];
  return [...moves.keys()]
    .flatMap((path) => entriesAt(tree, path))
    .some((path) => matches(path) && !willMatch(pathAfter(moves, path)));
}

/** Puts the new path in a glob, or else the new name where that stands behind a wildcard or among braces. */
export function globEdits(config: Config, moves: Moves, tree: FileTree): Replacement[] {
  const swaps = [...moves].flatMap(([from, to]) => [
    [from, to] as const,
    [baseName(from), baseName(to)] as const,
  ]);
  return globsOf(config).flatMap((glob) => {
    const { value } = glob;
    if (!losesFiles(value, moves, tree)) return [];
    const mended = swaps
      .flatMap(([from, to]) => {
        const whole = new RegExp(`(?<=^|[!/{,(|])${escapeRegExp(from)}(?=$|[/},)|])`, 'g');
        return [...value.matchAll(whole)].map(
          ({ index }) => value.slice(0, index) + to + value.slice(index + from.length),
        );
      })
      .find((candidate) => !losesFiles(value, moves, tree, candidate));
    return mended === undefined ? [] : replace(glob, JSON.stringify(mended));
  });
}
